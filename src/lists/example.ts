/** The made-up GitHub of the example project, whose hand-off is docs/example-handoff.md. Nothing is looked up for it. */
import type { Delta, Subject } from '../github/types.ts'
import { DAY, HOUR, iso } from '../text/phrases.ts'
import { EXAMPLE_PROJECT, EXAMPLE_WEB_URL } from './settings.ts'

/** The example reads as a hand-off of the evening before. */
export const EXAMPLE_AGE_MS = 14 * HOUR

const WEB = EXAMPLE_PROJECT
const API = `${EXAMPLE_PROJECT}/api`

/** What happened during the night after a hand-off of this time. */
export function exampleDelta(writtenAt: string, now: number): Delta {
  const hoursLater = (hours: number): string => iso(Math.min(now, Date.parse(writtenAt) + hours * HOUR))
  const longAgo = iso(Date.parse(writtenAt) - 1000 * DAY)
  const thread = (ref: string, kind: Subject['kind'], title: string, more: Partial<Subject> = {}): Subject => {
    const url = `${EXAMPLE_WEB_URL}/${ref.replace('#', '/issues/')}`
    return { ref, kind, title, url, state: 'open', createdAt: longAgo, closedAt: null, ...more }
  }
  const merged = (closedAt: string): Partial<Subject> => ({ state: 'merged', closedAt })

  const carried = [
    thread(`${WEB}#41`, 'pull', 'Stream CSV exports', merged(hoursLater(5))),
    thread(`${API}#7`, 'pull', 'Rate-limit middleware', merged(hoursLater(7))),
    thread(`${WEB}#43`, 'pull', 'Rate-limit dashboard', { ciFailed: true }),
    thread(`${WEB}#38`, 'issue', 'Checkout test is flaky', { commentedAt: hoursLater(9) }),
    thread(`${WEB}#29`, 'pull', 'Saved searches', merged(longAgo)),
    thread(`${API}#12`, 'pull', 'Split the orders table', { review: 'approved' }),
    thread(`${WEB}#17`, 'issue', 'Retire the legacy importer?'),
  ]
  const news = [
    thread(`${WEB}#44`, 'issue', 'Login loops on Safari', { createdAt: hoursLater(11) }),
    thread(`${API}#15`, 'pull', 'Cache the price list', { createdAt: hoursLater(8) }),
  ]
  const refs = Object.fromEntries(carried.map((subject) => [subject.ref, subject]))
  return { at: iso(now), error: null, notices: [], refs, news, ideas: null }
}
