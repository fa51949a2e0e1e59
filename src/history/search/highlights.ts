import { fold } from './folding.ts'
import { parseQuery, type QueryOptions } from './query.ts'
import type { Span } from './types.ts'

/** The spans in order, with those that overlap made one. */
export function joinSpans(spans: Span[]): Span[] {
  const joined: Span[] = []
  for (const [start, end] of spans.toSorted(([one], [other]) => one - other)) {
    const last = joined.at(-1)
    if (last && start < last[1]) last[1] = Math.max(last[1], end)
    else joined.push([start, end])
  }
  return joined
}

/**
 * Gives a function that finds a query's words in any text, as search does. It needs no database.
 *
 * @example
 * createHighlighter('timer #41')('resetTimer broke in #41, not 141') // [[5, 10], [20, 23]]
 */
export function createHighlighter(query: string, options: QueryOptions = {}): (text: string) => Span[] {
  const clues = query.trim() ? parseQuery(query, options).clues.filter(({ kind }) => kind !== 'part') : []
  return (text) => {
    const folded = fold(text)
    const found = clues.flatMap((clue) => clue.find(folded, null))
    return joinSpans(found.map(({ start, end }) => [folded.sourceIndex(start), folded.sourceIndex(end)]))
  }
}
