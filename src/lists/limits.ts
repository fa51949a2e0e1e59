/** What keeps every accepted list readable on the smallest runtime: a Durable Object's 2 MB rows and 32 MiB answers. */
import type { StoredItem, StoredRevision } from '../brief/stored.ts'
import { OndeckError } from '../errors.ts'
import { size } from '../text/phrases.ts'

const MIB = 1024 * 1024
const MOST_REVISIONS = 1000
const REVISION_BYTES = MIB / 2
const ALL_REVISIONS_BYTES = 2 * MIB
const BRIEF_BYTES = 20 * MIB
/** What reconciling may add: an item's state and times, and a reference's title, address and reason. */
const BYTES_PER_ITEM = 120
const BYTES_PER_REFERENCE = 400

const bytesOf = (value: unknown): number => new TextEncoder().encode(JSON.stringify(value)).length

export function requireReadableItems(items: StoredItem[]): void {
  const references = items.reduce((sum, { refs }) => sum + refs.length, 0)
  const bytes = bytesOf(items) + items.length * BYTES_PER_ITEM + references * BYTES_PER_REFERENCE
  if (bytes <= BRIEF_BYTES) return
  const excess = `about ${size(bytes)} once reconciled, past the limit of ${size(BRIEF_BYTES)}`
  throw new OndeckError('too_large', `The hand-off's list would be ${excess}. Shorten it, and try again.`)
}

/** `earlier` holds the inherited revisions too; `own` counts those of this hand-off. */
export function requireRoomFor(revision: StoredRevision, earlier: StoredRevision[], own: number): void {
  const weightOf = (revisions: StoredRevision[]): number =>
    bytesOf(revisions) +
    revisions.flatMap(({ added }) => added.flatMap(({ refs }) => refs)).length * BYTES_PER_REFERENCE
  const refuse = (message: string): never => {
    throw new OndeckError('too_large', `${message} Nothing was applied.`)
  }
  const weight = weightOf([revision])
  if (weight > REVISION_BYTES)
    refuse(`A revision takes at most ${size(REVISION_BYTES)}, and this one is ${size(weight)}.`)
  if (own >= MOST_REVISIONS) refuse(`A hand-off takes at most ${MOST_REVISIONS} revisions. Write a new hand-off.`)
  if (weight + weightOf(earlier) > ALL_REVISIONS_BYTES) {
    refuse(`A list's revisions take at most ${size(ALL_REVISIONS_BYTES)} together. Write a shorter hand-off.`)
  }
}
