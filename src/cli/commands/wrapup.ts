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
  if (Number.isNaN(time))
    throw new UsageError(`--at takes an ISO time, such as 2027-01-02T09:30:00Z; "${text}" is not one.`)
  return iso(time)
}

export const command: Command = {
  usage: '[FILE|-]',
  description: "Publish a hand-off. With no FILE it is this folder's, such as HANDOFF.md; - is standard input.",
  flags: {
    at: { value: 'ISO', description: "When it was written (or `now`), in place of the file's time." },
    section: { value: 'HEADING', description: 'Take the list from under this heading.' },
    draft: { description: "Print today's reconciled list as Markdown, to start the next hand-off from." },
  },
  async run(invocation) {
    const { args, flags } = invocation
    if (args.length > (flags.draft ? 0 : 1))
      throw new UsageError(flags.draft ? '--draft takes no file.' : 'Give one file.')
    if (flags.draft) {
      const { brief, markdown } = await (await import('../../client/draft.ts')).draftHere(invocation)
      return void invocation.print(brief, markdown)
    }

    const at =
      flags.at === undefined
        ? undefined
        : { at: timeFlag(String(flags.at), invocation.now()), clock: undefined, inferred: false }
    const local = findLocal(invocation, { from: args[0], section: flags.section as string | undefined })
    const [wrapUp] = await Promise.all([local.read(), invocation.backend.prepare('store')])
    if (!wrapUp) {
      const advice = 'Write HANDOFF.md with a list under "## Next steps", or name a file.'
      throw new OndeckError('not_found', ['There is no hand-off here.', ...local.notices, advice].join(' '))
    }
    const { notes, others: files } = local.candidates
    const others = [...notes.slice(0, 1), ...files].filter(({ source }) => source !== wrapUp.source)
    const skipped = local.from ? others.map(({ source }) => `${source} (another file was named)`) : wrapUp.skipped
    const brief = await publishOrKeep(invocation, { ...wrapUp, ...at, skipped })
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
