import { iso } from '../text/phrases.ts'
import { readDelivery } from './deliveries.ts'
import { loadProgress } from './progress.ts'
import { readDelta } from './read.ts'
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
  return {
    read: (watch) => readDelta(openSubjectRows(sql), watch, loadProgress(sql, watch.project), now()),
    receive(event, payload, watches) {
      const delivery = readDelivery(event, payload, iso(now()))
      return sql.transaction(() => applyDelivery(openSubjectRows(sql), delivery, watches))
    },
    async sweep(watches) {
      if (watches.length === 0) return
      const { sweep } = await import('./sweep/sweep.ts')
      await sweep(options, watches)
    },
    async comments(refs, since) {
      const { readComments } = await import('./sweep/comments.ts')
      return readComments(options, refs, since)
    },
  }
}
