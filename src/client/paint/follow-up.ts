import { isJudged } from '../../brief/freshness.ts'
import type { Brief } from '../../brief/types.ts'
import type { Invocation } from '../../cli/command.ts'
import { MINUTE } from '../../text/phrases.ts'
import { readConfig } from '../config.ts'
import { detach } from '../detach.ts'
import type { Painted } from './first-paint.ts'
import { recall, remember } from './memory.ts'

/** A pass that failed or hangs is not started again sooner: each one costs money. */
const RETRY_MS = 30 * MINUTE

/** Whether a judge that the user has configured should start by itself. */
export function wantsJudgment({ freshness: { handoff, judgment } }: Brief, now: number): boolean {
  if (!handoff || handoff.superseded || isJudged(judgment) || process.env.ONDECK_JUDGING) return false
  return judgment.state === 'none' || judgment.outdated || now - Date.parse(judgment.at ?? '') > RETRY_MS
}

export interface FollowUp {
  /** The delta has just been refreshed, or that has just failed. */
  refreshed?: boolean
  /** Start the user's judge, where there is one and the list needs it. */
  judge?: boolean
  /** The agent session that has just started; the project's earlier sessions are then uploaded. */
  session?: string
}

/** Starts whatever should follow a paint, in one detached process. */
export function followUp(
  invocation: Invocation,
  { brief, published }: Painted,
  { refreshed, judge, session }: FollowUp,
): void {
  const { fallback, delta } = brief.freshness
  const rested = (): boolean => Math.abs(Date.now() - (recall(invocation).refreshedAt ?? 0)) > MINUTE
  // A server sweeps by itself when a hand-off arrives.
  const refresh = !fallback && !refreshed && (published ? !invocation.client.send : delta.state !== 'warm' && rested())
  if (refresh) remember(invocation, { refreshedAt: Date.now() })
  const tasks = [
    refresh && '--refresh',
    judge && !fallback && wantsJudgment(brief, invocation.now()) && readConfig(invocation.home).judge && '--judge',
    session && `--session=${session}`,
  ].filter((task) => task) as string[]
  if (tasks.length) detach(['background', `--project=${brief.project}`, ...tasks])
}
