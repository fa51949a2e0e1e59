import { count, shortened } from '../text/phrases.ts'
import { type Look, oneLine, type Style } from '../text/terminal.ts'
import { wrap } from '../text/wrap.ts'
import { newsText } from './text.ts'
import type { Brief, Change, Item, Reference, Revision } from './types.ts'
import { CHANGE_WORDS, headline, referenceText, remarksOf, shortName, stateWords } from './wording.ts'

const NEWS_SHOWN = 10

const quoted = (item: Item): string => JSON.stringify(headline(item))

const withReason = (text: string, reason: string | undefined): string => (reason ? `${text}: ${reason}` : text)

/** The width of the word that starts each line. */
const LABEL_WIDTH = 8

interface ChangeLine {
  label: string
  look: Look
  text: string
}

/** A reference that was shown as unknown, and is simply open. Such are named together, on one line. */
const isFoundOpen = (reference: Reference, was: Item | undefined): boolean =>
  stateWords(reference) === 'open' && was?.refs.find(({ ref }) => ref === reference.ref)?.state === 'unknown'

function changeOf(item: Item, was: Item | undefined, project: string): ChangeLine | undefined {
  if (item.state === 'struck' && was?.state !== 'struck') {
    return { label: 'struck', look: 'magenta', text: withReason(quoted(item), item.reason ?? item.notes.at(-1)?.text) }
  }
  if (item.cue && item.cue !== was?.cue) {
    const look = item.cue === 'ready' ? 'green' : 'yellow'
    return { label: item.cue, look, text: withReason(quoted(item), item.cue_reason) }
  }
  const wordsBefore = new Map(was?.refs.map((reference) => [reference.ref, stateWords(reference)]))
  const changed = item.refs
    .filter((reference) => wordsBefore.get(reference.ref) !== stateWords(reference) && !isFoundOpen(reference, was))
    .map((reference) => referenceText(reference, project))
  if (changed.length === 0) return undefined
  const label = was?.state === 'struck' && item.state === 'open' ? 'back' : 'changed'
  return { label, look: 'yellow', text: `${quoted(item)}: ${changed.join('; ')}` }
}

/** What a refresh changed in a list that is already on screen, a line each. */
export function deltaChanges(before: Brief, after: Brief, style: Style): string[] {
  const earlier = new Map(before.items.map((item) => [item.id, item]))
  const changes = after.items.flatMap((item) => changeOf(item, earlier.get(item.id), after.project) ?? [])
  const found = after.items.flatMap(({ id, refs }) =>
    refs.filter((reference) => isFoundOpen(reference, earlier.get(id))),
  )
  const names = new Set(found.map(({ ref }) => shortName(ref, after.project)))
  if (names.size > 0) changes.push({ label: 'open', look: 'green', text: [...names].join(', ') })
  const lines = changes.map(
    ({ label, look, text }) => `  ${style.paint(look, label.padEnd(LABEL_WIDTH))} ${oneLine(text)}`,
  )

  const seen = new Set(before.new.map(({ ref, event }) => `${event} ${ref}`))
  const news = after.new.filter(({ ref, event }) => !seen.has(`${event} ${ref}`))
  const said = new Set(remarksOf(before))
  return [
    ...lines,
    ...news.slice(0, NEWS_SHOWN).map((entry) => newsText(entry, after.project, style)),
    ...(news.length > NEWS_SHOWN ? [`  … and ${news.length - NEWS_SHOWN} more (ondeck --all)`] : []),
    ...remarksOf(after)
      .filter((remark) => !said.has(remark))
      .map((remark) => wrap('! ', [{ text: oneLine(remark), looks: ['yellow'] }], style)),
  ]
}

function changeText(change: Change, items: Map<string, Item>): string {
  if (change.op === 'section') {
    return withReason(`took ${JSON.stringify(change.section)} ${change.on ? 'onto' : 'off'} the list`, change.reason)
  }
  const item = items.get(change.item)
  const what = `${CHANGE_WORDS[change.op]} ${item ? quoted(item) : change.item}`
  if (change.op === 'note') return withReason(what, change.text)
  if (change.op === 'move') return withReason(`${what} to position ${change.position}`, change.reason)
  if (change.op === 'snooze') return withReason(`${what} until ${change.until}`, change.reason)
  return withReason(what, change.reason)
}

/** Revisions in a few lines, within `limit` characters. */
export function revisionsText(revisions: Revision[], brief: Brief, limit: number): string {
  const items = new Map(brief.items.map((item) => [item.id, item]))
  const lines = revisions.flatMap(({ summary, author, changes }) => [
    changes.length
      ? `${summary || count(changes.length, 'change')} (${author})`
      : `no changes (${author})${summary && `. ${summary}`}`,
    ...changes.map((change) => `- ${changeText(change, items)}`),
  ])
  return within(limit, lines)
}

/** By item id, what GitHub's state has made of an item. */
export type Verdicts = Record<string, 'struck' | 'ready' | 'check'>

export const verdictsOf = ({ items }: Brief): Verdicts =>
  Object.fromEntries(items.flatMap(({ id, reason, cue }) => (reason || cue ? [[id, cue ?? 'struck']] : [])))

/** The items that GitHub's state has struck, cued or brought back since `before`. */
export function verdictsText(before: Verdicts, brief: Brief, limit: number): string {
  const lines = brief.items.flatMap((item) => {
    const was = before[item.id]
    if (item.reason) return was === 'struck' ? [] : `- struck ${quoted(item)}: ${item.reason}`
    if (item.cue) return was === item.cue ? [] : `- ${item.cue} ${quoted(item)}: ${item.cue_reason}`
    if (was === 'ready' && item.waiting_on.length) return `- waiting again ${quoted(item)}`
    const reopened = was === 'struck' && item.refs.some(({ state }) => state === 'open' || state === 'unknown')
    return reopened && item.state === 'open' ? `- open again ${quoted(item)}` : []
  })
  return lines.length ? within(limit, ['GitHub changed the list.', ...lines]) : ''
}

/** The first lines that fit in `limit` characters, and a count of the others. */
function within(limit: number, lines: string[]): string {
  const shown: string[] = []
  let room = limit
  for (const line of lines) {
    const text = shortened(oneLine(line), limit)
    room -= text.length + 1
    if (room < 0 && shown.length > 0) break
    shown.push(text)
  }
  const left = lines.length - shown.length
  if (left) shown.push(`… and ${count(left, 'more line')}; \`ondeck\` shows the revised list.`)
  return shown.join('\n')
}
