/** Reading a project's snapshot: which list a checkout sees, and whether the store must be asked. First paints load this. */
import { asOf } from '../brief/freshness.ts'
import type { Brief, OtherList, Since } from '../brief/types.ts'
import { READER_VERSION } from '../handoff/version.ts'

/** Where a caller works. One that knows neither, such as a phone, sees the project's newest list. */
export interface Viewer {
  branch?: string | null
  checkout?: string | null
}

export interface BriefQuery extends Viewer {
  project?: string
  /** One hand-off by its id, current or earlier. */
  handoff?: string
  unreconciled?: boolean
  /** A version that the caller has seen already. */
  min_version?: number
  /** Only the store will do. */
  fresh?: boolean
}

/** What one checkout found to have happened since a hand-off. */
export interface SinceReport extends Since {
  handoff: string | null
  checkout: string | null
}

/** One KV value, which serves every checkout of a project. */
export interface Snapshot {
  project: string
  version: number
  /** The `READER_VERSION` that read its hand-offs. */
  reader: number
  /** The current lists, the newest first. */
  lists: OtherList[]
  /** The briefs of the first few of those, without `others` and `since`. With no list, the one brief that says so. */
  briefs: Brief[]
  /** The newest first. */
  since: SinceReport[]
  /** Its sessions may be out of date, since a metered KV is not rewritten at each of an agent's turns. */
  sessionsLag?: boolean
}

/** What a server knows of a project besides its snapshot. Its manifest says so. */
export interface Vouching {
  /** The manifest is recent, and writes to KV are not paused. */
  trusted: boolean
  /** The newest version known. */
  version?: number
  /** When GitHub was last read for that version. A quiet tick moves this and leaves the snapshot as it is. */
  checked?: string | null
}

/** Whether a list was written from this checkout or on its branch. */
export function isOwn(list: Viewer, { branch, checkout }: Viewer): boolean {
  const sameCheckout = Boolean(checkout) && list.checkout === checkout
  const sameBranch = Boolean(branch) && list.branch === branch
  return sameCheckout || sameBranch
}

/** The list that a viewer is shown, of lists that stand newest first: its own, else the newest. */
export const listFor = <List extends Viewer>(lists: List[], viewer: Viewer): List | undefined =>
  lists.find((list) => isOwn(list, viewer)) ?? lists[0]

/** Adds what depends on the viewer and on the time to one list's brief. */
export function asSeen(brief: Brief, project: Pick<Snapshot, 'lists' | 'since'>, viewer: Viewer, now: number): Brief {
  const id = brief.freshness.handoff?.id ?? null
  const others = project.lists.filter(({ handoff, open }) => handoff !== id && open > 0)
  const report = project.since.find(
    ({ handoff, checkout }) => handoff === id && (!viewer.checkout || checkout === viewer.checkout),
  )
  return asOf({ ...brief, others, since: { commits: report?.commits ?? 0, sessions: report?.sessions ?? [] } }, now)
}

/** False where only the store can answer, so that KV need not be read. */
export const maySnapshotAnswer = ({ fresh, unreconciled }: BriefQuery): boolean => !fresh && !unreconciled

/**
 * The brief that a snapshot holds for this query, good enough or not: what to show when the store does not answer.
 * `found` is whatever KV gave.
 */
export function briefIn(found: unknown, query: BriefQuery, now: number, vouching?: Vouching): Brief | undefined {
  const snapshot = found as Partial<Snapshot> | null | undefined
  const { lists, briefs, since } = snapshot ?? {}
  if (!lists || !briefs || !since || query.unreconciled) return undefined
  if (query.project && snapshot?.project !== query.project.toLowerCase()) return undefined

  const id = query.handoff ?? listFor(lists, query)?.handoff
  const brief = briefs.find(({ freshness }) => freshness.handoff?.id === id)
  if (!brief) return undefined

  const { delta } = brief.freshness
  const checked = vouching?.version === brief.version ? vouching.checked : null
  const at = delta.at && checked && checked > delta.at ? checked : delta.at
  return asSeen({ ...brief, freshness: { ...brief.freshness, delta: { ...delta, at } } }, { lists, since }, query, now)
}

/**
 * The brief for this query if the snapshot is good enough; undefined if the store must be asked.
 * A server passes `vouching`, since its KV can lag. The embedded store's file never does, so its CLI passes none.
 *
 * @example goodBriefIn(readCache(file), { project, branch, checkout, min_version }, Date.now()) ?? (await askStore())
 */
export function goodBriefIn(found: unknown, query: BriefQuery, now: number, vouching?: Vouching): Brief | undefined {
  const brief = maySnapshotAnswer(query) ? briefIn(found, query, now, vouching) : undefined
  const snapshot = found as Snapshot
  if (!brief || snapshot.reader !== READER_VERSION) return undefined
  if (brief.version < Math.max(query.min_version ?? 0, vouching?.version ?? 0)) return undefined
  if (snapshot.sessionsLag && brief.since.sessions.length > 0) return undefined
  if (!vouching) return brief
  return vouching.trusted && brief.freshness.delta.state === 'warm' ? brief : undefined
}

/** A brief for a token that may not read history: no sessions, and no list that is a session's to-dos. */
export function withoutSessions(brief: Brief): Brief {
  const since = { ...brief.since, sessions: [] }
  if (brief.freshness.handoff?.stand_in !== 'todos') return { ...brief, since }
  const freshness = { ...brief.freshness, handoff: null }
  return { ...brief, freshness, since, items: [], left_out: [], dropped: [], revisions: [] }
}
