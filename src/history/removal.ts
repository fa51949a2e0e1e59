import { type Database, expiryOf, noSuchSession } from './database.ts'
import { LIMITS } from './limits.ts'
import { removePassages } from './passages.ts'
import { findSession, type Session, saveSession } from './sessions.ts'
import { type SessionState, SUBAGENT_SEPARATOR } from './types.ts'

/** Pages of the index that one call of the sweep rewrites. */
const MERGE_PAGES = 500
/** A level of the index is rewritten once this much of it has been removed. */
const REMOVED_PERCENT = 10

/** Leaves of a session only what tells an upload not to bring it back. `bytes` stays above 0 while passages remain. */
function bury(database: Database, session: Session, state: SessionState, bytes: number): void {
  const stamp = state === 'expired' ? session.stamp : ''
  saveSession(database, { ...session, state, bytes, stamp, name: '', project: null, live_until: 0, mark: '' })
  database.sql.run('DELETE FROM bookmarks WHERE session = ?', session.number)
}

/** Erases a session and those of its subagents. Gives their ids. */
export function forget(database: Database, id: string): string[] {
  const { sql } = database
  return sql.transaction(() => {
    const session = findSession(database, id)
    if (!session) throw noSuchSession(id)
    const subagents = sql.all<Session>('SELECT * FROM sessions WHERE instr(id, ?) = 1', id + SUBAGENT_SEPARATOR)
    const erased = [session, ...subagents]
    for (const each of erased) {
      removePassages(database, each.number)
      bury(database, each, 'forgotten', 0)
    }
    // A removed passage is only marked as such in the index: its words go when the index is rewritten.
    sql.run("INSERT INTO words (words) VALUES ('optimize')")
    return erased.map((each) => each.id)
  })
}

/** Rewrites some of the index where removed passages have piled up. Gives whether there was anything to do. */
function compact({ sql }: Database): boolean {
  const changes = (): number => sql.get<{ count: number }>('SELECT total_changes() AS count')?.count ?? 0
  const command = (name: string, value: number): void =>
    sql.run(`INSERT INTO words (words, rank) VALUES ('${name}', ${value})`)
  // Left on, this would have each batch of a sweep rewrite what the next one removes.
  command('deletemerge', REMOVED_PERCENT)
  const before = changes()
  command('merge', MERGE_PAGES)
  const merged = changes() - before > 1
  command('deletemerge', 0)
  return merged
}

/** Removes one bounded batch of what has expired. Gives whether to call again. */
export function expire(database: Database): boolean {
  return database.sql.transaction(() => {
    const due = database.sql.all<Session>(
      `SELECT * FROM sessions WHERE (state = 'kept' AND received_at <= ?) OR (state = 'expired' AND bytes > 0)
       LIMIT ${LIMITS.batchSessions}`,
      expiryOf(database),
    )
    let budget: number = LIMITS.sweepPassages
    for (const session of due) {
      budget -= removePassages(database, session.number, budget)
      bury(database, session, 'expired', budget ? 0 : session.bytes)
      if (!budget) break
    }
    return due.length > 0 || compact(database)
  })
}
