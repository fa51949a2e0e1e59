import { OndeckError } from '../../errors.ts'
import { LIMITS } from '../limits.ts'
import type { TurnHead } from '../turn-text.ts'
import { inParts } from './names.ts'
import { canBePrefix, type Term, termOf, wordsOf } from './terms.ts'
import type { MatchMode } from './types.ts'
import { STOP_WORDS } from './vocabulary.ts'
import { UNSPACED_CHARACTER } from './words.ts'

/** A term with the part that it plays in its query. "Telling" words are all but the stop words. */
export interface Clue extends Term {
  /**
   * A session matches if it holds every `required` clue, and without those, any `telling` one.
   * A `part` of a longer clue, as `timer` is of `resetTimer`, only adds to the score.
   */
  kind: 'required' | 'telling' | 'part'
  /** A hash, a code or a number that names one thing. */
  id: boolean
  /** Its first and last place among the words of the query, by which neighbours are known. */
  first: number
  last: number
  /** The passages that hold it, where they take more than `expression` to find. */
  passages?: number[]
  /** Given where it counts only in some turns. */
  countsIn?(turn: TurnHead): boolean
}

export interface ParsedQuery {
  clues: Clue[]
  /** The query as one phrase, where it may have been pasted. Sessions that hold it come first. */
  pasted?: Term
}

export interface QueryOptions {
  match?: MatchMode
  /** Words of the query to take as the starts of longer ones. A search's answer names them. */
  prefixes?: string[]
}

/** Words, or what stood in quotes. Nothing in a query is an operator. */
interface Typed {
  text: string
  quoted: boolean
}

/** With fewer words than this, a query is a topic rather than something pasted. */
const PASTED_WORDS = 3

const OPENING = /^[([{<'‘`«¿¡]+/
const CLOSING = new Set(`)]}>'’\`».,;:!?。、，！？`)

const isStopWord = (text: string): boolean => STOP_WORDS.has(text.toLowerCase().replaceAll('’', "'"))
/** `#41`, a long number, or a mix of digits and other characters such as a hash. */
const isId = (text: string): boolean =>
  /#\d|\d{5}/.test(text) || (text.length >= 6 && /\d/.test(text) && /\D/.test(text))
/** A constant or a hash is often cut short, so it is always a prefix too. */
const isCutShort = (text: string): boolean => /^[A-Z][A-Z_\d]{5,}$/.test(text) || /^(?=.*\d)[a-f\d]{6,}$/.test(text)

/** Without the punctuation of the sentence around it, and without a possessive. */
function bare(word: string): string {
  let end = word.length
  while (CLOSING.has(word.charAt(end - 1))) end--
  const inner = word.slice(0, end).replace(OPENING, '')
  const isPossessive = /['’]s$/.test(inner) && /\p{L}..$/u.test(inner) && !isStopWord(inner)
  return isPossessive ? inner.slice(0, -2) : inner
}

function typedIn(query: string): Typed[] {
  if (!query.trim()) throw new OndeckError('invalid', 'The query is empty. Give one or more words to search for.')
  const typed = Array.from(query.matchAll(/["“]([^"“”]*)["”]|[^\s"“”]+/g), ([word, phrase]) =>
    phrase === undefined ? { text: bare(word), quoted: false } : { text: phrase.trim(), quoted: true },
  )
  // The index has no punctuation.
  const worded = typed.filter(({ text }) => wordsOf(text).length)
  if (new Set(worded.map(({ text }) => text.toLowerCase())).size > LIMITS.queryTerms) {
    throw new OndeckError('too_large', `A query has at most ${LIMITS.queryTerms} terms. Put a passage in "quotes".`)
  }
  return worded
}

/** A question in Chinese, Japanese or Thai has no spaces to tell its words by. */
function segmented(typed: Typed): Typed[] {
  if (typed.quoted || !UNSPACED_CHARACTER.test(typed.text)) return [typed]
  const segments = new Intl.Segmenter('en', { granularity: 'word' }).segment(typed.text)
  return [...segments]
    .filter(({ segment }) => wordsOf(segment).length)
    .map(({ segment }) => ({ text: segment, quoted: false }))
}

/** The telling parts of a name, or none if it has only one. */
function partsOf(text: string): string[] {
  const parts = wordsOf(inParts(text))
  return parts.length > 1 ? parts.filter((part) => /\p{L}{2}/u.test(part) && !isStopWord(part)) : []
}

function rankedClues(typed: Typed[], { match, prefixes = [] }: QueryOptions): Clue[] {
  const words = typed.flatMap(segmented)
  const telling = words.filter(({ text, quoted }) => quoted || !isStopWord(text))
  const wholes: Clue[] = []
  const parts: Clue[] = []
  let place = 0
  for (const { text, quoted } of telling.length ? telling : words) {
    const id = isId(text)
    const partTexts = quoted || id ? [] : partsOf(text)
    const prefix = !quoted && (prefixes.includes(text) || (isCutShort(text) && canBePrefix(text)))
    const term = termOf(text, { irregular: !quoted, prefix })
    const last = place + Math.max(0, partTexts.length - 1)
    wholes.push({ ...term, kind: quoted && match !== 'any' ? 'required' : 'telling', id, first: place, last })
    for (const [index, part] of partTexts.entries()) {
      parts.push({ ...termOf(part), kind: 'part', id: false, first: place + index, last: place + index })
    }
    place = last + 1
  }
  // Every session that holds a lone name holds its parts, so they would tell none from another.
  return wholes.length > 1 ? [...wholes, ...parts] : wholes
}

const requiredClues = (typed: Typed[]): Clue[] =>
  typed.map(({ text }, place) => ({ ...termOf(text), kind: 'required', id: isId(text), first: place, last: place }))

/** Each clue once, and only so many parts as the limit leaves room for. */
function distinct(clues: Clue[]): Clue[] {
  const kept = new Map<string, Clue>()
  for (const clue of clues) {
    const isNew = !kept.has(clue.expression) && (clue.kind !== 'part' || kept.size < LIMITS.queryTerms)
    if (isNew || clue.kind === 'required') kept.set(clue.expression, clue)
  }
  return [...kept.values()]
}

export function parseQuery(query: string, options: QueryOptions = {}): ParsedQuery {
  const typed = typedIn(query)
  const clues = distinct(options.match === 'all' ? requiredClues(typed) : rankedClues(typed, options))
  const [only] = typed.length === 1 ? typed : []
  const isName = only && (isId(only.text) || wordsOf(inParts(only.text)).length > 1)
  const mayBePasted = isName || (typed.length > 0 && wordsOf(query).length >= PASTED_WORDS)
  return { clues, pasted: mayBePasted ? termOf(only?.text ?? query.trim()) : undefined }
}
