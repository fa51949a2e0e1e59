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

async function waitForJudgment(client: Client, wanted: Wanted, timeoutMs: number): Promise<Brief> {
  const deadline = Date.now() + timeoutMs
  const { judge } = readConfig(client.home)
  const { brief: local } = await upToDate(client, findLocal(client, wanted))
  if (local.freshness.handoff?.superseded) throw new Error('a newer hand-off than that file is the current list.')
  let brief = await refreshed(client)
  const earlier = brief.freshness.judgment

  for (let runs = 0; ; brief = await currentBrief(client, { fresh: true })) {
    if (brief.freshness.delta.state !== 'warm' && !brief.freshness.delta.error) brief = await refreshed(client)
    const { provisional, handoff, delta, judgment, fallback } = brief.freshness
    const [, deltaFact, judgmentFact] = factsOf(brief.freshness).map((fact) => factText(fact, client.backend.now()))
    // A judgment from before this run has not weighed what has happened on GitHub since.
    const behind = judgment.at === earlier.at && brief.new.some(({ at }) => isAfter(at, judgment.at ?? at))
    const judged = isJudged(judgment) && !behind
    if (!provisional && judged) return brief
    if (!handoff) throw new Error(`${brief.project} has no hand-off.`)
    if (fallback || delta.error) throw new Error(fallback ?? deltaFact)
    if (judgment.state === 'failed' && (earlier.state !== 'failed' || judgment.at !== earlier.at))
      throw new Error(judgmentFact)

    const left = deadline - Date.now()
    if (left <= 0 || (runs === MOST_RUNS && !judged)) {
      const advice = judge ? '' : ' Post a revision, or set a judge with `ondeck judge claude --save`.'
      throw new Error(
        `no judgment covered it within ${timeoutMs / 1000} s. ${judgmentFact}${behind ? ', before the newest events' : ''}.${advice}`,
      )
    }
    const result =
      judge && !judged && (await runJudge(client, brief, { command: judge, timeoutMs: left, session: 'auto' }))
    if (result && result.outcome !== 'busy') runs++
    else await sleep(Math.min(POLL_MS, left))
  }
}

/** A list whose judgment covers the current hand-off and delta, from the store. Anything less is `unavailable`. */
export async function finalBrief(client: Client, wanted: Wanted, timeoutMs: number): Promise<Brief> {
  return waitForJudgment(client, wanted, timeoutMs).catch((error) => {
    throw new OndeckError('unavailable', `The list is not final: ${messageOf(error)}`)
  })
}
