import { revisionsText } from '../../brief/changes.ts'
import { headerText } from '../../brief/text.ts'
import { readConfig, updateConfig } from '../../client/config.ts'
import { JUDGE_NAMES } from '../../client/judge/agents.ts'
import type { Judge } from '../../client/judge/ask.ts'
import { JUDGE_SECONDS, runJudge } from '../../client/judge/run.ts'
import { upToDate } from '../../client/paint/first-paint.ts'
import { complain } from '../../system/streams.ts'
import { type Command, type Invocation, secondsFlag, UsageError } from '../command.ts'

const EXAMPLES = `Name an agent (${JUDGE_NAMES.join(', ')}), or put a command after "--".`

function judgeIn({ args, rest }: Invocation): Judge | undefined {
  const [name] = args
  if (name === undefined) return rest.length > 0 ? rest : undefined
  if (args.length + rest.length === 1 && JUDGE_NAMES.includes(name)) return name
  throw new UsageError(`"${[...args, ...rest].join(' ')}" is no judge. ${EXAMPLES}`)
}

export const command: Command = {
  usage: `[${JUDGE_NAMES.join('|')} | -- COMMAND…]`,
  description:
    'Have a model review the list, and apply its changes. A named agent runs with no tools and saves no transcript. Any other COMMAND gets the prompt on standard input.',
  flags: {
    focus: { value: 'TEXT', description: 'What matters most today.' },
    timeout: { value: 'SECONDS', description: `When to give up (${JUDGE_SECONDS} by default).` },
    save: {
      description: 'Run nothing now; keep this judge, which then starts by itself when a list needs it.',
    },
    forget: { description: 'Remove the saved judge.' },
  },
  async run(invocation) {
    const { flags, home, style } = invocation
    const given = judgeIn(invocation)
    if (flags.save && !given) throw new UsageError(`Say which judge to save. ${EXAMPLES}`)
    if (flags.save || flags.forget) {
      const judge = flags.forget ? undefined : given
      updateConfig(home, { judge })
      const text = judge
        ? 'Saved. It runs when a list with no judgment is shown, and for --auto.'
        : 'No judge starts by itself now.'
      invocation.print({ judge: judge ?? null }, text)
      return 0
    }

    const judge = given ?? readConfig(home).judge
    if (!judge?.length) throw new UsageError(`There is no judge. ${EXAMPLES}`)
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
