import type { Run } from '../markdown/spans.ts'
import { BARE_URL } from './addresses.ts'
import { HIDDEN, mentionsIn, type Scope } from './mentions.ts'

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

/** A repository's name still places the number beside it when it is set as code, or linked to the repository. */
function unhidden(run: Run, { names }: Scope): Run {
  const isName = names.get(run.text.split('/').at(-1) ?? '') && /^[\w.-]+(?:\/[\w.-]+)?$/.test(run.text)
  return isName && !(run.href && names.read(run.href)?.number) ? { text: run.text } : run
}

const bareLinks = (runs: Run[]): Link[] =>
  Array.from(searchable(runs).matchAll(BARE_URL), ({ 0: url, index }) => ({
    start: index,
    end: index + url.length,
    href: /^https?:/i.test(url) ? url : `https://${url}`,
  }))

const FOREIGN = /^https?:\/\/([^/]+)\/.{1,200}?\/(?:issues|pull|merge_requests)\/(\d{1,9})/

function refsOfLink(text: string, href: string, { names }: Scope): string[] {
  const { repository, number } = names.read(href) ?? {}
  if (!repository || !number) {
    // One on another host cannot be checked, and the item is not finished without it.
    const [, host, foreign] = FOREIGN.exec(href) ?? []
    return host ? [`${host}#${foreign}`] : []
  }
  // A link has one target, and "[api#7/#8](…/7)" names two.
  const written = text === href ? [] : mentionsIn(text, { names, repository }).flatMap(({ refs }) => refs)
  const isRun = written[0]?.split('#')[1]?.split('-')[0] === number
  const prefix = written[0]?.split('#')[0]
  const moved = (ref: string): string =>
    ref.startsWith(`${prefix}#`) && /#\d+$/.test(ref) ? `${repository}#${ref.split('#')[1]}` : ref
  return [`${repository}#${number}`, ...(isRun ? written.map(moved) : [])]
}

/** Finds a line's references, in their order, and makes each a link. A link's target wins over its text. */
export function linkReferences(written: Run[], scope: Scope): { runs: Run[]; refs: string[] } {
  const runs = withLinks(written, bareLinks(written))
  const linked: { start: number; refs: string[] }[] = []
  const ends = new Map<number, string>()
  let offset = 0
  for (const { text, href } of runs) {
    const refs = href ? refsOfLink(text, href, scope) : []
    linked.push({ start: offset, refs })
    offset += text.length
    if (refs[0]?.includes('/')) ends.set(offset, refs[0].split('#')[0] as string)
  }

  const mentions = mentionsIn(searchable(runs.map((run) => unhidden(run, scope))), scope, ends)
  const links = mentions.flatMap(({ start, end, refs: [ref] }) =>
    ref?.includes('/') ? [{ start, end, href: scope.names.write(ref) }] : [],
  )
  const refs = [...linked, ...mentions].sort((a, b) => a.start - b.start).flatMap((found) => found.refs)
  return { runs: withLinks(runs, links), refs }
}
