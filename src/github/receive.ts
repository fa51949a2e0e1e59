import type { Delivery } from './deliveries.ts'
import { canonicalName, isWithin, repositoryOf, suffixOf } from './names.ts'
import type { SubjectRows } from './subject-rows.ts'
import type { Watch } from './types.ts'

/** Stores what the watches need of a delivery, and names their projects. */
export function applyDelivery(rows: SubjectRows, delivery: Delivery, watches: Watch[]): string[] {
  const { moves = [], observations = [], commit } = delivery
  const projects = new Set<string>()

  /** Notes the projects that watch a reference or repository, and says whether there are any. */
  function concerns(name: string): boolean {
    const current = rows.resolve(name)
    const names = rows.namesOf(current)
    const isHome = (scope: string) => isWithin(current, rows.resolve(canonicalName(scope)))
    const isNamed = (ref: string) => names.has(suffixOf(current) ? ref : repositoryOf(ref))
    const watching = watches.filter(
      ({ repositories, owners, ideas, refs }) =>
        [...repositories, ...owners, ...(ideas ? [ideas.repository] : [])].some(isHome) ||
        refs.some((ref) => isNamed(ref.toLowerCase())),
    )
    for (const { project } of watching) projects.add(project)
    return watching.length > 0
  }

  for (const move of moves) {
    // Both names are asked about, so that the projects that watch either are noted.
    const isKept = move.name === move.target || [move.name, move.target].filter(concerns).length > 0
    if (isKept) rows.move(move)
  }
  const pulls = commit ? rows.withHead(commit.sha).map((ref) => ({ ref, facts: commit.facts })) : []
  for (const observation of [...observations, ...pulls]) if (concerns(observation.ref)) rows.observe(observation)
  return [...projects]
}
