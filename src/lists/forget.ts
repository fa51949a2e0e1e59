/** Erasing a hand-off or a project, from the store, its files and KV. */
import { messageOf, OndeckError } from '../errors.ts'
import type { Sql } from '../storage/sql.ts'
import { readState, removeState, writeState } from '../storage/state.ts'
import type { Context } from './context.ts'
import { mergedLists } from './intake/succession.ts'
import { upgradeProject } from './intake/upgrade.ts'
import { builtKey, type Snapshots } from './snapshots.ts'
import { draftsKey } from './tables/drafts.ts'
import { currentHandoffs, findHandoff, type HandoffRow, listHandoffs, requireHandoff } from './tables/handoffs.ts'
import { removeRuns } from './tables/judge-runs.ts'
import { FIRST_VERSION, findProject, loadProject, updateProject } from './tables/projects.ts'
import { sinceKey } from './tables/since.ts'
import { noteRewrite, readText, writeTexts } from './tables/texts.ts'

export interface Forgetting {
  /** Where it was a list, the hand-offs that it replaced are current again. Gives the project's new version. */
  handoff(project: string, id: string): Promise<number>
  /** Gives how many hand-offs the project had, and a version above all of its own. */
  project(project: string): Promise<{ handoffs: number; version: number }>
}

function erase(sql: Sql, handoff: string): void {
  sql.run('DELETE FROM texts WHERE handoff = ?', handoff)
  sql.run('DELETE FROM revisions WHERE handoff = ?', handoff)
  sql.run('DELETE FROM handoffs WHERE id = ?', handoff)
  removeRuns(sql, handoff)
}

/** Later hand-offs quote the items of this one that they left out, and name its references. */
function eraseQuotations(sql: Sql, { project, id }: HandoffRow): void {
  for (const later of listHandoffs(sql, project)) {
    const leftOut = readText(sql, later.id, 'left_out')
    const others = leftOut.filter(({ handoff }) => handoff !== id)
    if (others.length < leftOut.length) writeTexts(sql, later.id, { left_out: others })
    if (later.replaces?.includes(id)) writeTexts(sql, later.id, { previous_refs: [] })
  }
}

function eraseHandoff(sql: Sql, project: string, id: string): void {
  const row = requireHandoff(sql, project, id)
  const wasList = loadProject(sql, project).lists.includes(id)
  erase(sql, id)
  eraseQuotations(sql, row)
  removeState(sql, builtKey(project))
  noteRewrite(sql)
  if (!wasList) return

  const replaced = (row.replaces ?? []).flatMap((earlier) => findHandoff(sql, project, earlier) ?? [])
  const remaining = [...currentHandoffs(sql, loadProject(sql, project)), ...replaced]
  const lists = remaining.length ? mergedLists(remaining) : listHandoffs(sql, project, 1)
  // An earlier reader may have read those that come back.
  updateProject(sql, project, { lists: lists.map((list) => list.id), upgraded: '' })
}

export function createForgetting(context: Context, snapshots: Snapshots): Forgetting {
  const { sql, deltas } = context

  /** Comes first, so that a KV that refuses leaves all as it was and the call can be repeated. */
  async function removeSnapshot(project: string): Promise<void> {
    try {
      await snapshots.remove(project)
    } catch (error) {
      throw new OndeckError(
        'unavailable',
        `KV did not remove the snapshot of ${project} (${messageOf(error)}). Try again.`,
      )
    }
  }

  return {
    async handoff(project, named) {
      const { id } = requireHandoff(sql, project, named)
      await removeSnapshot(project)
      snapshots.change(project, () => eraseHandoff(sql, project, id))
      await upgradeProject(context, project)
      const published = await snapshots.publish(project)
      sql.erase?.()
      return published.project.version
    },

    async project(project) {
      await removeSnapshot(project)
      const erased = sql.transaction(() => {
        const stored = findProject(sql, project)
        if (!stored)
          throw new OndeckError('not_found', `There is no project ${project}. \`ondeck projects\` lists them.`)
        const handoffs = listHandoffs(sql, project)
        for (const { id } of handoffs) erase(sql, id)
        sql.run('DELETE FROM carried WHERE project = ?', project)
        sql.run('DELETE FROM projects WHERE project = ?', project)
        for (const name of [builtKey(project), sinceKey(project), draftsKey(project)]) removeState(sql, name)
        deltas.forget(project)
        const version = Math.max(stored.version + 1, readState<number>(sql, FIRST_VERSION) ?? 0)
        writeState(sql, FIRST_VERSION, version)
        noteRewrite(sql)
        return { handoffs: handoffs.length, version }
      })
      sql.erase?.()
      // A tick may have published it again in between.
      await removeSnapshot(project)
      await snapshots.publishManifest()
      return erased
    },
  }
}
