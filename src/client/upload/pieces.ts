import { createReader, type Reader, type Reading } from '../../history/ingest/reader.ts'
import { LIMITS } from '../../history/limits.ts'
import type { Facts, Piece } from '../../history/types.ts'
import { contextOf, redact } from '../../redaction/redact.ts'
import { size } from '../../text/phrases.ts'
import { characterStart } from '../../text/utf8.ts'
import { advanced, type Bookmark, PROBE_BYTES } from './bookmark.ts'
import type { Content } from './log-file.ts'

/** Leaves room in a batch for the piece's bookmark. */
const PIECE_CHARS = LIMITS.batchChars - 100_000
const NEWLINE = 0x0a

/** Where an upload of one file starts. */
export interface Start {
  /** The first piece, but for its text. */
  opening: Omit<Piece, 'mark' | 'text'>
  bookmark: Bookmark
  /** The end of the text that is stored already. */
  tail: string
  stamp: string
  /** The file is not going to grow. */
  ended: boolean
  /** How much to read for one piece. */
  chunkBytes: number
}

/** Reads on from `offset`, as far as it takes to finish one record. `bytes` start a probe's length earlier. */
function readChunk(
  content: Content,
  reader: Reader,
  offset: number,
  { ended, chunkBytes }: Start,
): Reading & { bytes: Uint8Array; last: boolean } {
  const lead = Math.min(offset, PROBE_BYTES)
  for (let length = chunkBytes; length <= LIMITS.recordBytes; length *= 2) {
    const bytes = content.read(offset - lead, offset + length)
    const last = bytes.length < lead + length || offset + length === content.size
    const fresh = bytes.subarray(lead)
    // Ending at a line keeps the two halves of a secret together.
    const reading = reader.read(
      last ? fresh : fresh.subarray(0, fresh.lastIndexOf(NEWLINE) + 1 || length),
      ended && last,
    )
    if (reading.used || last) return { ...reading, bytes: bytes.subarray(0, lead + reading.used), last }
  }
  throw new Error(`The record at byte ${offset} is longer than ${size(LIMITS.recordBytes)}.`)
}

/** Redacts new text together with what is stored before it, since a secret can lie across the two. */
function continuation(tail: string, text: string): { retract: string; text: string; tail: string } {
  const whole = redact(tail + text)
  let same = 0
  while (same < tail.length && tail[same] === whole[same]) same++
  same = characterStart(tail, same)
  return { retract: tail.slice(same), text: whole.slice(same), tail: contextOf(whole) }
}

/** The redacted text of what is new in a file, piece by piece, each with how far it has read. */
export function* piecesOf(content: Content, start: Start): Generator<{ piece: Piece; bookmark: Bookmark }> {
  let { bookmark, tail, opening } = start
  const { id, live } = opening
  const reader = createReader(bookmark.reader)
  const begins = bookmark.offset === 0

  function piece(mark: string, facts: Facts, rest: Pick<Piece, 'text' | 'retract' | 'stamp'>, kept: Bookmark): Piece {
    const made = { ...opening, ...facts, ...rest, mark, bookmark: JSON.stringify(kept) }
    opening = { id, live, after: mark }
    return made
  }

  for (let last = false; !last; ) {
    const chunk = readChunk(content, reader, bookmark.offset, start)
    last = chunk.last
    // An empty file, or one that is being rewritten, neither starts a session nor replaces one.
    if (begins && bookmark.offset + chunk.used === 0) return
    bookmark = advanced(bookmark, chunk.bytes, reader.state())
    const mark = `${bookmark.offset}:${bookmark.checksums.all}`
    const next = continuation(tail, chunk.text)
    tail = next.tail

    let { text, retract } = next
    while (text.length > PIECE_CHARS) {
      const cut = characterStart(text, PIECE_CHARS)
      const part = { text: text.slice(0, cut), retract }
      yield {
        piece: piece(`${mark} less ${text.length - cut}`, chunk.facts, part, { ...bookmark, offset: -1 }),
        bookmark,
      }
      text = text.slice(cut)
      retract = ''
    }
    const settled = last && (bookmark.reader.source || bookmark.offset === content.size)
    yield { piece: piece(mark, chunk.facts, { text, retract, stamp: settled ? start.stamp : '' }, bookmark), bookmark }
  }
}
