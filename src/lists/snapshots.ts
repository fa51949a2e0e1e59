/** Building snapshots and the manifest, and publishing them to KV. `snapshot.ts` reads them. */
import type { HashedToken, Tokens } from '../access/tokens.ts'
import { daysAfter, localDay } from '../brief/days.ts'
import { summaryOf } from '../brief/overview.ts'
import type { Brief, ProjectSummary } from '../brief/types.ts'
import type { Watch } from '../github/types.ts'
import { READER_VERSION } from '../handoff/version.ts'
import { MANIFEST_KEY, snapshotKey } from '../storage/keys.ts'
import { createPublisher } from '../storage/publisher.ts'
import { readState, writeState } from '../storage/state.ts'
import { digest } from '../text/digest.ts'
import { iso } from '../text/phrases.ts'
import { type Composed, composeProject, projectWatch } from './compose.ts'
import type { Context } from './context.ts'
import type { Snapshot } from './snapshot.ts'
import { allProjects, findProject, type Project, raiseVersion, UP_TO_DATE } from './tables/projects.ts'

/** A burst of webhooks rebuilds a snapshot no more often than this. */
const BURST_GAP_MS = 200
/** A long list waits longer, so that rebuilding takes the same share of a burst whatever the list's length. */
const BURST_GAP_MS_PER_REFERENCE = 2
/** Every first paint parses the whole snapshot. So past this many items, older lists are left to the store. */
const SNAPSHOT_ITEMS = 600
/** A watch with more references than this is worked out at each tick, so that its row stays small. */
const KEPT_REFERENCES = 2000

/**
 * The one KV value that the cron keeps rewriting. It carries the freshness of all projects,
 * so that a quiet tick writes no snapshot, and it vouches for the snapshots and tokens for as long as it is recent.
 */
export interface Manifest {
  at: string
  /** Today's writes are used up: read from the store. */
  paused: boolean
  /** The most recently used first. `checked` is the delta's time at that version. */
  projects: { project: string; version: number; checked: string | null }[]
  tokens: HashedToken[]
}

/** What was worked out when a project's snapshot was last built. It holds for as long as the version is the same. */
interface Built {
  version: number
  digest: string
  checked: string | null
  apiUrl?: string
  watch?: Watch
  summary: ProjectSummary
  /** When a snooze ends or a deadline may come near, and so the summary must be made again. */
  summaryUntil: string | null
}

export interface Snapshots {
  /** Runs a change to a project in a transaction, and gives the project a new version. Publish it afterwards. */
  change<Result>(project: string, work: () => Result): Result
  /** Publishes a project's snapshot, and gives all that it was made from. */
  publish(project: string): Promise<Composed>
  /** Publishes it shortly, once for many changes on GitHub. `version` is the one that the last of them raised it to. */
  publishSoon(project: string, version: number): void
  /** After a sweep that changed nothing in a project: publishes it only if its readers need that. */
  renew(project: Project): Promise<void>
  remove(project: string): Promise<void>
  publishManifest(): Promise<void>
  /** Publishes the manifest if it will otherwise stop vouching. A changed project's snapshot carries its own time. */
  renewManifest(): Promise<void>
  /** Reads a few rows, however long the lists are, while the project has not changed. */
  watchOf(project: Project): Watch
  /** As cheap as `watchOf`. */
  summaryOf(project: Project): ProjectSummary
  /** When the project, or the cron for all of them, last tried to read GitHub. An open page polls this: two rows. */
  sweptAt(project: Project): string | null
}

export const builtKey = (project: string): string => `built:${project}`

/** Differs whenever more than the time of the last sweep does. */
function fingerprintOf({ briefs, since }: Composed): string {
  const contents = briefs.map(({ version: _version, freshness: { handoff, judgment, delta }, ...content }) => {
    return [content, handoff, judgment, delta.error, delta.at === null]
  })
  return digest(JSON.stringify([contents, since]), 16)
}

function summaryUntil(briefs: Brief[], now: number): string | null {
  const midnight = iso(new Date(`${daysAfter(localDay(now), 1)}T00:00`).getTime())
  const items = briefs.flatMap((brief) => brief.items)
  const times = items.flatMap(({ snoozed_until, deadline }) => [snoozed_until ?? [], deadline ? midnight : []].flat())
  return times.sort()[0] ?? null
}

function snapshotOf({ project, lists, briefs, since }: Composed): Snapshot {
  let items = 0
  const held = briefs.filter((brief, index) => {
    items += brief.items.length + brief.new.length
    return index === 0 || items <= SNAPSHOT_ITEMS
  })
  // A project that could not be upgraded is not passed off as read by this reader.
  const reader = project.upgraded === UP_TO_DATE ? READER_VERSION : 0
  return { project: project.project, version: project.version, reader, lists, briefs: held, since }
}

export function createSnapshots(context: Context, tokens: Tokens): Snapshots {
  const { sql, kv, now, defer, quota, github, deltas } = context
  const publisher = createPublisher(context)
  /** By project, the removal of its outdated snapshot, which the next one waits for. */
  const withdrawals = new Map<string, Promise<void>>()
  /** By project, its watch at a version. A webhook raises the version and leaves the watch as it is. */
  const watches = new Map<string, { version: number; watch: Watch }>()

  /** Starts at once, and never rejects: the next snapshot overwrites one that could not be removed. */
  async function withdraw(project: string): Promise<void> {
    const remove = async (): Promise<void> => kv.removeItem(snapshotKey(project))
    await remove().catch(() => undefined)
  }

  function builtFor({ project, version }: Project): Built | undefined {
    const built = readState<Built>(sql, builtKey(project))
    return built?.version === version && built.apiUrl === github.apiUrl ? built : undefined
  }

  /** Composes a project, and gives it a new version if it differs from the last one built. */
  function build(name: string): Composed {
    const composed = composeProject(context, name)
    const { project, briefs, watch } = composed
    if (!findProject(sql, name)) return composed
    const fingerprint = fingerprintOf(composed)
    const last = readState<Built>(sql, builtKey(name))
    const hasNewVersion = project.version > (last?.version ?? 0)
    if (last?.digest !== fingerprint && !hasNewVersion) project.version = raiseVersion(sql, name)
    for (const brief of briefs) brief.version = project.version

    const times = briefs.map(({ freshness }) => freshness.delta.at)
    writeState(sql, builtKey(name), {
      version: project.version,
      digest: fingerprint,
      checked: times.includes(null) ? null : (times.sort()[0] ?? null),
      apiUrl: github.apiUrl,
      watch: watch.refs.length <= KEPT_REFERENCES ? watch : undefined,
      summary: summaryOf(name, briefs),
      summaryUntil: summaryUntil(briefs, now()),
    } satisfies Built)
    return composed
  }

  function watchOf(project: Project): Watch {
    const known = watches.get(project.project)
    if (known?.version === project.version) return known.watch
    const watch = builtFor(project)?.watch ?? projectWatch(context, project)
    watches.set(project.project, { version: project.version, watch })
    return watch
  }

  /** A sweep that changes nothing builds nothing, so the delta may know a later time than the snapshot. */
  function checkedAt(project: Project, statusOf = deltas.statusReader()): string | null {
    const built = builtFor(project)?.checked
    if (!built) return null
    const swept = statusOf(project.project).at
    return swept && swept > built ? swept : built
  }

  function manifest(): Manifest {
    const statusOf = deltas.statusReader()
    const projects = allProjects(sql).map((row) => ({
      project: row.project,
      version: row.version,
      checked: checkedAt(row, statusOf),
    }))
    return {
      at: iso(now()),
      paused: publisher.isExhausted(),
      projects,
      tokens: tokens.list(),
    }
  }
  const publishManifest = (): Promise<void> => publisher.publish(MANIFEST_KEY, manifest)

  /** `ready` was built a moment ago; it is used unless the project has changed since. */
  async function write(name: string, ready?: Composed, gapMs?: number): Promise<void> {
    const snapshot = (): Snapshot | undefined => {
      const project = findProject(sql, name)
      if (!project || !publisher.takeSnapshotWrite()) return undefined
      if (publisher.isExhausted()) defer(Promise.resolve().then(publishManifest))
      const composed = ready?.project.version === project.version ? ready : build(name)
      return quota ? { ...snapshotOf(composed), sessionsLag: true } : snapshotOf(composed)
    }
    await withdrawals.get(name)
    return publisher.publish(snapshotKey(name), snapshot, gapMs)
  }

  async function publish(name: string): Promise<Composed> {
    const isNew = !readState(sql, builtKey(name))
    const composed = sql.transaction(() => build(name))
    if (!quota || !publisher.holds(snapshotKey(name), composed.project.version)) await write(name, composed)
    // The manifest also lists the projects.
    if (isNew && findProject(sql, name)) await publishManifest()
    return composed
  }

  return {
    publish,
    publishManifest,
    sweptAt(project) {
      const times = [builtFor(project)?.checked, readState<string>(sql, 'cron_at')]
      return times.filter(Boolean).sort().at(-1) ?? null
    },
    watchOf,

    change: (project, work) =>
      sql.transaction(() => {
        const result = work()
        raiseVersion(sql, project)
        // A process can be killed between the commit and the publishing. With the old snapshot gone before the commit,
        // readers then ask the store. A metered KV is spared the write: its Durable Object is not killed like that.
        if (!quota) withdrawals.set(project, withdraw(project))
        return result
      }),

    publishSoon(name, version) {
      const known = watches.get(name)
      if (known?.version === version - 1) known.version = version
      const gapMs = Math.max(BURST_GAP_MS, (known?.watch.refs.length ?? 0) * BURST_GAP_MS_PER_REFERENCE)
      defer(write(name, undefined, gapMs))
    },

    async renew(project) {
      // The embedded CLI reads a snapshot without the manifest, so an unmetered KV gets the new time in each.
      const isHeld = quota && builtFor(project) && publisher.holds(snapshotKey(project.project), project.version)
      if (!isHeld) await publish(project.project)
    },

    remove: (project) => publisher.remove(snapshotKey(project)),

    async renewManifest() {
      if (publisher.isRewriteDue(MANIFEST_KEY)) await publishManifest()
    },

    summaryOf(project) {
      const built = builtFor(project)
      if (built && (built.summaryUntil === null || built.summaryUntil > iso(now()))) return built.summary
      return summaryOf(project.project, composeProject(context, project.project).briefs)
    },
  }
}
