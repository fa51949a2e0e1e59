/** Reading passages. passage-writing.ts makes them. */
import { decode } from '../text/utf8.ts'
import type { Database } from './database.ts'
import type { Stretch } from './search/word-index.ts'
import { cutIntoTurns, type LogTurn, type TurnStart } from './turn-text.ts'

/** The ids of one session's passages. See the schema. */
export const PASSAGES_PER_SESSION = 2 ** 20

/** The longest that a passage's own text is when it is closed. */
export const PASSAGE_CHARS = 12_288

interface PassageRow {
  id: number
  start: number
  bytes: number
  turn_bytes: number
  body: Uint8Array
}

/** The unit in which a log is stored and indexed: about 12 kB of it. */
export interface Passage {
  id: number
  /** In bytes, from the start of the session. */
  start: number
  /** Its text as UTF-8, and the same with the start of the next passage behind it. */
  own: Uint8Array
  withOverlap: Uint8Array
  /** Those of the overlap too. */
  turns: TurnStart[]
}

function unpack({ zlib }: Database, { id, start, bytes, turn_bytes, body }: PassageRow): Passage {
  const frame = zlib.zstdDecompressSync(body)
  const withOverlap = frame.subarray(0, frame.length - turn_bytes)
  const turns = turn_bytes ? JSON.parse(decode(frame.subarray(withOverlap.length))) : [{ at: 0, role: null }]
  return { id, start, own: withOverlap.subarray(0, bytes), withOverlap, turns }
}

export const firstIdOf = (session: number): number => session * PASSAGES_PER_SESSION
export const lastIdOf = (session: number): number => firstIdOf(session + 1) - 1

export function passageById(database: Database, id: number): Passage | undefined {
  const row = database.sql.get<PassageRow>('SELECT * FROM passages WHERE id = ?', id)
  return row && unpack(database, row)
}

/** A session's passages from this id on, or from it backwards. Each is read when it is asked for. */
export function* passagesFrom(database: Database, id: number, direction: 'on' | 'back'): Generator<Passage> {
  const session = Math.floor(id / PASSAGES_PER_SESSION)
  const query = `SELECT * FROM passages WHERE id BETWEEN ? AND ? ORDER BY id ${direction === 'on' ? '' : 'DESC'} LIMIT 1`
  for (let next = id; ; ) {
    const range = direction === 'on' ? [next, lastIdOf(session)] : [firstIdOf(session), next]
    const row = database.sql.get<PassageRow>(query, ...range)
    if (!row) return
    yield unpack(database, row)
    next = row.id + (direction === 'on' ? 1 : -1)
  }
}

/** The passage that the next write rewrites. */
export const lastPassage = (database: Database, session: number): Passage | undefined =>
  passagesFrom(database, lastIdOf(session), 'back').next().value

/** The id of the passage that holds a byte of a session's log. */
export function passageIdAt({ sql }: Database, session: number, offset: number): number {
  const last = sql.get<{ id: number }>(
    'SELECT id FROM passages WHERE id BETWEEN ? AND ? ORDER BY id DESC LIMIT 1',
    ...[firstIdOf(session), lastIdOf(session)],
  )
  let low = firstIdOf(session)
  let high = last?.id ?? low
  // The last passage is tried first, since a live page keeps asking for it.
  for (let middle = high; low < high; middle = Math.ceil((low + high) / 2)) {
    const next = sql.get<{ id: number; start: number }>(
      'SELECT id, start FROM passages WHERE id BETWEEN ? AND ? ORDER BY id LIMIT 1',
      ...[middle, high],
    )
    if (next && next.start <= offset) low = next.id
    else high = middle - 1
  }
  return low
}

export const turnsWithOverlapOf = ({ withOverlap, turns }: Passage): LogTurn[] =>
  cutIntoTurns(decode(withOverlap), turns)

export const ownTurnsOf = ({ own, turns }: Passage): LogTurn[] => cutIntoTurns(decode(own), turns)

export function stretchesIn(passage: LogTurn[]): Stretch[] {
  return passage.flatMap(({ role, reads, changes, text }): Stretch[] => {
    if (!changes) return [{ role, text, files: reads }]
    const changing = { role, text, files: changes, changes: true }
    return reads ? [changing, { role, text: '', files: reads }] : [changing]
  })
}

/** A passage and its overlap, cut where turns start. */
export const stretchesOf = (passage: Passage): Stretch[] => stretchesIn(turnsWithOverlapOf(passage))
