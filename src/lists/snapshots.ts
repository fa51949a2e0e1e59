import type { HashedToken, Tokens } from '../access/tokens.ts'
import { asOf } from '../brief/freshness.ts'
import { reconcile } from '../brief/reconcile.ts'
import type { Brief } from '../brief/types.ts'
import type { Deltas } from '../github/types.ts'
import { MANIFEST_KEY, snapshotKey } from '../storage/keys.ts'
import { readMark, writeMark } from '../storage/marks.ts'
import { createPublisher } from '../storage/publisher.ts'
import { digest } from '../text/digest.ts'
import { iso } from '../text/phrases.ts'
import { loadHandoff } from './handoffs.ts'
import { loadRun } from './judge-runs.ts'
import { allProjects, findProject, type Project, raiseVersion } from './records.ts'
import { loadRevisions } from './revisions.ts'
import type { StoreOptions } from './store.ts'
import { watchOf } from './watch.ts'

/** A burst of webhooks rebuilds a snapshot no more often than this. */
const BURST_GAP_MS = 200

/**
 * The one KV value that every tick rewrites. It carries the freshness of all projects,
 * so that a quiet tick costs one write, and it vouches for the snapshots and tokens for as long as it is recent.
 */
export interface Manifest {
  at: string
  /** Today's writes are used up: read from the store. */
  paused: boolean
  /** The most recently used first. `checked` is the delta's time at that version. */
  projects: { project: string; version: number; checked: string | null }[]
  tokens: HashedToken[]
}

/** What the last snapshot built for a project was. */
interface Built {
  digest: string
  version: number
  checked: string | null
}

/** A brief other than the current, reconciled one. */
export interface Which {
  handoff?: string
  unreconciled?: boolean
}

export interface Snapshots {
  /** A project's brief, straight from the store. */
  compose(project: string, which?: Which): Brief
  /** Publishes a project's brief after a change, and gives it. */
  publish(project: string): Promise<Brief>
  /** Publishes it shortly, once for many changes, and gives the version that readers should expect. */
  publishSoon(project: string): number
  publishManifest(): Promise<void>
}

export function createSnapshots(options: StoreOptions, deltas: Deltas, tokens: Tokens): Snapshots {
  const { sql, now, defer, quota } = options
  const publisher = createPublisher(options)

  function compose(name: string, { handoff: id, unreconciled }: Which = {}): Brief {
    const unknown: Project = { project: name, settings: {}, handoff: null, triaged_at: null, active_at: '', version: 0 }
    const stored = findProject(sql, name)
    const project = stored ?? unknown
    const handoff = loadHandoff(sql, project, id)
    if (unreconciled) return asOf(reconcile({ project: name, version: project.version, handoff }), now())
    const delta = stored && deltas.read(watchOf(sql, stored, options.github.apiUrl))
    const brief = reconcile({
      project: name,
      version: project.version,
      handoff,
      // The delta's news are counted from the current hand-off.
      delta: handoff?.superseded && delta ? { ...delta, news: [] } : delta,
      revisions: loadRevisions(sql, handoff?.id ?? null),
      run: loadRun(sql, handoff?.id ?? null),
    })
    return asOf(brief, now())
  }

  /** Composes a brief, and gives it a new version if more than its times differ from the last one built. */
  const build = (project: string): Brief =>
    sql.transaction(() => {
      const brief = compose(project)
      const { version, freshness, ...content } = brief
      const { delta, handoff, judgment } = freshness
      const fingerprint = digest(JSON.stringify([content, handoff, judgment, delta.error, !delta.at]), 16)
      const last = readMark<Built>(sql, `built:${project}`)
      if (last?.digest !== fingerprint && version <= (last?.version ?? 0)) brief.version = raiseVersion(sql, project)
      writeMark(sql, `built:${project}`, {
        digest: fingerprint,
        version: brief.version,
        checked: delta.at,
      } satisfies Built)
      return brief
    })

  function manifest(): Manifest {
    const projects = allProjects(sql).map(({ project, version }) => {
      const last = readMark<Built>(sql, `built:${project}`)
      return { project, version, checked: last?.version === version ? last.checked : null }
    })
    return { at: iso(now()), paused: publisher.exhausted(), projects, tokens: tokens.list() }
  }
  const publishManifest = (): Promise<void> => publisher.publish(MANIFEST_KEY, manifest)

  /** `ready` is a brief that was built a moment ago; it is used unless the project has changed since. */
  function write(project: string, ready?: Brief, gapMs?: number): Promise<void> {
    const snapshot = (): Brief | undefined => {
      if (!publisher.spend()) return undefined
      if (publisher.exhausted()) defer(Promise.resolve().then(publishManifest))
      return ready && ready.version === findProject(sql, project)?.version ? ready : build(project)
    }
    return publisher.publish(snapshotKey(project), snapshot, gapMs)
  }

  return {
    compose,
    async publish(project) {
      const isNew = !readMark(sql, `built:${project}`)
      const brief = build(project)
      if (!quota || !publisher.holds(snapshotKey(project), brief.version)) await write(project, brief)
      // The manifest also lists the projects.
      if (isNew) await publishManifest()
      return brief
    },
    publishSoon(project) {
      const version = raiseVersion(sql, project)
      defer(write(project, undefined, BURST_GAP_MS))
      return version
    },
    publishManifest,
  }
}
