import { OndeckError } from '../errors.ts'
import { DAY, HOUR, iso, MINUTE } from '../text/phrases.ts'
import { dayNamed, wordsOf } from './day-words.ts'

const UNITS: [names: string[], ms: number][] = [
  [['min', 'mins', 'minute', 'minutes'], MINUTE],
  [['h', 'hour', 'hours'], HOUR],
  [['d', 'day', 'days'], DAY],
  [['w', 'week', 'weeks'], 7 * DAY],
]

/** How far a zone's clocks are ahead of UTC at that time. */
export function offsetOf(timeZone: string, time: number): number {
  let format: Intl.DateTimeFormat
  try {
    format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' })
  } catch {
    throw new OndeckError('invalid', `"${timeZone}" is not a time zone. Use a name such as Europe/Berlin.`)
  }
  const [, sign = '+', hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(time)) ?? []
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE)
}

/** The day that it is at that time in a zone. */
const dayIn = (timeZone: string, time: number): string => iso(time + offsetOf(timeZone, time)).slice(0, 10)

function startOf(day: string, timeZone: string): number {
  // Twice, since the clocks may change between midnight in UTC and midnight there.
  const guess = Date.parse(day) - offsetOf(timeZone, Date.parse(day))
  return Date.parse(day) - offsetOf(timeZone, guess)
}

function timeNamed(when: string, now: number, timeZone: string): number {
  const [, amount, unit = ''] = /^(\d{1,4}) ?([a-z]+)$/.exec(when) ?? []
  const length = UNITS.find(([names]) => names.includes(unit))
  if (length) return now + Number(amount) * length[1]
  const [, date] = /^(\d{4}-\d\d-\d\d)t.*(?:z|[+-]\d\d:\d\d)$/.exec(when) ?? []
  // Date.parse would take 30 February for a day in March.
  if (date) return dayNamed([date], date) ? Date.parse(when.toUpperCase()) : Number.NaN

  const words = when === 'next week' ? ['monday'] : wordsOf(when.replace(/^next /, ''))
  const day = dayNamed(words, dayIn(timeZone, now))
  return day ? startOf(day, timeZone) : Number.NaN
}

/**
 * When a snooze ends: after a length of time, at the start of a day in the caller's zone, or at an exact time.
 *
 * @example snoozeEnd('monday', now, 'Europe/Berlin') // '2027-01-03T23:00:00.000Z'
 */
export function snoozeEnd(when: string, now: number, timeZone = 'UTC'): string {
  const typed = when.trim().toLowerCase()
  const end = timeNamed(typed.replace(/^(?:until|for) /, ''), now, timeZone)
  if (Number.isNaN(end)) {
    const forms = 'a length (2h, 3d, 1w), a day (tomorrow, monday) or a date (2027-03-01, "Mar 1")'
    throw new OndeckError('invalid', `Cannot snooze until ${JSON.stringify(when)}. Give ${forms}.`)
  }
  if (end <= now) {
    throw new OndeckError('invalid', `Cannot snooze until ${JSON.stringify(when)}: that is not in the future.`)
  }
  return iso(end)
}
