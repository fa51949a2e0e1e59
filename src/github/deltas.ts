/**
 * What ondeck knows of GitHub. The words of this folder:
 *
 * - A **subject** is a release or a **thread**: an issue, pull request or discussion. It is stored once for all
 *   projects, as **facts** that each carry their own time (facts.ts), so sweeps and webhooks may arrive in any order.
 * - A **watch** is what one project wants to know. It falls into **targets** (targets.ts): single references, and
 *   **listings**, such as one repository's pull requests.
 * - A sweep makes a **reading** of each target, in **steps** that each ask GitHub one thing (steps.ts). A project's
 *   **progress** says how far each target has been read, so that the next sweep goes on from there (progress.ts).
 * - A project's delta is put together from the stored subjects whenever it is asked for (read.ts).
 */
import { iso } from '../text/phrases.ts'
import { readDelivery } from './deliveries.ts'
import { openProgressRows, type ProjectTimes } from './progress-rows.ts'
import { prune } from './prune.ts'
import { deltaStatusOf, readDelta } from './read.ts'
import { applyDelivery } from './receive.ts'
import { openSubjectRows } from './subject-rows.ts'
import type { DeltaOptions, Deltas } from './types.ts'

/**
 * Every project's delta, in a store that has `DELTA_TABLES`. Octokit is loaded only when GitHub is called.
 *
 * @example
 * const deltas = createDeltas({ sql, now: Date.now, fetch, token: async () => env.GITHUB_TOKEN })
 * await deltas.sweep([watch])
 * deltas.read(watch).refs['acme/web#41']?.state // 'merged'
 */
export function createDeltas(options: DeltaOptions): Deltas {
  const { sql, now } = options

  function note(projects: string[], times: Partial<ProjectTimes>): void {
    const progressRows = openProgressRows(sql)
    for (const project of projects) progressRows.note(project, times)
    progressRows.commit()
  }

  return {
    read: (watch) => readDelta(openSubjectRows(sql), watch, openProgressRows(sql).load(watch.project), now()),
    statusReader() {
      const rows = openSubjectRows(sql)
      const progressRows = openProgressRows(sql)
      return (project) => {
        const progress = progressRows.load(project)
        return progress ? deltaStatusOf(rows, progress.watch, progress, now()) : { at: null, error: null, notices: [] }
      }
    },
    receive(event, payload, watches) {
      const delivery = readDelivery(event, payload, iso(now()))
      return sql.transaction(() => {
        const projects = applyDelivery(openSubjectRows(sql), delivery, watches)
        note(projects, { stale: true, deliveredAt: now() })
        return projects
      })
    },
    async sweep(watches) {
      if (watches.length === 0) return []
      // Makes the projects known. One that is forgotten before the sweep ends is unknown again, and is not recorded.
      const projects = watches.map(({ project }) => project)
      sql.transaction(() => note(projects, {}))
      const { sweep } = await import('./sweep/sweep.ts')
      return sweep(options, watches)
    },
    forget: (project) =>
      sql.transaction(() => {
        const progressRows = openProgressRows(sql)
        progressRows.remove(project)
        prune(openSubjectRows(sql), progressRows, now())
        progressRows.commit()
      }),
    async comments(refs, since) {
      const { fetchComments } = await import('./sweep/comments.ts')
      return fetchComments(options, refs, since)
    },
  }
}
