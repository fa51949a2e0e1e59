import { toOndeckError } from '../errors.ts'
import type { Call } from './operation.ts'
import { expireSessions, upgradeSessions } from './operations/history.ts'
import { claimDailyWork, tick } from './operations/upkeep.ts'

/** Every five minutes, as wrangler.toml also says. */
export const CRON = '*/5 * * * *'
export const CRON_MS = 5 * 60_000

/** Each step is a call, and on Cloudflare one invocation may make 1,000. */
const MOST_STEPS = { expiry: 800, upgrade: 40 }

/** Runs work that comes in steps. Where a quota stops it, a later run goes on. */
async function inSteps(most: number, step: () => Promise<{ more: boolean }>): Promise<void> {
  try {
    for (let steps = 0; steps < most; steps++) {
      if (!(await step()).more) return
    }
  } catch (error) {
    if (toOndeckError(error).code !== 'quota') throw error
  }
}

/** Applies the history's retention, if that has not been done today. */
export async function dailyWork(call: Call): Promise<void> {
  if (await call(claimDailyWork, {})) await inSteps(MOST_STEPS.expiry, () => call(expireSessions, {}))
}

/** What every runtime's cron runs. History's part is done even where the lists' failed. */
export async function runCron(call: Call): Promise<void> {
  try {
    await call(tick, {})
  } finally {
    await dailyWork(call)
    await inSteps(MOST_STEPS.upgrade, () => call(upgradeSessions, {}))
  }
}
