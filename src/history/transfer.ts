import { decode } from '../text/utf8.ts'
import type { Database } from './database.ts'
import { LIMITS } from './limits.ts'
import { passagesBetween } from './passages.ts'
import {
  bookmarkOf,
  extended,
  findSession,
  type Session,
  saveBookmark,
  saveSession,
  startSession,
  stateOf,
} from './sessions.ts'
import type { ExportRecord } from './types.ts'

const RECORD_BYTES = 256 * 1024
const PAGE_CHARS = LIMITS.batchChars - 2 * RECORD_BYTES
const IMPORTING = 'importing '

function recordOf(database: Database, session: Session, offset: number): ExportRecord {
  const { number, bytes, mark, stamp, ...facts } = session
  const state = stateOf(database, session)
  const common = { ...facts, state, copy: `${number}.${session.created_at}` }
  if (state !== 'kept') {
    const end = { mark: '', stamp, upload: null, append: null }
    return { ...common, name: '', project: null, from: 0, to: 0, text: '', end }
  }
  const passages = passagesBetween(database, number, offset, offset + RECORD_BYTES)
  const to = passages.reduce((end, { own }) => end + own.length, offset)
  const record = { ...common, from: offset, to, text: passages.map(({ own }) => decode(own)).join('') }
  if (to < bytes) return record
  const upload = bookmarkOf(database, session, 'upload') ?? null
  return { ...record, end: { mark, stamp, upload, append: bookmarkOf(database, session, 'append') ?? null } }
}

/** @param cursor A session's number and an offset in it. */
export function exportPage(database: Database, cursor = '0.0'): { records: ExportRecord[]; next: string | null } {
  let [number = 0, offset = 0] = cursor.split('.').map(Number)
  const records: ExportRecord[] = []
  // Under the lock, so that a session's last text and its bookmarks belong together.
  return database.sql.transaction(() => {
    for (let chars = 0; chars < PAGE_CHARS && records.length < LIMITS.batchSessions; ) {
      const session = database.sql.get<Session>(
        'SELECT * FROM sessions WHERE number >= ? ORDER BY number LIMIT 1',
        number,
      )
      if (!session) return { records, next: null }
      const record = recordOf(database, session, session.number === number ? offset : 0)
      records.push(record)
      chars += record.text.length + (record.end?.upload?.length ?? 0) + (record.end?.append?.length ?? 0)
      number = record.end ? session.number + 1 : session.number
      offset = record.end ? 0 : record.to
    }
    return { records, next: `${number}.${offset}` }
  })
}

/** Gives whether the record was new. A session that is here already stays as it is. */
function importRecord(database: Database, record: ExportRecord): boolean {
  const { id, copy, from, to, text, end, name, project, ...facts } = record
  const chain = `${IMPORTING}${copy} `
  const found = findSession(database, id)
  // A session that was rewritten during its export leaves a chain without an end, and then a newer one.
  const abandoned =
    found?.mark.startsWith(IMPORTING) && !found.mark.startsWith(chain) && record.received_at > found.received_at
  const starts =
    from === 0 && (!found || abandoned || (found.state === 'expired' && record.received_at > found.received_at))
  const session = starts ? startSession(database, id, found) : found?.mark === chain + from ? found : undefined
  if (!session) return false

  saveSession(database, {
    ...extended(database, session, { name, project: project ?? undefined }, record.state === 'kept' ? text : ''),
    ...facts,
    mark: end?.mark ?? chain + to,
    stamp: end?.stamp ?? '',
  })
  if (end?.upload) saveBookmark(database, session, 'upload', end.upload)
  if (end?.append) saveBookmark(database, session, 'append', end.append)
  return true
}

export function importRecords(database: Database, records: ExportRecord[]): { imported: number; skipped: number } {
  const imported = database.sql.transaction(() => records.filter((record) => importRecord(database, record)).length)
  return { imported, skipped: records.length - imported }
}
