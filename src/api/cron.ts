import type { Call } from './operation.ts'
import { expireSessions } from './operations/history.ts'
import { claimDailyWork, tick } from './operations/upkeep.ts'

export const CRON = '*/5 * * * *'
export const CRON_MS = 5 * 60_000

/** Batches in one sweep: each is a call, and a Worker may make 1,000. */
const MOST_BATCHES = 900

/** Applies the history's retention, if that has not been done today. */
export async function dailyWork(call: Call): Promise<void> {
  if (!(await call(claimDailyWork, {}))) return
  for (let batch = 0; batch < MOST_BATCHES; batch++) {
    if (!(await call(expireSessions, {})).more) return
  }
}

/** What every runtime's cron runs. */
export async function runCron(call: Call): Promise<void> {
  try {
    await call(tick, {})
  } finally {
    await dailyWork(call)
  }
}
