/** Finds the references that an item waits for. */
import * as lexicon from '../lexicon/roles.ts'
import { type Clause, REFERENCE, type Sentence } from './clauses.ts'
import { phraseAt } from './vocabulary.ts'

/** How many words may stand between a phrase that waits and its reference. */
const OPENERS = [
  { phrases: lexicon.WAITS_DIRECTLY, reach: 0 },
  { phrases: lexicon.WAITS, reach: 4 },
  { phrases: lexicon.CONDITIONS, reach: 12 },
]
/** No phrase that starts more words than this before a reference can reach it. */
const FARTHEST = 15

const isSetback = (word: string): boolean => lexicon.SETBACKS.has(word) || word.endsWith("n't")

/** Whether the reference at `place` among the words is waited for. */
function isAwaited(words: string[], place: number): boolean {
  if (phraseAt(words, place + 1, lexicon.COMES_FIRST) > 0) return true
  // "If #41 is rejected, revert" is due when the reference does not close well.
  if (words.slice(place + 1, place + 4).some(isSetback)) return false
  for (let at = Math.max(0, place - FARTHEST); at < place; at++) {
    // "Check if #41 has merged" asks a question.
    if ((words[at] === 'if' || words[at] === 'when') && lexicon.ASKING_VERBS.has(words[at - 1] ?? '')) continue
    // "Before or after #41" sets no order.
    if (words[at - 1] === 'or' && words[at - 2] === 'before') continue
    for (const { phrases, reach } of OPENERS) {
      const length = phraseAt(words, at, phrases)
      if (length > 0 && place - at - length <= reach) return true
    }
  }
  return false
}

/** "Blocked by: #41" and "once the export (#41) lands" go on from the clause before. */
const goesOn = ({ joint, words }: Clause): boolean => (joint === 'colon' || joint === 'aside') && words[0] === REFERENCE

export function preconditionsIn(sentence: Sentence): string[] {
  const awaited: string[] = []
  sentence.forEach((clause, at) => {
    if (clause.runs.length === 0) return
    const earlier = goesOn(clause) ? (sentence[at - 1]?.words.slice(-FARTHEST) ?? []) : []
    // In "after CI: #41" the condition is over before the reference starts.
    const isOver = clause.joint === 'colon' && !opensCondition(earlier, true)
    const words = isOver ? clause.words : earlier.concat(clause.words)
    let place = words.length - clause.words.length - 1
    for (const run of clause.runs) {
      place = words.indexOf(REFERENCE, place + 1)
      if (isAwaited(words, place)) for (const ref of run) awaited.push(ref)
    }
  })
  return awaited
}

/**
 * Whether words start with a phrase that sets a condition.
 *
 * @param alone Nothing may follow the phrase.
 */
export function opensCondition(words: string[], alone = false): boolean {
  const length = Math.max(...OPENERS.map(({ phrases }) => phraseAt(words, 0, phrases)))
  return length > 0 && (!alone || length === words.length)
}
