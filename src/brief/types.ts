import type { Idea } from '../github/types.ts'
import type { Line, ParsedItem } from '../handoff/types.ts'

export const SIGNALS = [
  'ci_failed',
  'changes_requested',
  'approved',
  'conflicts',
  'draft',
  'new_comments',
  'reopened',
  'not_planned',
  'duplicate',
  'board_moved',
] as const

export type Signal = (typeof SIGNALS)[number]

export interface Reference {
  ref: string
  state: 'open' | 'closed' | 'merged' | 'unknown'
  signals: Signal[]
  title?: string
  url?: string
  closed_at?: string
  commented_at?: string
  /** Its Status on a project board. */
  board?: string
  /** Already closed when the item was written, so never the cause of a strike. */
  background?: boolean
}

export type Change =
  | { op: 'note'; item: string; text: string }
  | { op: 'move'; item: string; position: number; reason: string }
  | { op: 'strike'; item: string; reason: string }
  | { op: 'restore'; item: string; reason: string }
  | { op: 'add'; item: string; text: string; reason: string }

export interface Revision {
  summary: string
  author: string
  at: string
  changes: Change[]
}

export interface Item extends Pick<ParsedItem, 'id' | 'group' | 'number' | 'checked' | 'prose' | 'text'> {
  lines: Line[]
  /** `done`: the hand-off says so. `struck`: GitHub or a revision does. */
  state: 'open' | 'done' | 'struck'
  carried_since: string
  refs: Reference[]
  /** Why GitHub's state struck it. */
  reason?: string
  /** What revisions did to it, each with its note or reason. */
  notes: { op: Change['op']; text: string; author: string }[]
}

export interface News {
  ref: string
  event: 'opened' | 'closed' | 'merged' | 'released'
  title: string
  url: string
  at: string
}

export interface Judgment {
  state: 'none' | 'running' | 'overdue' | 'failed' | 'revised' | 'no_changes'
  at: string | null
  error: string | null
  /** A carried reference changed after the judgment. */
  outdated: boolean
  /** Stands for the carried references as they are now. A revision that quotes it covers just that state. */
  basis: string
}

export interface Freshness {
  provisional: boolean
  handoff: {
    id: string
    source: string
    at: string
    /** More than three days old. */
    old: boolean
    /** A newer hand-off is the project's list. */
    superseded: boolean
  } | null
  delta: { state: 'warm' | 'stale' | 'cold'; at: string | null; error: string | null }
  judgment: Judgment
  /** Why this list did not come from the store, and what is shown in its place. */
  fallback?: string
}

export interface Brief {
  project: string
  version: number
  freshness: Freshness
  items: Item[]
  /** With no hand-off: the open pull requests and assigned issues. */
  new: News[]
  ideas: { count: number; threads: Idea[] } | null
  /** Open references that the previous hand-off carried and this one does not mention. */
  dropped: Reference[]
  notices: string[]
  revisions: Revision[]
}
