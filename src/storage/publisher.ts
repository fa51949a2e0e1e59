import type { Storage } from 'unstorage'
import { messageOf, toOndeckError } from '../errors.ts'
import { DAY, iso, MINUTE } from '../text/phrases.ts'
import type { Sql } from './sql.ts'
import { readState, removeState, writeState } from './state.ts'

/** What a metered KV allows. */
export interface Quota {
  /** The least time between two writes of one key. */
  gapMs: number
  /** Snapshot writes a day. The rest of the plan's allowance is left for the manifest. */
  snapshotsADay: number
}

/** Workers KV's free plan: one write a second for each key; 1,000 a day, of which a quiet cron takes 144. */
export const FREE_PLAN: Quota = { gapMs: 1100, snapshotsADay: 600 }

export const PAID_PLAN: Quota = { ...FREE_PLAN, snapshotsADay: Number.POSITIVE_INFINITY }

/** A value in which only the time has changed is rewritten at every second tick of five minutes. */
const ROUTINE_GAP_MS = 7.5 * MINUTE
/** A value that has not changed is written again after this long, in case KV lost it. */
const REWRITE_MS = 7 * DAY

/** The last write of a key to a metered KV. */
interface Written {
  at: number
  version?: number
}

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
  /** Takes a value out of KV. */
  remove(key: string): Promise<void>
  /** Whether a metered KV was given this version lately. */
  holds(key: string, version: number): boolean
  /** Whether it is time to rewrite a value in which only the time has changed. */
  isRewriteDue(key: string): boolean
  /** Takes one snapshot write from today's quota. False when there is none left. */
  takeSnapshotWrite(): boolean
  isExhausted(): boolean
}

export function createPublisher({ sql, kv, now, defer, quota }: PublisherOptions): Publisher {
  /** By key: when its last write began, that write, and whether another is scheduled. */
  const keys = new Map<string, { writtenAt: number; writing: Promise<void>; waiting: boolean }>()

  async function remove(key: string): Promise<void> {
    await kv.removeItem(key)
    removeState(sql, `kv:${key}`)
  }

  function writtenWithin(key: string, ms: number): Written | undefined {
    const written = readState<Written>(sql, `kv:${key}`)
    return written && Math.abs(now() - written.at) < ms ? written : undefined
  }

  async function write(key: string, build: Build): Promise<void> {
    try {
      // Built and handed over under the write lock, so that no process puts an older value over a newer one.
      const { value, sent } = sql.transaction(() => {
        const value = build()
        return { value, sent: value && kv.setItem(key, value) }
      })
      await sent
      if (quota && value) writeState(sql, `kv:${key}`, { at: now(), version: value.version } satisfies Written)
      if (readState(sql, 'kv_error')) writeState(sql, 'kv_error', null)
    } catch (error) {
      // The old value is taken out, so that readers ask the store. KV or the disk may refuse that, or the note, too.
      const noteError = async (): Promise<void> => writeState(sql, 'kv_error', messageOf(toOndeckError(error)))
      await Promise.allSettled([remove(key), noteError()])
    }
  }

  const today = (): string => iso(now()).slice(0, 10)
  function spent(): number {
    const count = readState<{ day: string; writes: number }>(sql, 'kv_writes')
    return count?.day === today() ? count.writes : 0
  }
  const isExhausted = (): boolean => quota !== undefined && spent() >= quota.snapshotsADay

  return {
    async publish(key, build, gapMs = 0) {
      const state = keys.get(key) ?? { writtenAt: 0, writing: Promise.resolve(), waiting: false }
      keys.set(key, state)
      // The scheduled write builds its value when it starts, so it will hold this change too.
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
    remove,
    holds: (key, version) => writtenWithin(key, REWRITE_MS)?.version === version,
    isRewriteDue: (key) => !writtenWithin(key, ROUTINE_GAP_MS),
    takeSnapshotWrite() {
      if (isExhausted()) return false
      if (quota) writeState(sql, 'kv_writes', { day: today(), writes: spent() + 1 })
      return true
    },
    isExhausted,
  }
}
