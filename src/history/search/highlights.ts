import { fold } from './folding.ts'
import { pathQuery } from './paths.ts'
import { parseQuery, type QueryOptions } from './query.ts'
import { referenceTerms } from './references.ts'
import { type Term, termOf } from './terms.ts'
import type { SearchRequest, TextRange } from './types.ts'

/** The ranges in order, with those that overlap made one. */
export function joinRanges(ranges: TextRange[]): TextRange[] {
  const joined: TextRange[] = []
  for (const [start, end] of ranges.toSorted(([one], [other]) => one - other)) {
    const last = joined.at(-1)
    if (last && start < last[1]) last[1] = Math.max(last[1], end)
    else joined.push([start, end])
  }
  return joined
}

export interface HighlightOptions extends QueryOptions, Pick<SearchRequest, 'ref' | 'file' | 'current_project'> {
  /** That of the session which the texts are from. */
  project?: string | null
}

function termsOf(query: string, options: HighlightOptions): Term[] {
  const { ref, file, current_project } = options
  const words = query.trim() ? parseQuery(query, options).clues.filter(({ kind }) => kind !== 'part') : []
  const terms = [...words, ...(ref ? referenceTerms(ref, current_project) : [])]
  return file && !terms.length ? [termOf(pathQuery(file).name)] : terms
}

/**
 * Gives a function that finds a query's words in any text, as search does. It needs no database.
 *
 * @example
 * createHighlighter('timer #41')('resetTimer broke in #41, not 141') // [[5, 10], [20, 23]]
 */
export function createHighlighter(query: string, options: HighlightOptions = {}): (text: string) => TextRange[] {
  const terms = termsOf(query, options)
  return (text) => {
    const folded = fold(text)
    const found = terms.flatMap((term) => term.find(folded, options.project ?? null))
    return joinRanges(found.map(({ start, end }) => [folded.sourceIndex(start), folded.sourceIndex(end)]))
  }
}
