import type { Hit, SearchResult } from '../../history/search/types.ts'
import { detailsOf, outcomeToShow, SPEAKERS } from '../../history/search/wording.ts'
import { ago } from '../../text/phrases.ts'
import { oneLine } from '../../text/terminal.ts'
import { decode, encode, wholeLength } from '../../text/utf8.ts'
import { type Piece, wrap } from '../../text/wrap.ts'
import { type Answer, heading, unreadable, type View } from './history-views.ts'

const NOTHING = 'No session matches.'
const NO_SESSIONS = 'There is no session to search. `ondeck session upload` adds those of this project.'
const WHAT_IS_STORED = '`ondeck session history` lists what is stored; `session upload` adds more.'

/** In bytes. Five hits, which is a tool call's default, then stay under 4 kB in any script. */
const MODEL_BYTES = { name: 80, facts: 80, snippet: 230, outcome: 180, missing: 50 }

const speakerOf = ({ role }: Hit): string => (role ? `${SPEAKERS[role]}: ` : '')

function snippetPieces({ match_snippet: snippet, highlights }: Hit): Piece[] {
  const pieces = highlights.flatMap(([start, end], index): Piece[] => {
    const from = highlights[index - 1]?.[1] ?? 0
    // A line breaks only before a piece's space, so a marked word takes its own along.
    const marked = start > from && snippet[start - 1] === ' ' ? start - 1 : start
    return [
      { text: oneLine(snippet.slice(from, marked)) },
      { text: oneLine(snippet.slice(marked, end)), looks: ['yellow'] },
    ]
  })
  return [...pieces, { text: oneLine(snippet.slice(highlights.at(-1)?.[1] ?? 0)) }]
}

/** What a hit does not repeat of the one before. Those of one session share a heading, and often an outcome. */
function unrepeated(hit: Hit, before: Hit | undefined): { heading: boolean; outcome: string | null } {
  const sameSession = hit.session_id === before?.session_id
  const sameOutcome = sameSession && hit.outcome === before.outcome
  return { heading: !sameSession, outcome: sameOutcome ? null : outcomeToShow(hit) }
}

function emptyPage({ total, no_sessions }: SearchResult): string {
  if (no_sessions) return NO_SESSIONS
  return total ? `There are only ${total} hits, and the offset is past them.` : NOTHING
}

export function hitsText(answer: Answer<SearchResult>, view: View): string {
  if (answer.engine) return unreadable(answer.engine)
  const dim = (text: string): string => view.style.paint('dim', text)
  if (!answer.total && !answer.no_sessions && view.style.rich) return `${NOTHING}\n${dim(WHAT_IS_STORED)}`
  if (!answer.hits.length) return emptyPage(answer)
  const labelled = (label: string, pieces: Piece[]): string =>
    wrap('  ', [{ text: label, looks: ['dim'] }, ...pieces], view.style)
  const blocks = answer.hits.map((hit, index) => {
    const shows = unrepeated(hit, answer.hits[index - 1])
    const lines = [
      shows.heading && heading(hit, detailsOf(hit), view),
      labelled(speakerOf(hit), snippetPieces(hit)),
      shows.outcome && labelled('outcome: ', [{ text: oneLine(shows.outcome) }]),
      shows.heading && hit.missing.length && `  ${dim(`missing: ${oneLine(hit.missing.join(', '))}`)}`,
      `  ${dim(`ondeck session show ${oneLine(hit.short_id)} --around ${hit.offset}`)}`,
    ]
    return lines.filter(Boolean).join('\n')
  })
  const next = answer.next_offset
  if (next !== null) blocks.push(dim(`${answer.total - next} more of ${answer.total}: add --offset ${next}.`))
  return blocks.join('\n\n')
}

/** The text on one line, in at most so many bytes. */
function cut(text: string, most: number): string {
  const bytes = encode(oneLine(text))
  if (bytes.length <= most) return decode(bytes)
  const kept = bytes.subarray(0, most)
  return `${decode(kept.subarray(0, wholeLength(kept)))}…`
}

/** Small, since it enters a model's context, and with what the next call needs. */
export function hitsForModel(answer: Answer<SearchResult>, { now }: View): string {
  if (answer.engine) return unreadable(answer.engine)
  if (!answer.hits.length) return emptyPage(answer)
  const blocks = answer.hits.map((hit, index) => {
    const shows = unrepeated(hit, answer.hits[index - 1])
    const facts = [ago(hit.created_at, now), hit.live && 'live', hit.project, ...detailsOf(hit)].filter(Boolean)
    const lines = [
      shows.heading && `${cut(hit.session_name, MODEL_BYTES.name)} (${cut(facts.join(', '), MODEL_BYTES.facts)})`,
      `id ${oneLine(hit.short_id)} around ${hit.offset}`,
      speakerOf(hit) + cut(hit.match_snippet, MODEL_BYTES.snippet),
      shows.outcome && `outcome: ${cut(shows.outcome, MODEL_BYTES.outcome)}`,
      shows.heading && hit.missing.length && `missing: ${cut(hit.missing.join(', '), MODEL_BYTES.missing)}`,
    ]
    return lines.filter(Boolean).join('\n')
  })
  const next = answer.next_offset
  const more = next === null ? '' : ` ${answer.total - next} more hits: search again with offset ${next}.`
  const footer = `Read on with session_show (id, around). Search with session=id for every match in one.${more}`
  return [...blocks, footer].join('\n\n')
}
