/** The brief as text. */
import { ago, clipped, count, shortened } from '../text/phrases.ts'
import { type Look, oneLine, type Style } from '../text/terminal.ts'
import { wrap } from '../text/wrap.ts'
import { factsOf, factText } from './freshness.ts'
import { itemText } from './item-text.ts'
import { isActive, isDue, isOpen, isSnoozed } from './state.ts'
import type { Brief, Item, News } from './types.ts'
import { leftOutText, NO_HANDOFF, newsHeading, otherListText, remarksOf, shortName, sinceText } from './wording.ts'

export interface TextView {
  style: Style
  now: number
  /** Show each item's id, for a reader who may revise it. */
  ids?: boolean
  /** Fold nothing: list what is snoozed, what was left out, and all that is new. */
  all?: boolean
  /** The most characters to use. Open items then come before all others, and what is cut is counted. */
  limit?: number
  /** The rest of the hand-off follows, or the reader is told of it in another way. */
  withRest?: boolean
}

const NEWS_SHOWN = 10
const LEFT_OUT_NAMED = 3
const OTHERS_SHOWN = 5
const SESSIONS_SHOWN = 3
/** A list with more open items than this may not fit a screen, so the urgent ones are also named at its top. */
const SCREENFUL = 8
/** Room for the lines that count what was cut or folded. */
const RESERVED = 400
const LONGEST_REMARK = 600

/** A row that is shown or cut whole. */
interface Row {
  heading: string
  text: string
  kind: 'open item' | 'finished item' | 'note' | 'left-out item' | 'revision' | 'new event'
}

export function headerText({ project, example, freshness, others }: Brief, { style, now }: TextView): string {
  const status = freshness.provisional ? style.paint('yellow', 'provisional') : style.paint('green', 'final')
  const facts = factsOf(freshness, others.length > 0).map((fact) => ({ ...fact, text: oneLine(factText(fact, now)) }))
  const oneRow = facts.reduce((length, { text }) => length + text.length + 3, 0) <= Math.min(style.width, 140)
  const painted = facts.map(({ text, tone }) => style.paint(tone === 'warn' ? 'yellow' : 'dim', text))
  return [
    `${style.paint('bold', oneLine(project))}${example ? ' (an example)' : ''} · ${status}`,
    painted.join(oneRow ? style.paint('dim', ' · ') : '\n'),
    ...(freshness.fallback ? [style.paint('red', oneLine(freshness.fallback))] : []),
  ].join('\n')
}

/** A stranger's title is always one quoted line. */
export function newsText({ ref, event, title, url }: News, project: string, style: Style): string {
  const name = style.link(style.paint('cyan', oneLine(shortName(ref, project))), url)
  return `  ${style.paint('dim', event.padEnd(8))} ${name} ${JSON.stringify(oneLine(title))}`
}

function leftOutRemarks(brief: Brief): string[] {
  const { left_out } = brief
  if (left_out.length === 0) return []
  const named = left_out.slice(0, LEFT_OUT_NAMED).map(({ text }) => JSON.stringify(shortened(text, 40)))
  const more = left_out.length > named.length ? ` and ${left_out.length - named.length} more (ondeck --all)` : ''
  return [`${leftOutText(brief)}: ${named.join(', ')}${more}.`]
}

function otherListLines({ others }: Brief, { all, now }: TextView): string[] {
  const shown = all ? others : others.slice(0, OTHERS_SHOWN)
  const lines = shown.map((other) => `${otherListText(other, now)} (ondeck --handoff ${other.handoff})`)
  const more = others.length - shown.length
  return more ? [...lines, `… and ${count(more, 'more list')} (ondeck --all)`] : lines
}

/** A session's command has a row of its own that is never wrapped, so that it can be copied. */
function sinceRows(brief: Brief, { all, now, style }: TextView): string[] {
  const sentence = sinceText(brief)
  if (!sentence) return []
  const { sessions } = brief.since
  const shown = all ? sessions : sessions.slice(0, SESSIONS_SHOWN)
  const rows = shown.flatMap(({ session_id, at, last_answer, resume }) => {
    const answer = last_answer ? ` ${JSON.stringify(shortened(last_answer, 160))}` : ''
    return [
      wrap('  ', [{ text: oneLine(`${ago(at, now)}${answer}`), looks: ['cyan'] }], style),
      `    ${style.paint('dim', oneLine(resume ?? `ondeck session show ${session_id}`))}`,
    ]
  })
  const more = sessions.length - shown.length
  if (more) rows.push(style.paint('cyan', `  … and ${more} more (ondeck --all)`))
  return [style.paint('cyan', sentence), ...rows]
}

function urgentLines({ items }: Brief): string[] {
  const active = items.filter(isActive)
  if (active.length <= SCREENFUL) return []
  const kinds: [string, Item[]][] = [
    ['Ready', active.filter(({ cue }) => cue === 'ready')],
    ['Due', active.filter(isDue)],
    ['To check', active.filter(({ cue }) => cue === 'check')],
  ]
  const parts = kinds
    .filter(([, found]) => found.length > 0)
    .map(([label, found]) => `${label}: ${shortened(found.map(({ position }) => position).join(', '), 60)}`)
  return parts.length ? [parts.join(' · ')] : []
}

/** All that stands above the items. */
function topText(brief: Brief, view: TextView): string {
  const { style, limit } = view
  const { handoff } = brief.freshness
  const line = (lead: string, text: string, look: Look): string =>
    wrap(lead, [{ text: oneLine(limit ? clipped(text, LONGEST_REMARK) : text), looks: [look] }], style)
  return [
    headerText(brief, view),
    ...[...remarksOf(brief), ...leftOutRemarks(brief)].map((remark) => line('! ', remark, 'yellow')),
    ...otherListLines(brief, view).map((text) => line('', text, 'cyan')),
    ...sinceRows(brief, view),
    ...urgentLines(brief).map((text) => line('', text, 'bold')),
    ...(handoff ? [] : ['', wrap('', [{ text: NO_HANDOFF }], style)]),
  ].join('\n')
}

/** A snoozed item is folded, unless its deadline has come near. */
const isFolded = (item: Item): boolean => isSnoozed(item) && !isDue(item)

function rowsOf(brief: Brief, view: TextView, news: News[]): Row[] {
  const { project, items } = brief
  const { style, all, limit = Number.POSITIVE_INFINITY } = view
  const isFinished = ({ state }: Item): boolean => state === 'struck' || (state === 'done' && view.limit !== undefined)
  const itemRow = (item: Item, heading: string): Row => ({
    heading,
    text: clipped(itemText(item, { ...view, project }), limit / 4),
    kind: item.aside ? 'note' : isOpen(item) ? 'open item' : 'finished item',
  })
  const bullet = (heading: string, text: string, kind: Row['kind']): Row => ({
    heading,
    text: wrap('  - ', [{ text: oneLine(text) }], style),
    kind,
  })
  const unfinished = items.filter((item) => !isFinished(item))
  const summarised = brief.revisions.filter(({ summary }) => summary)
  const heading = `${newsHeading(brief)} (${brief.new.length})`
  return [
    ...unfinished.filter((item) => !item.aside && !isFolded(item)).map((item) => itemRow(item, item.group)),
    ...(all ? unfinished.filter(isFolded) : []).map((item) => itemRow(item, 'Snoozed')),
    ...unfinished.filter(({ aside }) => aside).map((item) => itemRow(item, 'Notes in the list')),
    ...items.filter(isFinished).map((item) => itemRow(item, 'Finished')),
    ...(all ? brief.left_out : []).map(({ text }) => bullet('Left out of this hand-off', text, 'left-out item')),
    ...summarised.map(({ author, summary }) => bullet('Revisions', `${author}: ${summary}`, 'revision')),
    ...news.map((entry): Row => ({ heading, text: newsText(entry, project, style), kind: 'new event' })),
  ]
}

/** Says what is one step away. A person at a terminal is also told how to answer a check. */
function foldedLines({ items, rest }: Brief, { all, withRest, style }: TextView): string[] {
  const snoozed = all ? 0 : items.filter(isFolded).length
  const work = rest.may_hold_work ? `; ${rest.may_hold_work} may hold work` : ''
  const toCheck = items.filter(isActive).find(({ cue }) => cue === 'check')?.position
  return [
    style.rich && toCheck && `Nothing left? ondeck done ${toCheck} · Still open? ondeck keep ${toCheck}`,
    snoozed > 0 && `${count(snoozed, 'snoozed item')} (ondeck --all)`,
    rest.parts > 0 && !withRest && `The hand-off has ${count(rest.parts, 'more section')}${work} (ondeck --full)`,
  ].filter((line) => typeof line === 'string')
}

/** The brief for a terminal, a pipe or a model. The freshness header always comes first. */
export function briefText(brief: Brief, view: TextView): string {
  const { style, limit = Number.POSITIVE_INFINITY } = view
  let out = clipped(topText(brief, view), limit / 2)

  const news = view.all ? brief.new : brief.new.slice(0, NEWS_SHOWN)
  const cut = new Map<Row['kind'], number>()
  let heading: string | undefined
  for (const row of rowsOf(brief, view, news)) {
    const title = row.heading && `\n${style.paint('bold', oneLine(row.heading))}`
    const text = `${row.heading === heading ? '' : `\n${title}`}\n${row.text}`
    const outranked = cut.has('open item') && row.kind !== 'open item'
    if (outranked || out.length + text.length > limit - RESERVED) {
      cut.set(row.kind, (cut.get(row.kind) ?? 0) + 1)
      continue
    }
    out += text
    heading = row.heading
  }

  const foldedNews = brief.new.length - news.length
  const closing = foldedLines(brief, view).map((line) => style.paint('dim', line))
  if (cut.size) {
    if (foldedNews) cut.set('new event', (cut.get('new event') ?? 0) + foldedNews)
    const counts = [...cut].map(([kind, amount]) => count(amount, kind))
    closing.push(`Cut for length: ${counts.join(', ')}. \`ondeck --all\` shows everything.`)
  } else if (foldedNews) {
    out += `\n${style.paint('dim', `  … and ${foldedNews} more (ondeck --all)`)}`
  }
  return closing.length ? `${out}\n\n${closing.join('\n')}` : out
}
