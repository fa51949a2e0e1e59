import { briefText } from '../../brief/text.ts'
import { currentBrief } from '../../client/calls.ts'
import { followUp, isNowhere } from '../../client/follow-up.ts'
import { record } from '../../client/ledger.ts'
import { noteShown } from '../../client/memory.ts'
import { firstPaint, type Painted } from '../../client/paint/first-paint.ts'
import type { Wanted } from '../../client/paint/local.ts'
import { atTerminal, say } from '../../system/streams.ts'
import { VERSION } from '../../version.ts'
import { type Command, type Invocation, secondsFlag, UsageError } from '../command.ts'

const AUTO_SECONDS = 300

async function listToShow(invocation: Invocation): Promise<Painted> {
  const { flags } = invocation
  const wanted = { from: flags.from, section: flags.section } as Wanted
  if (!flags.auto && !flags.handoff) return firstPaint(invocation, wanted)

  const brief = flags.auto
    ? await (await import('../../client/judge/auto.ts')).finalBrief(
        invocation,
        wanted,
        secondsFlag(flags, 'timeout', AUTO_SECONDS),
      )
    : await currentBrief(invocation, { handoff: String(flags.handoff) })
  noteShown(invocation, brief)
  return { brief, published: false }
}

export const command: Command = {
  description:
    "With no command, shows the last wrap-up's list at once, reconciled with GitHub, and publishes this folder's hand-off if it is new.",
  flags: {
    full: { description: 'Also show all the rest of the hand-off.' },
    explain: { description: 'Say why each section of the hand-off is on the list, or is not.' },
    all: { description: 'Unfold what is snoozed, what was left out, and all that is new.' },
    from: { value: 'FILE', description: 'Publish and show this hand-off.' },
    section: { value: 'HEADING', description: 'Take the list from under this heading.' },
    handoff: {
      value: 'ID',
      description: "Show an earlier hand-off, or another checkout's; `ondeck handoffs` lists them.",
    },
    ids: { description: "Show each item's id, for `ondeck revise`." },
    auto: { description: 'For unattended use: wait for a judgment, and print only a final list.' },
    timeout: { value: 'SECONDS', description: `How long --auto waits (${AUTO_SECONDS} by default).` },
    version: { description: "Print ondeck's version." },
  },
  async run(invocation) {
    const { flags, style } = invocation
    if (flags.version) return void say(VERSION)
    if (flags.timeout && !flags.auto) throw new UsageError('--timeout goes with --auto.')

    const painted = await listToShow(invocation)
    const { brief } = painted
    const nowhere = isNowhere(invocation, brief)
    if (nowhere && !flags.json && (await (await import('../show-projects.ts')).showAnyProjects(invocation))) return 0

    const withRest = Boolean(flags.full || flags.explain)
    const text = briefText(brief, {
      style,
      now: invocation.now(),
      all: Boolean(flags.all),
      ids: Boolean(flags.ids),
      withRest,
    })
    if (withRest) await (await import('../show-rest.ts')).showWithRest(invocation, brief, text)
    else invocation.print(brief, text)
    if (flags.auto || flags.handoff || nowhere) return 0

    const { delta, fallback, handoff } = brief.freshness
    record(invocation, { step: 'first_paint', tier: delta.state === 'cold' ? 0 : 1, session: 'cli' })
    const refreshed = delta.state !== 'warm' && !fallback && !handoff?.superseded && !flags.json && atTerminal()
    const latest = refreshed ? await (await import('../refresh-in-place.ts')).refreshInPlace(invocation, brief) : brief
    followUp(invocation, { ...painted, brief: latest }, { refreshed, judge: true })
    return 0
  },
}
