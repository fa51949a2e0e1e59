import { OndeckError } from '../errors.ts'
import { redactName } from '../redaction/redact.ts'
import type { SqlValue } from '../storage/sql.ts'
import { DAY, HOUR, iso } from '../text/phrases.ts'
import { type Database, expiryOf } from './database.ts'
import { LIMITS } from './limits.ts'
import { extendLog, removePassages } from './passages.ts'
import {
  type Facts,
  type Filters,
  type ListedSession,
  type SessionState,
  type SessionSummary,
  type Source,
  SUBAGENT_SEPARATOR,
} from './types.ts'

export interface Session {
  number: number
  id: string
  state: SessionState
  name: string
  project: string | null
  source: Source
  created_at: number
  received_at: number
  live_until: number
  bytes: number
  skipped: number
  mark: string
  stamp: string
}

/** The two ways of writing a session, each of which keeps its own place. */
export type Writer = 'upload' | 'append'

/** A session past its retention reads as expired, whether or not the sweep has reached it. */
export const stateOf = (database: Database, session: Session): SessionState =>
  session.state === 'kept' && session.received_at <= expiryOf(database) ? 'expired' : session.state

export function findSession(database: Database, id: string): Session | undefined {
  const session = database.sql.get<Session>('SELECT * FROM sessions WHERE id = ?', id)
  return session && { ...session, state: stateOf(database, session) }
}

export function hasForgottenParent(database: Database, id: string): boolean {
  const end = id.indexOf(SUBAGENT_SEPARATOR)
  return end > 0 && findSession(database, id.slice(0, end))?.state === 'forgotten'
}

export const isLive = (database: Database, session: Session): boolean => session.live_until > database.now()

/** Starts a session with no text, in place of whatever had its id. */
export function startSession(database: Database, id: string, replaced: Session | undefined): Session {
  const { sql } = database
  if (replaced) {
    removePassages(database, replaced.number)
    sql.run('DELETE FROM bookmarks WHERE session = ?', replaced.number)
    sql.run('DELETE FROM sessions WHERE number = ?', replaced.number)
  }
  const now = database.now()
  sql.run("INSERT INTO sessions VALUES (NULL, ?, 'kept', ?, NULL, 'text', ?, ?, 0, 0, 0, '', '')", id, id, now, now)
  return findSession(database, id) as Session
}

export function saveSession({ sql }: Database, session: Session): void {
  const { number, id, ...columns } = session
  const assignments = Object.keys(columns).map((column) => `${column} = ?`)
  sql.run(`UPDATE sessions SET ${assignments.join(', ')} WHERE number = ?`, ...Object.values(columns), number)
}

/** Adds text to a session, and gives the session as it then is, for the caller to save. */
export function extended(database: Database, session: Session, facts: Facts, text: string, retract?: string): Session {
  const now = database.now()
  const grows = Boolean(text || retract)
  return {
    ...session,
    name: (facts.name && redactName(facts.name)) || session.name,
    project: facts.project?.toLowerCase() ?? session.project,
    source: facts.source ?? session.source,
    created_at: facts.created_at ?? session.created_at,
    skipped: facts.skipped ?? session.skipped,
    received_at: grows ? now : session.received_at,
    live_until: facts.live === undefined ? session.live_until : facts.live ? now + LIMITS.silenceMs : 0,
    bytes: grows ? extendLog(database, session.number, text, retract) : session.bytes,
  }
}

export const bookmarkOf = ({ sql }: Database, session: Session, writer: Writer): string | undefined =>
  sql.get<{ value: string }>('SELECT value FROM bookmarks WHERE session = ? AND writer = ?', session.number, writer)
    ?.value

export function saveBookmark({ sql }: Database, session: Session, writer: Writer, value: string): void {
  sql.run('INSERT OR REPLACE INTO bookmarks VALUES (?, ?, ?)', session.number, writer, value)
}

function timeOf(since: string, now: number): number {
  const [, amount, unit] = /^(\d+)([hdw])$/.exec(since) ?? []
  if (amount) return now - Number(amount) * (unit === 'h' ? HOUR : unit === 'd' ? DAY : 7 * DAY)
  const time = /^\d{4}-\d\d-\d\d/.test(since) ? Date.parse(since) : Number.NaN
  if (Number.isNaN(time)) {
    throw new OndeckError('invalid', 'since: give a date (2027-01-31), an ISO time, or an age (12h, 7d, 2w).')
  }
  return time
}

/** The SQL that keeps the sessions a read may return, live ones first and then the newest; and its values. */
export function selection(database: Database, filters: Filters): { clause: string; values: SqlValue[] } {
  const now = database.now()
  const project = filters.project?.toLowerCase() ?? null
  const source = filters.source ?? null
  return {
    clause: `state = 'kept' AND received_at > ? AND created_at >= ? AND (? OR live_until <= ?)
      AND (? IS NULL OR project = ?) AND (? IS NULL OR source = ?)
      ORDER BY live_until > ? DESC, created_at DESC, number DESC`,
    values: [
      ...[expiryOf(database), filters.since ? timeOf(filters.since, now) : 0, Number(filters.include_live), now],
      ...[project, project, source, source, now],
    ],
  }
}

export const summaryOf = (database: Database, session: Session): SessionSummary => ({
  session_id: session.id,
  session_name: session.name,
  created_at: iso(session.created_at),
  project: session.project,
  source: session.source,
  live: isLive(database, session),
})

export function listSessions(
  database: Database,
  request: Filters & { limit: number; offset: number },
): { sessions: ListedSession[]; more: boolean } {
  const { clause, values } = selection(database, request)
  const rows = database.sql.all<Session>(
    `SELECT * FROM sessions WHERE ${clause} LIMIT CAST(? AS INTEGER) OFFSET CAST(? AS INTEGER)`,
    ...[...values, request.limit + 1, request.offset],
  )
  const sessions = rows.slice(0, request.limit).map((session) => ({
    ...summaryOf(database, session),
    received_at: iso(session.received_at),
    total_bytes: session.bytes,
    skipped_records: session.skipped,
  }))
  return { sessions, more: rows.length > request.limit }
}
