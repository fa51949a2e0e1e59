import { inert } from '../../text/terminal.ts'
import { characterStart, encode } from '../../text/utf8.ts'
import { logTextOf } from '../turn-text.ts'
import { joinRanges } from './highlights.ts'
import type { Clue } from './query.ts'
import { type ClueOccurrence, type ReadPassage, turnAt } from './reading.ts'
import { bestWindow, type ValuedClues } from './score.ts'
import type { Term } from './terms.ts'
import type { Excerpt, TextRange } from './types.ts'

const SNIPPET_CHARS = 200
const CHARS_BEFORE = 60
/** Occurrences that start within so many characters fit one snippet. */
const MATCH_CHARS = SNIPPET_CHARS - CHARS_BEFORE

/** The occurrences that count as matches, and are marked: all but those of a name's parts. */
const markedIn = ({ occurrences }: ReadPassage, clues: Clue[]): ClueOccurrence[] =>
  occurrences.filter(({ clue }) => clues[clue]?.kind !== 'part')

/** The matches of a passage, without those of its overlap. A match is a line, or a snippet's worth of a long one. */
export function matchesIn(reading: ReadPassage, clues: Clue[]): ClueOccurrence[][] {
  const matches: ClueOccurrence[][] = []
  let end = -1
  for (const found of markedIn(reading, clues)) {
    if (found.start <= end) {
      matches.at(-1)?.push(found)
      continue
    }
    if (reading.storedIndex(found.start) >= reading.ownLength) break
    matches.push([found])
    const lineEnd = reading.text.slice(found.end, found.start + MATCH_CHARS).indexOf('\n')
    end = lineEnd < 0 ? found.start + MATCH_CHARS : found.end + lineEnd
  }
  return matches
}

/** What to show of a passage: the place of what was pasted, else the occurrences that say most and fit one snippet. */
export function bestMatch(
  reading: ReadPassage,
  { clues, worth }: ValuedClues,
  pasted: Term | undefined,
): ClueOccurrence[] {
  const { folded } = reading
  const marked = markedIn(reading, clues)
  const places = pasted && clues.length > 1 ? pasted.find(folded, null) : []
  for (const place of places.sort((one, other) => other.fit - one.fit)) {
    const [from, to] = [folded.sourceIndex(place.start), folded.sourceIndex(place.end)]
    const inside = marked.filter(({ start }) => start >= from && start < Math.min(to, from + MATCH_CHARS))
    if (inside.length) return inside
  }
  const best = bestWindow(marked, worth, MATCH_CHARS).occurrences
  // The hit opens at the line of its rarest word, and not at a common one some lines above.
  const rarest = Math.max(...best.map(({ clue }) => worth[clue] as number))
  const { start = 0 } = best.find(({ clue }) => worth[clue] === rarest) ?? {}
  const lineStart = reading.text.lastIndexOf('\n', start)
  return best.filter((found) => found.start > lineStart)
}

/** The byte of the log at which a place in what a person saw lies. */
export const byteAt = ({ passage, stored, storedIndex }: ReadPassage, index: number): number =>
  passage.start + encode(stored.slice(0, storedIndex(index))).length

/** The snippet starts with the match's line. Where that is too far back, it starts with a word. */
function startOf(text: string, match: number): number {
  const earliest = Math.max(0, match - CHARS_BEFORE)
  const before = text.slice(earliest, match)
  const lineStart = before.lastIndexOf('\n') + 1
  if (lineStart > 0 || earliest === 0) return earliest + lineStart
  return characterStart(text, earliest + before.indexOf(' ') + 1)
}

/** Cuts the snippet of a match out of its turn, and marks every clue in it. */
export function excerptOf(reading: ReadPassage, match: ClueOccurrence[], clues: Clue[]): Excerpt {
  const { text } = reading
  const [first] = match
  const start = startOf(text, first?.start ?? 0)
  const turn = turnAt(reading.turns, start)
  const end = characterStart(text, Math.min(turn.end, start + SNIPPET_CHARS))
  const inside = markedIn(reading, clues).filter(
    (found) => found.start >= start && found.start < turn.end && (found.end <= end || match.includes(found)),
  )

  let snippet = start > 0 && text[start - 1] !== '\n' ? '…' : ''
  // The hit names its role, so the sign that stands for it in the log is left out.
  const sign = start === turn.start && turn.head.role ? logTextOf(turn.head.role, '').replace(/\n+$/, '') : ''
  let from = text.startsWith(sign, start) ? start + sign.length : start
  function takeUpTo(to: number): void {
    const part = inert(text.slice(from, to).replace(/\s+/g, ' '))
    snippet += snippet ? part : part.trimStart()
    from = to
  }
  const highlights: TextRange[] = []
  for (const [markStart, markEnd] of joinRanges(inside.map((found) => [found.start, found.end]))) {
    takeUpTo(markStart)
    const begins = snippet.length
    takeUpTo(markEnd)
    highlights.push([begins, snippet.length])
  }
  takeUpTo(Math.max(from, end))
  return {
    match_snippet: snippet.trimEnd() + (from < turn.end && text[from] !== '\n' ? '…' : ''),
    highlights,
    offset: byteAt(reading, start),
    role: first ? turnAt(reading.turns, first.start).head.role : null,
  }
}
