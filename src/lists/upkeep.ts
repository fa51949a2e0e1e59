import { type Caller, OWNER } from '../access/scopes.ts'
import type { Brief } from '../brief/types.ts'
import { readState, writeState } from '../storage/state.ts'
import { DAY, iso } from '../text/phrases.ts'
import { briefFor, composeProject, projectWatch } from './compose.ts'
import type { Context } from './context.ts'
import { upgradeProject } from './intake/upgrade.ts'
import { withinReach } from './reach.ts'
import { repositoryOf, type Settings } from './settings.ts'
import type { Viewer } from './snapshot.ts'
import type { Snapshots } from './snapshots.ts'
import {
  activate,
  allProjects,
  findProject,
  isRecentlyUsed,
  loadProject,
  type Project,
  raiseVersion,
  UP_TO_DATE,
  updateProject,
} from './tables/projects.ts'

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
  refresh(project: string, settings?: Settings, viewer?: Viewer, caller?: Caller): Promise<Brief>
  /** One run of the cron. */
  tick(): Promise<void>
  /** Applies a verified webhook delivery. */
  receive(event: string, payload: unknown): { project: string; version: number }[]
  /** True once a day, for whoever asks first: the time to apply the history's retention. */
  claimDailyWork(): boolean
  status(): Promise<Status>
}

export function createUpkeep(context: Context, snapshots: Snapshots): Upkeep {
  const { sql, now, github, deltas } = context
  const activeProjects = (): Project[] => allProjects(sql).filter((project) => isRecentlyUsed(project, now()))

  /** Better redaction must reach the projects that nobody opens too. With no cron, a refresh does this. */
  async function upgradeAll(): Promise<void> {
    for (const { project, upgraded } of allProjects(sql)) {
      if (upgraded !== UP_TO_DATE && (await upgradeProject(context, project))) await snapshots.publish(project)
    }
  }

  return {
    knows: (project) => findProject(sql, project) !== undefined,

    async refresh(project, settings, viewer = {}, caller = OWNER) {
      const followsNothing =
        !repositoryOf(project, settings ?? {}, github.apiUrl) && !settings?.watch?.length && !settings?.ideas
      if (followsNothing && !findProject(sql, project))
        return briefFor(context, composeProject(context, project), viewer)

      await upgradeAll()
      sql.transaction(() => {
        // Settings otherwise travel with the hand-off, so that a stale clone cannot change them.
        const stored = activate(sql, project, now())
        if (!settings || stored.lists.length > 0 || JSON.stringify(settings) === JSON.stringify(stored.settings)) return
        withinReach(context, project, caller, () => updateProject(sql, project, { settings }))
        raiseVersion(sql, project)
      })
      await deltas.sweep([projectWatch(context, loadProject(sql, project))])
      return briefFor(context, await snapshots.publish(project), viewer)
    },

    async tick() {
      await upgradeAll()
      const changed = await deltas.sweep(activeProjects().map(snapshots.watchOf))
      // All are built before the first write is awaited, so a restart loses no change that the sweep reported.
      await Promise.all(changed.map(snapshots.publish))
      for (const project of activeProjects()) if (!changed.includes(project.project)) await snapshots.renew(project)
      writeState(sql, 'cron_at', iso(now()))
      await snapshots.renewManifest()
    },

    receive(event, payload) {
      const changed = sql.transaction(() => {
        writeState(sql, 'webhook_at', iso(now()))
        const projects = deltas.receive(event, payload, activeProjects().map(snapshots.watchOf))
        return projects.map((project) => ({ project, version: raiseVersion(sql, project) }))
      })
      for (const { project, version } of changed) snapshots.publishSoon(project, version)
      return changed
    },

    claimDailyWork: () =>
      sql.transaction(() => {
        const due = Math.abs(now() - (readState<number>(sql, 'daily_at') ?? 0)) >= DAY
        if (due) writeState(sql, 'daily_at', now())
        return due
      }),

    status: async () => ({
      cron_at: readState<string>(sql, 'cron_at') ?? null,
      webhook_at: readState<string>(sql, 'webhook_at') ?? null,
      github_token: Boolean(await github.token()),
      kv_error: readState<string>(sql, 'kv_error') ?? null,
    }),
  }
}
