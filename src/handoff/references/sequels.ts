import { isAmount } from './ordinals.ts'

/** A number that goes on from a reference without a sign of its own: the 43 of "#41 and 43". */
export interface Sequel {
  start: number
  end: number
  first: number
  last: number
  /** It is a reference, and cannot be a count of something. */
  sure: boolean
}

const SEQUEL =
  /(?<joint>\/|(?: \([^()\d]{1,60}\))?(?:,? (?:and then|and|or|then|plus|und|et|y|e|[&+/]) |[,、] ?))(?<noun>(?:bug|ticket|pull|discussion|number|no\.) )?(?<digits>(?<first>[1-9]\d{0,8})(?:[-–](?<last>[1-9]\d{0,8}))?)(?![\w%]|\.\d|\/\d*[a-z])/iy
const ENDS = /^(?:$|\s*[,.;:!?)\]—–&+、。，]|\/\d| [-(/]| (?:and|or|then|plus|und|et|y|e)\b)/i
/** No count is followed by one of these. */
const GOES_ON =
  /^ (?:after|before|once|when|if|in|into|on|to|for|with|from|by|as|too|both|together|first|next|today|tomorrow|now|are|is|was|has|have|needs?|lands?|merges?)\b/i
const PLURAL = /^(?: [a-z-]+)? [a-z-]+[^\Wsu]s\b/i

/**
 * The numbers that follow a reference which ends at `from`.
 *
 * @param plural The reference announced several, as "PRs 7" does.
 */
export function* sequelsOf(line: string, from: number, plural: boolean): Generator<Sequel> {
  for (let end = from; ; ) {
    SEQUEL.lastIndex = end
    const { joint = '', noun, digits = '', first, last = first } = SEQUEL.exec(line)?.groups ?? {}
    if (!first) return
    end = SEQUEL.lastIndex
    const after = line.slice(end, end + 60)
    if (isAmount(after) || isAmount(line.slice(end - digits.length + first.length, end + 20))) return
    // "3/5 done" is a fraction.
    if (joint !== '/' && first.length === 1 && /^\/\d/.test(after)) return
    const goesOn = GOES_ON.test(after)
    const closed = joint === '/' || ENDS.test(after) || (goesOn && (plural || !/, ?$/.test(joint)))
    const counts = !closed && !goesOn && !noun && (PLURAL.test(after) || (!plural && first.length === 1))
    if (counts && !(plural && first.length > 1)) return
    const sure = !noun && !counts && (closed || plural)
    yield { start: end - digits.length, end, first: Number(first), last: Number(last), sure }
  }
}
