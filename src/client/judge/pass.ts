import { jsonSchema } from '../../api/fields.ts'
import { validate } from '../../api/operation.ts'
import { failJudgment, postRevision, readComments, startJudgment, verdict } from '../../api/operations/judgment.ts'
import type { Brief } from '../../brief/types.ts'
import type { Invocation } from '../../cli/command.ts'
import { messageOf, OndeckError } from '../../errors.ts'
import { redact } from '../../redaction/redact.ts'
import { oneLine } from '../../text/terminal.ts'
import { record } from '../ledger.ts'
import { sawBrief } from '../paint/memory.ts'
import { refreshed } from '../paint/refresh.ts'
import { answerIn } from './answer.ts'
import { ask } from './ask.ts'
import { judgePrompt } from './prompt.ts'

export const JUDGE_SECONDS = 300

export interface Pass {
  command: string[] | string
  timeoutMs: number
  focus?: string
  /** For the ledger. */
  session: string
}

/** `busy`: another pass is running, and this one was not begun. */
export type PassResult =
  { outcome: 'posted' | 'busy'; brief: Brief } | { outcome: 'failed'; brief: Brief; cause: string }

/** One Tier 2 pass. Once it has begun it always ends in a revision or in a recorded failure. */
export async function runPass(
  invocation: Invocation,
  seen: Brief,
  { command, timeoutMs, focus, session }: Pass,
): Promise<PassResult> {
  const { call } = invocation.client
  const { project } = seen
  const handoff = seen.freshness.handoff?.id
  if (!handoff) throw new OndeckError('not_found', `${project} has no hand-off to judge. Run \`ondeck wrapup\` first.`)

  const began = Date.now()
  const { run, brief: started } = await call(startJudgment, { project, handoff, timeout_seconds: timeoutMs / 1000 })
  sawBrief(invocation, started)
  if (!run) return { outcome: 'busy', brief: started }
  record(invocation, { step: 'judgment_started', tier: 2, session, run, pid: process.pid, ms: 0 })

  let prompt = ''
  try {
    const brief = started.freshness.delta.state === 'warm' ? started : await refreshed(invocation)
    const comments = await call(readComments, { project }).then((answer) => answer.comments, messageOf)
    prompt = judgePrompt({ brief, comments, focus, schema: jsonSchema(verdict, 'input'), now: invocation.now() })
    const { project: _project, handoff: _handoff, ...answer } = answerIn(await ask(command, prompt, timeoutMs))
    const revision = {
      ...validate(verdict, answer),
      project,
      handoff,
      basis: brief.freshness.judgment.basis,
      idempotency_key: run,
    }
    const revised = sawBrief(invocation, await call(postRevision, revision))
    record(invocation, { step: 'judgment', tier: 2, session, run, ms: Date.now() - began }, prompt)
    return { outcome: 'posted', brief: revised }
  } catch (error) {
    // The cause goes into every header, and a crashing command may have printed its key.
    const cause = oneLine(redact(messageOf(error))).slice(0, 300)
    record(invocation, { step: 'judgment_failed', tier: 2, session, run, ms: Date.now() - began }, prompt)
    return {
      outcome: 'failed',
      cause,
      brief: sawBrief(invocation, await call(failJudgment, { project, run, error: cause })),
    }
  }
}
