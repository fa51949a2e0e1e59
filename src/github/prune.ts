import { DAY } from '../text/phrases.ts'
import type { Observation } from './facts.ts'
import { isWithin, ownerOf, repositoryOf, suffixOf } from './names.ts'
import { horizonOf } from './progress.ts'
import type { ProgressRows } from './progress-rows.ts'
import type { SubjectRows } from './subject-rows.ts'
import { placesOf, targetsOf } from './targets.ts'
import type { Watch } from './types.ts'

/** A project that has not been swept for this long is no longer watched. */
const IDLE_MS = 30 * DAY

/** The stored subjects that a watch drew on. */
function subjectsOf(rows: SubjectRows, watch: Watch): Observation[] {
  const places = placesOf(watch).map(rows.resolve)
  return places.flatMap((place) => (suffixOf(place) ? { ref: place, facts: rows.factsOf(place) } : rows.within(place)))
}

/**
 * Removes what no project needs. It goes by the stored watches, because a sweep may be given only some of them.
 *
 * @param replaced Look only at what these watches, which no longer hold, drew on.
 */
export function prune(rows: SubjectRows, progressRows: ProgressRows, now: number, replaced?: Watch[]): void {
  const refs = new Set<string>()
  const listings = new Map<string, { scope: string; horizon: string; open: boolean }>()
  for (const { watch, sweptAt } of progressRows.all()) {
    if (sweptAt < now - IDLE_MS) {
      progressRows.remove(watch.project)
      continue
    }
    for (const target of targetsOf(watch)) {
      if ('ref' in target) {
        refs.add(rows.resolve(target.ref))
        continue
      }
      const listing = { scope: rows.resolve(target.scope), horizon: horizonOf(target, sweptAt), open: !target.since }
      listings.set(JSON.stringify(listing), listing)
    }
  }

  const wanted = [...listings.values()]
  function isListed({ ref, facts: { about, state } }: Observation): boolean {
    const updatedAt = about?.at ?? ''
    const isOpen = state?.value.state === 'open'
    return wanted.some(({ scope, horizon, open }) => isWithin(ref, scope) && (updatedAt >= horizon || (open && isOpen)))
  }
  const stored = replaced ? replaced.flatMap((watch) => subjectsOf(rows, watch)) : rows.all()
  for (const row of stored) if (!refs.has(row.ref) && !isListed(row)) rows.remove(row.ref)

  const scopes = new Set([...[...refs].map(repositoryOf), ...wanted.map(({ scope }) => scope)])
  rows.keepMoves((name) => scopes.has(repositoryOf(name)) || scopes.has(ownerOf(name)))
}
