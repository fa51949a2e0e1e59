import { maySee } from '../access/authorize.ts'
import type { Caller } from '../access/scopes.ts'
import { OndeckError } from '../errors.ts'
import { RULES_VERSION } from '../redaction/version.ts'
import { type Database, expiryOf, noSuchSession } from './database.ts'
import { removePassages } from './passage-writing.ts'
import { type LogSource, type SessionState, SUBAGENT_SEPARATOR } from './types.ts'

/** A row of the table of sessions. */
export interface Session {
  number: number
  id: string
  state: SessionState
  name: string
  project: string | null
  source: LogSource
  created_at: number
  received_at: number
  live_until: number
  bytes: number
  skipped: number
  /** Names the place in its file that the session has reached. A piece is stored only if it follows on from it. */
  mark: string
  /** The size and times of its file at the last upload. */
  stamp: string
  parent: string | null
  cwd: string | null
  branch: string | null
  agent_id: string | null
  last_answer: string | null
  last_turn_at: number | null
  wrapped_up: number
  /** JSON. */
  todos: string
  /** How often stored text was replaced. */
  rewrites: number
  /** The version of the redaction rules that all its text has been through; 0 in a session of format 1. */
  rules: number
}

/** The projects that a caller may see; all of them where this is absent. */
export type Reach = Pick<Caller, 'projects'>

const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/
const SHORT_ID_CHARS = 8
const NAMED_CANDIDATES = 5
/** Sorts behind every character that an id may hold. */
const AFTER_ANY = '\x7f'

export const isUuid = (id: string): boolean => UUID.test(id)

/** A session past its retention reads as expired, whether or not the sweep has reached it. */
export const stateOf = (database: Database, session: Session): SessionState =>
  session.state === 'kept' && session.received_at <= expiryOf(database) ? 'expired' : session.state

export const isLive = (database: Database, session: Session): boolean => session.live_until > database.now()

export const editionOf = (session: Session): string => `${session.number}.${session.rewrites}`

export const isInReach = (reach: Reach, session: Session): boolean => maySee(reach as Caller, session.project)

export function findSession(database: Database, id: string): Session | undefined {
  const session = database.sql.get<Session>('SELECT * FROM sessions WHERE id = ?', id)
  return session && { ...session, state: stateOf(database, session) }
}

/** The parent that an id such as `parent~agent-1` names. */
export function parentNamedIn(id: string): string | null {
  const end = id.indexOf(SUBAGENT_SEPARATOR)
  return end > 0 ? id.slice(0, end) : null
}

/** A session of another project is no parent, or its folder would show to a token that may not see it. */
export function parentOf(database: Database, session: Session): Session | undefined {
  const parent = session.parent ? findSession(database, session.parent) : undefined
  return parent?.state === 'kept' && parent.project === session.project ? parent : undefined
}

function sessionsStartingWith(database: Database, prefix: string, reach: Reach): Session[] {
  if (!prefix) return []
  // In `3f2a~agent-1` the parent's id is cut short too.
  const parent = parentNamedIn(prefix)
  const parents = parent && !findSession(database, parent) ? sessionsStartingWith(database, parent, reach) : []
  const whole = parent && parents.length === 1 ? parents[0]?.id + prefix.slice(parent.length) : prefix
  const found = database.sql
    .all<Session>('SELECT * FROM sessions WHERE id >= ? AND id < ?', whole, whole + AFTER_ANY)
    .filter((session) => stateOf(database, session) === 'kept' && isInReach(reach, session))
  const exact = found.filter(({ id }) => id === whole)
  // The id of a subagent starts with its parent's, and must not make that one ambiguous.
  const ids = new Set(found.map(({ id }) => id))
  return exact.length ? exact : found.filter(({ id }) => !ids.has(parentNamedIn(id) ?? ''))
}

/** The kept session that has this id, or the only one whose id starts so. */
export function resolveSession(database: Database, id: string, projects?: string[]): Session {
  const exact = findSession(database, id)
  if (exact?.state === 'kept' && isInReach({ projects }, exact)) return exact
  const candidates = exact ? [] : sessionsStartingWith(database, id, { projects })
  const [only] = candidates
  if (!only) throw noSuchSession(id)
  if (candidates.length === 1) return only
  const named = candidates.slice(0, NAMED_CANDIDATES).map((session) => session.id)
  const rest = candidates.length > named.length ? ', …' : ''
  throw new OndeckError('invalid', `${candidates.length} sessions start with "${id}": ${named.join(', ')}${rest}.`)
}

/** The start of a UUID that no other session shares. Any other id says something, and stays whole. */
export function shortIdOf({ sql }: Database, id: string): string {
  const root = parentNamedIn(id) ?? id
  if (!isUuid(root)) return id
  const start = root.slice(0, SHORT_ID_CHARS)
  const others = sql.all<{ id: string }>(
    'SELECT id FROM sessions WHERE (id >= ? AND id < ?) OR (id >= ? AND id < ?)',
    ...[start, root, `${root}-`, start + AFTER_ANY],
  )
  const rivals = others.filter((other) => parentNamedIn(other.id) !== root)
  let length = SHORT_ID_CHARS
  while (length < root.length && rivals.some((rival) => rival.id.startsWith(root.slice(0, length)))) length++
  // A subagent is only found through a parent that is stored.
  const isOrphan = root !== id && !sql.get("SELECT 1 FROM sessions WHERE id = ? AND state = 'kept'", root)
  return isOrphan ? id : root.slice(0, length) + id.slice(root.length)
}

/** Starts a session with no text, in place of whatever had its id. */
export function startSession(database: Database, id: string, replaced: Session | undefined): Session {
  const { sql } = database
  if (replaced) {
    removePassages(database, replaced.number)
    sql.run('DELETE FROM bookmarks WHERE session = ?', replaced.number)
    sql.run('DELETE FROM sessions WHERE number = ?', replaced.number)
  }
  const now = database.now()
  return sql.get<Session>(
    `INSERT INTO sessions
       (id, state, name, project, source, created_at, received_at, live_until, bytes, skipped, mark, stamp, parent, rules)
     VALUES (?, 'kept', ?, ?, 'text', ?, ?, 0, 0, 0, '', '', ?, ?) RETURNING *`,
    ...[id, id, replaced?.project ?? null, now, now, parentNamedIn(id), RULES_VERSION],
  ) as Session
}

/** Writes only what differs, since a column with an index costs another row. Gives the session as it then is. */
export function updateSession({ sql }: Database, session: Session, changes: Partial<Session>): Session {
  const changed = Object.entries(changes).filter(
    ([column, value]) => value !== undefined && value !== session[column as keyof Session],
  )
  if (!changed.length) return session
  const assignments = changed.map(([column]) => `${column} = ?`).join(', ')
  sql.run(`UPDATE sessions SET ${assignments} WHERE number = ?`, ...changed.map(([, value]) => value), session.number)
  return { ...session, ...Object.fromEntries(changed) }
}

export const bookmarkOf = ({ sql }: Database, session: Session): string | undefined =>
  sql.get<{ value: string }>('SELECT value FROM bookmarks WHERE session = ?', session.number)?.value

export function saveBookmark({ sql }: Database, session: Session, value: string): void {
  sql.run('INSERT OR REPLACE INTO bookmarks VALUES (?, ?)', session.number, value)
}
