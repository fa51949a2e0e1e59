import type { Todo } from '../agents/format.ts'
import { OndeckError } from '../errors.ts'
import type { SqlValue } from '../storage/sql.ts'
import { DAY, HOUR, iso } from '../text/phrases.ts'
import { shellLine } from '../text/shell.ts'
import { type Database, expiryOf } from './database.ts'
import { resumeWords } from './ingest/reader.ts'
import { isLive, isUuid, parentOf, resolveSession, type Session, shortIdOf } from './sessions.ts'
import {
  type FilterChoices,
  type Filters,
  type ListedSession,
  type ListRequest,
  type SessionSummary,
  SUBAGENT_SEPARATOR,
} from './types.ts'

const AGE_UNITS: Record<string, number> = { h: HOUR, d: DAY, w: 7 * DAY }
const TOOL_RESULT = `${SUBAGENT_SEPARATOR}result-`

/** Live sessions first, and then the newest. It takes one value: the time now. */
const NEWEST_FIRST = 'ORDER BY live_until > ? DESC, created_at DESC, number DESC'

const HAS_PARENT = `EXISTS (SELECT 1 FROM sessions AS above WHERE above.id = sessions.parent
  AND above.state = 'kept' AND above.received_at > ? AND above.project IS sessions.project)`

export function parseTime(field: string, given: string, now: number): number {
  const [, amount, unit = ''] = /^(\d+)([hdw])$/.exec(given) ?? []
  if (amount) return now - Number(amount) * (AGE_UNITS[unit] ?? 0)
  const time = /^\d{4}-\d\d-\d\d/.test(given) ? Date.parse(given) : Number.NaN
  if (Number.isNaN(time)) {
    throw new OndeckError('invalid', `${field}: give a date (2027-01-31), an ISO time, or an age (12h, 7d, 2w).`)
  }
  // "Until" a date includes that day.
  return field === 'until' && given.length === '2027-01-31'.length ? time + DAY - 1 : time
}

interface Where {
  clause: string
  values: SqlValue[]
}

/** Joins the conditions that have a value. */
function allOf(conditions: [sql: string, value: SqlValue | undefined][]): Where {
  const given = conditions.filter(([, value]) => value !== undefined && value !== '')
  return { clause: given.map(([sql]) => sql).join(' AND '), values: given.map(([, value]) => value ?? null) }
}

/** The SQL condition that keeps the sessions that a read may return, and its values. */
export function whereOf(database: Database, filters: Filters): Where {
  const now = database.now()
  return allOf([
    ["state = 'kept' AND received_at > ?", expiryOf(database)],
    ['created_at >= ?', filters.since && parseTime('since', filters.since, now)],
    ['created_at <= ?', filters.until && parseTime('until', filters.until, now)],
    ['live_until <= ?', filters.include_live ? undefined : now],
    ['project = ?', filters.project?.toLowerCase()],
    ['project IN (SELECT value FROM json_each(?))', filters.projects && JSON.stringify(filters.projects)],
    ['source = ?', filters.source],
  ])
}

/** Format 1 kept no agent's id, but named most sessions after it. */
const agentIdOf = ({ id, agent_id }: Session): string | null => agent_id ?? (isUuid(id) ? id : null)

/** A shell line that reopens the session in its agent and folder. */
export function resumeOf(session: Session): string | null {
  const words = resumeWords(session.source, agentIdOf(session))
  if (!words) return null
  return session.cwd ? `${shellLine(['cd', session.cwd])} && ${shellLine(words)}` : shellLine(words)
}

export function summaryOf(database: Database, session: Session): SessionSummary {
  const parent = parentOf(database, session)
  return {
    session_id: session.id,
    short_id: shortIdOf(database, session.id),
    session_name: parent && session.id.includes(TOOL_RESULT) ? `Tool output of: ${parent.name}` : session.name,
    created_at: iso(session.created_at),
    project: session.project,
    source: session.source,
    live: isLive(database, session),
    parent: parent?.id ?? null,
    cwd: session.cwd ?? parent?.cwd ?? null,
    branch: session.branch ?? parent?.branch ?? null,
    resume: resumeOf(parent ?? session),
  }
}

export function openTodosOf(session: Session): string[] {
  const todos: Todo[] = JSON.parse(session.todos)
  return todos.filter(({ done }) => !done).map(({ text }) => text)
}

export function listedOf(database: Database, session: Session): ListedSession {
  const subagents = database.sql.get<{ count: number }>(
    "SELECT count(*) AS count FROM sessions WHERE parent = ? AND state = 'kept' AND received_at > ? AND project IS ?",
    ...[session.id, expiryOf(database), session.project],
  )
  return {
    ...summaryOf(database, session),
    received_at: iso(session.received_at),
    total_bytes: session.bytes,
    skipped_records: session.skipped,
    agent_id: agentIdOf(session),
    last_turn_at: session.last_turn_at ? iso(session.last_turn_at) : null,
    last_answer: session.last_answer,
    wrapped_up: Boolean(session.wrapped_up),
    open_todos: openTodosOf(session),
    subagents: subagents?.count ?? 0,
  }
}

/** Subagents and tool results are listed under their parent, unless that one is not stored. */
export function listSessions(database: Database, request: ListRequest): { sessions: ListedSession[]; more: boolean } {
  const now = database.now()
  const { parent, active_since } = request
  const filtered = whereOf(database, request)
  const placed = allOf([
    parent
      ? ['parent = ?', resolveSession(database, parent, request.projects).id]
      : [`(parent IS NULL OR NOT ${HAS_PARENT})`, expiryOf(database)],
    ['coalesce(last_turn_at, received_at) > ?', active_since && parseTime('active_since', active_since, now)],
  ])
  const rows = database.sql.all<Session>(
    `SELECT * FROM sessions WHERE ${filtered.clause} AND ${placed.clause} ${NEWEST_FIRST}
     LIMIT CAST(? AS INTEGER) OFFSET CAST(? AS INTEGER)`,
    ...[...filtered.values, ...placed.values, now, request.limit + 1, request.offset],
  )
  const sessions = rows.slice(0, request.limit).map((session) => listedOf(database, session))
  return { sessions, more: rows.length > request.limit }
}

/** The projects and sources of the sessions that a caller may see. */
export function filterChoices(database: Database, projects?: string[]): FilterChoices {
  const { clause, values } = whereOf(database, { projects, include_live: true })
  const rows = database.sql.all<Pick<Session, 'project' | 'source'>>(
    `SELECT DISTINCT project, source FROM sessions WHERE ${clause}`,
    ...values,
  )
  const distinct = (names: (string | null)[]): string[] => [...new Set(names)].filter((name) => name !== null).sort()
  return { projects: distinct(rows.map((row) => row.project)), sources: distinct(rows.map((row) => row.source)) }
}
