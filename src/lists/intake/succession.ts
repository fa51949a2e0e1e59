/** Which hand-offs are current: the rules for several lists at once. Pure. */
import { compare, iso, MINUTE } from '../../text/phrases.ts'
import { isOwn, type Viewer } from '../snapshot.ts'
import type { HandoffRow } from '../tables/handoffs.ts'
import type { WrapUp } from '../wrap-up.ts'

type CurrentList = Pick<HandoffRow, 'branch' | 'checkout' | 'standIn' | 'at'>

/** It names its branch or its checkout. */
export const hasPlace = ({ branch, checkout }: Viewer): boolean => Boolean(branch || checkout)

/** Both are from one checkout or branch, or neither says where it is from. */
export const isSameWriter = (a: Viewer, b: Viewer): boolean => isOwn(a, b) || (!hasPlace(a) && !hasPlace(b))

/**
 * The current lists that a writer's next hand-off continues: those from its checkout or on its branch.
 * A list with no place is everyone's until they have their own. A writer with no place continues the only list,
 * but never picks one of several.
 */
export function listsContinuedBy<List extends Viewer>(current: List[], writer: Viewer): List[] {
  const own = current.filter((list) => isOwn(list, writer))
  if (own.length > 0) return own
  const placeless = current.filter((list) => !hasPlace(list))
  if (placeless.length > 0 || hasPlace(writer)) return placeless
  return current.length === 1 ? current : []
}

/** An older hand-off never displaces a newer one. Any written one displaces a stand-in. */
export const displaces = (at: string, lists: CurrentList[]): boolean =>
  lists.every((list) => list.standIn || list.at <= at)

/** The lists that stay current out of those of two stores, the newest first. */
export function mergedLists<List extends CurrentList>(lists: List[]): List[] {
  const byTime = lists.toSorted(
    (a, b) => Number(Boolean(b.standIn)) - Number(Boolean(a.standIn)) || compare(a.at, b.at),
  )
  let current: List[] = []
  for (const list of byTime) {
    const continued = listsContinuedBy(current, list)
    current = [list, ...current.filter((other) => !continued.includes(other))]
  }
  return current
}

/**
 * The hand-off's time by the store's clock. One that is too early could strike background references,
 * and one in the future would shut out every later hand-off.
 */
export function timeOf({ at, clock }: Pick<WrapUp, 'at' | 'clock'>, now: number): string {
  const skew = clock ? now - Date.parse(clock) : 0
  const time = at ? Date.parse(at) + (Math.abs(skew) > MINUTE ? skew : 0) : now
  return iso(Math.min(time, now))
}
