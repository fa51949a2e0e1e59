import { setTimeout as sleep } from 'node:timers/promises'
import { factsOf, factText, isJudged } from '../../brief/freshness.ts'
import { isAfter } from '../../brief/references.ts'
import type { Brief } from '../../brief/types.ts'
import { messageOf, OndeckError } from '../../errors.ts'
import { currentBrief } from '../calls.ts'
import type { Client } from '../client.ts'
import { readConfig } from '../config.ts'
import { upToDate } from '../paint/first-paint.ts'
import { findLocal, type Wanted } from '../paint/local.ts'
import { refreshed } from '../refresh.ts'
import { runJudge } from './run.ts'

const POLL_MS = 500
/** GitHub may change while a judge runs; each further run costs money. */
const MOST_RUNS = 3

type Judgment = Brief['freshness']['judgment']

/** A judgment from before this command has not weighed what has happened on GitHub since. */
function isBehind(brief: Brief, earlier: Judgment): boolean {
  const judgedAt = brief.freshness.judgment.at
  return judgedAt === earlier.at && brief.new.some(({ at }) => isAfter(at, judgedAt ?? at))
}

/** Throws where waiting cannot make the list final. */
function throwIfStuck({ project, freshness }: Brief, earlier: Judgment, now: number): void {
  const { handoff, delta, judgment, fallback } = freshness
  const [, deltaFact, judgmentFact] = factsOf(freshness)
  if (!handoff) throw new Error(`${project} has no hand-off.`)
  if (fallback) throw new Error(fallback)
  if (delta.error) throw new Error(factText(deltaFact, now))
  const isOldFailure = earlier.state === 'failed' && judgment.at === earlier.at
  if (judgment.state === 'failed' && !isOldFailure) throw new Error(factText(judgmentFact, now))
}

async function waitForJudgment(client: Client, wanted: Wanted, timeoutMs: number): Promise<Brief> {
  const deadline = Date.now() + timeoutMs
  const { judge } = readConfig(client.home)
  const { brief: local } = await upToDate(client, findLocal(client, wanted))
  if (local.freshness.handoff?.superseded) throw new Error('a newer hand-off than that file is the current list.')
  let brief = await refreshed(client)
  const earlier = brief.freshness.judgment
  let runs = 0

  for (;;) {
    const { delta } = brief.freshness
    if (delta.state !== 'warm' && !delta.error) brief = await refreshed(client)
    const behind = isBehind(brief, earlier)
    const judged = isJudged(brief.freshness.judgment) && !behind
    if (judged && !brief.freshness.provisional) return brief
    throwIfStuck(brief, earlier, client.backend.now())

    const leftMs = deadline - Date.now()
    if (leftMs <= 0 || (runs === MOST_RUNS && !judged)) {
      const [, , judgmentFact] = factsOf(brief.freshness)
      const state = factText(judgmentFact, client.backend.now()) + (behind ? ', before the newest events' : '')
      const advice = judge ? '' : ' Post a revision, or set a judge with `ondeck judge claude --save`.'
      throw new Error(`no judgment covered it within ${timeoutMs / 1000} s. ${state}.${advice}`)
    }
    const options = judge && !judged && { command: judge, timeoutMs: leftMs, session: 'auto' }
    const hasRun = options && (await runJudge(client, brief, options)).outcome !== 'busy'
    if (hasRun) runs++
    else await sleep(Math.min(POLL_MS, leftMs))
    brief = await currentBrief(client, { fresh: true })
  }
}

/** A list whose judgment covers the current hand-off and delta, from the store. Anything less is `unavailable`. */
export async function finalBrief(client: Client, wanted: Wanted, timeoutMs: number): Promise<Brief> {
  return waitForJudgment(client, wanted, timeoutMs).catch((error) => {
    throw new OndeckError('unavailable', `The list is not final: ${messageOf(error)}`)
  })
}
