import { AGENTS } from '../../agents/agents.ts'
import { type Format, isFields, parseJson } from '../../agents/format.ts'
import type { Redact } from '../../redaction/redact.ts'
import { decode, wholeLength } from '../../text/utf8.ts'
import type { LogTurn } from '../turn-text.ts'
import type { LogSource, SessionFacts } from '../types.ts'
import { asciicast } from './asciicast.ts'
import { createTranscript, NEW_TRANSCRIPT, type TranscriptState } from './transcript.ts'

/** In the order in which a log's first record is offered to them. */
const FORMATS: Format[] = [asciicast, ...AGENTS.map(({ format }) => format)]
/** A log whose first lines are JSON of no known format is plain text. */
const PROBED_LINES = 5
/** Enough of a line to tell whether it can be JSON. */
const HEAD_BYTES = 64
const NEWLINE = 0x0a
const RETURN = 0x0d

export interface ReaderState extends TranscriptState {
  /** Absent until the first lines have shown it. */
  source?: LogSource
  probed: number
}

export const NEW_READER: ReaderState = { ...NEW_TRANSCRIPT, probed: 0 }

export interface LogReading {
  /** Not yet redacted. */
  turns: LogTurn[]
  facts: SessionFacts
  /** The bytes beyond these are an unfinished character or record. Pass them again, with what follows. */
  used: number
}

export interface LogReader {
  /** @param ended Nothing follows for now, so what is in no known format yet is plain text. */
  read(bytes: Uint8Array, ended?: boolean): LogReading
  state(): ReaderState
}

/** An id that could be taken for an option, or that a shell would read, is no agent's. */
const AGENT_ID = /^\w[\w.:-]*$/

/** The words of the command that reopens a session, where its agent has one. */
export function resumeWords(source: LogSource, agentId: string | null): string[] | undefined {
  if (!agentId || !AGENT_ID.test(agentId)) return undefined
  return FORMATS.find((format) => format.source === source)?.resume?.(agentId)
}

/** Older Gemini CLI sessions are one indented JSON document. */
const OPENS_DOCUMENT = /^\uFEFF?\{\r?\n\s*"(?:sessionId|projectHash|lastUpdated)"/
const MAY_OPEN_DOCUMENT = /^\uFEFF?\{\r?\n\s*(?:"\w*)?$/
const MAY_BE_RECORD = /^\s*(?:\{\s*(?:"|$)|$)/

/** Turns a log of any format into the text that a person saw, however its bytes are split. */
export function createLogReader(saved: ReaderState, redact: Redact): LogReader {
  const transcript = createTranscript(saved, redact)
  let { source, probed } = saved
  let format = FORMATS.find((candidate) => candidate.source === source)

  function adopt(record: unknown): void {
    format = isFields(record) ? FORMATS.find((candidate) => candidate.opens(record)) : undefined
    source = format?.source
  }

  function readLine(line: string, record: unknown): void {
    if (!format) adopt(record)
    if (!format) {
      transcript.print(line)
      if (++probed === PROBED_LINES) source = 'text'
    } else if (record !== undefined) format.read(record, transcript)
    else if (/^\s*[[{]/.test(line)) transcript.skip()
    else if (format !== asciicast && line.trim()) transcript.print(line)
  }

  /** Reads the line or document at the start of `bytes`. Gives its length, or 0 while it is unfinished. */
  function readRecord(bytes: Uint8Array): number {
    // Until the format is known, empty lines go with the next one: they are output only if that is.
    const start = format ? 0 : bytes.findIndex((byte) => byte !== NEWLINE && byte !== RETURN)
    if (start < 0) return 0
    let end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length
    if (!format) {
      const opening = bytes.subarray(start, start + HEAD_BYTES)
      const head = decode(opening.subarray(0, wholeLength(opening)))
      if (opening.length < HEAD_BYTES && MAY_OPEN_DOCUMENT.test(head)) return 0
      if (OPENS_DOCUMENT.test(head)) return readDocument(bytes)
      if (!MAY_BE_RECORD.test(head.split('\n', 1)[0] ?? '')) {
        source = 'text'
        return 0
      }
    }
    const finished = bytes[end - 1] === NEWLINE
    if (!finished) end = wholeLength(bytes)
    const line = decode(bytes.subarray(0, end))
    const record = parseJson(line.trim())
    // A last record need not have its line end, but a number or a word may still grow.
    if (!finished && typeof record !== 'object') return 0
    readLine(line, record)
    return end
  }

  function readDocument(bytes: Uint8Array): number {
    const record = parseJson(decode(bytes).trim())
    if (record === undefined) return 0
    adopt(record)
    source ??= 'text'
    format?.read(record, transcript)
    return format ? bytes.length : 0
  }

  return {
    read(bytes, ended = false) {
      let used = 0
      while (source !== 'text' && used < bytes.length) {
        const length = readRecord(bytes.subarray(used))
        if (!length) break
        used += length
      }
      if (ended && !source && used < bytes.length) source = 'text'
      if (source === 'text') {
        const end = Math.max(used, wholeLength(bytes))
        transcript.print(decode(bytes.subarray(used, end)))
        used = end
      }
      const { turns, facts } = transcript.take()
      return { turns, facts: { ...facts, source }, used }
    },
    state: () => ({ ...transcript.state(), source, probed }),
  }
}
