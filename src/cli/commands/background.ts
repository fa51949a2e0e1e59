import { dailyWork } from '../../api/cron.ts'
import { readConfig } from '../../client/config.ts'
import { JUDGE_SECONDS, runPass } from '../../client/judge/pass.ts'
import { currentBrief } from '../../client/paint/current.ts'
import { wantsJudgment } from '../../client/paint/follow-up.ts'
import { refreshed } from '../../client/paint/refresh.ts'
import { forgetOldRelays } from '../../client/relay.ts'
import type { Command } from '../command.ts'

export const command: Command = {
  description: 'What ondeck starts by itself, detached, after a first paint.',
  flags: {
    refresh: { description: 'Sweep GitHub.' },
    judge: { description: 'Run the configured judge, if the list still needs it.' },
    session: { value: 'ID', description: "The agent session that has started. Uploads the project's sessions." },
  },
  async run(invocation) {
    const { flags, client, home } = invocation
    const session = String(flags.session ?? 'cli')

    async function list(): Promise<void> {
      const brief = await (flags.refresh ? refreshed(invocation) : currentBrief(invocation))
      const { judge } = readConfig(home)
      if (flags.judge && judge && wantsJudgment(brief, invocation.now())) {
        await runPass(invocation, brief, { command: judge, timeoutMs: JUDGE_SECONDS * 1000, session })
      }
    }

    async function history(): Promise<void> {
      if (flags.session) {
        forgetOldRelays(home)
        const { command: upload } = await import('./session-upload.ts')
        await upload.run({ ...invocation, flags: { quiet: true } })
      }
      if (!client.send) await dailyWork(client.call)
    }

    const outcomes = await Promise.allSettled([list(), history()])
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
    return 0
  },
}
