import { revisionsText } from '../../brief/changes.ts'
import { headerText } from '../../brief/text.ts'
import { readConfig, updateConfig } from '../../client/config.ts'
import { JUDGE_SECONDS, runJudge } from '../../client/judge/run.ts'
import { upToDate } from '../../client/paint/first-paint.ts'
import { complain } from '../../system/streams.ts'
import { type Command, secondsFlag, UsageError } from '../command.ts'

export const command: Command = {
  usage: '[-- COMMAND…]',
  description:
    'Have a model judge the list, and post its answer as a revision. COMMAND, such as `claude -p` or `codex exec`, gets the prompt on standard input.',
  flags: {
    focus: { value: 'TEXT', description: 'What matters most today.' },
    timeout: { value: 'SECONDS', description: `When to give up (${JUDGE_SECONDS} by default).` },
    save: {
      description: 'Run nothing now; keep COMMAND as your judge, which then starts by itself when a list needs it.',
    },
    forget: { description: 'Remove the saved judge.' },
  },
  async run(invocation) {
    const { args, rest, flags, home, style } = invocation
    if (args.length || (flags.save && !rest.length))
      throw new UsageError('Put the command after "--": ondeck judge -- claude -p.')
    if (flags.save || flags.forget) {
      const judge = flags.forget ? undefined : rest
      updateConfig(home, { judge })
      const text = judge
        ? 'Saved. It runs after a first paint whose list has no judgment, and for --auto.'
        : 'No judge starts by itself now.'
      return void invocation.print({ judge: judge ?? null }, text)
    }

    const judge = rest.length ? rest : readConfig(home).judge
    if (!judge?.length) throw new UsageError('There is no judge: give one, as in `ondeck judge -- claude -p`.')
    const timeoutMs = secondsFlag(flags, 'timeout', JUDGE_SECONDS)
    const { brief: seen } = await upToDate(invocation)
    const result = await runJudge(invocation, seen, {
      command: judge,
      timeoutMs,
      focus: flags.focus as string | undefined,
      session: 'cli',
    })

    const { brief, outcome } = result
    const said = {
      posted: revisionsText(brief.revisions.slice(-1), brief, Number.POSITIVE_INFINITY),
      busy: 'A judge is already running, so no other was started.',
      failed: '',
    }
    invocation.print(brief, `${headerText(brief, { style, now: invocation.now() })}\n\n${said[outcome]}`.trimEnd())
    if (result.outcome !== 'failed') return 0
    complain(`The judgment failed: ${result.cause}`)
    return 1
  },
}
