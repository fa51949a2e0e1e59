/** Questions about single words, answered from the lexicon of roles. All take lower case. */
import * as lexicon from '../lexicon/roles.ts'

/** A verb whose work is over once its object has closed. */
export const isFinishingVerb = (word: string): boolean =>
  lexicon.CLOSING_VERBS.has(word) || lexicon.SOLVING_VERBS.has(word)

const LATER_WORK = new RegExp(`^(?:${lexicon.LATER_WORK.join('|')})`)

export const isLaterWork = (word: string): boolean =>
  lexicon.LATER_WORDS.has(word) || (LATER_WORK.test(word) && !lexicon.NOT_LATER_WORK.has(word))

/** An order that is carried out away from the thread: "deploy", "call". */
export const isErrand = (word: string): boolean => lexicon.ERRANDS.has(word) || isLaterWork(word)

export const isVerb = (word: string): boolean =>
  isFinishingVerb(word) || lexicon.BUILDING_VERBS.has(word) || lexicon.TASK_VERBS.has(word) || isErrand(word)

export const isSmallWord = (word: string): boolean =>
  lexicon.ARTICLES.has(word) || lexicon.PREPOSITIONS.has(word) || lexicon.CONJUNCTIONS.has(word)

/** "3", "2-3", "100%", "p1", "30min", but no version or date. */
export const isQuantity = (word: string): boolean => /^p?\d+(?:[.–-]\d+)?(?:%|h|d|m|min)?$/.test(word)

export const isStatusWord = (word: string): boolean => lexicon.STATUS_WORDS.has(word) || isQuantity(word)

const OTHER_LISTS = [
  lexicon.STATUS_WORDS,
  lexicon.THREAD_WORDS,
  lexicon.FAULT_WORDS,
  lexicon.FINITE_VERBS,
  lexicon.MET_WORDS,
  lexicon.NEEDS,
  lexicon.SEQUELS,
  lexicon.HINTS,
  lexicon.MANNER_WORDS,
  lexicon.BRANCHES,
  new Set([lexicon.RELATIONS, lexicon.WAITS, lexicon.WAITS_DIRECTLY].flatMap((list) => [...list.values()].flat(2))),
]

export const isEnglishWord = (word: string): boolean =>
  isSmallWord(word) || isVerb(word) || OTHER_LISTS.some((list) => list.has(word))

/** The length of the phrase that starts at `at`, or 0 if none does. */
export function phraseAt(words: string[], at: number, phrases: lexicon.Phrases): number {
  const candidates = phrases.get(words[at] ?? '')
  return candidates?.find((phrase) => phrase.every((word, step) => words[at + step] === word))?.length ?? 0
}
