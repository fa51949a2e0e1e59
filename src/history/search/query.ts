import { OndeckError } from '../../errors.ts'
import { LIMITS } from '../limits.ts'
import { signedWords, spaced } from './words.ts'

/** A word or a quoted phrase. Nothing in a query is an operator. */
export interface Term {
  /** As it was typed. */
  text: string
  words: string[]
  /** An FTS5 phrase. It holds only letters and digits, so it cannot be a syntax error. */
  phrase: string
  /** `#41` or `C++`, which is indexed apart from its place in the text. */
  signed: boolean
}

function termOf(text: string): Term {
  const words = spaced(text).match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? []
  const signed = signedWords(text).find(({ word }) => word === text)
  return { text, words, phrase: `"${signed?.spelled ?? words.join(' ')}"`, signed: Boolean(signed) }
}

/** The terms of a query. One made of punctuation alone is left out, as the index has none. */
export function termsOf(query: string): Term[] {
  if (!query.trim()) throw new OndeckError('invalid', 'The query is empty. Give one or more words to search for.')
  const typed = Array.from(query.matchAll(/["“]([^"“”]*)["”]|[^\s"“”]+/g), (match) => (match[1] ?? match[0]).trim())
  const terms = typed.map(termOf).filter(({ words }) => words.length)
  const distinct = [...new Map(terms.map((term) => [term.phrase.toLowerCase(), term])).values()]
  if (distinct.length > LIMITS.queryTerms) {
    throw new OndeckError('too_large', `A query has at most ${LIMITS.queryTerms} terms. Put a passage in "quotes".`)
  }
  return distinct
}
