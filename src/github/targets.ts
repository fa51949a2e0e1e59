import { folded, isOwner, isReference, isRepository } from './names.ts'
import type { Watch } from './types.ts'

export const LISTS = ['issues', 'pulls', 'discussions', 'releases'] as const

export type FeedName = (typeof LISTS)[number]

export interface ReferenceTarget {
  key: string
  ref: string
}

export interface ListTarget {
  key: string
  list: FeedName
  /** A repository or an owner. */
  scope: string
  /** Null: what is open, however old. */
  since: string | null
  /** Set where the list is wanted for the ideas inbox. */
  category?: string
}

/** One part of a watch that is read, and dated, on its own. */
export type Target = ReferenceTarget | ListTarget

/** Times are compared as text, so they must all be written one way. */
export const instant = (time: string): string => new Date(time).toISOString()

export const listKey = (list: FeedName, scope: string): string => `${list} ${scope}`

/** A name that GitHub cannot have is left out, here and below: it stays unknown. */
export const scopesOf = ({ repositories, owners }: Watch): string[] => [
  ...new Set([...repositories.filter(isRepository), ...owners.filter(isOwner)].map(folded)),
]

export function inboxOf({ ideas }: Watch): (ListTarget & { category: string }) | undefined {
  if (!ideas || !isRepository(ideas.repository)) return undefined
  const [scope, category] = [folded(ideas.repository), ideas.category.toLowerCase()]
  return {
    key: `ideas ${scope} ${category}`,
    list: 'discussions',
    scope,
    since: ideas.since && instant(ideas.since),
    category,
  }
}

/** The references, repositories and owners that a watch draws on. */
export const placesOf = (watch: Watch): string[] => [
  ...new Set(targetsOf(watch).map((target) => ('ref' in target ? target.ref : target.scope))),
]

export function targetsOf(watch: Watch): Target[] {
  const since = watch.since && instant(watch.since)
  const inbox = inboxOf(watch)
  return [
    ...scopesOf(watch).flatMap((scope) => LISTS.map((list) => ({ key: listKey(list, scope), list, scope, since }))),
    ...(inbox ? [inbox] : []),
    ...[...new Set(watch.refs.filter(isReference).map(folded))].map((ref) => ({ key: ref, ref })),
  ]
}
