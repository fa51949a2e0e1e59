/** The draft: the reconciled list as the start of the next hand-off. */
import { writeHandoff } from '../handoff/write.ts'
import { iso } from '../text/phrases.ts'
import { inert, oneLine } from '../text/terminal.ts'
import { factsOf, factText } from './freshness.ts'
import type { Brief, Item } from './types.ts'
import { cueText, headline, noteText, remarksOf, shortName } from './wording.ts'

export interface DraftOptions {
  /** A file that the draft may be written to without destroying anything. */
  target?: string
  /** The lists of checkouts that are gone, or of merged branches. Their open items join the draft. */
  takenOver?: Brief[]
  /** The writer has no list yet, and was shown another checkout's, which stays current. */
  borrowed?: boolean
}

/** When the draft that a hand-off's text began as was made, if the text still says so. */
export function draftTimeIn(markdown: string): string | undefined {
  const time = Date.parse(/Drafted at (\d{4}-\d\d-\d\dT[\d:.]+Z) from/.exec(markdown)?.[1] ?? '')
  return Number.isNaN(time) ? undefined : iso(time)
}

/** Other people's words, in a form that Markdown leaves alone. */
const literal = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>~|]/g, '\\$&')

const section = (heading: string, lines: string[]): string[] =>
  lines.length ? [`## ${heading}\n\n${lines.map((line) => `- ${literal(line)}`).join('\n')}`] : []

/** Items under the headings that they were written under, each heading once: a heading can hold a condition. */
function byGroup(items: Item[]): Item[] {
  const groups = new Map<string, Item[]>()
  for (const item of items) {
    const group = item.moved_from ?? item.group
    if (!groups.has(group)) groups.set(group, [])
    groups.get(group)?.push({ ...item, group })
  }
  return [...groups.values()].flat()
}

function openItems(briefs: Brief[]): Item[] {
  const earlier = new Set<string>()
  const identity = ({ moved_from, group, text }: Item): string => `${moved_from ?? group}\n${text}`
  return briefs.flatMap(({ items }) => {
    const open = items.filter((item) => item.state === 'open' && !earlier.has(identity(item)))
    for (const item of open) earlier.add(identity(item))
    return open
  })
}

function remarksOn(item: Item, project: string): string[] {
  const notes = item.notes.filter(({ text }) => text).map(noteText)
  const awaited = item.waiting_on.map((ref) => shortName(ref, project)).join(', ')
  const remarks = [
    cueText(item),
    awaited && `waiting on ${awaited}`,
    item.snoozed_until && `snoozed until ${item.snoozed_until}`,
    ...notes,
  ]
  return remarks.filter(Boolean).map((remark) => `${headline(item)}: ${remark}`)
}

/** A draft holds only the list, so it never stands in for a whole file. */
function whereToWrite(target: string | undefined): string {
  const keep = 'replace only the list, and keep all other text that is still true.'
  return target ? `It belongs in ${target}. If that file exists, ${keep}` : `In a file that exists, ${keep}`
}

function borrowedRemark({ freshness }: Brief): string {
  const branch = freshness.handoff?.branch
  const list = `another checkout's list${branch ? `, on ${branch}` : ''}`
  return `These items are from ${list}, which stays as it is. Keep only those that belong to this checkout.`
}

/**
 * Open items keep their text and sub-points, and so their `carried_since` and their edits.
 * Everything else stands under headings that are not read as the list.
 */
export function draftMarkdown(brief: Brief, now: number, options: DraftOptions = {}): string {
  const { target, takenOver = [], borrowed } = options
  const { project, freshness } = brief
  const open = openItems([brief, ...takenOver])
  const finished = brief.items.filter(({ state }) => state !== 'open')
  const facts = factsOf(freshness).map((fact) => factText(fact, now))
  const origin = `Drafted at ${iso(now)} from a ${freshness.provisional ? 'provisional' : 'final'} list.`
  const preface = [origin, `${facts.join(' · ')}.`, freshness.fallback, whereToWrite(target)].filter(Boolean).join(' ')
  const takenFrom = takenOver.map(({ freshness: { handoff } }) => handoff?.branch ?? `hand-off ${handoff?.id}`)
  return [
    `# Hand-off\n\n${literal(preface)}`,
    inert(writeHandoff(byGroup(open))).trimEnd(),
    ...section(
      'Done',
      finished.map((item) => [headline(item), item.reason ?? item.notes.at(-1)?.text].filter(Boolean).join(': ')),
    ),
    ...section('Remarks', [
      ...(borrowed ? [borrowedRemark(brief)] : []),
      ...takenFrom.map((name) => `This list took over the open items of ${name}.`),
      ...remarksOf(brief),
      ...brief.left_out.map(({ text }) => `Left out of the last hand-off while open: ${text}`),
      ...open.flatMap((item) => remarksOn(item, project)),
    ]),
    ...section(
      'GitHub activity',
      brief.new.map(({ ref, event, title }) => `${event} ${ref} ${JSON.stringify(title)}`),
    ),
  ].join('\n\n')
}
