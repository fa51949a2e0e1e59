import { expect, test } from 'vitest'
import { deadlineState } from '../../src/brief/days.ts'
import { deadlineOf } from '../../src/brief/deadline.ts'
import { snoozeEnd } from '../../src/brief/snooze.ts'

/** Noon on a Wednesday. */
const NOW = '2027-03-24T12:00:00.000Z'

test.each([
  ['3d', 'UTC', '2027-03-27T12:00:00.000Z'],
  ['2 hours', 'UTC', '2027-03-24T14:00:00.000Z'],
  ['tomorrow', 'America/Los_Angeles', '2027-03-25T07:00:00.000Z'],
  ['Monday', 'Europe/Berlin', '2027-03-28T22:00:00.000Z'],
  ['wednesday', 'UTC', '2027-03-31T00:00:00.000Z'],
  ['until friday', 'UTC', '2027-03-26T00:00:00.000Z'],
  ['2027-04-01', 'Asia/Kolkata', '2027-03-31T18:30:00.000Z'],
  ['Mar 1', 'UTC', '2028-03-01T00:00:00.000Z'],
  ['2027-04-01T09:00:00+02:00', 'UTC', '2027-04-01T07:00:00.000Z'],
])('ends a snooze until "%s" in %s at %s', (when, zone, end) => {
  expect(snoozeEnd(when, Date.parse(NOW), zone)).toBe(end)
})

test.each([
  ['soon', 'UTC', 'Give a length'],
  ['2027-02-30', 'UTC', 'Give a length'],
  ['2028-02-30T09:00:00Z', 'UTC', 'Give a length'],
  ['2027-01-01', 'UTC', 'not in the future'],
  ['monday', 'Mars/Olympus', 'not a time zone'],
])('refuses a snooze until "%s" in %s', (when, zone, cause) => {
  expect(() => snoozeEnd(when, Date.parse(NOW), zone)).toThrow(cause)
})

test.each([
  ['Renew the certificate by Friday', '2027-03-26'],
  ['Reply to the auditor (due 2027-04-02)', '2027-04-02'],
  ['Deadline: the 15th of April', '2027-04-15'],
  ['The token expires on Mar 20', '2027-03-20'],
  ['Ship before April 1, and tell support by tomorrow', '2027-03-25'],
  ['Renew the domain before 2027-03-01', '2027-03-01'],
  ['Do not deploy before Friday', undefined],
  ['Delete the logs from before 1 March', undefined],
  ['Sort the report by month', undefined],
  ['Review the patch by May Chen', undefined],
  ['Fix the crash caused by 2027-03-01 rows', undefined],
  ['Fix the test that fails due to Friday builds', undefined],
  ['Read the notes of 2027-03-30', undefined],
])('finds the deadline of "%s"', (text, day) => {
  expect(deadlineOf([{ depth: 0, spans: [text] }], NOW)).toBe(day)
})

test.each([
  ['2027-03-22', 'past'],
  ['2027-03-26', 'near'],
  ['2027-03-30', 'later'],
])('calls a deadline on %s %s', (day, state) => expect(deadlineState(day, Date.parse(NOW))).toBe(state))
