import type { Clue } from './query.ts'
import type { ClueOccurrence, ReadPassage } from './reading.ts'
import { dilutionOf, PAIR_SHARE, PRINTED_SHARE, saturated, strengthOf } from './weights.ts'

// A search from the command line runs this code once, over thousands of occurrences, before V8 has optimised it.
// So its loops count with an index and make no objects, which is several times faster there than iterators are.

/** A query's clues, with what each is worth: the rarer, the more. */
export interface ValuedClues {
  clues: Clue[]
  worth: number[]
}

/** BM25's k1, which says how soon one more occurrence stops adding much: in a whole session, and in a few lines. */
const SESSION_PATIENCE = 1.5
const WINDOW_PATIENCE = 0.5
/** BM25's b. */
const LENGTH_SHARE = 0.9
const WINDOW_CHARS = 350
/** Two neighbours have at most so many characters between them, and are at most so many occurrences apart. */
const PAIR_CHARS = 20
const PAIR_OCCURRENCES = 4
/** So many words of the query in a row were quoted from here, and count in full even if they were only printed. */
const QUOTED_WORDS = 4
const NONE = -1

/** The index of the earlier occurrence that `occurrences[index]` follows, as it does in the query; else `NONE`. */
function predecessorOf(occurrences: ClueOccurrence[], index: number, clues: Clue[]): number {
  const { start, clue } = occurrences[index] as ClueOccurrence
  const wanted = (clues[clue] as Clue).first - 1
  for (let before = index - 1; before >= 0 && before >= index - PAIR_OCCURRENCES; before--) {
    const other = occurrences[before] as ClueOccurrence
    const gap = start - other.end
    if (gap >= 0 && gap <= PAIR_CHARS && clues[other.clue]?.last === wanted) return before
  }
  return NONE
}

/** Gives full weight to a run of neighbours that ends at `last`, if it is long enough to be a quotation. */
function raiseQuoted(occurrences: ClueOccurrence[], predecessors: number[], last: number): void {
  const run: ClueOccurrence[] = []
  for (let index = last; index !== NONE; index = predecessors[index] as number) {
    run.push(occurrences[index] as ClueOccurrence)
  }
  if (run.length >= QUOTED_WORDS) for (const member of run) member.weight = Math.max(member.weight, 1)
}

/** Gives the predecessor of each occurrence of a passage. Raises the weight of what the query quotes. */
function linkNeighbours(occurrences: ClueOccurrence[], clues: Clue[]): number[] {
  const predecessors: number[] = []
  for (let index = 0; index < occurrences.length; index++) {
    const before = predecessorOf(occurrences, index, clues)
    predecessors.push(before)
    if (before !== NONE) raiseQuoted(occurrences, predecessors, index)
  }
  return predecessors
}

/** The occurrences within `chars` characters that hold the most of a query, and their score. */
export function bestWindow(
  occurrences: ClueOccurrence[],
  worth: number[],
  chars: number,
): { score: number; occurrences: ClueOccurrence[] } {
  // For each clue in the window: its weighted count, how often it was said, and what it adds to the score.
  const counts = new Float64Array(worth.length)
  const said = new Float64Array(worth.length)
  const scores = new Float64Array(worth.length)

  /** Lets an occurrence enter or leave the window. Gives the change of the score. */
  function count({ clue, weight, fit }: ClueOccurrence, sign: 1 | -1): number {
    const before = scores[clue] as number
    counts[clue] = (counts[clue] as number) + sign * weight * fit
    if (weight > PRINTED_SHARE) said[clue] = (said[clue] as number) + sign
    const strength = said[clue] ? 1 : PRINTED_SHARE
    scores[clue] = (worth[clue] as number) * saturated(counts[clue], WINDOW_PATIENCE) * strength
    return scores[clue] - before
  }

  let best = { score: 0, from: 0, to: 0 }
  let score = 0
  for (let from = 0, last = 0; last < occurrences.length; last++) {
    const entering = occurrences[last] as ClueOccurrence
    score += count(entering, 1)
    while (entering.start - (occurrences[from] as ClueOccurrence).start > chars) {
      score += count(occurrences[from++] as ClueOccurrence, -1)
    }
    // The margin is for rounding, so that the first of two equal windows wins.
    if (score > best.score + 1e-9) best = { score, from, to: last + 1 }
  }
  return { score: best.score, occurrences: occurrences.slice(best.from, best.to) }
}

/** What the passages that were read hold of one clue, or of one pair of neighbours. */
interface Frequency {
  worth: number
  /** Of its occurrences, each by its weight and fit. */
  count: number
  /** The weight of the heaviest. */
  heaviest: number
}

interface ClueFrequency extends Frequency {
  /** How many of the passages hold it, and the last of those. */
  passages: number
  lastIn?: ReadPassage
}

function countClues(reading: ReadPassage, frequencies: ClueFrequency[]): void {
  const { occurrences } = reading
  for (let index = 0; index < occurrences.length; index++) {
    const { clue, weight, fit } = occurrences[index] as ClueOccurrence
    const frequency = frequencies[clue] as ClueFrequency
    frequency.count += weight * fit
    if (weight > frequency.heaviest) frequency.heaviest = weight
    if (frequency.lastIn !== reading) frequency.passages++
    frequency.lastIn = reading
  }
}

function countPairs({ occurrences }: ReadPassage, { clues, worth }: ValuedClues, pairs: Map<number, Frequency>): void {
  const predecessors = linkNeighbours(occurrences, clues)
  for (let index = 0; index < occurrences.length; index++) {
    if (predecessors[index] === NONE) continue
    const first = occurrences[predecessors[index] as number] as ClueOccurrence
    const second = occurrences[index] as ClueOccurrence
    const key = first.clue * clues.length + second.clue
    const meanWorth = ((worth[first.clue] as number) + (worth[second.clue] as number)) / 2
    const pair = pairs.get(key) ?? { worth: meanWorth, count: 0, heaviest: 0 }
    pair.count += Math.min(first.weight * first.fit, second.weight * second.fit)
    pair.heaviest = Math.max(pair.heaviest, Math.min(first.weight, second.weight))
    pairs.set(key, pair)
  }
}

/**
 * Scores a session by the passages of it that were read: BM25 of the whole, of its best few lines, and of pairs of
 * neighbouring words.
 *
 * @param session.holders For each clue, how many of the session's passages hold it, read or not.
 * @param session.lengths Its length, in usual sessions.
 * @returns The score, and the reading with the best few lines.
 */
export function closeScore(
  readings: ReadPassage[],
  valued: ValuedClues,
  session: { holders: number[]; lengths: number },
): { score: number; best: ReadPassage | undefined } {
  const frequencies = valued.worth.map(
    (worth): ClueFrequency => ({ worth, count: 0, heaviest: 0, passages: 0, lastIn: undefined }),
  )
  const pairs = new Map<number, Frequency>()
  let best: { score: number; reading?: ReadPassage } = { score: -1 }
  for (const reading of readings) {
    // Pairs come first, since they can raise weights.
    if (valued.clues.length > 1) countPairs(reading, valued, pairs)
    countClues(reading, frequencies)
    const { score } = bestWindow(reading.occurrences, valued.worth, WINDOW_CHARS)
    if (score > best.score) best = { score, reading }
  }

  const dilution = dilutionOf(session.lengths, LENGTH_SHARE)
  let score = Math.max(0, best.score)
  frequencies.forEach(({ worth, count, heaviest, passages }, clue) => {
    const unread = Math.max(0, (session.holders[clue] as number) - passages)
    score += worth * saturated(count + unread * PRINTED_SHARE, SESSION_PATIENCE, dilution) * strengthOf(heaviest)
  })
  for (const { worth, count, heaviest } of pairs.values()) {
    score += PAIR_SHARE * worth * saturated(count, WINDOW_PATIENCE, dilution) * strengthOf(heaviest)
  }
  return { score, best: best.reading }
}
