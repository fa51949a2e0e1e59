import { count, shortened } from '../text/phrases.ts'
import { oneLine, type Style } from '../text/terminal.ts'
import { wrap } from '../text/wrap.ts'
import { newsText } from './text.ts'
import type { Brief, Change, Item, Reference, Revision } from './types.ts'
import { CHANGE_WORDS, headline, remarksOf, shortName, stateWords } from './wording.ts'

const NEWS_SHOWN = 10

const quoted = (item: Item): string => JSON.stringify(headline(item))

const withReason = (text: string, reason: string | undefined): string => (reason ? `${text}: ${reason}` : text)

/** What a refresh changed in a list that is already on screen, a line each. */
export function deltaChanges(before: Brief, after: Brief, style: Style): string[] {
  const earlier = new Map(before.items.map((item) => [item.id, item]))
  const lines = after.items.flatMap((item) => {
    const was = earlier.get(item.id)
    if (item.state === 'struck' && was?.state !== 'struck') {
      return `  ${style.paint('magenta', 'struck  ')} ${oneLine(withReason(quoted(item), item.reason ?? item.notes.at(-1)?.text))}`
    }
    if (item.cue && item.cue !== was?.cue) {
      const label = style.paint(item.cue === 'ready' ? 'green' : 'yellow', item.cue.padEnd(8))
      return `  ${label} ${oneLine(withReason(quoted(item), item.cue_reason))}`
    }
    const wordsBefore = new Map(was?.refs.map((reference) => [reference.ref, stateWords(reference)]))
    const isNews = (reference: Reference): boolean => {
      const [then, now] = [wordsBefore.get(reference.ref), stateWords(reference)]
      return then !== now && !(then === 'unknown' && now === 'open')
    }
    const changed = item.refs.filter(isNews).map((at) => `${shortName(at.ref, after.project)} ${stateWords(at)}`)
    const label = was?.state === 'struck' && item.state === 'open' ? 'back    ' : 'changed '
    return changed.length
      ? `  ${style.paint('yellow', label)} ${oneLine(`${quoted(item)}: ${changed.join('; ')}`)}`
      : []
  })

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
