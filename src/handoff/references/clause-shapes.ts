/** The orders, remarks and labels that may stand in an item that is struck. Each is built from listed words. */
import * as lexicon from '../lexicon/roles.ts'
import { CODE, REFERENCE, type Sentence } from './clauses.ts'
import { opensCondition } from './conditions.ts'
import {
  isCaption,
  isDescription,
  isLongName,
  isName,
  isPlain,
  LONGEST_DESCRIPTION,
  namesByProduct,
  startsWithOrder,
  tellsOfLack,
} from './descriptions.ts'
import { isFinishingVerb, isLaterWork, isQuantity, isStatusWord, isVerb, phraseAt } from './vocabulary.ts'

/** Without the "then" or "1.2" that only places a clause in its list, and the "need to" before an order. */
export function withoutLead(words: string[]): string[] {
  const start = Math.max(
    0,
    words.findIndex((word) => !lexicon.LEAD_WORDS.has(word) && !isQuantity(word)),
  )
  return words.slice(start + phraseAt(words, start, lexicon.PREFACES))
}

/** Whether every word belongs to a thread's way to its closing, and one names a stage of it: "the owner's review". */
export function isOnTheWay(words: string[]): boolean {
  const isStage = (word: string): boolean => lexicon.STAGES.has(word)
  const belongs = (word: string): boolean =>
    word === REFERENCE || lexicon.PROCESS_WORDS.has(word) || word.endsWith("'s")
  return words.some(isStage) && words.every((word) => isStage(word) || belongs(word))
}

/** "once CI is green", "if not already merged": a condition that sets no work of its own. */
export function isGate(words: string[]): boolean {
  const condition = words[0] === 'only' ? words.slice(1) : words
  if (!opensCondition(condition) || lexicon.NEEDS.has(condition[0] ?? '')) return false
  // "Review it once merged" is due only then.
  const isAfterMerge = condition.some((word) => lexicon.MERGE_WORDS.has(word)) && !condition.includes(REFERENCE)
  if (isAfterMerge && !condition.includes('not')) return false
  const rest = condition.slice(1).filter((word) => !lexicon.MET_WORDS.has(word) && word !== 'still')
  const setsWork = (word: string, at: number): boolean =>
    isVerb(word) && !isStatusWord(word) && !lexicon.PROCESS_WORDS.has(word) && rest[at - 1] !== 'the'
  return isPlain(rest) && !rest.some(setsWork)
}

/** Whether a condition only says when the order after it is due: "If CI passes, merge #41", "After merge, close #7". */
export function isGateOf(words: string[], order: string[]): boolean {
  if (words.includes(REFERENCE) || !order.includes(REFERENCE)) return false
  if (order[0] === 'close') return opensCondition(words)
  return isGate(words) && (isStep(order) || objectOf(order) !== undefined)
}

/** What may follow the object of a finishing order: "into main today", "once CI is green". */
export function isManner(words: string[]): boolean {
  const tellsHow = (word = ''): boolean => lexicon.MANNER_WORDS.has(word) || lexicon.BRANCHES.has(word)
  const isListed = (word: string, at: number): boolean =>
    tellsHow(word) || (word === CODE && tellsHow(words[at - 1])) || (word === REFERENCE && words[at - 1] === 'close')
  const end = words.findIndex((word, at) => !isListed(word, at))
  const rest = words.slice(end)
  // "with the owner's approval", "on the owner's go-ahead"
  const namesLeave = rest[0] === 'with' ? isOnTheWay(rest.slice(1)) : words[end - 1] === 'on' && isOnTheWay(rest)
  return end < 0 || isGate(rest) || namesLeave
}

/** The words after an order's finishing verbs ("Dana to review or merge"); undefined if it is no such order. */
export function objectOf(written: string[]): string[] | undefined {
  const words = withoutLead(written)
  let at = words[1] === 'to' && !isVerb(words[0] ?? '') && words[0] !== REFERENCE ? 2 : 0
  if (!isFinishingVerb(words[at] ?? '')) return undefined
  at++
  while (words[at] === 'or' && isFinishingVerb(words[at + 1] ?? '')) at += 2
  // "Squash merge", "review/merge"
  if (words[at] === 'merge' && lexicon.CLOSING_VERBS.has(words[at - 1] ?? '')) at++
  if (lexicon.CLOSING_VERBS.has(words[at - 1] ?? '') && words[at] === 'of') at++
  // "Work on #41" has it for its object, and "rebase on #41" has not.
  const takesParticle = !lexicon.CLOSING_VERBS.has(words[at - 1] ?? '') || words[at] === 'out'
  while (takesParticle && lexicon.PARTICLES.has(words[at] ?? '')) at++
  return words.slice(at)
}

/** A finishing order with the name of its object, whose reference is still to come: "Land the export fix". */
export function isOrderByName(words: string[]): boolean {
  const object = objectOf(words) ?? []
  const isPlaced = isLongName(object) && !namesByProduct(object) && !words.includes('close')
  return object.length > 0 && (isName(object) || isPlaced)
}

/** The words after the reference in "Merge the auth PR #12 into main"; undefined if it is no such order. */
export function afterObjectOf(words: string[]): string[] | undefined {
  const object = objectOf(words) ?? []
  const place = object.indexOf(REFERENCE)
  return place >= 0 && isName(object.slice(0, place)) ? object.slice(place + 1) : undefined
}

/** Without an end that says where to or when: "into main", "once CI is green". */
function withoutManner(words: string[]): string[] {
  if (words.length > LONGEST_DESCRIPTION) return words
  const starts = (at: number): boolean =>
    /^(?:into|onto|against)$/.test(words[at] ?? '') || opensCondition(words.slice(at))
  const end = words.findIndex((_, at) => at > 0 && starts(at) && isManner(words.slice(at)))
  return end < 0 ? words : words.slice(0, end)
}

/** A step on a thread's way to its closing, which is moot once it has closed: "Fix CI on #12", "Get #12 merged". */
export function isStep(written: string[]): boolean {
  const words = withoutLead(written)
  const firstStep = phraseAt(words, 0, lexicon.FIRST_STEPS)
  if (firstStep > 0) return words.slice(firstStep).join() === REFERENCE
  // "Wait for Dana to review #41"
  const awaited = words[0] === 'wait' && words[3] === 'to' ? objectOf(words.slice(4)) : undefined
  if (awaited?.[0] === REFERENCE) return awaited.length === 1 || isOnTheWay(awaited)
  const step = withoutManner(words)
  if (words.includes(REFERENCE) && !step.includes(REFERENCE)) return false
  const [first = '', ...rest] = step
  if (isFinishingVerb(first) || lexicon.STEP_VERBS.has(first)) return isOnTheWay(rest)
  // "Maintainer review of #41". Comments and feedback with no order may be what is left after the merge.
  return step.at(-1) === REFERENCE && isOnTheWay(step) && !namesByProduct(step) && !step.includes('as')
}

/** "CI green", "not reviewed", "needs a rebase", "2-3 hours" */
function isStatus(words: string[]): boolean {
  const needs = words.findIndex((word) => lexicon.NEEDS.has(word))
  if (needs < 0) return words.every(isStatusWord) && !(isVerb(words[0] ?? '') && words.length > 1)
  const needed = withoutManner(words.slice(needs + 1))
  return words.slice(0, needs).every(isStatusWord) && (isOnTheWay(needed) || /^(?:a fix|start)$/.test(needed.join(' ')))
}

/** "All 412 unit tests passing": a report that something is in order. */
function isGoodNews(words: string[]): boolean {
  const subject = words.slice(0, -1)
  const isNamed = subject.length > 0 && isName(subject) && !startsWithOrder(subject)
  return isNamed && lexicon.GOOD_STATES.has(words.at(-1) ?? '') && !tellsOfLack(subject)
}

/** Says how the thread stands or what it is tied to, and asks for nothing. */
export function isRemark(words: string[]): boolean {
  if (isStatus(words) || isGoodNews(words)) return true
  // "#40 already merged"
  if (words[0] === REFERENCE && words.length > 1 && isStatus(words.slice(1))) return true
  // "Backend CI is failing"
  if (words[1] === 'ci' && !isVerb(words[0] ?? '') && isStatus(words.slice(1))) return true
  const relation = phraseAt(words, 0, lexicon.RELATIONS)
  // "Includes a migration to run" leaves that to do.
  const leavesWork = words.some(
    (word, at) => at > relation && words[at - 1] === 'to' && (word === 'be' || isVerb(word)),
  )
  if (relation > 0) return isPlain(words.slice(relation)) && !leavesWork
  const isStepToMerge = words.at(-2) === 'before' && lexicon.MERGE_WORDS.has(words.at(-1) ?? '')
  return isStepToMerge && !words.some(isLaterWork) && (lexicon.NEEDS.has(words[0] ?? '') || !!objectOf(words))
}

/** A condition on references alone: "once #41 has merged". */
export const isCondition = (words: string[]): boolean =>
  opensCondition(words) &&
  words.includes(REFERENCE) &&
  words.slice(words.indexOf(REFERENCE) + 1).every((word) => lexicon.MET_WORDS.has(word) || isStatusWord(word)) &&
  words.indexOf(REFERENCE) <= 3

/** Words that head what follows and ask for nothing more: "Next", "Priority 1", "Wave B", "Review these PRs". */
export const isLabel = (words: string[]): boolean =>
  words.every(
    (word) =>
      lexicon.LABEL_WORDS.has(word) ||
      lexicon.LEAD_WORDS.has(word) ||
      lexicon.THREAD_WORDS.has(word) ||
      lexicon.CLOSING_VERBS.has(word) ||
      isStatusWord(word) ||
      /^(?:to|[a-z]\d*)$/.test(word),
  )

/** The name of a list of threads: "Frontend bugs", "Dependabot PRs". */
export function isListName(words: string[]): boolean {
  const kind = words.slice(0, -1).filter((word) => !isLabel([word]))
  const isParticiple = kind.some((word) => word.endsWith('ed'))
  const isNeutral = isName(kind) && isCaption(kind) && !namesByProduct(kind) && !isParticiple
  return lexicon.LISTED_THINGS.has(words.at(-1) ?? '') && isNeutral
}

/** The name of a field that describes a thread, as "Root cause" does. In its own entry, "Approach" does too. */
export function isFieldName(words: string[], isEntry: boolean): boolean {
  const name = words.at(-1) ?? ''
  const isListed = lexicon.FIELD_NAMES.has(name) || (isEntry && lexicon.PLAN_FIELDS.has(name))
  return isListed && (words.length === 1 || isAddressee(words))
}

/** Who or what an order is for: "Dana:", "Backend:". */
export const isAddressee = (words: string[]): boolean => words.length <= 2 && isDescription(words)

/** The "2c" of "Depends on 2a + 2c". */
export const isCount = (words: string[]): boolean => words.every((word) => isQuantity(word) || /^\d+[a-z]$/.test(word))

export const namesBranch = (words: string[]): boolean =>
  words.some((word) => word === CODE || lexicon.BRANCHES.has(word))

/** "Close once the reporter confirms", "merge it": an order that ends the thread which the item has named. */
export function isEnding(words: string[]): boolean {
  const object = objectOf(words)
  if (!object || !lexicon.ENDING_VERBS.has(withoutLead(words)[0] ?? '')) return false
  // "Merge dev into main" has an object of its own.
  return isManner(object) && !namesBranch(object.slice(0, 1))
}

/** What follows the "or" of "Check that #41 is merged (or merge it)": another way to the same end. */
export const isOtherWay = (words: string[]): boolean => isStep(words) || isEnding(words)

const isOtherOrder = (word = ''): boolean => isVerb(word) && !isFinishingVerb(word) && !isStatusWord(word)

/** Whether a heading gives the threads under it other work than closing them: "To verify in production". */
export function setsOtherWork(heading: Sentence): boolean {
  // A follow-up that is listed by its number is an issue of its own.
  const words = heading.flatMap((clause) => clause.words).filter((word) => !/^follow(?:-?ups?)?$/.test(word))
  const asksForWork = (word: string, at: number): boolean => {
    const next = words[at + 1] ?? ''
    if (word === 'to') return isOtherOrder(next)
    if (/^(?:needs?|needing|missing|awaiting)$/.test(word)) return !isStatus(['needs', next])
    return /^(?:after|once|post|when)$/.test(word) ? lexicon.MERGE_WORDS.has(next) : isLaterWork(word)
  }
  return isOtherOrder(words[0]) || words.some(asksForWork)
}
