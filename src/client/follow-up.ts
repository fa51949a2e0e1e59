/** What follows a paint, in a process that nobody waits for. For the embedded store this stands in for the cron. */
import { isJudged } from '../brief/freshness.ts'
import type { Brief } from '../brief/types.ts'
import { detach } from '../system/processes.ts'
import { MINUTE } from '../text/phrases.ts'
import type { Client } from './client.ts'
import { readConfig } from './config.ts'
import { isUploadDue } from './earlier-sessions.ts'
import { headMovedAt } from './git-files.ts'
import { recall, recallCheckout, remember, rememberCheckout } from './memory.ts'
import type { Painted } from './paint/local.ts'

/** A judge's run that failed or hangs is not started again sooner: each one costs money. */
const RETRY_MS = 30 * MINUTE

/** Whether a judge that the user has configured should start by itself. */
export function wantsJudgment({ freshness: { handoff, judgment } }: Brief, now: number): boolean {
  if (!handoff || handoff.superseded || isJudged(judgment) || process.env.ONDECK_JUDGING) return false
  return judgment.state === 'none' || judgment.outdated || now - Date.parse(judgment.at ?? '') > RETRY_MS
}

/** Whether there is no project here, so that nothing may be stored for one. */
export const isNowhere = (client: Client, brief: Brief): boolean =>
  client.checkout().isPlainFolder && brief.project === client.checkout().project && !brief.freshness.handoff

export interface FollowUp {
  /** GitHub has just been swept, or that has just failed. */
  refreshed?: boolean
  /** Start the user's judge, where there is one and the list needs it. */
  judge?: boolean
  /** The agent session that has just started; the project's earlier sessions are then uploaded, if that is due. */
  session?: string
}

function isSweepDue(client: Client, { brief, published }: Painted): boolean {
  // A server sweeps by itself when a hand-off arrives.
  if (published) return !client.backend.hasCron
  if (brief.freshness.delta.state === 'warm') return false
  return Math.abs(Date.now() - (recall(client).refreshedAt ?? 0)) > MINUTE
}

/** Whether there may be commits that the brief does not count yet. It says so once for each move of HEAD. */
function noticeNewCommits(client: Client): boolean {
  const { git, foreign } = client.checkout()
  const movedAt = git && !foreign ? headMovedAt(git) : 0
  if (movedAt === (recallCheckout(client)?.headMovedAt ?? 0)) return false
  rememberCheckout(client, { headMovedAt: movedAt })
  return true
}

/** Starts `ondeck background` with whatever is due. */
export function followUp(client: Client, painted: Painted, { refreshed, judge, session }: FollowUp = {}): void {
  const { brief } = painted
  const tasks: string[] = []
  if (!brief.freshness.fallback && !isNowhere(client, brief)) {
    if (!refreshed && isSweepDue(client, painted)) {
      remember(client, { refreshedAt: Date.now() })
      tasks.push('--refresh')
    }
    if (judge && wantsJudgment(brief, client.backend.now()) && readConfig(client.home).judge) tasks.push('--judge')
    if (brief.freshness.handoff && noticeNewCommits(client)) tasks.push('--since')
  }
  if (session && (tasks.length > 0 || isUploadDue(client))) {
    rememberCheckout(client, { uploadedAt: Date.now() })
    tasks.push(`--session=${session}`)
  }
  const { project, isPlainFolder } = client.checkout()
  const named = isPlainFolder && brief.project === project ? [] : [`--project=${brief.project}`]
  if (tasks.length > 0) detach(['background', ...named, ...tasks])
}
