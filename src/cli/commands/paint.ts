import { briefText } from '../../brief/text.ts'
import type { Brief } from '../../brief/types.ts'
import { currentBrief } from '../../client/calls.ts'
import { followUp, isNowhere } from '../../client/follow-up.ts'
import { recordPaint } from '../../client/ledger.ts'
import { noteShown } from '../../client/memory.ts'
import { firstPaint } from '../../client/paint/first-paint.ts'
import type { Painted, Wanted } from '../../client/paint/local.ts'
import { atTerminal, say } from '../../system/streams.ts'
import { VERSION } from '../../version.ts'
import { type Command, type Invocation, secondsFlag, UsageError } from '../command.ts'

const AUTO_SECONDS = 300

async function listToShow(invocation: Invocation): Promise<Painted> {
  const { flags } = invocation
  const wanted = { from: flags.from, section: flags.section } as Wanted
  if (!flags.auto && !flags.handoff) return firstPaint(invocation, wanted)

  let brief: Brief
  if (flags.auto) {
    const { finalBrief } = await import('../../client/judge/auto.ts')
    brief = await finalBrief(invocation, wanted, secondsFlag(flags, 'timeout', AUTO_SECONDS))
  } else {
    brief = await currentBrief(invocation, { handoff: String(flags.handoff) })
  }
  noteShown(invocation, brief)
  return { brief, published: false }
}

/** In a folder that is no project, shows all projects, or says that there is none. False if the brief must be shown. */
async function showInPlaceOf(invocation: Invocation, brief: Brief): Promise<boolean> {
  const { NO_LIST_YET, showAnyProjects } = await import('../no-list.ts')
  if (await showAnyProjects(invocation)) return true
  const saysWhyEmpty = brief.notices.length > 0 || brief.freshness.fallback
  if (!saysWhyEmpty) say(NO_LIST_YET)
  return !saysWhyEmpty
}

async function show(invocation: Invocation, brief: Brief): Promise<void> {
  const { flags, style } = invocation
  const withRest = Boolean(flags.full || flags.explain)
  const view = { style, now: invocation.now(), all: Boolean(flags.all), ids: Boolean(flags.ids), withRest }
  const text = briefText(brief, view)
  if (withRest) await (await import('../show-rest.ts')).showWithRest(invocation, brief, text)
  else invocation.print(brief, text)
  if (flags.project && !brief.freshness.handoff) await (await import('../no-list.ts')).warnOfUnknownProject(invocation)
}

/** At a terminal, GitHub is checked while the user reads. All else that is due goes to the background. */
async function afterPaint(invocation: Invocation, painted: Painted): Promise<void> {
  let { brief } = painted
  const { delta, fallback, handoff } = brief.freshness
  const mayChange = delta.state !== 'warm' && !fallback && !handoff?.superseded
  const refreshed = mayChange && !invocation.flags.json && atTerminal()
  if (refreshed) brief = await (await import('../refresh-in-place.ts')).refreshInPlace(invocation, brief)
  followUp(invocation, { ...painted, brief }, { refreshed, judge: true })
}

export const command: Command = {
  description:
    'With no command, shows what to do next: the list that your last session left in its hand-off, a file such as HANDOFF.md, checked against GitHub.',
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
    const { flags } = invocation
    if (flags.version) {
      say(VERSION)
      return 0
    }
    if (flags.timeout && !flags.auto) throw new UsageError('--timeout goes with --auto.')

    const painted = await listToShow(invocation)
    const { brief } = painted
    const nowhere = isNowhere(invocation, brief)
    if (nowhere && !flags.json && (await showInPlaceOf(invocation, brief))) return 0
    await show(invocation, brief)
    if (flags.auto || flags.handoff || nowhere) return 0

    recordPaint(invocation, brief, 'cli')
    await afterPaint(invocation, painted)
    return 0
  },
}
