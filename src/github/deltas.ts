import { iso } from '../text/phrases.ts'
import { readDelivery } from './deliveries.ts'
import { openProgressRows, type Times } from './progress-rows.ts'
import { prune } from './prune.ts'
import { readDelta, statusOf } from './read.ts'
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

  function note(projects: string[], times: Partial<Times>): void {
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
        return progress ? statusOf(rows, progress.watch, progress, now()) : { at: null, error: null, notices: [] }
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
      // Only the projects that are still known when the sweep ends are recorded.
      sql.transaction(() =>
        note(
          watches.map(({ project }) => project),
          {},
        ),
      )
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
      const { readComments } = await import('./sweep/comments.ts')
      return readComments(options, refs, since)
    },
  }
}
