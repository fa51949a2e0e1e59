import { OndeckError } from '../errors.ts'
import { DAY, iso } from '../text/phrases.ts'

/** Cloudflare's daily quotas start again at 00:00 UTC. */
const dayOf = (now: number): number => Math.floor(now / DAY)

export function spentQuota(cause: string, now: number): OndeckError {
  const retry_at = iso((dayOf(now) + 1) * DAY)
  return new OndeckError('quota', `${cause} It starts again at 00:00 UTC. Nothing was lost.`, { retry_at })
}

export interface Usage {
  day: number
  calls: number
  rowsRead: number
  rowsWritten: number
}

/** How much a call may cost: `bulk` writes many rows and can wait, as an upload does. */
export type CallKind = 'read' | 'write' | 'bulk'

/**
 * What history may have used of the free plan's day before a call of each kind is refused. The plan has 100,000
 * requests, 5 million rows read and 100,000 rows written, for all Durable Objects together; a call can be two
 * requests, since the store checks its token. The lists keep a fifth of each, and there is room for the call that
 * crosses a line.
 */
const HISTORY_SHARE: Record<CallKind, Omit<Usage, 'day'>> = {
  bulk: { calls: 25_000, rowsRead: 2_000_000, rowsWritten: 55_000 },
  write: { calls: 35_000, rowsRead: 3_500_000, rowsWritten: 70_000 },
  read: { calls: 35_000, rowsRead: 3_500_000, rowsWritten: 78_000 },
}

const NAMES = { calls: 'requests', rowsRead: 'rows read', rowsWritten: 'rows written' } as const

/** Saving the count is itself a row written, so it waits for this much more use. An eviction loses less than that. */
const UNSAVED = { calls: 20, rowsRead: 200, rowsWritten: 1 }

const MEASURES = Object.keys(NAMES) as (keyof typeof NAMES)[]

export interface Meter {
  count(rowsRead: number, rowsWritten: number): void
  /** Counts a call, or throws `quota` where its kind has had its share. */
  admit(kind: CallKind): void
  /** Keeps the count, if it has moved far enough. Call it after each call. */
  save(): void
}

/** Keeps history within its share of the free plan, so that it can never spend what the lists need. */
export function createMeter(kept: { read(): Usage | undefined; write(usage: Usage): void }, now: () => number): Meter {
  let saved: Usage | undefined
  let usage: Usage | undefined

  function today(): Usage {
    const day = dayOf(now())
    if (usage?.day === day) return usage
    const found = kept.read()
    saved = found?.day === day ? found : { day, calls: 0, rowsRead: 0, rowsWritten: 0 }
    usage = { ...saved }
    return usage
  }

  return {
    count(rowsRead, rowsWritten) {
      today().rowsRead += rowsRead
      today().rowsWritten += rowsWritten
    },
    admit(kind) {
      const used = today()
      const spent = MEASURES.find((measure) => used[measure] >= HISTORY_SHARE[kind][measure])
      used.calls++
      if (!spent) return
      throw spentQuota(
        `History has used its share of today's ${NAMES[spent]} on Cloudflare's free plan; the rest is kept for the lists. (On a paid plan, set ONDECK_PLAN to "paid".)`,
        now(),
      )
    },
    save() {
      const used = today()
      if (MEASURES.every((measure) => used[measure] - (saved?.[measure] ?? 0) < UNSAVED[measure])) return
      used.rowsWritten++
      saved = { ...used }
      kept.write(saved)
    },
  }
}
