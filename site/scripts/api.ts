/** Reads one of history's routes. It throws the server's own words, or those of `engine`. */
export async function read<Answer>(
  path: string,
  query: Record<string, string | number | boolean>,
  signal?: AbortSignal,
): Promise<Answer> {
  const parameters = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]))
  const response = await fetch(`/api/history/${path}?${parameters}`, { signal })
  if (response.status === 401) location.reload()
  const answer = await response.json()
  if (answer.error) throw new Error(answer.error.message)
  if (answer.engine) throw new Error(`History could not be read: ${answer.engine}`)
  return answer
}

export const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found

/** Strings become text nodes, so that nothing in a log is ever markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag)
  if (className) made.className = className
  made.append(...children)
  return made
}

/** Text with these ranges marked. */
export function marked(text: string, ranges: [number, number][]): (Node | string)[] {
  const parts = ranges.flatMap(([start, end], index) => [
    text.slice(ranges[index - 1]?.[1] ?? 0, start),
    element('mark', '', text.slice(start, end)),
  ])
  return [...parts, text.slice(ranges.at(-1)?.[1] ?? 0)]
}
