import { BARE_URL } from './addresses.ts'
import { HIDDEN, type Mention, mentionsIn, type Scope } from './mentions.ts'
import type { Run } from './spans.ts'

interface Link {
  start: number
  end: number
  href: string
}

/** Cuts runs where the links start and end. Both are in the order of the line. */
function withLinks(runs: Run[], links: Link[]): Run[] {
  const cut: Run[] = []
  let next = 0
  let offset = 0
  for (const run of runs) {
    const end = offset + run.text.length
    if (end === offset) cut.push(run)
    for (let at = offset; at < end; ) {
      const link = links[next]
      const inside = link !== undefined && link.start <= at
      const stop = Math.min(end, (inside ? link.end : link?.start) ?? end)
      cut.push({ ...run, text: run.text.slice(at - offset, stop - offset), ...(inside && { href: link.href }) })
      if (inside && stop === link.end) next++
      at = stop
    }
    offset = end
  }
  return cut
}

const searchable = (runs: Run[]): string =>
  runs.map(({ text, code, href }) => (code || href ? HIDDEN.repeat(text.length) : text)).join('')

const bareLinks = (runs: Run[]): Link[] =>
  Array.from(searchable(runs).matchAll(BARE_URL), ({ 0: url, index }) => ({
    start: index,
    end: index + url.length,
    href: /^https?:/i.test(url) ? url : `https://${url}`,
  }))

/** Finds a line's references, in their order, and makes each a link. A link's target wins over its text. */
export function linkReferences(written: Run[], scope: Scope): { runs: Run[]; refs: string[]; mentions: Mention[] } {
  const runs = withLinks(written, bareLinks(written))
  const linked: { start: number; refs: string[] }[] = []
  const ends = new Map<number, string>()
  let offset = 0
  for (const { text, href = '' } of runs) {
    const { repository, number } = scope.names.read(href) ?? {}
    if (repository && number) {
      linked.push({ start: offset, refs: [`${repository}#${number}`] })
      ends.set(offset + text.length, repository)
    } else if (/^https?:\/\/[^/]+\/.{1,200}\/(?:issues|pull|merge_requests)\/\d/.test(href)) {
      // On another host: it cannot be checked, and the item is not finished without it.
      linked.push({
        start: offset,
        refs: [`${href.split('/')[2]}#${/\/(?:issues|pull|merge_requests)\/(\d{1,9})/.exec(href)?.[1]}`],
      })
    }
    offset += text.length
  }

  const mentions = mentionsIn(searchable(runs), scope, ends)
  const links = mentions.flatMap(({ start, end, refs: [ref] }) =>
    ref?.includes('/') ? [{ start, end, href: scope.names.write(ref) }] : [],
  )
  const refs = [...linked, ...mentions].sort((a, b) => a.start - b.start).flatMap((found) => found.refs)
  return { runs: withLinks(runs, links), refs, mentions }
}
