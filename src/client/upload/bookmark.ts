import { crc32 } from 'node:zlib'
import { NEW_READER, type ReaderState } from '../../history/ingest/reader.ts'
import type { Content } from './log-file.ts'

/** How far a file is uploaded. The store keeps it with the text, so the two never disagree, whatever crashes. */
export interface Bookmark {
  origin: string
  /** Negative while a record too long for one request is half sent: there is no going on from there. */
  offset: number
  /** CRC-32 of the bytes before the offset: all of them, the first few and the last few. */
  checksums: { all: number; head: number; end: number }
  reader: ReaderState
}

export const PROBE_BYTES = 8192
/** A longer file that has grown is only checked at both ends, so that an upload costs what is new and no more. */
const CHECKED_WHOLE_BYTES = 16 * 1024 * 1024
const STEP_BYTES = 1024 * 1024

export const startOf = (origin: string): Bookmark => ({
  origin,
  offset: 0,
  checksums: { all: 0, head: 0, end: 0 },
  reader: NEW_READER,
})

/** Whether the file still begins with the bytes that were uploaded. */
export function isContinuedBy({ offset, checksums }: Bookmark, content: Content): boolean {
  if (offset < 0 || content.size < offset) return false
  if (offset > CHECKED_WHOLE_BYTES && content.size > offset) {
    const end = content.read(offset - PROBE_BYTES, offset)
    return crc32(content.read(0, PROBE_BYTES)) === checksums.head && crc32(end) === checksums.end
  }
  let all = 0
  for (let from = 0; from < offset; from += STEP_BYTES) {
    all = crc32(content.read(from, Math.min(offset, from + STEP_BYTES)), all)
  }
  return all === checksums.all
}

/** @param bytes The file from `PROBE_BYTES` before the bookmark, or from its start, up to the new offset. */
export function advanced(bookmark: Bookmark, bytes: Uint8Array, reader: ReaderState): Bookmark {
  const { origin, offset, checksums } = bookmark
  const added = bytes.subarray(Math.min(offset, PROBE_BYTES))
  return {
    origin,
    offset: offset + added.length,
    checksums: {
      all: added.length ? crc32(added, checksums.all) : checksums.all,
      head: offset < PROBE_BYTES ? crc32(bytes.subarray(0, PROBE_BYTES)) : checksums.head,
      end: crc32(bytes.subarray(-PROBE_BYTES)),
    },
    reader,
  }
}
