/** Exports history as records, page by page, and imports such records. */
import { OndeckError } from '../errors.ts'
import type { Database } from './database.ts'
import { addToSession } from './ingest/store.ts'
import { LIMITS } from './limits.ts'
import { addingText } from './passage-writing.ts'
import { ownTurnsOf, passageIdAt, passagesFrom } from './passages.ts'
import { CLEARED_FIELDS } from './removal.ts'
import {
  bookmarkOf,
  findSession,
  type Session,
  saveBookmark,
  startSession,
  stateOf,
  updateSession,
} from './sessions.ts'
import { cutIntoTurns, joinedText, joinTurns, type LogTurn, plainText, startsOf } from './turn-text.ts'
import type { ExportRecord } from './types.ts'

const RECORD_CHARS = 200_000
const PAGE_CHARS = LIMITS.batchChars - 3 * RECORD_CHARS
/** Starts the mark of a session whose last record has not arrived. */
const IMPORTING = 'importing '

/** About how many characters the record takes as JSON. */
const weightOf = ({ text, turns, details, end }: ExportRecord): number =>
  text.length + JSON.stringify([turns, details, end]).length

function detailsOf({ parent, cwd, branch, agent_id, wrapped_up, todos }: Session): ExportRecord['details'] {
  const given = Object.entries({ parent, cwd, branch, agent_id }).filter(([, value]) => value !== null)
  const plan = { replace: true, todos: JSON.parse(todos) }
  return { ...Object.fromEntries(given), wrapped_up: Boolean(wrapped_up), plan }
}

function recordOf(database: Database, stored: Session, from: number): ExportRecord {
  const state = stateOf(database, stored)
  const session = state === 'kept' ? stored : { ...stored, ...CLEARED_FIELDS }
  const { id, name, project, source, created_at, received_at, live_until, skipped, mark, stamp } = session
  const copy = `${session.number}.${created_at}.${session.rewrites}`
  const facts = { id, state, copy, name, project, source, created_at, received_at, live_until, skipped }
  if (state !== 'kept') return { ...facts, from: 0, to: 0, text: '', end: { mark, stamp } }

  const parts: LogTurn[] = []
  let to = from
  let weight = 0
  for (const passage of passagesFrom(database, passageIdAt(database, session.number, from), 'on')) {
    parts.push(...ownTurnsOf(passage))
    to += passage.own.length
    weight += passage.own.length + JSON.stringify(passage.turns).length
    if (weight >= RECORD_CHARS) break
  }
  const turns = joinTurns(parts)
  const record = { ...facts, from, to, text: joinedText(turns), turns: startsOf(turns) }
  if (to < session.bytes) return record
  return { ...record, details: detailsOf(session), end: { mark, stamp, bookmark: bookmarkOf(database, session) } }
}

/**
 * A page is read from one state of the database. A session may grow between two pages, as only its last record holds
 * its open end; one whose text was replaced meanwhile starts over, as another copy.
 *
 * @param cursor A session's number, an offset in it, and how often it had been rewritten.
 */
export function exportSessions(database: Database, cursor = '0.0'): { records: ExportRecord[]; next: string | null } {
  let [number = 0, offset = 0, rewrites = 0] = cursor.split('.').map(Number)
  const records: ExportRecord[] = []
  for (let chars = 0; chars < PAGE_CHARS && records.length < LIMITS.batchSessions; ) {
    const session = database.sql.get<Session>(
      'SELECT * FROM sessions WHERE number >= ? ORDER BY number LIMIT 1',
      number,
    )
    if (!session) return { records, next: null }
    const goesOn = session.number === number && session.rewrites === rewrites
    const record = recordOf(database, session, goesOn ? offset : 0)
    records.push(record)
    chars += weightOf(record)
    number = record.end ? session.number + 1 : session.number
    offset = record.end ? 0 : record.to
    rewrites = session.rewrites
  }
  return { records, next: `${number}.${offset}.${rewrites}` }
}

/** The session that a record adds to; none if the record is not needed. */
function sessionFor(database: Database, record: ExportRecord, chain: string): Session | undefined {
  const found = findSession(database, record.id)
  if (found?.mark.startsWith(chain)) {
    const reached = Number(found.mark.slice(chain.length))
    if (record.from <= reached) return record.from === reached ? found : undefined
    throw new OndeckError('invalid', `The export lacks bytes ${reached} to ${record.from} of session "${record.id}".`)
  }
  if (record.from > 0 && !found) {
    throw new OndeckError('invalid', `The export lacks the first ${record.from} bytes of session "${record.id}".`)
  }
  // A session that was rewritten during its export leaves a chain without an end, and then another.
  const isAbandoned = found?.mark.startsWith(IMPORTING) && record.received_at >= found.received_at
  const isNewer = found?.state === 'expired' && record.received_at > found.received_at
  return record.from === 0 && (!found || isAbandoned || isNewer) ? startSession(database, record.id, found) : undefined
}

function turnsIn({ text, turns: starts }: ExportRecord): LogTurn[] {
  if (!starts?.length) return plainText(text)
  const followsOn = (at: number, index: number): boolean => (index ? at > (starts[index - 1]?.at ?? 0) : at === 0)
  if (!starts.every(({ at }, index) => followsOn(at, index) && at < text.length)) {
    throw new OndeckError('invalid', 'turns: they must start at 0, in order, and within the text.')
  }
  return cutIntoTurns(text, starts)
}

/** Gives whether the record was new. A session that is here already stays as it is. */
function importRecord(database: Database, record: ExportRecord): boolean {
  const { state, name, source, created_at, received_at, live_until, skipped, end } = record
  const chain = `${IMPORTING}${record.copy} `
  const session = sessionFor(database, record, chain)
  if (!session) return false

  const content = state === 'kept' ? { ...record.details, turns: turnsIn(record) } : {}
  const facts = { name, source, created_at, skipped, project: record.project ?? undefined }
  const place = { mark: end?.mark ?? chain + record.to, stamp: end?.stamp ?? '' }
  const added = addToSession(database, session, { ...content, ...facts }, place)
  updateSession(database, added, { ...(state === 'kept' ? {} : CLEARED_FIELDS), state, received_at, live_until })
  const bookmark = end?.bookmark ?? end?.append ?? end?.upload
  if (bookmark) saveBookmark(database, session, bookmark)
  return true
}

export function importSessions(database: Database, records: ExportRecord[]): { imported: number; skipped: number } {
  const imported = addingText(database, (open) => records.filter((record) => importRecord(open, record)).length)
  return { imported, skipped: records.length - imported }
}
