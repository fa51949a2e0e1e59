import type { Brief } from '../brief/types.ts'
import type { Watch } from '../github/types.ts'
import { readMark, writeMark } from '../storage/marks.ts'
import { DAY, iso } from '../text/phrases.ts'
import { activate, allProjects, findProject, isActive, type Project, saveSettings } from './records.ts'
import type { Settings } from './settings.ts'
import type { Parts } from './store.ts'
import { watchOf } from './watch.ts'

export interface Status {
  cron_at: string | null
  webhook_at: string | null
  github_token: boolean
  kv_error: string | null
}

/** Keeps the deltas, and so the snapshots, in step with GitHub. */
export interface Upkeep {
  knows(project: string): boolean
  /** Sweeps for one project now. */
  refresh(project: string, settings?: Settings): Promise<Brief>
  /** One run of the cron. */
  tick(): Promise<void>
  /** Applies a verified webhook delivery. */
  receive(event: string, payload: unknown): { project: string; version: number }[]
  /** True once a day, for whoever asks first: the time to apply the history's retention. */
  claimDailyWork(): boolean
  status(): Promise<Status>
}

export function createUpkeep({ sql, now, github, deltas, snapshots }: Parts): Upkeep {
  const activeWatches = (): Watch[] =>
    allProjects(sql)
      .filter((project) => isActive(project, now()))
      .map((project) => watchOf(sql, project, github.apiUrl))

  return {
    knows: (project) => findProject(sql, project) !== undefined,

    async refresh(project, settings) {
      sql.transaction(() => {
        // Settings otherwise travel with the hand-off, so that a stale clone cannot change them.
        if (!activate(sql, project, now()).handoff && settings) saveSettings(sql, project, settings)
      })
      await deltas.sweep([watchOf(sql, findProject(sql, project) as Project, github.apiUrl)])
      return snapshots.publish(project)
    },

    async tick() {
      const watches = activeWatches()
      if (watches.length) await deltas.sweep(watches)
      for (const { project } of watches) await snapshots.publish(project)
      writeMark(sql, 'cron_at', iso(now()))
      await snapshots.publishManifest()
    },

    receive(event, payload) {
      const changed = sql.transaction(() => {
        writeMark(sql, 'webhook_at', iso(now()))
        return deltas.receive(event, payload, activeWatches())
      })
      return changed.map((project) => ({ project, version: snapshots.publishSoon(project) }))
    },

    claimDailyWork: () =>
      sql.transaction(() => {
        const due = Math.abs(now() - (readMark<number>(sql, 'daily_at') ?? 0)) >= DAY
        if (due) writeMark(sql, 'daily_at', now())
        return due
      }),

    status: async () => ({
      cron_at: readMark<string>(sql, 'cron_at') ?? null,
      webhook_at: readMark<string>(sql, 'webhook_at') ?? null,
      github_token: Boolean(await github.token()),
      kv_error: readMark<string>(sql, 'kv_error') ?? null,
    }),
  }
}
