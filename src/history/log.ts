import { escapeRemainder, readable } from '../text/escapes.ts'
import { continuesCharacter, decode, wholeLength } from '../text/utf8.ts'
import type { Database } from './database.ts'
import { passageIdAt, passagesFrom } from './passages.ts'
import { editionOf, isLive, resolveSession } from './sessions.ts'
import type { LogRequest, LogWindow } from './types.ts'

/** How far before a window an escape code may have begun. */
const ESCAPE_BYTES = 512

function bytesBetween(database: Database, session: number, from: number, to: number): Uint8Array {
  const bytes = new Uint8Array(to - from)
  for (const { start, own } of passagesFrom(database, passageIdAt(database, session, from), 'on')) {
    if (start >= to) break
    bytes.set(own.subarray(Math.max(0, from - start), to - start), Math.max(0, start - from))
  }
  return bytes
}

/** A window of whole characters: the log's end, or from `offset` on. */
export function logWindow(database: Database, request: LogRequest, projects?: string[]): LogWindow {
  const session = resolveSession(database, request.id, projects)
  const total = session.bytes
  const wanted = Math.min(total, request.offset ?? Math.max(0, total - request.tail_bytes))
  const from = Math.max(0, wanted - ESCAPE_BYTES)
  const bytes = bytesBetween(database, session.number, from, Math.min(total, wanted + request.tail_bytes))

  let start = wanted - from
  while (continuesCharacter(bytes[start])) start++
  const window = bytes.subarray(start, wholeLength(bytes))
  const text = decode(window)
  return {
    session_name: session.name,
    live: isLive(database, session),
    text: request.strip_ansi ? readable(text.slice(escapeRemainder(decode(bytes.subarray(0, start)), text))) : text,
    offset: from + start,
    bytes: window.length,
    total_bytes: total,
    truncated: window.length < total,
    edition: editionOf(session),
  }
}
