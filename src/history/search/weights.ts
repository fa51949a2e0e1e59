import type { Column } from './word-index.ts'

/** What one occurrence counts for, by where it stands. docs/search.md says which data these were tuned on. */
export const WEIGHTS = {
  user: 1,
  assistant: 1,
  summary: 1,
  thinking: 0.6,
  plain: 0.7,
  tool_call: 0.7,
  tool_result: 0.15,
  changedLine: 1,
  unchangedLine: 0.15,
  changedPath: 3,
} as const

/** All text but what tools and terminals printed. */
export const SAID_COLUMNS: Column[] = ['user', 'assistant', 'summary', 'thinking', 'tool_call']

/** What a clue that was only printed counts for, however often, beside one that was said. */
export const PRINTED_SHARE = 0.3

/** How much a clue counts at most, given the heaviest place in which it stands. */
export function strengthOf(weight: number): number {
  const above = (Math.min(1, weight) - WEIGHTS.tool_result) / (1 - WEIGHTS.tool_result)
  return PRINTED_SHARE + (1 - PRINTED_SHARE) * above
}

/** Two neighbours of the query that are neighbours in the text count so much of their mean rarity again. */
export const PAIR_SHARE = 0.6

/** How many passages are read and scored closely, by the number of clues. They are from at most as many sessions. */
export const closeReadings = (clues: number): number => (clues > 2 ? 48 : 24)

/** BM25's inverse document frequency. */
export const rarityOf = (holders: number, all: number): number =>
  Math.log(1 + (Math.max(all, holders) - holders + 0.5) / (holders + 0.5))

/** BM25's term frequency: 1 for a count of 1, and at most `1 + patience` however high the count. */
export const saturated = (count: number, patience: number, dilution = 1): number =>
  (count * (patience + 1)) / (count + patience * dilution)

/** A session longer than this many usual ones is not diluted further: it still holds what it holds. */
const MOST_LENGTHS = 8

/** BM25's length normalisation. `share` says how much length matters, from 0 to 1. */
export const dilutionOf = (lengths: number, share: number): number =>
  1 - share + share * Math.min(lengths, MOST_LENGTHS)
