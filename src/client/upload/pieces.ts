/** Reads what is new in a log file, and cuts it into redacted pieces for the store. */
import { basename } from 'node:path'
import { crc32 } from 'node:zlib'
import { type Bookmark, markOf, newBookmark, parseBookmark, READING_VERSION } from '../../history/ingest/bookmark.ts'
import { createPipeline, type Pipeline, upToLineEnd } from '../../history/ingest/pipeline.ts'
import { LIMITS } from '../../history/limits.ts'
import { joinedText, type LogTurn, lengthOf, sliceTurns } from '../../history/turn-text.ts'
import type { Addition, Piece, SessionStatus } from '../../history/types.ts'
import { type Redact, redactName } from '../../redaction/redact.ts'
import { size } from '../../text/phrases.ts'
import { characterStart, decode } from '../../text/utf8.ts'
import type { Content, LogFile } from './log-file.ts'

/** Read for one piece, which then fills a small batch. Each makes the store write its session's last passage again. */
const CHUNK_BYTES = 384 * 1024
/** Leaves room in a batch for the piece's bookmark. */
const PIECE_CHARS = LIMITS.batchChars - 100_000
/** So many bytes at each end of what was uploaded have a checksum of their own. */
const PROBE_BYTES = 8192
/** A longer file that has grown is only checked at both ends, so that an upload costs what is new and no more. */
const CHECKED_WHOLE_BYTES = 16 * 1024 * 1024
const CHECK_STEP_BYTES = 1024 * 1024

/** The stamp that a file leaves on its session. One of an older ondeck differs, so that the file is read again. */
export const uploadStampOf = (file: LogFile): string => `v${READING_VERSION} ${file.stamp}`

/** Whether the file is as it was when it left this stamp, whichever ondeck read it. */
export const isUnchangedSince = (file: LogFile, stamp: string): boolean => stamp.replace(/^v\d+ /, '') === file.stamp

/** Whether the file still begins with the bytes that were uploaded. */
function beginsAsUploaded(content: Content, { offset, checksums }: Bookmark): boolean {
  if (offset < 0 || content.size < offset) return false
  if (offset > CHECKED_WHOLE_BYTES && content.size > offset) {
    const head = crc32(content.read(0, PROBE_BYTES))
    const end = crc32(content.read(offset - PROBE_BYTES, offset))
    return head === checksums.head && end === checksums.end
  }
  let all = 0
  for (let from = 0; from < offset; from += CHECK_STEP_BYTES) {
    all = crc32(content.read(from, Math.min(offset, from + CHECK_STEP_BYTES)), all)
  }
  return all === checksums.all
}

/**
 * Where to read on: behind what is stored, or at the start, where the file was rewritten or is now read better.
 * Undefined for a copy that has gone its own way, which must not replace the original.
 */
export function bookmarkFor(file: LogFile, content: Content, stored: SessionStatus | undefined): Bookmark | undefined {
  const { id, origin } = file
  const saved = parseBookmark(stored?.bookmark)
  if (saved && beginsAsUploaded(content, saved)) {
    // Bytes that an append left unfinished are in no file's bookmark, so such a log is read again too.
    return saved.version === READING_VERSION && !saved.held ? { ...saved, origin } : newBookmark(origin)
  }
  const isCopy = stored && saved?.origin !== origin && !id.endsWith(`.${origin}`)
  return isCopy ? undefined : newBookmark(origin)
}

/** @param bytes The file from `PROBE_BYTES` before the bookmark, or from its start, up to the new offset. */
function bookmarkAfter(bookmark: Bookmark, bytes: Uint8Array): Bookmark {
  const { offset, checksums } = bookmark
  const added = bytes.subarray(Math.min(offset, PROBE_BYTES))
  return {
    ...bookmark,
    offset: offset + added.length,
    checksums: {
      all: added.length ? crc32(added, checksums.all) : checksums.all,
      head: offset < PROBE_BYTES ? crc32(bytes.subarray(0, PROBE_BYTES)) : checksums.head,
      end: crc32(bytes.subarray(-PROBE_BYTES)),
    },
  }
}

/** How to read one file. */
export interface FileReading {
  file: LogFile
  content: Content
  bookmark: Bookmark
  /** Absent where the store has no such session. */
  stored?: SessionStatus
  /** What the first piece says besides its text. */
  given: Pick<Piece, 'project' | 'name' | 'live' | 'force'>
  redact: Redact
  /** The file is not going to grow. */
  ended: boolean
}

interface Chunk {
  addition: Addition
  /** What was read. It starts up to `PROBE_BYTES` before the offset that was asked for. */
  bytes: Uint8Array
  isLast: boolean
}

/** Reads on from `offset`, at least as far as it takes to finish one record. */
function readChunk({ content, ended }: FileReading, pipeline: Pipeline, offset: number): Chunk {
  const lead = Math.min(offset, PROBE_BYTES)
  for (let length = CHUNK_BYTES; ; length = Math.min(2 * length, LIMITS.recordBytes)) {
    const bytes = content.read(offset - lead, offset + length)
    const isLast = bytes.length < lead + length || offset + length === content.size
    const fresh = bytes.subarray(lead)
    const { addition, used } = pipeline.read(isLast ? fresh : upToLineEnd(fresh), ended && isLast)
    if (used || isLast) return { addition, bytes: bytes.subarray(0, lead + used), isLast }
    if (length === LIMITS.recordBytes) throw new Error(`The record at byte ${offset} is longer than ${size(length)}.`)
  }
}

/** `place`, or the one before it where it would part a surrogate pair. */
const characterStartIn = (turns: LogTurn[], place: number): number =>
  place - 1 + characterStart(joinedText(sliceTurns(turns, place - 1, place + 1)), 1)

/** Cuts up an addition that is too long for one request. Its facts go with the first part. */
function* partsOf(addition: Addition): Generator<{ part: Addition; charsLeft: number }> {
  const { turns = [], rules } = addition
  const length = lengthOf(turns)
  let from = 0
  do {
    const to = Math.min(length, characterStartIn(turns, from + PIECE_CHARS))
    const facts = from ? { rules } : addition
    yield { part: { ...facts, turns: sliceTurns(turns, from, to) }, charsLeft: length - to }
    from = to
  } while (from < length)
}

/** script(1) heads its log with the time. A transcript's records carry their own, which then take its place. */
function startTimeOf({ file, content }: FileReading): number {
  const header = /^Script started on ([^[\r\n]+)/.exec(decode(content.read(0, 100)))?.[1] ?? ''
  const time = Date.parse(header.trim())
  return time > 0 ? time : file.createdAt
}

/** What the first piece says of its session, until the log's own records say better. */
function openingOf(reading: FileReading): Partial<Piece> {
  const { file, bookmark, given, redact } = reading
  if (bookmark.offset > 0) return { project: given.project }
  const name = redactName(redact(given.name ?? basename(file.path)))
  return { ...given, name, created_at: startTimeOf(reading), restart: true }
}

/** The redacted text of what is new in a file, piece by piece, each with how far it has read. */
export function* piecesOf(reading: FileReading): Generator<{ piece: Piece; bookmark: Bookmark }> {
  const { file, content, stored, given, redact } = reading
  let { bookmark } = reading
  const pipeline = createPipeline(bookmark, (bookmark.offset > 0 && stored?.tail) || '', redact)
  let opening = openingOf(reading)
  let after = stored?.mark ?? null

  function pieceOf(part: Addition & Partial<Piece>, mark: string): Piece {
    const piece = { id: file.id, after, mark, live: given.live, ...opening, ...part }
    opening = {}
    after = mark
    return piece
  }

  for (;;) {
    const { addition, bytes, isLast } = readChunk(reading, pipeline, bookmark.offset)
    bookmark = { ...bookmarkAfter(bookmark, bytes), reader: pipeline.state() }
    // An empty file, or one that is being rewritten, neither starts a session nor replaces one.
    if (bookmark.offset === 0) return
    const mark = markOf(bookmark)
    if (bookmark.reader.excluded) {
      const piece = pieceOf({ project: given.project, excluded: true, stamp: uploadStampOf(file) }, mark)
      yield { piece, bookmark }
      return
    }

    // A file whose format is not known yet must be looked at again, even if it does not change.
    const isSettled = isLast && (bookmark.reader.source || bookmark.offset === content.size)
    for (const { part, charsLeft } of partsOf(addition)) {
      // Until the last part is stored, the bookmark says that there is no going on from there.
      const piece = charsLeft
        ? pieceOf({ ...part, bookmark: JSON.stringify({ ...bookmark, offset: -1 }) }, `${mark} less ${charsLeft}`)
        : pieceOf({ ...part, bookmark: JSON.stringify(bookmark), stamp: isSettled ? uploadStampOf(file) : '' }, mark)
      yield { piece, bookmark }
    }
    if (isLast) return
  }
}
