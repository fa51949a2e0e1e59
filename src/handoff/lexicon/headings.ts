import { memoised } from '../memo.ts'
import { says, without } from './lexicon.ts'
import type { Meaning } from './types.ts'
import { countWords, fold, SYMBOLS, wordsOf } from './words.ts'

/** What a heading or label says about the lines under it. `past` is an earlier session or an archive. */
export type HeadingKind = 'next' | 'finished' | 'past' | 'notWork' | 'background' | 'other'

const BRACKETS = /[([][^()[\]]*[)\]]/g
const SEPARATOR = /[:;,/|·•—–&+、→]| -+ | (?:and|und|et|y|e|и) /
const TICK = /[✅✔☑✓]/
const NUMBERED = new RegExp(`^[${SYMBOLS}]*${/(?:\d{1,3}(?:[.)]|\ufe0f?\u20e3)|\[[ x]\])/.source}`)

/** The clauses of a folded text, without their numbering. */
export const clausesOf = (folded: string): string[] =>
  folded
    .split(SEPARATOR)
    .map((clause) => wordsOf(clause).replace(/^(?:\d+[a-z]? )+/, ''))
    .filter(Boolean)

export function isOrder(clause: string): boolean {
  if (says('doneStatus', clause, 'whole')) return false
  if (says('order', clause, 'start') || says('orderLast', clause, 'end')) return true
  return says('order', without('adverb', clause, 'start'), 'start')
}

/** "Fix closed issues" and "Once merged" hold a finished-work word, and do not say that anything is finished. */
function saysFinished(clause: string): boolean {
  if (!says('finished', clause) || says('notYet', clause)) return false
  return !isOrder(clause) || says('doneStatus', clause, 'end')
}

const isAlone = (meaning: Meaning, clause: string): boolean =>
  says(meaning, without('qualifier', clause).replace(/ \d+$/, ''), 'whole')

function namesNextWork(clause: string): boolean {
  const pointsAhead = says('ahead', clause) || says('nextSession', clause)
  const isNamed = says('next', clause) || (pointsAhead && !says('background', clause))
  if (!isNamed) return isAlone('nextAlone', clause)
  if (says('past', clause) || says('notWork', clause)) return false
  // A next-work phrase beats a finished-work word, but for "Completed TODOs" and "Open questions resolved".
  const isClosed = says('finished', clause, 'start') || (countWords(clause) <= 3 && says('finished', clause, 'end'))
  return !isClosed || !saysFinished(clause)
}

/** "Next steps" and "Pending" name work wherever they stand. "Tasks" and "Priority" do not. */
export const namesWorkPlainly = (heading: string): boolean => clausesOf(fold(heading)).some(namesNextWork)

/** A status at the end of a heading: "Priority 1 (done)", "Follow-ups — ✅ COMPLETE". */
const STATUS = /(?:[([—–✅]| - )([^()[\]—–]+)[)\]]?$/

/** "Task 4 ✅ — the export". A tick at the very start may be only decoration. */
const TICKED_LABEL = /^[^:—–]{0,20}\d ?[✅✔☑✓]/

export function hasDoneStatus(heading: string): boolean {
  const folded = fold(heading)
  if (TICKED_LABEL.test(folded)) return !says('open', wordsOf(folded))
  return says('doneStatus', wordsOf(STATUS.exec(folded)?.[1] ?? ''), 'whole')
}

/** The heading has a tick or a status, and does not merely hold a word such as "completed". */
export const isMarkedFinished = (heading: string): boolean => TICK.test(heading) || hasDoneStatus(heading)

/** @example kindOf('🙋 ToDo') // 'next' */
export const kindOf = memoised((heading): HeadingKind => {
  const folded = fold(heading)
  // What is in brackets qualifies a heading and seldom names it: "Thin cities (blocked on data)" is about cities.
  const clauses = clausesOf(folded.replace(BRACKETS, ' '))
  const remarks = (folded.match(BRACKETS) ?? []).flatMap(clausesOf)
  const isPast = (clause: string): boolean => says('past', clause)

  if (remarks.some((remark) => says('past', remark, 'whole'))) return 'past'
  if (hasDoneStatus(heading)) return 'finished'
  if (clauses.some((clause) => namesNextWork(clause) || isAlone('vague', clause))) return 'next'
  // In "Agent 4: timing, metrics and defaults", one word of background is only a topic.
  const background = clauses.filter((clause) => says('background', clause))
  const isBackground = background.length > 0 && 2 * background.length >= clauses.length
  if (!isBackground && remarks.some((remark) => says('next', remark, 'whole') || remark === 'next')) return 'next'
  if (clauses.some(isPast)) return 'past'
  if (clauses.some((clause) => says('notWork', clause))) return 'notWork'
  const isTicked = TICK.test(heading) && !says('notYet', wordsOf(folded)) && !says('plan', wordsOf(folded))
  const remarksDone = remarks.some((remark) => says('doneStatus', remark, 'start'))
  if (isTicked || remarksDone || clauses.some(saysFinished)) return 'finished'
  if (clauses.some((clause) => isOrder(clause) && countWords(clause) > 2)) return 'other'
  return isBackground ? 'background' : 'other'
})

/** "Done" and "Completed this week", but not "Blocker resolved: restart to use it", which may still hold work. */
export function saysOnlyFinished(heading: string): boolean {
  const [clause = '', second] = clausesOf(fold(heading).replace(BRACKETS, ' '))
  return second === undefined && countWords(clause) <= 4 && saysFinished(clause) && !isOrder(clause)
}

/** Its background word names what it is, and is not merely one of several words. */
export function endsAsBackground(heading: string): boolean {
  const [clause = ''] = clausesOf(fold(heading).replace(BRACKETS, ' '))
  return countWords(clause) <= 2 || says('background', clause, 'end') || says('nextSession', clause)
}

/** "2. Fix the export", "1.3 Outbox" or "Step 2: …". */
export function isNumbered(heading: string): boolean {
  if (NUMBERED.test(fold(heading))) return true
  const words = wordsOf(heading)
  return says('step', words, 'start') && /^(?:\d+|[a-e])(?: |$)/.test(without('step', words, 'start'))
}
