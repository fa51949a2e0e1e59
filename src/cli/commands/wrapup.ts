import { followUp } from '../../client/follow-up.ts'
import { findLocal, markPublished } from '../../client/paint/local.ts'
import { publishOrKeep } from '../../client/paint/publish.ts'
import { OndeckError } from '../../errors.ts'
import { complain } from '../../system/streams.ts'
import { iso } from '../../text/phrases.ts'
import { type Command, UsageError } from '../command.ts'
import { showBrief } from '../show.ts'

function timeFlag(text: string, now: number): string {
  if (text === 'now') return iso(now)
  const time = /^\d{4}-\d\d-\d\d([T ]\d|$)/.test(text) ? Date.parse(text) : Number.NaN
  if (Number.isNaN(time)) {
    throw new UsageError(`--at takes an ISO time, such as 2027-01-02T09:30:00Z; "${text}" is not one.`)
  }
  return iso(time)
}

export const command: Command = {
  usage: '[FILE|-]',
  description:
    "Make a hand-off file the current list. With no FILE it is this folder's, such as HANDOFF.md; - is standard input.",
  flags: {
    at: { value: 'ISO', description: "When it was written (or `now`), in place of the file's time." },
    section: { value: 'HEADING', description: 'Take the list from under this heading.' },
    draft: { description: "Print today's reconciled list as Markdown, to start the next hand-off from." },
  },
  async run(invocation) {
    const { args, flags } = invocation
    if (flags.draft && args.length > 0) throw new UsageError('--draft takes no file.')
    if (args.length > 1) throw new UsageError('Give one file.')
    if (flags.draft) {
      const { draftHere } = await import('../../client/draft.ts')
      const { brief, markdown } = await draftHere(invocation)
      invocation.print(brief, markdown)
      return 0
    }

    const at = flags.at === undefined ? undefined : timeFlag(String(flags.at), invocation.now())
    const statedTime = at && { at, clock: undefined, inferred: false }
    const local = findLocal(invocation, { from: args[0], section: flags.section as string | undefined })
    const [wrapUp] = await Promise.all([local.read(), invocation.backend.prepare('store')])
    if (!wrapUp) {
      const advice = 'Write HANDOFF.md with a list under "## Next steps", or name a file.'
      throw new OndeckError('not_found', ['There is no hand-off here.', ...local.notices, advice].join(' '))
    }
    const { notes, others: files } = local.candidates
    const others = [...notes.slice(0, 1), ...files].filter(({ source }) => source !== wrapUp.source)
    const skipped = local.from ? others.map(({ source }) => `${source} (another file was named)`) : wrapUp.skipped
    const brief = await publishOrKeep(invocation, { ...wrapUp, ...statedTime, skipped })
    // Until they change, this folder's own files are not published over what the user has chosen.
    markPublished(invocation, local)
    showBrief(invocation, brief)
    if (brief.published !== brief.freshness.handoff?.id) {
      complain(
        `${wrapUp.source} was kept as hand-off ${brief.published}, but a newer one is the list. --at now makes it the list.`,
      )
    }
    followUp(invocation, { brief, published: true })
    return 0
  },
}
