import { fieldsOf, parseJson } from '../../agents/format.ts'
import type { LogSource } from '../types.ts'
import { NEW_READER, type ReaderState } from './reader.ts'

/** Raise this when transcripts are read better. Their files are then read again at the next upload. */
export const READING_VERSION = 2

/** How far a log has been taken in. The store keeps it with the text, so the two never disagree, whatever crashes. */
export interface Bookmark {
  /** The {@link READING_VERSION} that the log was begun with; absent in format 1. */
  version?: number
  /** Names the file on its machine. Empty once bytes have come from anywhere else. */
  origin: string
  /** Bytes taken in. Negative while a record too long for one request is half sent: there is no going on from there. */
  offset: number
  /** CRC-32 of those bytes: of all, and for a file also of the first few and the last few. */
  checksums: { all: number; head: number; end: number }
  reader: ReaderState
  /** Where the latest append began, so that its retry can be checked. */
  before?: { offset: number; checksum: number }
  /** What an append left unfinished: a record, redacted, and then the bytes of a character. */
  held?: { record: string; character: number[] }
}

/** Format 1 gave appends a bookmark of their own. */
interface AppendBookmark {
  reader: ReaderState
  before: { offset: number; checksum: number }
  end: { offset: number; checksum: number }
  record: string
  character: number[]
}

export const newBookmark = (origin: string, source?: LogSource): Bookmark => ({
  version: READING_VERSION,
  origin,
  offset: 0,
  checksums: { all: 0, head: 0, end: 0 },
  reader: { ...NEW_READER, source },
})

export function parseBookmark(stored: string | undefined): Bookmark | undefined {
  const fields = fieldsOf(parseJson(stored ?? ''))
  if (!fields.reader) return undefined
  if (!fields.end) return fields as unknown as Bookmark
  const { reader, before, end, record, character } = fields as unknown as AppendBookmark
  const checksums = { all: end.checksum, head: 0, end: 0 }
  return { origin: '', offset: end.offset, checksums, reader, before, held: { record, character } }
}

/** Names the place that a bookmark stands at. */
export const markOf = ({ offset, checksums }: Bookmark): string => `${offset}:${checksums.all}`
