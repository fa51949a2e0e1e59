import type { Storage } from 'unstorage'
import { authorize, mayReadHistory } from '../../access/authorize.ts'
import type { Caller } from '../../access/scopes.ts'
import { asFallback, WARM_MS } from '../../brief/freshness.ts'
import type { Brief } from '../../brief/types.ts'
import { toOndeckError } from '../../errors.ts'
import {
  type BriefQuery,
  briefIn,
  goodBriefIn,
  maySnapshotAnswer,
  type Vouching,
  withoutSessions,
} from '../../lists/snapshot.ts'
import type { Manifest } from '../../lists/snapshots.ts'
import { MANIFEST_KEY, snapshotKey } from '../../storage/keys.ts'
import { connect, type Engines } from '../engine.ts'
import { readBrief } from '../operations/list.ts'

/**
 * How long a KV value is reused from memory. The first request after that reads it anew, and meanwhile the others
 * may use the old value for as long again. A write through this function drops it at once.
 */
const MEMORY_MS = 100

/** A query as the operation `brief` takes it. */
export type BriefRequest = BriefQuery & { branch?: string; checkout?: string }

/** Reads from KV, and from the store when KV is missing, unreadable or behind. */
export interface Edge {
  /** Undefined when there is none recent enough to trust, unless `evenOld`. */
  manifest(evenOld?: boolean): Promise<Manifest | undefined>
  /** The brief if KV's snapshot is good enough. One object serves equal queries for as long as that is remembered. */
  briefFromKv(query: BriefRequest, caller: Caller): Promise<Brief | undefined>
  brief(query: BriefRequest, caller: Caller): Promise<Brief>
  /** Notes a write that went through this function, and the versions that it made. */
  wrote(changed: { project?: string; version?: number }[]): void
}

interface KeptSnapshot {
  value: unknown
  vouching: Vouching
  /** What was made of it already, by query. */
  briefs: Map<string, Brief | undefined>
}

export interface EdgeOptions {
  kv: Storage
  engines: Engines
  now(): number
  /** A longer snapshot is left to the store, where parsing it would take more time than this host allows. */
  longestSnapshot?: number
}

const visibleTo = (caller: Caller, brief: Brief | undefined): Brief | undefined =>
  brief && !mayReadHistory(caller) ? withoutSessions(brief) : brief

export function createEdge({ kv, engines, now, longestSnapshot }: EdgeOptions): Edge {
  const memory = new Map<string, { until: number; value: unknown; renewing?: boolean }>()
  /** The newest version known of each project. A snapshot before it is behind. */
  const versions = new Map<string, number>()
  let writes = 0

  function sawVersion(project: string, version = 0): void {
    if (version > (versions.get(project) ?? 0)) versions.set(project, version)
  }

  async function readAnew<Value>(key: string, read: () => Promise<Value | undefined>): Promise<Value | undefined> {
    const writesBefore = writes
    const value = await read().catch(() => undefined)
    // What was read while a write went on may be from before it.
    if (value && writes === writesBefore) memory.set(key, { until: now() + MEMORY_MS, value })
    return value
  }

  function fromMemoryOr<Value>(
    key: string,
    read: () => Promise<Value | undefined>,
  ): Value | Promise<Value | undefined> {
    const kept = memory.get(key)
    if (kept) {
      const usableUntil = kept.renewing ? kept.until + MEMORY_MS : kept.until
      if (now() < usableUntil) return kept.value as Value
      kept.renewing = true
    }
    return readAnew(key, read)
  }

  async function manifest(evenOld = false): Promise<Manifest | undefined> {
    const found = await fromMemoryOr(MANIFEST_KEY, async () => {
      const value = await kv.getItem<Manifest>(MANIFEST_KEY)
      return value?.projects && value.tokens ? { value, recent: now() - Date.parse(value.at) < WARM_MS } : undefined
    })
    return evenOld || found?.recent ? found?.value : undefined
  }

  async function readSnapshot(project: string): Promise<unknown> {
    if (!longestSnapshot) return kv.getItem(snapshotKey(project))
    const text = await kv.getItemRaw<string>(snapshotKey(project))
    return text && text.length <= longestSnapshot ? JSON.parse(text) : undefined
  }

  const snapshotOf = (project: string): KeptSnapshot | Promise<KeptSnapshot | undefined> =>
    fromMemoryOr(snapshotKey(project), async () => {
      const [value, recent] = await Promise.all([readSnapshot(project), manifest()])
      if (!value) return undefined
      const entry = recent?.projects.find((listed) => listed.project === project)
      sawVersion(project, entry?.version)
      const version = versions.get(project)
      const checked = version === entry?.version ? entry?.checked : null
      return { value, vouching: { trusted: Boolean(recent && !recent.paused), version, checked }, briefs: new Map() }
    })

  async function briefFromKv(query: BriefRequest, caller: Caller): Promise<Brief | undefined> {
    authorize(caller, readBrief, query)
    if (!query.project || !maySnapshotAnswer(query)) return undefined
    const kept = await snapshotOf(query.project.toLowerCase())
    if (!kept) return undefined
    const key = JSON.stringify(query)
    if (!kept.briefs.has(key)) kept.briefs.set(key, goodBriefIn(kept.value, query, now(), kept.vouching))
    return visibleTo(caller, kept.briefs.get(key))
  }

  return {
    manifest,
    briefFromKv,
    async brief(query, caller) {
      const good = await briefFromKv(query, caller)
      if (good) return good
      try {
        return await connect(engines, caller)(readBrief, query)
      } catch (error) {
        const failure = toOndeckError(error)
        if (!query.project || failure.status < 500) throw failure
        const kept = await snapshotOf(query.project.toLowerCase())
        const last = kept && visibleTo(caller, briefIn(kept.value, query, now(), kept.vouching))
        if (!last) throw failure
        return asFallback(last, `The store did not answer (${failure.message}). This is its last snapshot.`)
      }
    },
    wrote(changed) {
      writes++
      memory.clear()
      for (const { project, version } of changed) if (project) sawVersion(project, version)
    },
  }
}
