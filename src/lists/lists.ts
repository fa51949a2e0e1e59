import type { Brief } from '../brief/types.ts'
import type { Comment } from '../github/types.ts'
import { iso } from '../text/phrases.ts'
import { renew } from './carried.ts'
import { type HandoffRow, itemsOf, listHandoffs, saveHandoff } from './handoffs.ts'
import { failRun, startRun } from './judge-runs.ts'
import { allProjects, findProject, meantProject, raiseVersion } from './records.ts'
import { type Proposal, requireCurrent, saveRevision } from './revisions.ts'
import type { Which } from './snapshots.ts'
import type { Parts } from './store.ts'
import type { Upkeep } from './upkeep.ts'
import { readOptions, readWrapUp, type WrapUp } from './wrap-up.ts'

/** `published` is the id that a hand-off was kept under; the brief's is another where a newer one stands. */
export type Published = Brief & { published: string }

/** Reading and writing a project's list. Each write is committed before it is published or answered. */
export interface Lists {
  projects(): string[]
  brief(project: string | undefined, which?: Which): Brief
  handoffs(project: string | undefined, limit: number, offset: number): Pick<HandoffRow, 'id' | 'source' | 'at'>[]
  wrapUp(wrapUp: WrapUp): Promise<Published>
  revise(project: string | undefined, proposal: Proposal, author: string): Promise<Brief>
  startJudgment(project: string, handoff: string, timeoutMs: number): Promise<{ run: string | null; brief: Brief }>
  failJudgment(project: string, run: string, error: string): Promise<Brief>
  /** What was said since the hand-off on the references that it carries. */
  comments(project: string): Promise<Comment[]>
}

export function createLists(
  { sql, now, defer, github, deltas, snapshots, sweepOnHandoff }: Parts,
  upkeep: Upkeep,
): Lists {
  function change<Result>(project: string, work: () => Result): Result {
    return sql.transaction(() => {
      const result = work()
      raiseVersion(sql, project)
      return result
    })
  }

  return {
    projects: () => allProjects(sql).map(({ project }) => project),
    brief: (project, which) => snapshots.compose(meantProject(sql, project), which),
    handoffs: (project, limit, offset) => listHandoffs(sql, meantProject(sql, project), limit, offset),

    async wrapUp(wrapUp) {
      const { project } = wrapUp
      const parsed = await readWrapUp(
        wrapUp,
        wrapUp.settings ?? findProject(sql, project)?.settings ?? {},
        github.apiUrl,
      )
      const published = change(project, () => saveHandoff(sql, wrapUp, parsed, now()))
      const brief = await snapshots.publish(project)
      if (sweepOnHandoff) defer(upkeep.refresh(project))
      return { ...brief, published }
    },

    async revise(named, proposal, author) {
      const { readItem } = await import('../handoff/read.ts')
      const project = meantProject(sql, named)
      const settings = findProject(sql, project)?.settings ?? {}
      const reading = readOptions(project, settings, github.apiUrl)
      const at = iso(now())
      change(project, () => {
        const brief = (): Brief => snapshots.compose(project)
        const kept = saveRevision(sql, {
          proposal,
          project,
          author,
          at,
          brief,
          readItem: (markdown) => readItem(markdown, reading),
        })
        const restored = new Set(proposal.changes.flatMap((one) => (one.op === 'restore' ? one.item : [])))
        if (kept && restored.size)
          renew(
            sql,
            project,
            itemsOf(sql, proposal.handoff).filter(({ id }) => restored.has(id)),
            at,
          )
      })
      return snapshots.publish(project)
    },

    async startJudgment(project, handoff, timeoutMs) {
      const run = change(project, () => {
        requireCurrent(project, findProject(sql, project)?.handoff ?? null, handoff)
        return startRun(sql, handoff, now(), timeoutMs)
      })
      return { run, brief: await snapshots.publish(project) }
    },

    async failJudgment(project, run, error) {
      if (!findProject(sql, project)) return snapshots.compose(project)
      change(project, () => failRun(sql, run, error, now()))
      return snapshots.publish(project)
    },

    async comments(project) {
      const { items, freshness } = snapshots.compose(project)
      const discussed = items.flatMap(({ refs }) => refs.filter(({ signals }) => signals.includes('new_comments')))
      if (!freshness.handoff || !discussed.length) return []
      return deltas.comments([...new Set(discussed.map(({ ref }) => ref))], freshness.handoff.at)
    },
  }
}
