import type { Storage } from 'unstorage'
import { iso } from '../text/phrases.ts'
import type { Sql } from './sql.ts'
import { readState, writeState } from './state.ts'

/** What a metered KV allows. */
export interface Quota {
  /** The least time between two writes of one key. */
  gapMs: number
  /** Snapshot writes a day. The rest of the plan's allowance is left for the manifest. */
  snapshotsADay: number
}

/** Workers KV's free plan: one write a second for each key; 1,000 a day, of which the cron's manifest takes 288. */
export const FREE_PLAN: Quota = { gapMs: 1100, snapshotsADay: 600 }

export const PAID_PLAN: Quota = { ...FREE_PLAN, snapshotsADay: Number.POSITIVE_INFINITY }

export interface PublisherOptions {
  sql: Sql
  kv: Storage
  now(): number
  /** Keeps the host alive for work that goes on after the answer. */
  defer(work: Promise<unknown>): void
  quota?: Quota
}

/** Gives the value to write, or nothing to write none. */
type Build = () => (object & { version?: number }) | undefined

export interface Publisher {
  /**
   * Writes what `build` gives, now or, when the key was written less than `gapMs` ago, once after that time.
   * It never rejects: the store has the truth, and readers fall through to it.
   */
  publish(key: string, build: Build, gapMs?: number): Promise<void>
  /** Whether this version was written today. So a value that KV lost is back within a day. */
  holds(key: string, version: number): boolean
  /** Takes one snapshot write from today's quota. False when there is none left. */
  spend(): boolean
  exhausted(): boolean
}

export function createPublisher({ sql, kv, now, defer, quota }: PublisherOptions): Publisher {
  const keys = new Map<string, { writtenAt: number; writing: Promise<void>; waiting: boolean }>()

  async function write(key: string, build: Build): Promise<void> {
    try {
      // Built and handed over under the write lock, so that no process puts an older value over a newer one.
      const { value, sent } = sql.transaction(() => {
        const value = build()
        return { value, sent: value && kv.setItem(key, value) }
      })
      await sent
      if (quota && value?.version !== undefined) writeState(sql, `kv:${key}`, `${today()} ${value.version}`)
      if (readState(sql, 'kv_error')) writeState(sql, 'kv_error', null)
    } catch (error) {
      await Promise.allSettled([kv.removeItem(key), (async () => writeState(sql, 'kv_error', String(error)))()])
    }
  }

  const today = (): string => iso(now()).slice(0, 10)
  function spent(): number {
    const count = readState<{ day: string; writes: number }>(sql, 'kv_writes')
    return count?.day === today() ? count.writes : 0
  }
  const exhausted = (): boolean => quota !== undefined && spent() >= quota.snapshotsADay

  return {
    async publish(key, build, gapMs = 0) {
      const state = keys.get(key) ?? { writtenAt: 0, writing: Promise.resolve(), waiting: false }
      keys.set(key, state)
      if (state.waiting) return
      const wait = state.writtenAt + Math.max(gapMs, quota?.gapMs ?? 0) - now()
      const start = (): Promise<void> => {
        state.waiting = false
        state.writtenAt = now()
        state.writing = state.writing.then(() => write(key, build))
        return state.writing
      }
      if (wait <= 0) return start()
      state.waiting = true
      defer(new Promise((resolve) => setTimeout(resolve, wait)).then(start))
    },
    holds: (key, version) => readState(sql, `kv:${key}`) === `${today()} ${version}`,
    spend() {
      if (exhausted()) return false
      if (quota) writeState(sql, 'kv_writes', { day: today(), writes: spent() + 1 })
      return true
    },
    exhausted,
  }
}
