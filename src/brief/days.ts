/** Days of the calendar, written `2027-01-31`. */
import { DAY, iso } from '../text/phrases.ts'

/** A deadline this many days ahead, or fewer, is near. */
const NEAR_DAYS = 3

export const daysAfter = (day: string, days: number): string => iso(Date.parse(day) + days * DAY).slice(0, 10)

/** The day that it is at that time where this code runs. */
export const localDay = (time: number): string => iso(time - new Date(time).getTimezoneOffset() * 60_000).slice(0, 10)

export function deadlineState(date: string, now: number): 'later' | 'near' | 'past' {
  const today = localDay(now)
  if (date < today) return 'past'
  return date <= daysAfter(today, NEAR_DAYS) ? 'near' : 'later'
}
