import { count } from '../text/phrases.ts'
import { PLAIN } from '../text/terminal.ts'
import { briefText } from './text.ts'
import type { Brief } from './types.ts'

const CHARACTERS = 9000
/** Room for the last line. */
const RESERVED = 200

/** The brief as a model reads it: numbered, within `limit` characters, and with the ids that its next call needs. */
export function modelText(brief: Brief, now: number, limit = CHARACTERS): string {
  const list = briefText(brief, { style: PLAIN, now, limit: limit - RESERVED, withRest: true })
  const { handoff, judgment } = brief.freshness
  if (!handoff) return list
  const { parts, may_hold_work } = brief.rest
  const work = may_hold_work ? `, of which ${may_hold_work} may hold work` : ''
  const rest = parts
    ? `\nThe hand-off has ${count(parts, 'more section')}${work}: the tool "rest", or ondeck --full.`
    : ''
  return `${list}\n${rest}\nhandoff: ${handoff.id} · basis: ${judgment.basis}`
}
