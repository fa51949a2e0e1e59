import { OndeckError } from '../errors.ts'
import { redact } from '../redaction/redact.ts'
import { size } from '../text/phrases.ts'
import { characterStart, decode, encode } from '../text/utf8.ts'
import type { Database } from './database.ts'
import { LIMITS } from './limits.ts'
import { indexed } from './search/words.ts'

/** The ids of one session's passages. See the schema. */
export const PASSAGES_PER_SESSION = 2 ** 20

const PASSAGE_CHARS = 12_288
/** A passage also holds this much of the next one, so that a phrase across the cut is found. */
const OVERLAP_CHARS = 400
/** A passage is closed only when this much follows it. Until then an append may still reveal a secret in it. */
const OPEN_CHARS = OVERLAP_CHARS + 1200
/** Parameter 100 is the level. */
const FASTEST_ZSTD = { 100: 1 }

interface PassageRow {
  id: number
  start: number
  bytes: number
  body: Uint8Array
}

export interface Passage {
  id: number
  /** In bytes, from the start of the session. */
  start: number
  own: Uint8Array
  withOverlap: Uint8Array
}

function unpack({ zlib }: Database, { id, start, bytes, body }: PassageRow): Passage {
  const withOverlap = zlib.zstdDecompressSync(body)
  return { id, start, own: withOverlap.subarray(0, bytes), withOverlap }
}

const idsOf = (session: number): [number, number] => [
  session * PASSAGES_PER_SESSION,
  (session + 1) * PASSAGES_PER_SESSION - 1,
]

export function passageById(database: Database, id: number): Passage | undefined {
  const row = database.sql.get<PassageRow>('SELECT * FROM passages WHERE id = ?', id)
  return row && unpack(database, row)
}

/** The passage that the next append rewrites. */
export function lastPassage(database: Database, session: number): Passage | undefined {
  const row = database.sql.get<PassageRow>(
    'SELECT * FROM passages WHERE id BETWEEN ? AND ? ORDER BY id DESC LIMIT 1',
    ...idsOf(session),
  )
  return row && unpack(database, row)
}

/** The passages that hold a session's bytes from `from` up to `to`. */
export function passagesBetween(database: Database, session: number, from: number, to: number): Passage[] {
  const rows = database.sql.all<PassageRow>(
    `SELECT * FROM passages WHERE id >> 20 = ? AND start < ?
       AND start >= (SELECT max(start) FROM passages WHERE id >> 20 = ? AND start <= ?) ORDER BY start`,
    ...[session, to, session, from],
  )
  return rows.map((row) => unpack(database, row))
}

/** Where to end a stretch: behind its last line, else its last word, and not inside an escape code. */
function cutOf(stretch: string): number {
  const longest = stretch.length - 1
  for (const separator of ['\n', '\r', '\x1b', ' ', ',']) {
    const index = stretch.lastIndexOf(separator, longest - 1)
    if (index >= longest * 0.75) return separator === '\x1b' ? index : index + 1
  }
  return characterStart(stretch, longest)
}

/** @returns The passage's length in bytes. */
function insert({ sql, zlib }: Database, id: number, start: number, text: string, overlap: string): number {
  const whole = encode(text + overlap)
  const bytes = whole.length - encode(overlap).length
  const body = zlib.zstdCompressSync(whole, { params: FASTEST_ZSTD, pledgedSrcSize: whole.length })
  sql.run('INSERT INTO passages VALUES (?, ?, ?, ?)', id, start, bytes, body)
  sql.run('INSERT INTO words (rowid, text) VALUES (CAST(? AS INTEGER), ?)', id, indexed(text + overlap))
  return bytes
}

function remove({ sql }: Database, id: number): void {
  sql.run('DELETE FROM passages WHERE id = ?', id)
  sql.run('DELETE FROM words WHERE rowid = CAST(? AS INTEGER)', id)
}

/**
 * Redacts text, and adds it to a session's log and to the index. All text is stored through here.
 * The last passage is written again with it, so where the cuts fall does not depend on how the log arrived.
 *
 * @param retract Dropped first, if the log ends with it.
 * @returns The log's length in bytes.
 */
export function extendLog(database: Database, session: number, added: string, retract = ''): number {
  const last = lastPassage(database, session)
  const open = last ? decode(last.own) : ''
  const kept = open.endsWith(retract) ? open.slice(0, open.length - retract.length) : open
  const settled = kept.lastIndexOf('\n', kept.length - OPEN_CHARS) + 1
  const text = kept.slice(0, settled) + redact(kept.slice(settled) + added)
  let id = last?.id ?? session * PASSAGES_PER_SESSION
  let end = last?.start ?? 0
  if (last) remove(database, id)

  let from = 0
  while (text.length - from > PASSAGE_CHARS + OPEN_CHARS) {
    const cut = from + cutOf(text.slice(from, from + PASSAGE_CHARS + 1))
    const next = text.slice(cut, cut + OVERLAP_CHARS + 1)
    end += insert(database, id++, end, text.slice(from, cut), next.slice(0, cutOf(next)))
    from = cut
  }
  end += insert(database, id, end, text.slice(from), '')
  if (end > LIMITS.sessionBytes) {
    throw new OndeckError('too_large', `A session holds at most ${size(LIMITS.sessionBytes)}. Start a new one.`)
  }
  return end
}

/** Removes a session's passages from the log and the index, at most `limit` of them. Gives how many it removed. */
export function removePassages(database: Database, session: number, limit = PASSAGES_PER_SESSION): number {
  const rows = database.sql.all<{ id: number }>(
    'SELECT id FROM passages WHERE id BETWEEN ? AND ? LIMIT CAST(? AS INTEGER)',
    ...idsOf(session),
    limit,
  )
  for (const { id } of rows) remove(database, id)
  return rows.length
}
