import { monthOf, says, without } from '../lexicon/lexicon.ts'
import { fold, wordsOf } from '../lexicon/words.ts'

/** When a session took place, as far as its heading says. Each part sorts as a number. */
export interface Stamp {
  day?: number
  time?: number
  serial?: number
}

/** A function, since making a pattern with a Unicode class is slow, and most hand-offs have no dates. */
const datePatterns = (): RegExp[] => [
  /(?<!\d)(?<year>20\d\d) ?[-/.年년] ?(?<month>\d\d?) ?[-/.月월] ?(?<day>\d\d?)(?!\d)[日일]?/gu,
  /(?<![\d.])(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>20\d\d)/gu,
  /\b(?<day>\d\d?)(?:st|nd|rd|th|\.)? (?:de )?(?<month>\p{L}{3,10})\.?,? (?:de )?(?<year>20\d\d)/gu,
  /(?<!\p{L})(?<month>\p{L}{3,10})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>20\d\d)/gu,
]

/** "By Friday, 2027-01-15" is a deadline, and "by Dana, 2026-07-12" is not. */
function isDeadline(before: string, after: string): boolean {
  let words = wordsOf(before)
  while (says('dueFiller', words, 'end')) words = without('dueFiller', words, 'end')
  return says('dueBefore', words, 'end') || says('dueAfter', wordsOf(after), 'start')
}

/** The first date that is no deadline. */
function dayOf(text: string): number | undefined {
  if (!/20\d\d/.test(text)) return undefined
  for (const { 0: written, index, groups = {} } of datePatterns().flatMap((date) => [...text.matchAll(date)])) {
    const month = Number(groups.month) || monthOf(groups.month ?? '')
    if (month === 0 || isDeadline(text.slice(0, index), text.slice(index + written.length))) continue
    return Date.UTC(Number(groups.year), month - 1, Number(groups.day))
  }
  return undefined
}

/** The 8 of "Session 8". */
function serialOf(text: string): number | undefined {
  if (!says('session', wordsOf(text.replace(/\d/g, ' ')))) return undefined
  const numbers = [...text.matchAll(/(?<=\p{L} ?#?)\d{1,4}(?![\d./-]*[./-]\d)\b/gu)]
  const serial = numbers.find(({ index }) => says('session', wordsOf(text.slice(0, index)), 'end'))
  return serial && Number(serial[0])
}

/** @example stampOf('Session 8, 2026-07-12 19:08') */
export function stampOf(heading: string): Stamp | undefined {
  if (!/\d/.test(heading)) return undefined
  const text = fold(heading)
  const day = dayOf(text)
  const serial = serialOf(text)
  if (day === undefined && serial === undefined) return undefined
  const [, hours, minutes] = /(?<![\d:])(\d\d?):(\d\d)/.exec(text) ?? []
  return { day, time: hours ? Number(hours) * 60 + Number(minutes) : undefined, serial }
}

/** Above zero if `a` is the later one, and zero if their headings do not tell. */
export function compareStamps(a: Stamp, b: Stamp): number {
  for (const part of ['day', 'time', 'serial'] as const) {
    const difference = (a[part] ?? Number.NaN) - (b[part] ?? Number.NaN)
    if (difference) return difference
  }
  return 0
}

/** The newest of a file's sessions. Of two on one day, the order of the others decides; failing that, both count. */
export function newestOf(stamps: Stamp[]): Set<Stamp> {
  const [first, last] = [stamps[0], stamps.at(-1)]
  if (!first || !last) return new Set()
  const latest = stamps.reduce((best, stamp) => (compareStamps(stamp, best) > 0 ? stamp : best))
  const tied = stamps.filter((stamp) => compareStamps(stamp, latest) >= 0)
  const order = compareStamps(last, first)
  if (order === 0) return new Set(tied)
  return new Set(order > 0 ? tied.slice(-1) : tied.slice(0, 1))
}
