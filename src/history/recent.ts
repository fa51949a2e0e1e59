import { iso, MINUTE } from '../text/phrases.ts'
import type { Database } from './database.ts'
import { LIMITS } from './limits.ts'
import { openTodosOf, parseTime, resumeOf, whereOf } from './listing.ts'
import type { Session } from './sessions.ts'
import type { Recent, RecentRequest } from './types.ts'

/** The session that wrote a hand-off still says a last word after it, however the file was written. */
const LAST_WORD_MS = 2 * MINUTE

/** Not so a session that was only opened, or that holds no more than a command such as `/clear`. */
const DID_WORK = "(last_answer IS NOT NULL OR (last_turn_at IS NOT NULL AND name NOT LIKE '/%'))"

/** What a project's agent sessions have left unfinished. Subagents and terminal logs do not count. */
export function recentSessions(database: Database, { project, since }: RecentRequest): Recent {
  const where = whereOf(database, { project, include_live: true })
  const lastActive = (condition: string, most: number, ...values: (string | number)[]): Session[] =>
    database.sql.all(
      `SELECT * FROM sessions WHERE ${where.clause} AND parent IS NULL AND ${condition}
       ORDER BY coalesce(last_turn_at, received_at) DESC LIMIT ${most}`,
      ...[...where.values, ...values],
    )

  const after = since ? parseTime('since', since, database.now()) : 0
  const unfinished = lastActive(
    `NOT wrapped_up AND ${DID_WORK}
     AND coalesce(last_turn_at, received_at) > ? + iif(created_at < ?, ${LAST_WORD_MS}, 0)`,
    LIMITS.recentSessions,
    after,
    after,
  )
  // A later session that made no plan, such as one that has only just started, does not wipe the list.
  const [planned] = lastActive("todos != '[]'", 1)
  return {
    sessions: unfinished.map((session) => ({
      session_id: session.id,
      at: iso(session.last_turn_at ?? session.received_at),
      last_answer: session.last_answer,
      resume: resumeOf(session),
    })),
    todos: planned ? openTodosOf(planned) : [],
  }
}

/** By project, how many sessions are live. It reads only their rows, so a page may keep asking. */
export function runningSessions(database: Database, projects?: string[]): Record<string, number> {
  const where = whereOf(database, { projects, include_live: true })
  const rows = database.sql.all<{ project: string; count: number }>(
    `SELECT project, count(*) AS count FROM sessions INDEXED BY live_sessions
     WHERE live_until > 0 AND live_until > ? AND parent IS NULL AND project IS NOT NULL AND ${where.clause}
     GROUP BY project`,
    ...[database.now(), ...where.values],
  )
  return Object.fromEntries(rows.map(({ project, count }) => [project, count]))
}
