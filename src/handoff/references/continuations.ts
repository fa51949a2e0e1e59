import { FOLLOWS_REFERENCE } from '../lexicon/references.ts'
import { isAmount } from './bare-numbers.ts'

/** A number that goes on from a reference without a sign of its own: the 43 of "#41 and 43". */
export interface Continuation {
  start: number
  end: number
  first: number
  last: number
  /** It is a reference, and cannot be a count of something. */
  sure: boolean
}

const CONJUNCTION = 'and then|and|or|then|plus|und|et|y|e'
const ASIDE = String.raw` \([^()\d]{1,60}\)`
const JOINT = `/|(?:${ASIDE})?(?:,? (?:${CONJUNCTION}|[&+/]) |[,、] ?)`
const NOUN = String.raw`(?:bug|ticket|pull|discussion|number|no\.) `
const DIGITS = String.raw`(?<first>[1-9]\d{0,8})(?:[-–](?<last>[1-9]\d{0,8}))?`
const NO_MORE_DIGITS = String.raw`(?![\w%]|\.\d|/\d*[a-z])`
const CONTINUATION = new RegExp(`(?<joint>${JOINT})(?<noun>${NOUN})?(?<digits>${DIGITS})${NO_MORE_DIGITS}`, 'iy')
/** A continuation's first digit is within so many characters. Where there is none, that pattern is not even compiled. */
const FARTHEST_DIGIT = 100
const ENDS = new RegExp(String.raw`^(?:$|\s*[,.;:!?)\]—–&+、。，]|/\d| [-(/]| (?:${CONJUNCTION})\b)`, 'i')
const PLURAL = /^(?: [a-z-]+)? [a-z-]+[^\Wsu]s\b/i

/**
 * The numbers that follow a reference which ends at `from`.
 *
 * @param plural The reference announced several, as "PRs 7" does.
 */
export function* continuationsOf(line: string, from: number, plural: boolean): Generator<Continuation> {
  for (let end = from; /\d/.test(line.slice(end, end + FARTHEST_DIGIT)); ) {
    CONTINUATION.lastIndex = end
    const { joint = '', noun, digits = '', first, last = first } = CONTINUATION.exec(line)?.groups ?? {}
    if (!first) return
    end = CONTINUATION.lastIndex
    const after = line.slice(end, end + 60)
    if (isAmount(after) || isAmount(line.slice(end - digits.length + first.length, end + 20))) return
    // "3/5 done" is a fraction.
    if (joint !== '/' && first.length === 1 && /^\/\d/.test(after)) return
    const goesOn = FOLLOWS_REFERENCE.has(/^ (\w+)/.exec(after)?.[1]?.toLowerCase() ?? '')
    const closed = joint === '/' || ENDS.test(after) || (goesOn && (plural || !/, ?$/.test(joint)))
    const counts = !closed && !goesOn && !noun && (PLURAL.test(after) || (!plural && first.length === 1))
    if (counts && !(plural && first.length > 1)) return
    const sure = !noun && !counts && (closed || plural)
    yield { start: end - digits.length, end, first: Number(first), last: Number(last), sure }
  }
}
