import { canonicalName, isOwner, isReference, isRepository } from './names.ts'
import type { Watch } from './types.ts'

const LISTINGS = ['issues', 'pulls', 'discussions', 'releases'] as const

export type ListingName = (typeof LISTINGS)[number]

export interface ReferenceTarget {
  key: string
  ref: string
}

export interface ListingTarget {
  key: string
  list: ListingName
  /** A repository or an owner. */
  scope: string
  /** Null: what is open, however old. */
  since: string | null
  /** Set where the listing is wanted for the ideas inbox. */
  category?: string
}

/** One part of a watch that is read, and dated, on its own. */
export type Target = ReferenceTarget | ListingTarget

/** Times are compared as text, so they must all be written one way. */
export const canonicalTime = (time: string): string => new Date(time).toISOString()

export const listingKey = (list: ListingName, scope: string): string => `${list} ${scope}`

/** A name that GitHub cannot have is left out, here and below: it stays unknown. */
export const scopesOf = ({ repositories, owners }: Watch): string[] => [
  ...new Set([...repositories.filter(isRepository), ...owners.filter(isOwner)].map(canonicalName)),
]

export function inboxOf({ ideas }: Watch): (ListingTarget & { category: string }) | undefined {
  if (!ideas || !isRepository(ideas.repository)) return undefined
  const [scope, category] = [canonicalName(ideas.repository), ideas.category.toLowerCase()]
  return {
    key: `ideas ${scope} ${category}`,
    list: 'discussions',
    scope,
    since: ideas.since && canonicalTime(ideas.since),
    category,
  }
}

/** The references, repositories and owners that a watch draws on. */
export const placesOf = (watch: Watch): string[] => [
  ...new Set(targetsOf(watch).map((target) => ('ref' in target ? target.ref : target.scope))),
]

export function targetsOf(watch: Watch): Target[] {
  const since = watch.since && canonicalTime(watch.since)
  const inbox = inboxOf(watch)
  const listings = scopesOf(watch).flatMap((scope) =>
    LISTINGS.map((list) => ({ key: listingKey(list, scope), list, scope, since })),
  )
  const refs = new Set(watch.refs.filter(isReference).map(canonicalName))
  return [...listings, ...(inbox ? [inbox] : []), ...Array.from(refs, (ref) => ({ key: ref, ref }))]
}
