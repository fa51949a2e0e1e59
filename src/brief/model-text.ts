/** The brief as a model reads it. */
import { count } from '../text/phrases.ts'
import { PLAIN } from '../text/terminal.ts'
import { briefText } from './text.ts'
import type { Brief } from './types.ts'

const CHARACTERS = 9000
/** Room for the lines that follow the list. */
const RESERVED = 200

const GUIDE = [
  'Mark finished work by its number, with the ondeck tool "edit" or `ondeck done N`.',
  'Search earlier sessions with the tool "session_search_output" or `ondeck session search WORDS`.',
].join(' ')

/** The numbered list within `limit` characters, with the ids that a judgment needs. */
export function modelText(brief: Brief, now: number, limit = CHARACTERS): string {
  const list = briefText(brief, { style: PLAIN, now, limit: limit - RESERVED, withRest: true })
  const { handoff, judgment } = brief.freshness
  if (!handoff) return list
  const { parts, may_hold_work } = brief.rest
  const work = may_hold_work ? `, of which ${may_hold_work} may hold work` : ''
  const rest = `The hand-off has ${count(parts, 'more section')}${work}: the tool "rest", or \`ondeck --full\`.\n`
  return `${list}\n\n${parts ? rest : ''}handoff: ${handoff.id} · basis: ${judgment.basis}`
}

/** For the start of a session, when the model has not yet seen what it can do with the list. */
export const hookText = (brief: Brief, now: number, limit = CHARACTERS): string =>
  `${modelText(brief, now, limit - GUIDE.length - 1)}\n${GUIDE}`
