import type { Sql } from '../storage/sql.ts'

/** What GitHub last said about one issue, pull request, discussion or release. Times are ISO strings in UTC. */
export interface Subject {
  /** Lower-case `owner/repo#12`, or `owner/repo@tag` for a release. */
  ref: string
  kind: 'issue' | 'pull' | 'discussion' | 'release'
  state: 'open' | 'closed' | 'merged'
  title: string
  url: string
  /** For a release, when it was published. */
  createdAt: string
  /** When it was last closed or merged; null while open. */
  closedAt: string | null
  reason?: 'not_planned' | 'duplicate'
  reopenedAt?: string
  commentedAt?: string
  draft?: boolean
  ciFailed?: boolean
  conflicts?: boolean
  review?: 'approved' | 'changes_requested'
  /** Its Status on a project board, and when that was set. */
  board?: { status: string; at: string }
}

export interface Idea {
  title: string
  url: string
  createdAt: string
}

/** What one project wants to know from GitHub. */
export interface Watch {
  project: string
  /** References to look up directly, however old. */
  refs: string[]
  /** `owner/repo`s whose news is wanted. */
  repositories: string[]
  /** Owners whose every repository is watched. */
  owners: string[]
  /** News is what happened after this. Null where there is no hand-off: open pull requests and assigned issues. */
  since: string | null
  /** The Discussions category that is the ideas inbox, and the time it was last triaged. */
  ideas: { repository: string; category: string; since: string | null } | null
}

/** What is known for one {@link Watch}. */
export interface Delta {
  /** When all of it was last read: the oldest read among its parts. Null until every part has been read once. */
  at: string | null
  /** Why the last sweep failed or fell short, with what to do. */
  error: string | null
  /** What was left out on purpose, such as checks that the token cannot read; one sentence each. */
  notices: string[]
  /** By the reference as the watch gave it; `Subject.ref` is its name now. A reference that is absent is unknown. */
  refs: Record<string, Subject>
  /** Opened, closed, merged or released after `since`, without what `refs` holds under any name. */
  news: Subject[]
  /** Null where no inbox is configured, or it has not been read. */
  ideas: Idea[] | null
}

/** How fresh and how complete a delta is. */
export type DeltaStatus = Pick<Delta, 'at' | 'error' | 'notices'>

export interface Comment {
  ref: string
  author: string
  at: string
  body: string
}

export interface DeltaOptions {
  sql: Sql
  now: () => number
  fetch: typeof fetch
  /** GitHub's REST root; `https://HOST/api/v3` for GitHub Enterprise. */
  apiUrl?: string
  token: () => Promise<string | undefined>
  /** The most requests that one call may make, redirects included. The next sweep goes on where it stopped. */
  maxRequests?: number
  /** For each request. */
  timeoutMs?: number
}

/** Every project's delta, kept in the store. */
export interface Deltas {
  /** No network. */
  read(watch: Watch): Delta
  /**
   * Gives a function that tells the status of the watch that a project was last swept with. It reads one row for each
   * project and one for them all, however many threads there are. Get a new one after any write.
   */
  statusReader(): (project: string) => DeltaStatus
  /**
   * Reads GitHub for all the watches at once. A failure is recorded in each delta's `error`, never thrown.
   *
   * @returns Those of their projects whose delta may have changed, since their last sweep, in anything but its time.
   */
  sweep(watches: Watch[]): Promise<string[]>
  /** Erases all that is stored for a project, except the threads that another watches too. */
  forget(project: string): void
  /** Applies a verified webhook delivery with no network, and names the projects that it may have changed. */
  receive(event: string, payload: unknown, watches: Watch[]): string[]
  /** The newest few comments after `since` on each reference, read from GitHub now. */
  comments(refs: string[], since: string): Promise<Comment[]>
}
