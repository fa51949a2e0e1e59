/** Finds the references of a line, and makes each a link. */
import type { Run } from '../markdown/spans.ts'
import { bareUrlsIn } from './addresses.ts'
import type { LinePart } from './clauses.ts'
import {
  HIDDEN,
  type Mention,
  type MentionContext,
  mentionsIn,
  PLACE_AFTER,
  type WrittenReference,
} from './mentions.ts'

interface Link {
  start: number
  end: number
  href: string
}

/** Cuts runs where the links start and end. Both are in the order of the line. */
function withLinks(runs: Run[], links: Link[]): Run[] {
  if (links.length === 0) return runs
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
      const part = { ...run, text: run.text.slice(at - offset, stop - offset) }
      if (inside) part.href = link.href
      cut.push(part)
      if (inside && stop === link.end) next++
      at = stop
    }
    offset = end
  }
  return cut
}

/** A line's text with its code and links hidden, and everything else in its place. */
const searchable = (runs: Run[]): string =>
  runs.map(({ text, code, href }) => (code || href ? HIDDEN.repeat(text.length) : text)).join('')

const CODE_REFERENCE = /^(?:(?:PR|issue) #?|GH-|(?:[\w-]+\/)?[\w.-]+#|#)[1-9]\d*$/i
const CODE_COLOUR = /^#(?:(\d)\1\1|\d{6}|\d{8})$/

/** A reference still counts when it is all of a code span. */
const isCodeReference = ({ text, code, href }: Run): boolean =>
  Boolean(code) && !href && CODE_REFERENCE.test(text) && !CODE_COLOUR.test(text)

/** A repository's name still places the number beside it when it is set as code, or linked to the repository. */
function unhidden(run: Run, { names }: MentionContext): Run {
  if (!run.code && !run.href) return run
  const isName = names.get(run.text.split('/').at(-1) ?? '') && /^[\w.-]+(?:\/[\w.-]+)?$/.test(run.text)
  const isPlain = isCodeReference(run) || (isName && !(run.href && names.read(run.href)?.number))
  return isPlain ? { text: run.text } : run
}

const bareLinks = (runs: Run[]): Link[] =>
  bareUrlsIn(searchable(runs)).map(({ 0: url, index }) => ({
    start: index,
    end: index + url.length,
    href: /^https?:/i.test(url) ? url : `https://${url}`,
  }))

/** An issue or pull request on any host. */
const THREAD_ADDRESS = /^https?:\/\/([^/]+)\/.{1,200}?\/(?:issues|pull|merge_requests)\/(\d{1,9})/

const refsOf = ({ found }: Mention): string[] => found.map(({ ref }) => ref)

function refsOfLink(text: string, href: string, { names }: MentionContext): string[] {
  const { repository, number } = names.read(href) ?? {}
  if (!repository || !number) {
    // One on another host cannot be checked, and the item is not finished without it.
    const [, host, foreign] = THREAD_ADDRESS.exec(href) ?? []
    return host ? [`${host}#${foreign}`] : []
  }
  // A link has one target, and "[api#7/#8](…/7)" names two.
  const written = text === href ? [] : mentionsIn(text, { names, repository }).flatMap(refsOf)
  const isRun = written[0]?.split('#')[1]?.split('-')[0] === number
  const prefix = written[0]?.split('#')[0]
  const moved = (ref: string): string =>
    ref.startsWith(`${prefix}#`) && /#\d+$/.test(ref) ? `${repository}#${ref.split('#')[1]}` : ref
  return [`${repository}#${number}`, ...(isRun ? written.map(moved) : [])]
}

/** A link's words with its reference: in the place of its number, or else after them in parentheses. */
function partsOfLink(text: string, refs: string[]): LinePart[] {
  const number = refs[0]?.split('#')[1]
  const words = text.split(' ')
  const place = words.findIndex((word) => word.match(/\d+/g)?.some((digits) => digits === number))
  if (place < 0) return [{ text: `${text} (` }, { refs }, { text: ')' }]
  const punctuation = /[:,]$/.exec(words[place] ?? '')?.[0] ?? ''
  const after = `${punctuation} ${words.slice(place + 1).join(' ')}`
  return [{ text: words.slice(0, place).join(' ') }, { refs }, { text: after }]
}

/** Without the "in acme/api" that only says where the reference before it is. */
function withoutPlace(text: string, [ref = '']: string[]): string {
  const [phrase = '', name] = PLACE_AFTER.exec(text) ?? []
  const isItsOwn = ref.startsWith(`${name?.toLowerCase()}#`) && !phrase.includes('(')
  return isItsOwn ? text.slice(phrase.length) : text
}

/** The line as the clauses need it. `runs` are cut at the ends of each mention. */
function partsOf(runs: Run[], mentions: Mention[], context: MentionContext): LinePart[] {
  const parts: LinePart[] = []
  let offset = 0
  let next = 0
  for (const { text, code, href } of runs) {
    const mention = mentions[next]
    const last = parts.at(-1)
    const isMentioned = mention !== undefined && mention.start <= offset
    const linked = href && !isMentioned ? refsOfLink(text, href, context) : []
    if (isMentioned) {
      if (mention.start === offset) parts.push({ refs: refsOf(mention), kind: mention.found[0]?.kind })
      if (mention.end <= offset + text.length) next++
    } else if (linked.length > 0) parts.push(...partsOfLink(text, linked))
    else if (code || href === text) parts.push({ code: text })
    else if (last && 'text' in last) last.text += text
    else parts.push({ text: last && 'refs' in last ? withoutPlace(text, last.refs) : text })
    offset += text.length
  }
  return parts
}

export interface LinkedLine {
  runs: Run[]
  /** In the order of the line. */
  found: WrittenReference[]
  /** Made only for an item that has references. */
  parts(): LinePart[]
}

/** A link's target wins over its text. */
export function linkReferences(written: Run[], context: MentionContext): LinkedLine {
  const runs = withLinks(written, bareLinks(written))
  /** The references that stand in links, and by where each such link ends, its repository. */
  const linked: Mention[] = []
  const repositories = new Map<number, string>()
  let offset = 0
  for (const { text, href } of runs) {
    const start = offset
    offset += text.length
    if (!href) continue
    const refs = refsOfLink(text, href, context)
    linked.push({ start, end: offset, found: refs.map((ref) => ({ ref })) })
    if (refs[0]?.includes('/')) repositories.set(offset, refs[0].split('#')[0] as string)
  }

  const mentions = mentionsIn(searchable(runs.map((run) => unhidden(run, context))), context, repositories)
  const links: Link[] = []
  for (const { start, end, found } of mentions) {
    const ref = found[0]?.ref
    if (ref?.includes('/')) links.push({ start, end, href: context.names.write(ref) })
  }
  const found: WrittenReference[] = []
  for (const mention of linked.concat(mentions).sort((a, b) => a.start - b.start)) found.push(...mention.found)
  const withAllLinks = withLinks(runs, links)

  function parts(): LinePart[] {
    // A mention that cannot be resolved has no link, and so is not cut out yet.
    const isCut = links.length === mentions.length
    const cuts = (): Link[] => mentions.map(({ start, end }) => ({ start, end, href: '' }))
    return partsOf(isCut ? withAllLinks : withLinks(runs, cuts()), mentions, context)
  }
  return { runs: withAllLinks, found, parts }
}
