/** Briefs straight from the store. */
import { asOf } from '../brief/freshness.ts'
import { otherListOf } from '../brief/overview.ts'
import { reconcile } from '../brief/reconcile.ts'
import { addedBy } from '../brief/stored.ts'
import type { Brief } from '../brief/types.ts'
import type { Delta, Watch } from '../github/types.ts'
import type { Context } from './context.ts'
import { exampleDelta } from './example.ts'
import { asSeen, type BriefQuery, listFor, type Snapshot } from './snapshot.ts'
import { allRevisionsOf, currentHandoffs, type List, loadList, requireHandoff } from './tables/handoffs.ts'
import { findProject, loadProject, type Project } from './tables/projects.ts'
import { loadSinceReports } from './tables/since.ts'
import { watchOf } from './watch.ts'

function deltaFor({ deltas, github, now }: Context, project: Project, list: List | undefined): Delta {
  if (list && project.settings.example) return exampleDelta(list.handoff.at, now())
  const watch = watchOf(project, list ? [list] : [], github.apiUrl)
  // Of an earlier hand-off only its own references matter, and the delta's time is theirs.
  if (list?.handoff.superseded) return deltas.read({ ...watch, repositories: [], owners: [], ideas: null })

  const delta = deltas.read(watch)
  if (delta.at || !list || addedBy(allRevisionsOf(list)).length === 0) return delta
  // An added reference that has not been read yet is unknown. It does not make all the others unchecked.
  const asWritten: List = { handoff: { ...list.handoff, inherited: [] }, revisions: [] }
  return { ...delta, at: deltas.read(watchOf(project, [asWritten], github.apiUrl)).at }
}

/** One list's brief, without `others` and `since`. */
export function briefOf(context: Context, project: Project, list: List | undefined): Brief {
  const delta = findProject(context.sql, project.project) && deltaFor(context, project, list)
  const brief = reconcile({ project: project.project, version: project.version, handoff: null, ...list, delta })
  return asOf(project.settings.example ? { ...brief, example: true } : brief, context.now())
}

export const currentLists = ({ sql, now }: Context, project: Project): List[] =>
  currentHandoffs(sql, project).map((row) => loadList(sql, project, row, now()))

export const projectWatch = (context: Context, project: Project): Watch =>
  watchOf(project, currentLists(context, project), context.github.apiUrl)

/** A project with the briefs of all its current lists. */
export interface Composed extends Pick<Snapshot, 'lists' | 'briefs' | 'since'> {
  project: Project
  watch: Watch
}

export function composeProject(context: Context, name: string): Composed {
  const project = loadProject(context.sql, name)
  const lists = currentLists(context, project)
  const briefs = (lists.length ? lists : [undefined]).map((list) => briefOf(context, project, list))
  const watch = watchOf(project, lists, context.github.apiUrl)
  return { project, watch, briefs, lists: briefs.flatMap(otherListOf), since: loadSinceReports(context.sql, name) }
}

/** The brief that a query asks for: its viewer's list, or any hand-off by its id. */
export function briefFor(context: Context, composed: Composed, query: BriefQuery): Brief {
  const { sql, now } = context
  const { project } = composed
  const named = query.handoff
  const isCurrent = composed.lists.some(({ handoff }) => handoff === named)
  const wholeId = named && !isCurrent ? requireHandoff(sql, project.project, named).id : named
  const id = wholeId ?? listFor(composed.lists, query)?.handoff
  const load = (id: string): List => loadList(sql, project, requireHandoff(sql, project.project, id), now())
  if (query.unreconciled) {
    const handoff = id ? { ...load(id).handoff, inherited: [] } : null
    return asSeen(reconcile({ project: project.project, version: project.version, handoff }), composed, query, now())
  }
  const current = composed.briefs.find(({ freshness }) => freshness.handoff?.id === id)
  if (current) return asSeen(current, composed, query, now())
  return asSeen(briefOf(context, project, id ? load(id) : undefined), { lists: [], since: [] }, query, now())
}
