/** The English words that name a day of the calendar. */
import { iso } from '../text/phrases.ts'
import { daysAfter } from './days.ts'

const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday']
const MONTHS = 'january february march april may june july august september october november december'.split(' ')
const DAYS_AHEAD = new Map([
  ['today', 0],
  ['tonight', 0],
  ['tomorrow', 1],
])

/** Which of the names a word is, in full or cut to three or four letters; -1 for none. */
function indexAmong(names: string[], word = ''): number {
  const isShort = word.length === 3 || ['sept', 'tues', 'thur', 'thurs'].includes(word)
  return names.findIndex((name) => name === word || (isShort && name.startsWith(word)))
}

/** Undefined for a day that the calendar lacks, such as 30 February. */
function realDay(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year, month, day))
  return date.getUTCMonth() === month && date.getUTCDate() === day ? iso(date.getTime()).slice(0, 10) : undefined
}

/** "jan 15", "15th january 2027". With no year, the first such day from `earliest` on. */
function dayWithMonth([first, second, third = '']: string[], earliest: string): string | undefined {
  const monthFirst = indexAmong(MONTHS, first) >= 0
  const month = indexAmong(MONTHS, monthFirst ? first : second)
  const day = /^(\d\d?)(?:st|nd|rd|th)?$/.exec((monthFirst ? second : first) ?? '')?.[1]
  if (month < 0 || !day) return undefined
  const years = /^20\d\d$/.test(third) ? [Number(third)] : [0, 1].map((ahead) => Number(earliest.slice(0, 4)) + ahead)
  const days = years.flatMap((year) => realDay(year, month, Number(day)) ?? [])
  return years.length === 1 ? days[0] : days.find((candidate) => candidate >= earliest)
}

/**
 * The day that lower-case words begin with. A weekday is the next one after `today`.
 * A date with no year is the next one too, unless it was at most `daysBack` ago.
 *
 * @example dayNamed(['monday'], '2027-01-03') // '2027-01-04'
 */
export function dayNamed(words: string[], today: string, daysBack = 0): string | undefined {
  const [first = ''] = words
  const written = /^(\d{4})-(\d\d)-(\d\d)$/.exec(first)
  if (written) return realDay(Number(written[1]), Number(written[2]) - 1, Number(written[3]))

  const ahead = DAYS_AHEAD.get(first)
  if (ahead !== undefined) return daysAfter(today, ahead)

  const weekday = indexAmong(WEEKDAYS, first)
  if (weekday < 0) return dayWithMonth(words, daysAfter(today, -daysBack))
  // "Friday, January 15" names its own day.
  const dated = dayNamed(words.slice(1, 4), today, daysBack)
  return dated ?? daysAfter(today, ((weekday - new Date(today).getUTCDay() + 6) % 7) + 1)
}

/** Lower-case words and dates, without punctuation. A possessive ("today's") stays whole, and so names no day. */
export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d][\p{L}\d'’-]*/gu) ?? []
