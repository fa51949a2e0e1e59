import { briefText } from '../../brief/text.ts'
import { record } from '../../client/ledger.ts'
import { currentBrief } from '../../client/paint/current.ts'
import { firstPaint, type Wanted } from '../../client/paint/first-paint.ts'
import { followUp } from '../../client/paint/follow-up.ts'
import { atTerminal, say } from '../../system/streams.ts'
import { type Command, UsageError } from '../command.ts'

export const command: Command = {
  description:
    "With no command, shows the last wrap-up's list at once, reconciled with GitHub, and publishes this folder's hand-off if it is new.",
  flags: {
    from: { value: 'FILE', description: 'Publish and show this hand-off.' },
    section: { value: 'HEADING', description: 'Take the list from under this heading.' },
    handoff: { value: 'ID', description: 'Show an earlier hand-off; `ondeck handoffs` lists them.' },
    all: { description: 'Show everything that is new, unfolded.' },
    ids: { description: "Show each item's id, for `ondeck revise`." },
    auto: { description: 'For unattended use: wait for a judgment, and print only a final list.' },
    timeout: { value: 'SECONDS', description: 'How long --auto waits (300 by default).' },
    version: { description: "Print ondeck's version." },
  },
  async run(invocation) {
    const { flags, style } = invocation
    if (flags.version) return void say((await import('../../version.ts')).VERSION)
    if (flags.timeout && !flags.auto) throw new UsageError('--timeout goes with --auto.')
    const wanted = { from: flags.from, section: flags.section } as Wanted

    const painted = flags.auto
      ? { brief: await (await import('../../client/judge/auto.ts')).finalBrief(invocation, wanted), published: false }
      : flags.handoff
        ? { brief: await currentBrief(invocation, { handoff: String(flags.handoff) }), published: false }
        : await firstPaint(invocation, wanted)
    const { brief } = painted
    const text = briefText(brief, { style, now: invocation.now(), all: Boolean(flags.all), ids: Boolean(flags.ids) })
    invocation.print(brief, text)
    if (flags.auto || flags.handoff) return 0
    record(invocation, { step: 'first_paint', tier: brief.freshness.delta.state === 'cold' ? 0 : 1, session: 'cli' })

    const { delta, fallback, handoff } = brief.freshness
    const refreshed = delta.state !== 'warm' && !fallback && !handoff?.superseded && !flags.json && atTerminal()
    const latest = refreshed
      ? await (await import('../../client/paint/refresh.ts')).refreshInPlace(invocation, brief)
      : brief
    followUp(invocation, { ...painted, brief: latest }, { refreshed, judge: true })
    return 0
  },
}
