import type { Storage } from 'unstorage'
import { authorize } from '../../access/authorize.ts'
import type { Caller } from '../../access/scopes.ts'
import { asFallback, asOf, WARM_MS } from '../../brief/freshness.ts'
import type { Brief } from '../../brief/types.ts'
import { toOndeckError } from '../../errors.ts'
import type { Manifest, Which } from '../../lists/snapshots.ts'
import { MANIFEST_KEY, snapshotKey } from '../../storage/keys.ts'
import { connect, type Engines } from '../engine.ts'
import { readBrief } from '../operations/list.ts'

/**
 * How long a KV value is reused from memory; twice that while one request reads it anew, so that the others do not
 * all follow. A write through this function drops it at once.
 */
const MEMORY_MS = 100

export interface BriefQuery extends Which {
  project?: string
  min_version?: number
  fresh?: boolean
}

/** Reads from KV, and from the store when KV is missing, unreadable or behind. */
export interface Edge {
  /** Undefined when there is none recent enough to trust, unless `evenOld`. */
  manifest(evenOld?: boolean): Promise<Manifest | undefined>
  brief(query: BriefQuery, caller: Caller): Promise<Brief>
  /** Notes a write that went through this function, and the versions that it made. */
  wrote(changed: { project?: string; version?: number }[]): void
}

export function createEdge(kv: Storage, engines: Engines, now: () => number): Edge {
  const memory = new Map<string, { until: number; value: unknown; renewing?: boolean }>()
  const floors = new Map<string, number>()
  let writes = 0

  async function remembered<Value>(key: string, read: () => Promise<Value | undefined>): Promise<Value | undefined> {
    const kept = memory.get(key)
    if (kept && kept.until + (kept.renewing ? MEMORY_MS : 0) > now()) return kept.value as Value
    if (kept) kept.renewing = true
    const before = writes
    const value = await read().catch(() => undefined)
    if (value && before === writes) memory.set(key, { until: now() + MEMORY_MS, value })
    return value
  }

  async function manifest(evenOld = false): Promise<Manifest | undefined> {
    const found = await remembered(MANIFEST_KEY, async () => {
      const value = await kv.getItem<Manifest>(MANIFEST_KEY)
      return value?.projects && value.tokens ? { value, recent: now() - Date.parse(value.at) < WARM_MS } : undefined
    })
    return evenOld || found?.recent ? found?.value : undefined
  }

  const snapshot = (project: string): Promise<Brief | undefined> =>
    remembered(snapshotKey(project), async () => {
      const [brief, vouching] = await Promise.all([kv.getItem<Brief>(snapshotKey(project)), manifest()])
      if (brief?.project !== project || !brief.freshness) return undefined
      const { version, checked } = vouching?.projects.find((entry) => entry.project === project) ?? {}
      floors.set(project, Math.max(floors.get(project) ?? 0, version ?? 0))
      const { delta } = brief.freshness
      if (version === brief.version && checked && checked > (delta.at ?? '')) delta.at = checked
      return asOf(brief, now())
    })

  return {
    manifest,
    async brief(query, caller) {
      authorize(caller, readBrief, query)
      const project = query.handoff || query.unreconciled ? undefined : query.project?.toLowerCase()
      if (project && !query.fresh) {
        const kept = await snapshot(project)
        const vouching = await manifest()
        const floor = Math.max(query.min_version ?? 0, floors.get(project) ?? 0)
        if (kept && vouching && !vouching.paused && kept.version >= floor && kept.freshness.delta.state === 'warm')
          return kept
      }
      try {
        return await connect(engines, caller)(readBrief, query)
      } catch (error) {
        const failure = toOndeckError(error)
        const kept = project && failure.status >= 500 && (await snapshot(project))
        if (!kept) throw failure
        return asFallback(kept, `The store did not answer (${failure.message}). This is its last snapshot.`)
      }
    },
    wrote(changed) {
      writes++
      memory.clear()
      for (const { project, version } of changed) {
        if (project && version) floors.set(project, Math.max(floors.get(project) ?? 0, version))
      }
    },
  }
}
