import { RULES_VERSION } from '../redaction/version.ts'
import { beginChore, type Database, expiryOf } from './database.ts'
import { eraseSomeWords } from './erasure.ts'
import { LIMITS } from './limits.ts'
import { retireOldIndex } from './old-index.ts'
import { removePassages } from './passages.ts'
import { findSession, isInReach, type Reach, resolveSession, type Session, updateSession } from './sessions.ts'
import type { SessionState } from './types.ts'

/** A session that is gone keeps none of this. */
export const BLANK = {
  name: '',
  project: null,
  cwd: null,
  branch: null,
  agent_id: null,
  last_answer: null,
  last_turn_at: null,
  todos: '[]',
  wrapped_up: 0,
  live_until: 0,
  mark: '',
} as const

/** Leaves of a session only what tells an upload not to bring it back. `bytes` stays above 0 while passages remain. */
function bury(database: Database, session: Session, state: SessionState, bytes: number): void {
  const stamp = state === 'expired' ? session.stamp : ''
  updateSession(database, session, {
    ...BLANK,
    state,
    bytes,
    stamp,
    rewrites: session.rewrites + 1,
    rules: RULES_VERSION,
  })
  database.sql.run('DELETE FROM bookmarks WHERE session = ?', session.number)
  beginChore(database, 'erase')
}

/**
 * Erases sessions at once: their text, their words in the index, and the old pages in the write-ahead log.
 * Where rows are metered, the sessions are gone at once, and the daily sweep finishes what is too much for one call.
 */
function erase(database: Database, choose: () => Session[]): string[] {
  const { sql, metered } = database
  const erased = sql.transaction(() => {
    const sessions = choose()
    let budget = metered ? LIMITS.sweepPassages : Number.MAX_SAFE_INTEGER
    for (const session of sessions) {
      budget -= removePassages(database, session.number, budget)
      bury(database, session, 'forgotten', budget ? 0 : session.bytes)
    }
    let steps = metered ? LIMITS.meteredEraseSteps : Number.MAX_SAFE_INTEGER
    while (steps > 0 && eraseSomeWords(database)) steps--
    return sessions.map(({ id }) => id)
  })
  sql.erase?.()
  return erased
}

/** Erases a session, its subagents and its tool results. Gives their ids. */
export function forget(database: Database, id: string, reach: Reach): string[] {
  return erase(database, () => {
    // One that has expired can be forgotten too, so that it never comes back.
    const exact = findSession(database, id)
    const family = [exact && isInReach(reach, exact) ? exact : resolveSession(database, id, reach.projects)]
    for (const member of family) {
      const children = database.sql.all<Session>('SELECT * FROM sessions WHERE parent = ?', member.id)
      family.push(...children.filter((child) => isInReach(reach, child) && child.id !== family[0]?.id))
    }
    return family
  })
}

export function forgetProject(database: Database, project: string): string[] {
  return erase(database, () => database.sql.all('SELECT * FROM sessions WHERE project = ?', project.toLowerCase()))
}

/** Gives whether there was anything to remove. */
function removeExpired(database: Database): boolean {
  const due = database.sql.all<Session>(
    `SELECT * FROM sessions WHERE (state = 'kept' AND received_at <= ?) OR (state != 'kept' AND bytes > 0)
     LIMIT ${LIMITS.batchSessions}`,
    expiryOf(database),
  )
  let budget: number = LIMITS.sweepPassages
  for (const session of due) {
    budget -= removePassages(database, session.number, budget)
    bury(database, session, session.state === 'kept' ? 'expired' : session.state, budget ? 0 : session.bytes)
    if (!budget) break
  }
  return due.length > 0
}

/**
 * Does one bounded batch of the sweep, and gives whether to call again.
 *
 * @param thorough Go on until nothing that was removed, for whatever reason, is left in the store's files.
 */
export function expire(database: Database, thorough: boolean): boolean {
  const { sql } = database
  const more = sql.transaction(() => removeExpired(database) || (thorough && eraseSomeWords(database)))
  if (thorough && !more) {
    retireOldIndex(sql)
    sql.erase?.()
  }
  return more
}
