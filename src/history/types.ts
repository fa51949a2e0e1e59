import { AGENT_FORMATS } from './ingest/formats.ts'

export const SOURCES = [...AGENT_FORMATS.map(({ source }) => source).sort(), 'asciicast', 'text']

/** The format that a session was read from. */
export type Source = string

/** A subagent's session is named `parent~agent`, and is forgotten with its parent. */
export const SUBAGENT_SEPARATOR = '~'

/** A forgotten or expired session leaves a row without text, so that an upload does not bring it back unasked. */
export type SessionState = 'kept' | 'expired' | 'forgotten'

/** The slice of `node:zlib` that history needs. */
export interface Zlib {
  zstdCompressSync(data: Uint8Array, options: { params: Record<number, number>; pledgedSrcSize: number }): Uint8Array
  zstdDecompressSync(data: Uint8Array): Uint8Array
  crc32(data: Uint8Array, start?: number): number
}

export interface SessionSummary {
  session_id: string
  session_name: string
  created_at: string
  project: string | null
  source: Source
  live: boolean
}

export interface ListedSession extends SessionSummary {
  received_at: string
  total_bytes: number
  skipped_records: number
}

export interface Excerpt {
  match_snippet: string
  /** UTF-16 indexes in the snippet. */
  highlights: [number, number][]
  offset: number
}

export type Hit = SessionSummary & Excerpt

export interface Filters {
  project?: string
  source?: Source
  since?: string
  include_live: boolean
}

export interface SearchRequest extends Filters {
  q: string
  limit: number
  any: boolean
}

export interface LogRequest {
  id: string
  tail_bytes: number
  offset?: number
  strip_ansi: boolean
}

export interface LogWindow {
  session_name: string
  live: boolean
  text: string
  offset: number
  bytes: number
  total_bytes: number
  truncated: boolean
}

/** What a write says about its session. Whatever is absent stays as it is. */
export interface Facts {
  name?: string
  project?: string
  source?: Source
  created_at?: number
  skipped?: number
  live?: boolean
}

export interface AppendRequest extends Pick<Facts, 'name' | 'project' | 'source'> {
  id: string
  /** Base64. */
  data: string
  offset?: number
  ended: boolean
  force: boolean
}

export interface Appended {
  session_id: string
  /** Bytes received so far: the offset of the next append. */
  offset: number
  total_bytes: number
  held_bytes: number
  skipped_records: number
  live: boolean
}

/** Text that the CLI has read and redacted, with the place in its file that it brings the session to. */
export interface Piece extends Facts {
  id: string
  /** The piece is stored only while the session stands at this mark; null where there is no session yet. */
  after: string | null
  mark: string
  text: string
  /** The end of the stored text, which `text` replaces: the start of a secret that is only now recognised. */
  retract?: string
  /** Drops what is stored first, because the file was rewritten. */
  restart?: boolean
  /** Brings back a forgotten session. */
  force?: boolean
  /** Tells an unchanged file without reading it. */
  stamp?: string
  /** What the uploader needs to go on from here. */
  bookmark?: string
}

export type Outcome = 'stored' | 'conflict' | 'forgotten'

export interface SessionStatus {
  id: string
  state: SessionState
  mark: string
  stamp: string
  live: boolean
  bookmark?: string
  /** The end of the stored text, which the redaction of what follows must see. */
  tail?: string
}

/** A stretch of one session. The stretches of a session form a chain, as the pieces of an upload do. */
export interface ExportRecord {
  id: string
  state: SessionState
  /** Names the chain. */
  copy: string
  from: number
  to: number
  text: string
  name: string
  project: string | null
  source: Source
  created_at: number
  received_at: number
  live_until: number
  skipped: number
  /** On the last stretch: where uploads and appends go on. */
  end?: { mark: string; stamp: string; upload: string | null; append: string | null }
}
