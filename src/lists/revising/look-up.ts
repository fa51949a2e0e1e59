/** Asking GitHub at once about the references that a revision added. */
import { basisOf } from '../../brief/reconcile.ts'
import type { StoredItem } from '../../brief/stored.ts'
import { projectWatch } from '../compose.ts'
import type { Context } from '../context.ts'
import type { Snapshots } from '../snapshots.ts'
import { currentHandoffs } from '../tables/handoffs.ts'
import { loadProject } from '../tables/projects.ts'
import { resolvedRefs } from '../watch.ts'
import { keepJudgment, type OpenList, openList } from './save-revision.ts'

/** How long an answer waits for GitHub. The look-up goes on after that. */
const WAIT_MS = 3000

/** Items that a revision added to a list. */
export interface AddedItems {
  project: string
  handoff: string
  items: StoredItem[]
}

/** Sweeps the project. That the added references are known afterwards outdates no judgment; any other change does. */
async function sweepFor(
  context: Context,
  snapshots: Snapshots,
  { project, handoff, items }: AddedItems,
): Promise<void> {
  const { sql, deltas } = context
  const addedIds = new Set(items.map(({ id }) => id))
  const otherItemsBasis = ({ brief }: OpenList): string => basisOf(brief.items.filter(({ id }) => !addedIds.has(id)))
  function listIfCurrent(): OpenList | undefined {
    const row = currentHandoffs(sql, loadProject(sql, project)).find(({ id }) => id === handoff)
    return row && openList(context, project, row)
  }

  const before = listIfCurrent()
  await snapshots.publish(project)
  await deltas.sweep([projectWatch(context, loadProject(sql, project))])
  sql.transaction(() => {
    const after = listIfCurrent()
    if (!before || !after || before.brief.freshness.judgment.outdated) return
    if (otherItemsBasis(after) === otherItemsBasis(before)) keepJudgment(context, project, after.row)
  })
  await snapshots.publish(project)
}

/** It never rejects: the revision is kept already, and the next sweep reads what this one could not. */
export async function lookUp(context: Context, snapshots: Snapshots, addition: AddedItems): Promise<void> {
  if (resolvedRefs(addition.items.flatMap(({ refs }) => refs)).length === 0) return
  const sweeping = sweepFor(context, snapshots, addition).catch(() => undefined)
  context.defer(sweeping)
  await new Promise<void>((resolve) => {
    const timer = setTimeout(resolve, WAIT_MS)
    void sweeping.then(() => {
      clearTimeout(timer)
      resolve()
    })
  })
}
