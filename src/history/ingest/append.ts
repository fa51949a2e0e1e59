import { concatBytes } from '@noble/hashes/utils.js'
import type { Caller } from '../../access/scopes.ts'
import { TITLE_RANKS } from '../../agents/format.ts'
import { OndeckError } from '../../errors.ts'
import { redact } from '../../redaction/redact.ts'
import { redactUnfinished } from '../../redaction/unfinished.ts'
import { size } from '../../text/phrases.ts'
import { decode, encode, wholeLength } from '../../text/utf8.ts'
import type { Database } from '../database.ts'
import { LIMITS } from '../limits.ts'
import { bookmarkOf, findSession, isLive, type Session, saveBookmark, startSession } from '../sessions.ts'
import type { Addition, Appended, AppendRequest } from '../types.ts'
import { type Bookmark, markOf, newBookmark, parseBookmark } from './bookmark.ts'
import { createPipeline, type Pipeline, upToLineEnd } from './pipeline.ts'
import { addToSession, requireWrite, tailOf } from './store.ts'

const SLICE_BYTES = 1024 * 1024
const START = { offset: 0, checksum: 0 }
/** A name that the caller gave outranks every title in the log. */
const GIVEN_NAME_RANK = TITLE_RANKS.chosen + 1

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
function newBytes({ zlib }: Database, bookmark: Bookmark, bytes: Uint8Array, offset: number): Uint8Array {
  const end = bookmark.offset
  if (end < 0)
    throw new OndeckError('conflict', 'An upload of this session is half done. Finish it, or use another id.')
  const refuse = (reason: string): OndeckError =>
    new OndeckError('conflict', `${reason} Go on from offset ${end}, or use another id.`, { offset: end })
  if (offset > end) throw refuse(`Offset ${offset} would leave a gap.`)
  const repeated = bytes.subarray(0, end - offset)
  const known = [START, bookmark.before].find((place) => place?.offset === offset)
  const comparable = known && repeated.length > 0 && offset + repeated.length === end
  if (comparable && zlib.crc32(repeated, known.checksum) !== bookmark.checksums.all) {
    throw refuse(`Other bytes were already received at offset ${offset}.`)
  }
  return bytes.subarray(repeated.length)
}

/** The bookmark behind these bytes. It is no file's any longer, so that no upload replaces what they added. */
function bookmarkAfter({ zlib }: Database, bookmark: Bookmark, bytes: Uint8Array): Bookmark {
  if (!bytes.length) return bookmark
  const { offset, checksums } = bookmark
  return {
    ...bookmark,
    origin: '',
    offset: offset + bytes.length,
    checksums: { ...checksums, all: zlib.crc32(bytes, checksums.all) },
    before: { offset, checksum: checksums.all },
  }
}

function heldPartOf(rest: Uint8Array): Bookmark['held'] {
  if (!rest.length) return undefined
  const limit = size(LIMITS.heldBytes)
  const advice = `At most ${limit} of a record can wait for its end, and less if it is mostly escapes. Send it whole.`
  if (rest.length > LIMITS.heldBytes) throw new OndeckError('too_large', advice)
  const whole = wholeLength(rest)
  const record = redactUnfinished(decode(rest.subarray(0, whole)))
  // An export holds it as JSON within JSON, and a server must be able to take that back.
  const exported = encode(JSON.stringify(JSON.stringify(record)))
  if (exported.length > LIMITS.heldExportBytes) throw new OndeckError('too_large', advice)
  return { record, character: [...rest.subarray(whole)] }
}

function sessionFor(database: Database, { id, force, project }: AppendRequest, caller: Caller): Session {
  const found = findSession(database, id)
  requireWrite(caller, found, project)
  if (found?.state === 'forgotten' && !force) {
    throw new OndeckError('gone', `Session "${id}" was forgotten. Add force=true to start it again.`)
  }
  return found?.state === 'kept' ? found : startSession(database, id, found)
}

/**
 * Reads and stores a slice at a time, which keeps a large append within a Durable Object's memory.
 *
 * @returns `last` is what the last slice gave, and is not stored yet.
 */
function storeSlices(
  database: Database,
  start: Session,
  pipeline: Pipeline,
  bytes: Uint8Array,
  { ended }: AppendRequest,
): { session: Session; last: Addition; used: number } {
  let session = start
  let from = 0
  for (let length = SLICE_BYTES; from + length < bytes.length; ) {
    const { addition, used } = pipeline.read(upToLineEnd(bytes.subarray(from, from + length)), false)
    if (used) session = addToSession(database, session, addition, {})
    from += used
    length = used ? SLICE_BYTES : 2 * length
  }
  const { addition, used } = pipeline.read(bytes.subarray(from), ended)
  return { session, last: addition, used: from + used }
}

/** Adds raw bytes of a log in any format. They may end anywhere. */
export function append(database: Database, request: AppendRequest, caller: Caller): Appended {
  const { name, project, ended } = request
  const sent = fromBase64(request.data)
  return database.sql.transaction(() => {
    const session = sessionFor(database, request, caller)
    const saved = parseBookmark(bookmarkOf(database, session))
    const bookmark = saved ?? newBookmark('', request.source)
    const bytes = newBytes(database, bookmark, sent, request.offset ?? bookmark.offset)
    const { record = '', character = [] } = bookmark.held ?? {}
    const unread = concatBytes(encode(record), Uint8Array.from(character), bytes)

    const reader = name ? { ...bookmark.reader, nameRank: GIVEN_NAME_RANK } : bookmark.reader
    const pipeline = createPipeline({ ...bookmark, reader }, tailOf(database, session), redact)
    const taken = storeSlices(database, session, pipeline, unread, request)
    const { used } = taken
    const next = {
      ...bookmarkAfter(database, bookmark, bytes),
      reader: pipeline.state(),
      held: heldPartOf(unread.subarray(used)),
    }

    // A late retry must not wake a session that has ended.
    const wakes = bytes.length > 0 || !saved
    const live = ended ? false : wakes || undefined
    const place = bytes.length ? { mark: markOf(next), stamp: '', received_at: database.now() } : {}
    const updated = addToSession(
      database,
      taken.session,
      { ...taken.last, name: name ?? taken.last.name, project, live },
      place,
    )
    saveBookmark(database, session, JSON.stringify(next))
    return {
      session_id: session.id,
      offset: next.offset,
      total_bytes: updated.bytes,
      held_bytes: unread.length - used,
      skipped_records: updated.skipped,
      live: isLive(database, updated),
    }
  })
}
