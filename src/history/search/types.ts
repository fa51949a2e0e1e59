import type { Role } from '../turn-text.ts'
import type { Filters, SessionSummary } from '../types.ts'

/** What a session must hold: its quoted phrases and a telling word; every term; or any one. */
export const MATCH_MODES = ['ranked', 'all', 'any'] as const

export type MatchMode = (typeof MATCH_MODES)[number]

export interface SearchRequest extends Filters {
  q?: string
  match: MatchMode
  /** Only sessions that changed or read this file, or a file in this folder. */
  file?: string
  /** Only sessions that worked on one of these issues or pull requests: `acme/api#41,acme/web#7`, or URLs. */
  ref?: string
  role?: Role
  /** An id, or its start. The hits are then every match in this session. */
  session?: string
  /** With `session`, in place of `offset`: the hits start with the match at this byte of its log, or the next. */
  around?: number
  /** Its sessions win a tie. */
  current_project?: string
  limit: number
  offset: number
}

/** From where to where, in UTF-16 indexes. */
export type TextRange = [start: number, end: number]

export interface Excerpt {
  match_snippet: string
  highlights: TextRange[]
  /** In bytes, from the start of the log. */
  offset: number
  /** Null in a log that has no turns. */
  role: Role | null
}

export interface Hit extends SessionSummary, Excerpt {
  /** The words of the query that the session lacks. */
  missing: string[]
  /** How many places in the session match. At least so many, unless `matches_exact`. */
  matches: number
  matches_exact: boolean
  /** What the session did with the file that was asked for. */
  file_use: 'changed' | 'read' | null
  /** The answer that ended the request in which the hit lies. */
  outcome: string | null
}

export interface SearchResult {
  hits: Hit[]
  total: number
  /** How many hits come before these. */
  offset: number
  next_offset: number | null
  /** The words of the query that were taken as the starts of longer ones. */
  prefixes: string[]
  /** There was no session to search: none is stored, or the filters keep none. */
  no_sessions: boolean
}
