import { setTimeout as sleep } from 'node:timers/promises'
import { factsOf, factText, isJudged } from '../../brief/freshness.ts'
import { isAfter } from '../../brief/references.ts'
import type { Brief } from '../../brief/types.ts'
import { type Invocation, secondsFlag } from '../../cli/command.ts'
import { messageOf, OndeckError } from '../../errors.ts'
import { readConfig } from '../config.ts'
import { currentBrief } from '../paint/current.ts'
import { lookAround, upToDate, type Wanted } from '../paint/first-paint.ts'
import { refreshed } from '../paint/refresh.ts'
import { JUDGE_SECONDS, runPass } from './pass.ts'

const POLL_MS = 500
/** GitHub may change under a pass; each further one costs money. */
const MOST_PASSES = 3

async function waitForJudgment(invocation: Invocation, wanted: Wanted, timeoutMs: number): Promise<Brief> {
  const deadline = Date.now() + timeoutMs
  const { judge } = readConfig(invocation.home)
  const { brief: local } = await upToDate(invocation, lookAround(invocation, wanted))
  if (local.freshness.handoff?.superseded) throw new Error('a newer hand-off than that file is the current list.')
  let brief = await refreshed(invocation)
  const earlier = brief.freshness.judgment

  for (let passes = 0; ; brief = await currentBrief(invocation, { fresh: true })) {
    if (brief.freshness.delta.state !== 'warm' && !brief.freshness.delta.error) brief = await refreshed(invocation)
    const { provisional, handoff, delta, judgment, fallback } = brief.freshness
    const [, deltaFact, judgmentFact] = factsOf(brief.freshness).map((fact) => factText(fact, invocation.now()))
    // A judgment from before this run has not weighed what has happened on GitHub since.
    const behind = judgment.at === earlier.at && brief.new.some(({ at }) => isAfter(at, judgment.at ?? at))
    const judged = isJudged(judgment) && !behind
    if (!provisional && judged) return brief
    if (!handoff) throw new Error(`${brief.project} has no hand-off.`)
    if (fallback || delta.error) throw new Error(fallback ?? deltaFact)
    if (judgment.state === 'failed' && (earlier.state !== 'failed' || judgment.at !== earlier.at))
      throw new Error(judgmentFact)

    const left = deadline - Date.now()
    if (left <= 0 || (passes === MOST_PASSES && !judged)) {
      const advice = judge ? '' : ' Post a revision, or set a judge with `ondeck judge --save -- COMMAND`.'
      throw new Error(
        `no judgment covered it within ${timeoutMs / 1000} s. ${judgmentFact}${behind ? ', before the newest events' : ''}.${advice}`,
      )
    }
    const result =
      judge && !judged && (await runPass(invocation, brief, { command: judge, timeoutMs: left, session: 'auto' }))
    if (result && result.outcome !== 'busy') passes++
    else await sleep(Math.min(POLL_MS, left))
  }
}

/** A list whose judgment covers the current hand-off and delta, from the store. Anything less is `unavailable`. */
export async function finalBrief(invocation: Invocation, wanted: Wanted): Promise<Brief> {
  return waitForJudgment(invocation, wanted, secondsFlag(invocation.flags, 'timeout', JUDGE_SECONDS)).catch((error) => {
    throw new OndeckError('unavailable', `The list is not final: ${messageOf(error)}`)
  })
}
