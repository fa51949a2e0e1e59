/** What the store keeps of a list: the input of `reconcile`. */
import type { ParsedItem } from '../handoff/types.ts'
import type { Brief, Change, Freshness, Revision } from './types.ts'

export interface StoredItem extends ParsedItem {
  /** Absent on an aside, and in format 1, whose items are numbered as they are loaded. */
  position?: number
  /** An earlier reader found it and today's does not. It stays because someone had edited it. */
  pinned?: true
  /** It began as an added item, and is open work for that reason although it does not read so. */
  wasAdded?: true
}

/** A move also keeps the item that it went below (null for the top), so that it holds when items above it finish. */
export type StoredChange = Change & { after?: string | null }

export interface StoredRevision extends Omit<Revision, 'changes'> {
  changes: StoredChange[]
  /** The state of the carried references that it judged. */
  basis: string
  /** The items that it adds, parsed. */
  added: StoredItem[]
}

export interface StoredHandoff {
  id: string
  source: string
  at: string
  branch?: string | null
  checkout?: string | null
  standIn?: NonNullable<Freshness['handoff']>['stand_in']
  superseded?: boolean
  items: StoredItem[]
  notices: string[]
  restCounts?: Brief['rest']
  leftOut?: Brief['left_out']
  /** What revisions of earlier hand-offs did to the items that this one carries. */
  inherited?: StoredRevision[]
  /** By item key, the time of the first hand-off that carried it. */
  carried?: Record<string, string>
  /** By item key, when it came back to the list. What closed before that does not strike it. */
  renewed?: Record<string, string | null>
  /** The references of the unfinished items of the hand-offs that it replaced. */
  previousRefs?: string[]
}

/** A judge's run that has begun and has not answered. */
export interface JudgeRun {
  at: string
  error: string | null
}

/** Gives each item that is work and has no number the next free one, counting on from `highest`. */
export function numbered<Item extends StoredItem>(items: Item[], highest = 0): Item[] {
  let last = items.reduce((most, { position = 0 }) => Math.max(most, position), highest)
  return items.map((item) => (item.aside || item.position ? item : { ...item, position: ++last }))
}

/** The heading that added items stand under. */
export const ADDED_GROUP = 'Added'

export const addedBy = (revisions: StoredRevision[]): StoredItem[] => revisions.flatMap(({ added }) => added)
