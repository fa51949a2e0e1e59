/** The shapes of clause that may stand in an item that is struck. Whatever has none of them is other work. */
import * as lexicon from '../lexicon/roles.ts'
import { CODE, REFERENCE, type Sentence } from './clauses.ts'
import { opensCondition } from './conditions.ts'
import { isFinishingVerb, isLaterWork, isQuantity, isSmallWord, isStatusWord, isVerb, phraseAt } from './vocabulary.ts'

const LONGEST_NAME = 6
const LONGEST_DESCRIPTION = 16

const hintsAtMore = (words: string[]): boolean => words.some((word) => isLaterWork(word) || lexicon.MORE_WORK.has(word))

/** A known verb, or any word that an article follows: "repaint the theme". */
export function startsWithOrder([first = '', second = '']: string[]): boolean {
  if (first === REFERENCE || first === CODE || isSmallWord(first)) return false
  return isVerb(first) || lexicon.ARTICLES.has(second)
}

/** A few words that name a thing, with no preposition to tie it to another: "the export fix". */
function isName(words: string[]): boolean {
  const name = lexicon.ARTICLES.has(words[0] ?? '') ? words.slice(1) : words
  return name.length <= LONGEST_NAME && !name.some(isSmallWord) && !name.includes(REFERENCE) && !hintsAtMore(name)
}

/** "Flaky checkout test" */
export const isFault = (words: string[]): boolean =>
  isName(words) && !startsWithOrder(words) && words.some((word) => lexicon.FAULT_WORDS.has(word))

/** Words that say what a thread is about, and neither give an order nor hint at more work. */
export const isDescription = (words: string[]): boolean =>
  words.length <= LONGEST_DESCRIPTION && !startsWithOrder(words) && !hintsAtMore(words)

/** A description, or an order that a change to the code carries out: "add strict error handling". */
export function isTitle(words: string[]): boolean {
  const [first = ''] = words
  const builds = lexicon.BUILDING_VERBS.has(first) || lexicon.SOLVING_VERBS.has(first)
  return builds ? words.length <= LONGEST_DESCRIPTION && !hintsAtMore(words) : isDescription(words)
}

/** Whether words go on from a reference as a sentence about it does: "#41 broke the export". */
export function isPredicate([first = '']: string[], adjoining: boolean): boolean {
  if (lexicon.FINITE_VERBS.has(first) || /[^e]ed$/.test(first)) return true
  return adjoining && (/(?:^|[^s])s$/.test(first) || isSmallWord(first))
}

/** "once CI is green": a condition that sets no work of its own. */
function isGate(words: string[]): boolean {
  const condition = words[0] === 'only' ? words.slice(1) : words
  if (!opensCondition(condition) || lexicon.NEEDS.has(condition[0] ?? '')) return false
  const rest = condition.slice(1).filter((word) => !lexicon.MET_WORDS.has(word))
  return (
    rest.length <= LONGEST_DESCRIPTION && !hintsAtMore(rest) && !rest.some((word) => lexicon.OTHER_ORDERS.has(word))
  )
}

/** What may follow the object of a finishing order: "into main today", "once CI is green". */
export function isManner(words: string[]): boolean {
  const end = words.findIndex((word) => !lexicon.MANNER_WORDS.has(word))
  return end < 0 || isGate(words.slice(end))
}

/** The words after an order's finishing verbs ("Dana to review or merge"); undefined if it is no such order. */
export function objectOf(words: string[]): string[] | undefined {
  let at = 0
  if (words[1] === 'to' && !isVerb(words[0] ?? '') && words[0] !== REFERENCE) at = 2
  else if (/^(?:then|first|next|now|just|please|also|finally|todo)$/.test(words[0] ?? '')) at = 1
  if (!isFinishingVerb(words[at] ?? '')) return undefined
  at++
  while (words[at] === 'or' && isFinishingVerb(words[at + 1] ?? '')) at += 2
  if (lexicon.CLOSING_VERBS.has(words[at - 1] ?? '') && words[at] === 'of') at++
  while (lexicon.PARTICLES.has(words[at] ?? '')) at++
  return words.slice(at)
}

/** A finishing order with the name of its object, whose reference is still to come: "Land the export fix". */
export function isOrderByName(words: string[]): boolean {
  const object = objectOf(words)
  return object !== undefined && object.length > 0 && isName(object)
}

/** "Merge the auth PR #12 into main", "Fix CI on #12" */
export function isOrderOnReference(words: string[]): boolean {
  if (/^(?:create|open|submit) (?:a )?(?:draft )?pr for #$/.test(words.join(' '))) return true
  const object = objectOf(words) ?? (/^(?:awaiting|needs)$/.test(words[0] ?? '') ? words.slice(1) : [])
  const place = object.indexOf(REFERENCE)
  if (place < 0 || !isManner(object.slice(place + 1))) return false
  const name = object.slice(0, place)
  const isStep =
    name.length > 1 &&
    /^(?:on|in|of|for)$/.test(name.at(-1) ?? '') &&
    name.slice(0, -1).every((word) => lexicon.PROCESS_WORDS.has(word))
  return isStep || (objectOf(words) !== undefined && isName(name))
}

/** "CI green", "not reviewed", "needs a rebase", "2-3 hours" */
export function isStatus(words: string[]): boolean {
  const needs = words.findIndex((word) => lexicon.NEEDS.has(word))
  if (needs < 0) return words.every(isStatusWord) && !(isVerb(words[0] ?? '') && words.length > 1)
  const needed = words.slice(needs + 1).filter((word) => word !== 'a')
  const isStep = (word: string): boolean => isFinishingVerb(word) || lexicon.PROCESS_WORDS.has(word)
  return (
    words.slice(0, needs).every(isStatusWord) && needed.length > 0 && needed.every(isStep) && !needed.includes('work')
  )
}

/** Says how the thread stands or how it is to be finished, and asks for nothing else. */
export function isRemark(words: string[]): boolean {
  const object = objectOf(words)
  if (isStatus(words) || (object && isManner(object))) return true
  // "Backend CI is failing"
  if (words[1] === 'ci' && !isVerb(words[0] ?? '') && isStatus(words.slice(1))) return true
  const relation = phraseAt(words, 0, lexicon.RELATIONS)
  if (relation > 0) return words.length <= LONGEST_DESCRIPTION && !hintsAtMore(words.slice(relation))
  const isStepToMerge = words.at(-2) === 'before' && /^merg(?:e|ing)$/.test(words.at(-1) ?? '')
  return isStepToMerge && !words.some(isLaterWork) && (lexicon.NEEDS.has(words[0] ?? '') || object !== undefined)
}

/** A condition on references alone: "once #41 has merged". */
export const isCondition = (words: string[]): boolean =>
  opensCondition(words) &&
  words.includes(REFERENCE) &&
  words.slice(words.indexOf(REFERENCE) + 1).every((word) => lexicon.MET_WORDS.has(word) || isStatusWord(word)) &&
  words.indexOf(REFERENCE) <= 3

/** Words that head what follows and ask for nothing more: "Next", "Priority 1", "Review these PRs". */
export const isLabel = (words: string[]): boolean =>
  words.every(
    (word) =>
      lexicon.LABEL_WORDS.has(word) ||
      lexicon.THREAD_WORDS.has(word) ||
      lexicon.CLOSING_VERBS.has(word) ||
      isStatusWord(word) ||
      word === 'to',
  )

/** Who or what an order is for: "Dana:", "Backend:". */
export const isAddressee = (words: string[]): boolean => words.length <= 2 && isDescription(words)

/** The "2c" of "Depends on 2a + 2c". */
export const isCount = (words: string[]): boolean => words.every((word) => isQuantity(word) || /^\d+[a-z]$/.test(word))

/** "Close once the reporter confirms": the item says that closing its subject is its last step. */
export const isClosing = (words: string[]): boolean => words[0] === 'close' && isManner(words.slice(1))

const isOtherOrder = (word = ''): boolean => isVerb(word) && !isFinishingVerb(word) && !isStatusWord(word)

/** Whether a heading gives the threads under it other work than closing them: "To verify in production". */
export function setsOtherWork(heading: Sentence): boolean {
  // A follow-up that is listed by its number is an issue of its own.
  const words = heading.flatMap((clause) => clause.words).filter((word) => !/^follow(?:-?ups?)?$/.test(word))
  const asksForWork = (word: string, at: number): boolean => {
    const next = words[at + 1] ?? ''
    if (word === 'to') return isOtherOrder(next)
    if (/^(?:needs?|needing|missing|awaiting)$/.test(word)) return !isStatus(['needs', next])
    return /^(?:after|once|post|when)$/.test(word) ? next.startsWith('merg') : isLaterWork(word)
  }
  return isOtherOrder(words[0]) || words.some(asksForWork)
}
