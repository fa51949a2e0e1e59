/** What a project needs from GitHub. */
import { repositoryOf as repositoryOfRef } from '../github/names.ts'
import type { Watch } from '../github/types.ts'
import { candidatesOf } from '../handoff/references/types.ts'
import { repositoryOf } from './settings.ts'
import { allItemsOf, type List } from './tables/handoffs.ts'
import type { Project } from './tables/projects.ts'

const unique = (names: string[]): string[] => [...new Set(names.map((name) => name.toLowerCase()))]

/** The references that can be looked up. One that could not be resolved stays as it was written, with no slash. */
export const resolvedRefs = (refs: string[]): string[] => refs.filter((ref) => ref.includes('/'))

/** One watch for all these lists. Its news begin with the oldest. */
export function watchOf({ project, settings, triaged_at }: Project, lists: List[], apiUrl: string | undefined): Watch {
  if (settings.example) return { project, refs: [], repositories: [], owners: [], since: null, ideas: null }
  const items = lists.flatMap(allItemsOf)
  const carried = resolvedRefs(items.flatMap(({ refs }) => refs))
  const dropped = resolvedRefs(lists.flatMap(({ handoff }) => handoff.previousRefs ?? []))

  const own = repositoryOf(project, settings, apiUrl)
  const watched = [own ?? [], carried.map(repositoryOfRef), settings.watch ?? []].flat()
  const inbox = settings.ideas?.repository?.toLowerCase() ?? own
  return {
    project,
    refs: unique([...carried, ...items.flatMap(candidatesOf), ...dropped]),
    repositories: unique(watched.filter((name) => name.includes('/'))),
    owners: unique(watched.filter((name) => !name.includes('/'))),
    since: lists.map(({ handoff }) => handoff.at).sort()[0] ?? null,
    ideas: settings.ideas && inbox ? { repository: inbox, category: settings.ideas.category, since: triaged_at } : null,
  }
}
