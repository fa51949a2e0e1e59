import { concatBytes } from '@noble/hashes/utils.js'
import { TITLE_RANKS } from '../../agents/format.ts'
import { OndeckError } from '../../errors.ts'
import { redactUnfinished } from '../../redaction/unfinished.ts'
import { size } from '../../text/phrases.ts'
import { decode, encode, wholeLength } from '../../text/utf8.ts'
import type { Database } from '../database.ts'
import { LIMITS } from '../limits.ts'
import { bookmarkOf, extended, findSession, isLive, saveBookmark, saveSession, startSession } from '../sessions.ts'
import type { Appended, AppendRequest } from '../types.ts'
import { createReader, NEW_READER, type ReaderState } from './reader.ts'

/** A count of bytes received, and their CRC-32. */
interface Place {
  offset: number
  checksum: number
}

interface Bookmark {
  reader: ReaderState
  /** Before and after the latest append. */
  before: Place
  end: Place
  /** An unfinished record, redacted, and then the bytes of an unfinished character. */
  record: string
  character: number[]
}

const START: Place = { offset: 0, checksum: 0 }

function fromBase64(data: string): Uint8Array {
  let binary: string
  try {
    binary = atob(data)
  } catch {
    throw new OndeckError('invalid', 'data: this is not base64. Or send the bytes as a body that is not JSON.')
  }
  const bytes = new Uint8Array(binary.length)
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index)
  return bytes
}

/** Drops what an earlier call delivered. A retry and a whole file sent again are checked to be the same bytes. */
function newBytes({ zlib }: Database, { before, end }: Bookmark, bytes: Uint8Array, offset: number): Uint8Array {
  const refuse = (reason: string): OndeckError =>
    new OndeckError('conflict', `${reason} Go on from offset ${end.offset}, or use another id.`, { offset: end.offset })
  if (offset > end.offset) throw refuse(`Offset ${offset} would leave a gap.`)
  const repeated = bytes.subarray(0, end.offset - offset)
  const known = [START, before].find((place) => place.offset === offset)
  const comparable = known && repeated.length > 0 && offset + repeated.length === end.offset
  if (comparable && zlib.crc32(repeated, known.checksum) !== end.checksum) {
    throw refuse(`Other bytes were already received at offset ${offset}.`)
  }
  return bytes.subarray(repeated.length)
}

function hold(rest: Uint8Array): Pick<Bookmark, 'record' | 'character'> {
  if (rest.length > LIMITS.heldBytes) {
    const limit = size(LIMITS.heldBytes)
    throw new OndeckError('too_large', `At most ${limit} of a record can wait for its end. Send the record whole.`)
  }
  const whole = wholeLength(rest)
  return { record: redactUnfinished(decode(rest.subarray(0, whole))), character: [...rest.subarray(whole)] }
}

/** Adds raw bytes of a log in any format. They may end anywhere. */
export function append(database: Database, request: AppendRequest): Appended {
  const { id, name, project, source } = request
  const sent = fromBase64(request.data)
  return database.sql.transaction(() => {
    const found = findSession(database, id)
    if (found?.state === 'forgotten' && !request.force) {
      throw new OndeckError('gone', `Session "${id}" was forgotten. Add force=true to start it again.`)
    }
    const session = found?.state === 'kept' ? found : startSession(database, id, found)
    const saved = bookmarkOf(database, session, 'append')
    const bookmark: Bookmark = saved
      ? JSON.parse(saved)
      : { reader: { ...NEW_READER, source }, before: START, end: START, record: '', character: [] }
    const bytes = newBytes(database, bookmark, sent, request.offset ?? bookmark.end.offset)

    const reader = createReader(name ? { ...bookmark.reader, nameRank: TITLE_RANKS.chosen + 1 } : bookmark.reader)
    const unread = concatBytes(encode(bookmark.record), Uint8Array.from(bookmark.character), bytes)
    const { text, facts, used } = reader.read(unread, request.ended)
    const next: Bookmark = { ...bookmark, reader: reader.state(), ...hold(unread.subarray(used)) }
    // A late retry must not wake a session that has ended.
    const live = request.ended ? false : bytes.length > 0 || !saved ? true : undefined
    const updated = extended(database, session, { ...facts, name: name ?? facts.name, project, live }, text)
    if (bytes.length) {
      const { offset, checksum } = bookmark.end
      next.before = bookmark.end
      next.end = { offset: offset + bytes.length, checksum: database.zlib.crc32(bytes, checksum) }
      updated.received_at = database.now()
    }
    saveSession(database, updated)
    saveBookmark(database, session, 'append', JSON.stringify(next))
    return {
      session_id: id,
      offset: next.end.offset,
      total_bytes: updated.bytes,
      held_bytes: unread.length - used,
      skipped_records: updated.skipped,
      live: isLive(database, updated),
    }
  })
}
