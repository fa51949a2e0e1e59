/** Free text that only says what a thread is about. It cannot be listed, so these rules look for signs of other work. */
import * as lexicon from '../lexicon/roles.ts'
import { CODE, REFERENCE } from './clauses.ts'
import { opensCondition } from './conditions.ts'
import { isMostlyEnglish, mayBeEnglish } from './english.ts'
import { isLaterWork, isQuantity, isSmallWord, isVerb } from './vocabulary.ts'

const LONGEST_NAME = 6
export const LONGEST_DESCRIPTION = 16
const LONGEST_DETAIL = 24

const isSequel = (word: string): boolean => lexicon.SEQUELS.has(word)

const hintsAtMore = (words: string[]): boolean =>
  words.some((word) => isLaterWork(word) || isSequel(word) || lexicon.HINTS.has(word))

/** Few enough words to be about one thing, none of which hints at more work. */
export const isPlain = (words: string[]): boolean => words.length <= LONGEST_DESCRIPTION && !hintsAtMore(words)

/** A known verb, or any word that an article follows: "repaint the theme". "Import path fix" is no order. */
export function startsWithOrder(words: string[]): boolean {
  const [first = '', second = ''] = words
  if (first === REFERENCE || first === CODE || isSmallWord(first) || lexicon.STATING_VERBS.has(second)) return false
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
  const namesOrigin = lexicon.ORIGINS.has(head.at(-1) ?? '')
  const namesFault = head.some((word) => lexicon.FAULT_WORDS.has(word)) && !namesOrigin
  return namesFault && isLongName(words) && !startsWithOrder(words)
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
  const isTask = namesChore(name) || lexicon.TASK_VERBS.has(name.at(-1) ?? '')
  return name.length > 1 && isName(name) && isDescription(name) && !isTask && isMostlyEnglish(name)
}

export const tellsOfLack = (words: string[]): boolean =>
  words.some((word) => lexicon.LACK_WORDS.has(word) || word.endsWith("n't"))

/** Such words put work off to another time than the thread's own: "on merge", "when it is stable", "by Friday". */
function setsTime(words: string[]): boolean {
  const isCondition = (word: string): boolean => opensCondition([word]) && !lexicon.NEEDS.has(word)
  return words.some((word) => lexicon.MERGE_WORDS.has(word) || lexicon.DAYS.has(word) || isCondition(word))
}

/**
 * A description that may stand beside an order. "Migration not run" and "Dana handles the mail" could be titles of
 * issues, but after "Merge #41" they tell of more work, and so does "1 of 3".
 */
export function isCaption(words: string[]): boolean {
  const [, verb = '', article = ''] = words
  const hasDoer = verb.endsWith('s') && lexicon.ARTICLES.has(article)
  const isShare = words.some((word, at) => word === 'of' && isQuantity(words[at - 1] ?? ''))
  return isDescription(words) && isMostlyEnglish(words) && !tellsOfLack(words) && !hasDoer && !isShare
}

/** A description, or an order that any thread can be opened for: "add strict error handling", but not "… on merge". */
export function isTitle(words: string[]): boolean {
  const [first = ''] = words
  if (!isMostlyEnglish(words)) return false
  if (lexicon.BUILDING_VERBS.has(first)) return isPlain(words) && !setsTime(words) && !actsOnThread(words)
  return lexicon.SOLVING_VERBS.has(first) ? isPlain(words) : isDescription(words)
}

/** What all free text about an issue must be: English enough to be read, and with no word of what comes after. */
function staysOnIssue(words: string[]): boolean {
  const tellsOfFault = (part: string[]): boolean =>
    tellsOfLack(part) || part.some((word) => word !== 'fix' && lexicon.FAULT_WORDS.has(word))
  // The "after" of "crash after login" says when the fault shows.
  const leadsOn = (word: string, at: number): boolean =>
    word === 'after'
      ? !tellsOfFault(words.slice(0, at)) || setsTime(words.slice(at + 1)) || words.includes(REFERENCE)
      : isSequel(word)
  return words.length <= LONGEST_DETAIL && !words.some(leadsOn) && mayBeEnglish(words, 1)
}

/** "has no issue", "not filed": work that no reference stands for. */
const tellsOfUntracked = (words: string[]): boolean =>
  tellsOfLack(words) && words.some((word) => lexicon.TRACKING_WORDS.has(word))

/** Whether the word at `at` names later work, and is not part of a name: "the release page", "lost on restart". */
function namesLaterWork(words: string[], at: number): boolean {
  const [word = '', next = ''] = words.slice(at, at + 2)
  const isOccasion = lexicon.OCCASIONS.has(word) && words.slice(Math.max(0, at - 2), at).includes('on')
  return isLaterWork(word) && !lexicon.MACHINERY.has(next) && !isOccasion
}

/** Whether words end in an errand, or name what is made after a change: "customer call", "migration guide". */
const namesChore = (words: string[]): boolean => lexicon.ERRANDS.has(words.at(-1) ?? '') || namesByProduct(words)

/** "needs docs", "the customer wants a call" */
function wantsChore(words: string[]): boolean {
  const need = words.findIndex((word) => lexicon.NEEDS.has(word) && !isSmallWord(word))
  return need >= 0 && namesChore(words.slice(need))
}

/** Whether an order is about the thread itself, named or not: "try it", "test on a phone", "delete the branch". */
function actsOnThread([verb = '', ...object]: string[]): boolean {
  const hasNoObject = lexicon.TASK_VERBS.has(verb) && lexicon.PREPOSITIONS.has(object[0] ?? '')
  return hasNoObject || lexicon.THREAD_OBJECTS.has(object.at(-1) ?? '') || lexicon.THREAD_OBJECTS.has(object[0] ?? '')
}

/** An issue's title may be any problem or task: "Entries lost on restart", "log the upstream error". */
export function isIssueTitle(words: string[]): boolean {
  const [first = ''] = words
  if (!staysOnIssue(words) || tellsOfUntracked(words) || words.some((_, at) => namesLaterWork(words, at))) return false
  if (wantsChore(words)) return false
  if (!startsWithOrder(words)) return !hidesOrder(words)
  return !lexicon.ERRANDS.has(first) && !setsTime(words) && !actsOnThread(words)
}

/** What may follow an issue's title: more about its problem, or about how to solve it. */
export const isIssueDetail = (words: string[]): boolean =>
  isIssueTitle(words) && !lexicon.ERRANDS.has(words[0] ?? '') && !setsTime(words) && !namesByProduct(words)

/** Whether words go on from a reference as a sentence about it does: "#41 broke the export". */
export function isPredicate([first = '']: string[], adjoining: boolean): boolean {
  if (lexicon.FINITE_VERBS.has(first) || /[^e]ed$/.test(first)) return true
  return adjoining && (/(?:^|[^s])s$/.test(first) || isSmallWord(first))
}
