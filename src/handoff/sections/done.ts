import { says } from '../lexicon/lexicon.ts'
import { wordsOf } from '../lexicon/words.ts'
import type { ParsedLine } from '../markdown/lines.ts'
import { textOf } from '../markdown/spans.ts'
import { givesOrder, soundsUnfinished, TICK } from './tone.ts'

/** In capitals or after a tick, as a status is written: "Ship it — DONE (May)". */
const ENDS_DONE = /(?:[—–(:✅-] ?\(?(?:DONE|COMPLETED?|FIXED|RESOLVED)\b[^a-z]{0,20}|✅ ?[Dd]one\s*)$/
const STARTS_DONE = /^\W{0,3}(?:DONE|COMPLETED|FIXED|RESOLVED)(?:[:\]]| [—–-] )/

/** What is not struck through or quoted as code. */
const standing = ({ runs }: ParsedLine): string => textOf(runs.filter(({ strike, code }) => !strike && !code))

function hasDoneMark(line: ParsedLine, text: string): boolean {
  if (TICK.test(text) || STARTS_DONE.test(text) || ENDS_DONE.test(text.slice(-60))) return true
  // "Make the badge show ✅" is an order.
  if (text.trimEnd().endsWith('✅') && !givesOrder(text)) return true
  // "~~Use Redis~~ use SQLite" changes the work; "~~Use Redis~~ done in May" and "~~Use Redis~~ (2 May)" end it.
  const struck = line.runs.find((run) => /[\p{L}\p{N}]/u.test(run.text))?.strike === true
  const isRemark = /^ *\([^()]*\d[^()]*\) *$/.test(text) && !givesOrder(text)
  return struck && (/^[^\p{L}]*$|✅/u.test(text) || isRemark || says('doneStatus', wordsOf(text)))
}

function isMarkedDone(line: ParsedLine): boolean {
  const text = standing(line)
  return hasDoneMark(line, text) && !soundsUnfinished(text)
}

const isFinished = (line: ParsedLine): boolean => line.marker === '[x]' || (line.marker !== '[ ]' && isMarkedDone(line))

function holdsWork(line: ParsedLine): boolean {
  if (line.pre || isFinished(line)) return false
  return line.marker === '[ ]' || soundsUnfinished(standing(line)) || givesOrder(standing(line))
}

/** A topic such as "Documentation" is finished with its sub-bullets. An order such as "Ship it" may be a further step. */
function isFinishedTopic(first: ParsedLine, rest: ParsedLine[]): boolean {
  const steps = rest.filter(({ depth, marker }) => depth === 1 && marker)
  return steps.length > 0 && steps.every(isFinished) && !holdsWork(first)
}

/** The item is ticked or struck through, or all its sub-bullets are, and nothing under it reads as open work. */
export function isDone(checked: boolean | null, [first, ...rest]: ParsedLine[]): boolean {
  if (!first) return false
  return (checked ?? (isMarkedDone(first) || isFinishedTopic(first, rest))) && !rest.some(holdsWork)
}
