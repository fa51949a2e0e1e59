import { count } from '../text/phrases.ts'
import { oneLine, type Style } from '../text/terminal.ts'
import { newsText } from './text.ts'
import type { Brief, Item, Reference, Revision } from './types.ts'
import { CHANGE_WORDS, headline, remarksOf, shortName, stateWords } from './wording.ts'

const NEWS_SHOWN = 10

const quoted = (item: Item): string => JSON.stringify(headline(item))

/** What a refresh changed in a list that is already on screen, a line each. */
export function deltaChanges(before: Brief, after: Brief, style: Style): string[] {
  const earlier = new Map(before.items.map((item) => [item.id, item]))
  const lines = after.items.flatMap((item) => {
    const was = earlier.get(item.id)
    if (item.state === 'struck' && was?.state !== 'struck') {
      return `  ${style.paint('magenta', 'struck  ')} ${oneLine(`${quoted(item)}: ${item.reason ?? item.notes.at(-1)?.text}`)}`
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
      .map((remark) => style.paint('yellow', `! ${oneLine(remark)}`)),
  ]
}

/** Revisions in a few lines, within `limit` characters. */
export function revisionsText(revisions: Revision[], brief: Brief, limit: number): string {
  const items = new Map(brief.items.map((item) => [item.id, item]))
  const lines = revisions.flatMap(({ summary, author, changes }) => [
    changes.length
      ? `${summary || count(changes.length, 'change')} (${author})`
      : `no changes (${author})${summary && `. ${summary}`}`,
    ...changes.map((change) => {
      const item = items.get(change.item)
      const place = change.op === 'move' ? ` to position ${change.position}` : ''
      const why = change.op === 'note' ? change.text : change.reason
      return `- ${CHANGE_WORDS[change.op]} ${item ? quoted(item) : change.item}${place}: ${why}`
    }),
  ])
  return within(limit, lines)
}

/** The items that GitHub's state has struck or brought back since `before` were the struck ones. */
export function strikesText(before: string[], brief: Brief, limit: number): string {
  const were = new Set(before)
  const lines = brief.items.flatMap((item) => {
    if (item.reason && !were.has(item.id)) return `- struck ${quoted(item)}: ${item.reason}`
    const reopened = were.has(item.id) && item.refs.some(({ state }) => state === 'open' || state === 'unknown')
    return reopened && item.state === 'open' ? `- open again ${quoted(item)}` : []
  })
  return lines.length ? within(limit, ['GitHub changed the list.', ...lines]) : ''
}

function within(limit: number, lines: string[]): string {
  let room = limit
  const clipped = (line: string): string => (line.length > limit ? `${line.slice(0, limit)}…` : line)
  const shown = lines
    .map(oneLine)
    .map(clipped)
    .filter((line, index) => {
      room -= line.length + 1
      return room >= 0 || index === 0
    })
  const left = lines.length - shown.length
  return [...shown, ...(left ? [`… and ${count(left, 'more line')}; \`ondeck\` shows the revised list.`] : [])].join(
    '\n',
  )
}
