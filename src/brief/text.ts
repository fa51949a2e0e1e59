import { count } from '../text/phrases.ts'
import { oneLine, type Style } from '../text/terminal.ts'
import { factsOf, factText } from './freshness.ts'
import { itemText, wrap } from './item-text.ts'
import type { Brief, Item, News } from './types.ts'
import { NO_HANDOFF, newsHeading, remarksOf, shortName } from './wording.ts'

export interface TextView {
  style: Style
  now: number
  /** Show each item's id, for a reader who may revise it. */
  ids?: boolean
  /** Do not fold what is new. */
  all?: boolean
  /** The most characters to use. Open items then come before all others, and what is cut is counted. */
  limit?: number
}

const NEWS_SHOWN = 10
/** Room for the line that counts what was cut. */
const RESERVED = 200
const LONGEST_REMARK = 600

const clipped = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).toWellFormed()}… (cut)` : text

/** A row that is shown or cut whole. */
interface Row {
  heading: string
  text: string
  kind: 'open item' | 'finished item' | 'revision' | 'new event'
}

export function headerText({ project, freshness }: Brief, { style, now }: TextView): string {
  const status = freshness.provisional ? style.paint('yellow', 'provisional') : style.paint('green', 'final')
  const facts = factsOf(freshness).map((fact) => ({ text: oneLine(factText(fact, now)), tone: fact.tone }))
  const oneRow = facts.reduce((length, { text }) => length + text.length + 3, 0) <= Math.min(style.width, 140)
  const painted = facts.map(({ text, tone }) => style.paint(tone === 'warn' ? 'yellow' : 'dim', text))
  return [
    `${style.paint('bold', oneLine(project))} · ${status}`,
    painted.join(oneRow ? style.paint('dim', ' · ') : '\n'),
    ...(freshness.fallback ? [style.paint('red', oneLine(freshness.fallback))] : []),
  ].join('\n')
}

/** A stranger's title is always one quoted line. */
export function newsText({ ref, event, title, url }: News, project: string, style: Style): string {
  const name = style.link(style.paint('cyan', oneLine(shortName(ref, project))), url)
  return `  ${style.paint('dim', event.padEnd(8))} ${name} ${JSON.stringify(oneLine(title))}`
}

function rowsOf(brief: Brief, view: TextView, news: News[]): Row[] {
  const { project } = brief
  const setApart = ({ state }: Item): boolean => state === 'struck' || (state === 'done' && view.limit !== undefined)
  const row = (item: Item): Row => ({
    heading: setApart(item) ? 'Finished' : item.group,
    text: clipped(itemText(item, { ...view, project }), (view.limit ?? Number.POSITIVE_INFINITY) / 4),
    kind: item.state === 'open' ? 'open item' : 'finished item',
  })
  return [
    ...brief.items.filter((item) => !setApart(item)).map(row),
    ...brief.items.filter(setApart).map(row),
    ...brief.revisions
      .filter(({ summary }) => summary)
      .map(({ author, summary }): Row => {
        return {
          heading: 'Revisions',
          text: wrap('  - ', [{ text: oneLine(`${author}: ${summary}`) }], view.style),
          kind: 'revision',
        }
      }),
    ...news.map((entry): Row => {
      return {
        heading: `${newsHeading(brief)} (${brief.new.length})`,
        text: newsText(entry, project, view.style),
        kind: 'new event',
      }
    }),
  ]
}

/** The brief for a terminal, a pipe or a model. The freshness header always comes first. */
export function briefText(brief: Brief, view: TextView): string {
  const { style, limit = Number.POSITIVE_INFINITY } = view
  const remarks = remarksOf(brief).map((remark) => (view.limit ? clipped(remark, LONGEST_REMARK) : remark))
  let out = [
    headerText(brief, view),
    ...remarks.map((remark) => wrap('! ', [{ text: oneLine(remark), looks: ['yellow'] }], style)),
    ...(brief.freshness.handoff ? [] : ['', wrap('', [{ text: NO_HANDOFF }], style)]),
  ].join('\n')
  out = clipped(out, limit / 2)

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

  const folded = brief.new.length - news.length
  if (cut.size) {
    if (folded) cut.set('new event', (cut.get('new event') ?? 0) + folded)
    const counts = [...cut].map(([kind, amount]) => count(amount, kind))
    return `${out}\n\nCut for length: ${counts.join(', ')}. \`ondeck --all\` shows everything.`
  }
  return folded ? `${out}\n${style.paint('dim', `  … and ${folded} more (ondeck --all)`)}` : out
}
