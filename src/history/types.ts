import { AGENTS } from '../agents/agents.ts'
import type { Todo } from '../agents/format.ts'
import type { LogTurn, Role, TurnHead, TurnStart } from './turn-text.ts'

export const SOURCES = [...AGENTS.map(({ format }) => format.source).sort(), 'asciicast', 'text']

/** The format that a session was read from. */
export type LogSource = string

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
  /** A prefix that stands for the id. */
  short_id: string
  session_name: string
  created_at: string
  project: string | null
  source: LogSource
  live: boolean
  /** The session that this subagent or tool result belongs to. */
  parent: string | null
  cwd: string | null
  branch: string | null
  /** A shell line that reopens the session in its agent and folder. */
  resume: string | null
}

export interface ListedSession extends SessionSummary {
  received_at: string
  total_bytes: number
  skipped_records: number
  agent_id: string | null
  last_turn_at: string | null
  /** The start of the agent's last answer, on one line. */
  last_answer: string | null
  /** It published a hand-off, and changed no file after that. */
  wrapped_up: boolean
  /** What the agent's own to-do or plan tool left open. */
  open_todos: string[]
  /** How many subagents and tool results belong to it. */
  subagents: number
}

export interface Filters {
  project?: string
  source?: LogSource
  since?: string
  until?: string
  include_live: boolean
  /** The caller's limit. */
  projects?: string[]
}

export interface ListRequest extends Filters {
  limit: number
  offset: number
  /** List what belongs to this session, in place of sessions of their own. */
  parent?: string
  active_since?: string
}

/** The values that a filter can usefully take. */
export interface FilterChoices {
  projects: string[]
  sources: LogSource[]
}

export interface RecentRequest {
  project: string
  /** The time of the hand-off. */
  since?: string
}

export interface Recent {
  /** Those that were active since then and did not wrap up, the latest first. */
  sessions: { session_id: string; at: string; last_answer: string | null; resume: string | null }[]
  /** What the last session with a to-do list left open on it. */
  todos: string[]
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
  /** Changes when text that was stored is replaced, so that what was read before is out of date. */
  edition: string
}

/** With none of `offset`, `before`, `around` and `end`, the window starts with the session. */
export interface TurnsRequest {
  id: string
  offset?: number
  before?: number
  around?: number
  end: boolean
  max_bytes: number
  fold_bytes: number
  strip_ansi: boolean
}

/** A turn, or the part of it that lies in a window. */
export interface Turn extends Omit<TurnHead, 'time'> {
  role: Role | null
  time: string | null
  /** Its place and length in the log. */
  offset: number
  bytes: number
  text: string
  /** Bytes at its end that were folded away. */
  folded_bytes?: number
}

export interface TurnsWindow {
  session: ListedSession
  edition: string
  turns: Turn[]
  /** The window's place in the log. */
  from: number
  to: number
}

/** Changes to the agent's to-do list. An item with a known id changes that one, and any other is added. */
export interface PlanChange {
  /** The list is emptied first. */
  replace: boolean
  todos: Partial<Todo>[]
}

/** What a write says about its session. Whatever is absent stays as it is. */
export interface SessionFacts {
  name?: string
  project?: string
  source?: LogSource
  created_at?: number
  skipped?: number
  live?: boolean
  parent?: string
  cwd?: string
  branch?: string
  agent_id?: string
  wrapped_up?: boolean
  plan?: PlanChange
}

/** What one write adds to a session. */
export interface Addition extends SessionFacts {
  /** Text that has no speakers, such as a terminal's output. It comes before `turns`. */
  text?: string
  turns?: LogTurn[]
  /** The end of the stored text, which this replaces: the start of a secret that is only now recognised. */
  retract?: string
  /** The version of the rules that the text was redacted by. The store redacts it unless its own are no newer. */
  rules?: number
}

export interface AppendRequest extends Pick<SessionFacts, 'name' | 'project' | 'source'> {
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
export interface Piece extends Addition {
  id: string
  /** The piece is stored only while the session stands at this mark; null where there is no session yet. */
  after: string | null
  /** Names the place in the file that the piece reaches. */
  mark: string
  /** Drops what is stored first, because the file was rewritten. */
  restart?: boolean
  /** The log is ondeck's own. Only its stamp is kept, so that it is not read again. */
  excluded?: boolean
  /** Brings back a forgotten session. */
  force?: boolean
  /** Tells an unchanged file without reading it. */
  stamp?: string
  /** What the uploader needs to go on from here. */
  bookmark?: string
}

export type PieceOutcome = 'stored' | 'conflict' | 'forgotten'

export interface SessionStatus {
  id: string
  state: SessionState
  mark: string
  stamp: string
  live: boolean
  project?: string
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
  turns?: TurnStart[]
  name: string
  project: string | null
  source: LogSource
  created_at: number
  received_at: number
  live_until: number
  skipped: number
  details?: Pick<SessionFacts, 'parent' | 'cwd' | 'branch' | 'agent_id' | 'wrapped_up' | 'plan'>
  /** On the last stretch: where writing goes on. Format 1 had a bookmark for each way of writing. */
  end?: { mark: string; stamp: string; bookmark?: string; upload?: string | null; append?: string | null }
}
