/** Finding, making and updating elements. */
export const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found

export type Child = Node | string

/** Strings become text nodes, so that nothing in a log is ever markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  children: Child[] = [],
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag)
  if (className) made.className = className
  for (const child of children) made.append(child)
  return made
}

export function link(address: string, className: string, children: Child[]): HTMLAnchorElement {
  const made = element('a', className, children)
  made.href = address
  return made
}

/** Leaves a text that is the same alone, so that a selection in it lasts and a screen reader does not repeat it. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text
}

/** Makes these the children of `parent`. Those that stay are not moved, and so keep their focus and selection. */
export function setChildren(parent: Element, children: Element[]): void {
  const wanted = new Set(children)
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove()
  let next = parent.firstElementChild
  for (const child of children) {
    if (child === next) next = child.nextElementSibling
    else parent.insertBefore(child, next)
  }
}

/** Text with these ranges marked. */
export function marked(text: string, ranges: [number, number][]): Child[] {
  const parts = ranges.flatMap(([start, end], index) => [
    text.slice(ranges[index - 1]?.[1] ?? 0, start),
    element('mark', '', [text.slice(start, end)]),
  ])
  return [...parts, text.slice(ranges.at(-1)?.[1] ?? 0)]
}
