import { currentBrief } from '../../client/calls.ts'
import { readConfig } from '../../client/config.ts'
import { forgetOldTurns } from '../../client/earlier-sessions.ts'
import { wantsJudgment } from '../../client/follow-up.ts'
import { JUDGE_SECONDS, runJudge } from '../../client/judge/run.ts'
import { refreshed } from '../../client/refresh.ts'
import { forgetOldRelays } from '../../client/relay.ts'
import { reportSince } from '../../client/since.ts'
import { standInForCron } from '../../client/upload/upkeep.ts'
import type { Command } from '../command.ts'

export const command: Command = {
  description: 'What ondeck starts by itself, detached, after it has shown a list.',
  flags: {
    refresh: { description: 'Check GitHub.' },
    judge: { description: 'Run the configured judge, if the list still needs it.' },
    since: { description: 'Work out what has happened since the hand-off.' },
    session: { value: 'ID', description: "The agent session that has started. Uploads the project's sessions." },
  },
  async run(invocation) {
    const { flags, home } = invocation
    const session = String(flags.session ?? 'cli')

    async function list(): Promise<void> {
      const brief = await (flags.refresh ? refreshed(invocation) : currentBrief(invocation))
      const { judge } = readConfig(home)
      if (flags.judge && judge && wantsJudgment(brief, invocation.now())) {
        await runJudge(invocation, brief, { command: judge, timeoutMs: JUDGE_SECONDS * 1000, session })
      }
    }

    async function history(): Promise<void> {
      if (flags.session) {
        forgetOldRelays(home)
        forgetOldTurns(home)
        await (await import('./session-upload.ts')).uploadInBackground(invocation)
      }
      await reportSince(invocation).finally(() => standInForCron(invocation.backend, 'paint'))
    }

    const outcomes = await Promise.allSettled([list(), history()])
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
    return 0
  },
}
