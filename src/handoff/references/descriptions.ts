/** Free text that only says what a thread is about. It cannot be listed, so these rules look for signs of other work. */
import * as lexicon from '../lexicon/roles.ts'
import { CODE, REFERENCE } from './clauses.ts'
import { opensCondition } from './conditions.ts'
import { isLaterWork, isSmallWord, isVerb } from './vocabulary.ts'

const LONGEST_NAME = 6
export const LONGEST_DESCRIPTION = 16

const hintsAtMore = (words: string[]): boolean => words.some((word) => isLaterWork(word) || lexicon.MORE_WORK.has(word))

/** Few enough words to be about one thing, none of which hints at more work. */
export const isPlain = (words: string[]): boolean => words.length <= LONGEST_DESCRIPTION && !hintsAtMore(words)

/** A known verb, or any word that an article follows: "repaint the theme". "Import path fix" is no order. */
export function startsWithOrder(words: string[]): boolean {
  const [first = '', second = ''] = words
  if (first === REFERENCE || first === CODE || isSmallWord(first)) return false
  const namesFix = words.length > 2 && words.at(-1) === 'fix' && !words.some(isSmallWord)
  return (isVerb(first) && !namesFix) || lexicon.ARTICLES.has(second)
}

/** A few words that name a thing, with no preposition to tie it to another: "the export fix". */
export function isName(words: string[]): boolean {
  const name = lexicon.ARTICLES.has(words[0] ?? '') ? words.slice(1) : words
  return name.length <= LONGEST_NAME && !name.some(isSmallWord) && !name.includes(REFERENCE) && !hintsAtMore(name)
}

/** A name, or two that a preposition of place joins: "the crash on the login page", but not "the crash from the fix". */
export function isLongName(words: string[]): boolean {
  const joint = words.findIndex((word) => lexicon.PLACING_WORDS.has(word))
  return joint < 0 ? isName(words) : joint > 0 && isName(words.slice(0, joint)) && isName(words.slice(joint + 1))
}

/** The name of a fault, as a thread would have it: "Flaky checkout test", "Crash on login". */
export function isFault(words: string[]): boolean {
  const joint = words.findIndex((word) => lexicon.PLACING_WORDS.has(word))
  const head = joint < 0 ? words : words.slice(0, joint)
  return isLongName(words) && !startsWithOrder(words) && head.some((word) => lexicon.FAULT_WORDS.has(word))
}

/** An order that does not open its clause: "Dana to write the guide", "to be updated", "on Friday drop the table". */
function hidesOrder(words: string[]): boolean {
  return words.some((word, at) => {
    if (words[at - 1] === 'to') return word === 'be' || (at === 2 && isVerb(word))
    return at > 0 && isVerb(word) && /^(?:the|a|an|it|them)$/.test(words[at + 1] ?? '')
  })
}

/** Words that say what a thread is about, and neither give an order nor hint at more work. */
export const isDescription = (words: string[]): boolean =>
  isPlain(words) && !startsWithOrder(words) && !hidesOrder(words)

/** "The docs", "a benchmark": what is made after a change, and often cites it. */
export const namesByProduct = (words: string[]): boolean => words.some((word) => lexicon.BY_PRODUCTS.has(word))

/** The name of a feature, as a thread would have it: "Dark mode", "Add dark mode". */
export function isTopic(words: string[]): boolean {
  const name = lexicon.IMPLIED_VERBS.has(words[0] ?? '') ? words.slice(1) : words
  const isErrand = lexicon.OTHER_ORDERS.has(name.at(-1) ?? '')
  return name.length > 1 && isName(name) && isDescription(name) && !namesByProduct(name) && !isErrand
}

/** A description, or an order that a thread can be opened for: "add strict error handling", but not "… on merge". */
export function isTitle(words: string[]): boolean {
  const [first = ''] = words
  // Such words put the order off to another time than the thread's own.
  const isTiming = (word: string): boolean => lexicon.MERGE_WORDS.has(word) || opensCondition([word])
  if (lexicon.BUILDING_VERBS.has(first)) return isPlain(words) && !words.some(isTiming)
  return lexicon.SOLVING_VERBS.has(first) ? isPlain(words) : isDescription(words)
}

export const tellsOfLack = (words: string[]): boolean =>
  words.some((word) => lexicon.LACK_WORDS.has(word) || word.endsWith("n't"))

/**
 * A description that may stand beside an order. "Migration not run" and "Dana handles the mail" could be titles of
 * issues, but after "Merge #41" they tell of more work.
 */
export function isCaption(words: string[]): boolean {
  const [, verb = '', article = ''] = words
  const hasDoer = verb.endsWith('s') && lexicon.ARTICLES.has(article)
  return isDescription(words) && !tellsOfLack(words) && !hasDoer
}

/** Whether words go on from a reference as a sentence about it does: "#41 broke the export". */
export function isPredicate([first = '']: string[], adjoining: boolean): boolean {
  if (lexicon.FINITE_VERBS.has(first) || /[^e]ed$/.test(first)) return true
  return adjoining && (/(?:^|[^s])s$/.test(first) || isSmallWord(first))
}
