import { countLeading } from '../../../src/history/search/bisect.ts'
import type { TextRange } from '../../../src/history/search/types.ts'
import { readableLine } from '../../../src/text/escapes.ts'
import { encode } from '../../../src/text/utf8.ts'
import { type Child, element } from '../dom.ts'

export type Highlight = (text: string) => TextRange[]

export interface LogLine {
  /** Both without the line's end. */
  stored: string
  seen: string
  /** Its place in the text that a person saw, and in the log. */
  start: number
  byte: number
  bytes: number
}

/** A stretch of a log as a person saw it, with the way from each place in it to its byte and its marks. */
export interface LogText {
  text: string
  lines: LogLine[]
  byteAt(index: number): number
  /** A part of the text, with what was searched for marked. Each mark has its byte in `data-match`. */
  nodes(from: number, to: number): Child[]
}

/** @param offset The byte of the log at which `stored` starts. */
export function createLogText(stored: string, offset: number, highlight: Highlight): LogText {
  const lines: LogLine[] = []
  for (const line of stored.replace(/\n$/, '').split('\n')) {
    const before = lines.at(-1)
    const start = before ? before.start + before.seen.length + 1 : 0
    const byte = before ? before.byte + before.bytes + 1 : offset
    lines.push({ stored: line, seen: readableLine(line), start, byte, bytes: encode(line).length })
  }
  const text = lines.map(({ seen }) => seen).join('\n')
  const spans = highlight(text)

  /** As on the server, all of a line with escape codes counts as its first byte. */
  function byteAt(index: number): number {
    const line = lines[countLeading(lines, ({ start }) => start <= index) - 1] as LogLine
    if (!line.stored.startsWith(line.seen)) return line.byte
    const isAscii = line.bytes === line.stored.length
    return line.byte + (isAscii ? index - line.start : encode(text.slice(line.start, index)).length)
  }

  function nodes(from: number, to: number): Child[] {
    const first = countLeading(spans, ([, end]) => end <= from)
    const last = countLeading(spans, ([start]) => start < to)
    const made: Child[] = []
    let done = from
    for (const [start, end] of spans.slice(first, last)) {
      const mark = element('mark', '', [text.slice(Math.max(from, start), Math.min(to, end))])
      mark.dataset.match = String(byteAt(start))
      made.push(text.slice(done, start), mark)
      done = end
    }
    return [...made, text.slice(done, to)].filter(Boolean)
  }

  return { text, lines, byteAt, nodes }
}
