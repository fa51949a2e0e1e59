import type { Watch } from '../github/types.ts'
import type { Sql } from '../storage/sql.ts'
import { findHandoff, previousHandoff, refsOf } from './handoffs.ts'
import type { Project } from './records.ts'
import { loadRevisions } from './revisions.ts'
import { repositoryOf } from './settings.ts'

const unique = (names: string[]): string[] => [...new Set(names.map((name) => name.toLowerCase()))]

/** What a project needs from GitHub for its current hand-off. */
export function watchOf(
  sql: Sql,
  { project, settings, handoff, triaged_at }: Project,
  apiUrl: string | undefined,
): Watch {
  const current = findHandoff(sql, project, handoff)
  const added = loadRevisions(sql, handoff).flatMap((revision) => revision.added.flatMap(({ refs }) => refs))
  const resolved = (refs: string[]): string[] => refs.filter((ref) => ref.includes('/'))
  const carried = resolved([...refsOf(current).all, ...added])
  const dropped = resolved(refsOf(current && previousHandoff(sql, project, current)).unfinished)

  const own = repositoryOf(project, settings, apiUrl)
  const watched = [own ?? [], carried.map((ref) => ref.slice(0, ref.indexOf('#'))), settings.watch ?? []].flat()
  const inbox = settings.ideas?.repository?.toLowerCase() ?? own
  return {
    project,
    refs: unique([...carried, ...dropped]),
    repositories: unique(watched.filter((name) => name.includes('/'))),
    owners: unique(watched.filter((name) => !name.includes('/'))),
    since: current?.at ?? null,
    ideas: settings.ideas && inbox ? { repository: inbox, category: settings.ideas.category, since: triaged_at } : null,
  }
}
