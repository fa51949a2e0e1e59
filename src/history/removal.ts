/** Forgetting and expiring sessions, and erasing what is left of them in the index. */
import { OndeckError } from '../errors.ts'
import { RULES_VERSION } from '../redaction/version.ts'
import type { Sql } from '../storage/sql.ts'
import { beginChore, choreOf, type Database, endChore, expiryOf } from './database.ts'
import { LIMITS } from './limits.ts'
import { hasOldIndex, retireOldIndex } from './old-index.ts'
import { removePassages } from './passage-writing.ts'
import { findSession, isInReach, type Reach, resolveSession, type Session, updateSession } from './sessions.ts'
import type { SessionState } from './types.ts'

/** Pages of an index that one step of erasing rewrites. */
const STEP_PAGES = 500

/** A session that is gone keeps none of this. */
export const CLEARED_FIELDS = {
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

/** Gives whether there was anything to rewrite. */
function rewriteSome(sql: Sql, index: string): boolean {
  const changes = (): number => sql.get<{ count: number }>('SELECT total_changes() AS count')?.count ?? 0
  const before = changes()
  sql.run(`INSERT INTO ${index} (${index}, rank) VALUES ('merge', -${STEP_PAGES})`)
  return changes() - before > 1
}

/**
 * A removed passage is only marked as such in the index, and its words stay until the index is rewritten.
 * This does one bounded step of that, and gives whether to call again.
 */
function eraseSomeWords(database: Database): boolean {
  if (choreOf(database, 'erase') === undefined) return false
  const { sql } = database
  if (rewriteSome(sql, 'terms') || (hasOldIndex(sql) && rewriteSome(sql, 'words'))) return true
  endChore(database, 'erase')
  return false
}

/** Keeps of a session only what tells an upload not to bring it back. `bytes` stays above 0 while passages remain. */
function markRemoved(database: Database, session: Session, state: SessionState, bytes: number): void {
  const stamp = state === 'expired' ? session.stamp : ''
  updateSession(database, session, {
    ...CLEARED_FIELDS,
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
      markRemoved(database, session, 'forgotten', budget ? 0 : session.bytes)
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
    const head = exact && isInReach(reach, exact) ? exact : resolveSession(database, id, reach.projects)
    if (head.id !== id && id.length < LIMITS.forgottenPrefixChars) {
      const least = `at least ${LIMITS.forgottenPrefixChars} characters of its id`
      throw new OndeckError('invalid', `Forgetting a session cannot be undone, so give ${least}: ${head.id}.`)
    }
    const family = [head]
    for (const member of family) {
      const children = database.sql.all<Session>('SELECT * FROM sessions WHERE parent = ?', member.id)
      family.push(...children.filter((child) => isInReach(reach, child) && child.id !== head.id))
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
    markRemoved(database, session, session.state === 'kept' ? 'expired' : session.state, budget ? 0 : session.bytes)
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
