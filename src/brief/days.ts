/** Days of the calendar, written `2027-01-31`. */
import { DAY, iso, MINUTE } from '../text/phrases.ts'

/** A deadline this many days ahead, or fewer, is near. */
const NEAR_DAYS = 3

export const daysAfter = (day: string, days: number): string => iso(Date.parse(day) + days * DAY).slice(0, 10)

const localOffset = (time: number): number => -new Date(time).getTimezoneOffset() * MINUTE

/** A time on a clock that is `offset` ahead of UTC: `2027-01-31 14:30`, or just the day at its start. */
export const momentText = (time: number, offset = localOffset(time)): string =>
  iso(time + offset)
    .slice(0, 16)
    .replace('T00:00', '')
    .replace('T', ' ')

/** The day that it is at that time where this code runs. */
export const localDay = (time: number): string => iso(time + localOffset(time)).slice(0, 10)

export function deadlineState(date: string, now: number): 'later' | 'near' | 'past' {
  const today = localDay(now)
  if (date < today) return 'past'
  return date <= daysAfter(today, NEAR_DAYS) ? 'near' : 'later'
}
