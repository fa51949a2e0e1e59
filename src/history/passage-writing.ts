/** Cuts a session's text into passages, and keeps them and the index in step. */
import { OndeckError } from '../errors.ts'
import { size } from '../text/phrases.ts'
import { characterStart, decode } from '../text/utf8.ts'
import { beginChore, type Database } from './database.ts'
import { LIMITS } from './limits.ts'
import { removeFromOldIndex } from './old-index.ts'
import {
  firstIdOf,
  lastIdOf,
  lastPassage,
  ownTurnsOf,
  PASSAGE_CHARS,
  PASSAGES_PER_SESSION,
  type Passage,
  stretchesIn,
  turnsWithOverlapOf,
} from './passages.ts'
import { addToIndex, removeFromIndex } from './search/word-index.ts'
import { joinedText, joinTurns, type LogTurn, lengthOf, sliceTurns, startsOf } from './turn-text.ts'

/** A passage also holds this much of the next one, so that a phrase across the cut is found. */
const OVERLAP_CHARS = 400
/** A passage is closed only when this much follows it. Until then an append may still reveal a secret in it. */
const OPEN_CHARS = OVERLAP_CHARS + 1200
/** So many passages may wait in memory to be indexed. */
const MOST_UNINDEXED = 400
/** By Zstandard's numbers for them: the level, the bits of its hash table, and the length of its shortest match. */
const FASTEST_ZSTD = { 100: 1, 102: 12, 105: 6 }

/**
 * Where to end a text that starts at `from` and may be `longest` characters long. The cut lies in its last quarter:
 * behind the last line, else the last word, and not inside an escape code.
 */
function cutWithin(turns: LogTurn[], from: number, longest: number): number {
  const quarter = longest / 4
  const earliest = from + longest - quarter
  // One character more shows whether the cut would part a surrogate pair.
  const end = joinedText(sliceTurns(turns, earliest, from + longest + 1))
  for (const separator of ['\n', '\r', '\x1b', ' ', ',']) {
    const index = end.lastIndexOf(separator, quarter - 1)
    if (index >= 0) return earliest + (separator === '\x1b' ? index : index + 1)
  }
  return earliest + characterStart(end, quarter)
}

const encoder = new TextEncoder()
/** Serves every passage of the usual size: allocating its bytes costs more than encoding them. */
const SHARED_FRAME = new Uint8Array(8 * PASSAGE_CHARS)

/** Lists of texts as UTF-8, one behind the other, and where each list ends. The bytes last until the next call. */
function frameOf(lists: { text: string }[][]): { frame: Uint8Array; ends: number[] } {
  const mostBytes = 3 * lists.reduce((sum, list) => sum + lengthOf(list), 0)
  const buffer = mostBytes > SHARED_FRAME.length ? new Uint8Array(mostBytes) : SHARED_FRAME
  let end = 0
  const ends = lists.map((list) => {
    for (const { text } of list) end += encoder.encodeInto(text, buffer.subarray(end)).written
    return end
  })
  return { frame: buffer.subarray(0, end), ends }
}

/** For the column `roles`: `u` where the user starts to speak, `a` where the agent starts to answer, and else `-`. */
function roleLetterOf({ role, continued }: LogTurn): string {
  if (continued) return '-'
  if (role === 'user') return 'u'
  return role === 'assistant' ? 'a' : '-'
}

function indexWaiting({ sql, unindexed = new Map() }: Database): void {
  for (const [id, passage] of [...unindexed].sort(([a], [b]) => a - b)) addToIndex(sql, id, stretchesIn(passage))
  unindexed.clear()
}

/**
 * A transaction that adds text. Its passages are indexed together, at the end and in order: FTS5 writes out a segment
 * whenever ids go backwards or certain other statements run, and many small segments cost merging.
 */
export function addingText<Result>(database: Database, work: (database: Database) => Result): Result {
  const collecting = { ...database, unindexed: new Map<number, LogTurn[]>() }
  return database.sql.transaction(() => {
    const result = work(collecting)
    indexWaiting(collecting)
    return result
  })
}

/** Stores one passage, of which the first `ownChars` are its own. Gives its length in bytes, without its overlap. */
function insert(database: Database, id: number, start: number, passage: LogTurn[], ownChars: number): number {
  const { sql, zlib, unindexed } = database
  const starts = { text: JSON.stringify(startsOf(passage)) }
  const { frame, ends } = frameOf([sliceTurns(passage, 0, ownChars), sliceTurns(passage, ownChars), [starts]])
  const [bytes = 0, withOverlap = 0] = ends
  const body = zlib.zstdCompressSync(frame, { params: FASTEST_ZSTD, pledgedSrcSize: frame.length })
  const roles = passage.map(roleLetterOf).join('')
  sql.run('INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?)', id, start, bytes, body, frame.length - withOverlap, roles)
  unindexed?.set(id, passage)
  if (!unindexed) addToIndex(sql, id, stretchesIn(passage))
  else if (unindexed.size > MOST_UNINDEXED) indexWaiting(database)
  return bytes
}

function remove({ sql, unindexed }: Database, ids: number[]): void {
  for (const id of ids) {
    sql.run('DELETE FROM passages WHERE id = ?', id)
    if (!unindexed?.delete(id)) removeFromIndex(sql, id)
  }
  removeFromOldIndex(sql, ids)
}

/** Where a run of passages goes. */
interface Placement {
  /** The first passage's id, and its place in the log. */
  id: number
  start: number
  /** The passage with this id takes all that is left. */
  lastId: number
  /** The start of the text that follows. */
  overlap: LogTurn[]
}

/** Cuts turns into passages, and stores them. Gives the byte at which they end. */
function writePassages(database: Database, turns: LogTurn[], placement: Placement): number {
  const length = lengthOf(turns)
  let { id, start } = placement
  let from = 0
  while (length - from > PASSAGE_CHARS + OPEN_CHARS && id < placement.lastId) {
    const ahead = sliceTurns(turns, from, from + PASSAGE_CHARS + OPEN_CHARS)
    const cut = cutWithin(ahead, 0, PASSAGE_CHARS)
    const end = cutWithin(ahead, cut, OVERLAP_CHARS)
    start += insert(database, id++, start, sliceTurns(ahead, 0, end), cut)
    from += cut
  }
  return (
    start + insert(database, id, start, joinTurns([...sliceTurns(turns, from), ...placement.overlap]), length - from)
  )
}

/**
 * Adds redacted text to a session's log and to the index.
 * The last passage is written again with it, so where the cuts fall does not depend on how the log arrived.
 *
 * @param retract Dropped first, if the log ends with it.
 * @returns The log's length in bytes.
 */
export function extendLog(database: Database, session: number, added: LogTurn[], retract: string): number {
  const last = lastPassage(database, session)
  const open = last ? ownTurnsOf(last) : []
  const kept =
    retract && joinedText(open).endsWith(retract) ? sliceTurns(open, 0, lengthOf(open) - retract.length) : open
  if (last) remove(database, [last.id])
  const placement = { id: last?.id ?? firstIdOf(session), start: last?.start ?? 0, lastId: lastIdOf(session) }
  const end = writePassages(database, joinTurns([...kept, ...added]), { ...placement, overlap: [] })
  if (end > LIMITS.sessionBytes) {
    throw new OndeckError('too_large', `A session holds at most ${size(LIMITS.sessionBytes)}. Start a new one.`)
  }
  return end
}

/** Adds `bytes` to the start of each passage behind `after`, up to `last` or to the end of its session. */
export function movePassages({ sql }: Database, bytes: number, after: number, last?: number): void {
  const end = last ?? lastIdOf(Math.floor(after / PASSAGES_PER_SESSION))
  if (bytes) sql.run('UPDATE passages SET start = start + ? WHERE id > ? AND id <= ?', bytes, after, end)
}

/** Puts turns in the place of a run of passages. Gives the bytes gained, by which those behind it must be moved. */
export function replacePassages(database: Database, run: Passage[], turns: LogTurn[]): number {
  const [first, last] = [run[0], run.at(-1)]
  if (!first || !last) return 0
  const overlap = sliceTurns(turnsWithOverlapOf(last), decode(last.own).length)
  remove(
    database,
    run.map(({ id }) => id),
  )
  const end = writePassages(database, turns, { id: first.id, start: first.start, lastId: last.id, overlap })
  return end - (last.start + last.own.length)
}

/** Removes a session's passages from the log and the index, at most `limit` of them. Gives how many it removed. */
export function removePassages(database: Database, session: number, limit = PASSAGES_PER_SESSION): number {
  const rows = database.sql.all<{ id: number }>(
    'SELECT id FROM passages WHERE id BETWEEN ? AND ? LIMIT CAST(? AS INTEGER)',
    ...[firstIdOf(session), lastIdOf(session), limit],
  )
  remove(
    database,
    rows.map(({ id }) => id),
  )
  if (rows.length) beginChore(database, 'erase')
  return rows.length
}
