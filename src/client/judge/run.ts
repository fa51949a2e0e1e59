import { jsonSchema } from '../../api/fields.ts'
import { validate } from '../../api/operation.ts'
import { failJudgment, judgeAnswer, postRevision, readComments, startJudgment } from '../../api/operations/judgment.ts'
import { readRest } from '../../api/operations/list.ts'
import type { Brief } from '../../brief/types.ts'
import { messageOf, OndeckError } from '../../errors.ts'
import { oneLine } from '../../text/terminal.ts'
import { callStore } from '../calls.ts'
import type { Client } from '../client.ts'
import { record } from '../ledger.ts'
import { redactorOf } from '../outgoing.ts'
import { refreshed } from '../refresh.ts'
import { answerIn } from './answer.ts'
import { ask, type Judge } from './ask.ts'
import { judgePrompt } from './prompt.ts'

export const JUDGE_SECONDS = 300
const CAUSE_CHARACTERS = 300

export interface JudgeOptions {
  command: Judge
  timeoutMs: number
  focus?: string
  /** For the ledger. */
  session: string
}

/** `busy`: another run goes on, and this one was not begun. */
export type JudgeResult =
  { outcome: 'posted' | 'busy'; brief: Brief } | { outcome: 'failed'; brief: Brief; cause: string }

/** What its revisions are shown under: "claude as judge". */
function nameOf(command: Judge): string {
  const [program = ''] = typeof command === 'string' ? command.trim().split(/\s+/) : command
  // A line for the shell may start by setting a key.
  const name = /(?:^|[\\/])([\w.-]{1,40})$/.exec(program.includes('=') ? '' : program)?.[1]
  return name ? `${name} as judge` : 'judge'
}

/** Has a judge weigh a list. Once it has begun it always ends in a revision or in a recorded failure. */
export async function runJudge(
  client: Client,
  seen: Brief,
  { command, timeoutMs, focus, session }: JudgeOptions,
): Promise<JudgeResult> {
  const { project } = seen
  const handoff = seen.freshness.handoff?.id
  if (!handoff)
    throw new OndeckError('not_found', `${project} has no list to judge. Write HANDOFF.md, or run \`ondeck add TEXT\`.`)

  const began = Date.now()
  const request = { project, handoff, judge: nameOf(command), timeout_seconds: timeoutMs / 1000 }
  const { run, brief: started } = await callStore(client, startJudgment, request)
  if (!run) return { outcome: 'busy', brief: started }
  record(client, { step: 'judgment_started', tier: 2, session, run, pid: process.pid, ms: 0 })

  let prompt = ''
  try {
    const brief = started.freshness.delta.state === 'warm' ? started : await refreshed(client)
    const [comments, rest] = await Promise.all([
      callStore(client, readComments, { project, handoff }).then((answer) => answer.comments, messageOf),
      callStore(client, readRest, { project, handoff }),
    ])
    const schema = jsonSchema(judgeAnswer(), 'input')
    prompt = judgePrompt({ brief, comments, rest, focus, schema, now: client.backend.now() })
    const { project: _project, handoff: _handoff, ...answer } = answerIn(await ask(command, prompt, timeoutMs))
    const revision = {
      ...validate(judgeAnswer(), answer),
      project,
      handoff,
      basis: brief.freshness.judgment.basis,
      run,
      idempotency_key: run,
    }
    const revised = await callStore(client, postRevision, revision)
    record(client, { step: 'judgment', tier: 2, session, run, ms: Date.now() - began }, prompt)
    return { outcome: 'posted', brief: revised }
  } catch (error) {
    // The cause goes into every header, and a crashing command may have printed its key.
    const cause = oneLine(redactorOf(client)(messageOf(error))).slice(0, CAUSE_CHARACTERS)
    record(client, { step: 'judgment_failed', tier: 2, session, run, ms: Date.now() - began }, prompt)
    return { outcome: 'failed', cause, brief: await callStore(client, failJudgment, { project, run, error: cause }) }
  }
}
