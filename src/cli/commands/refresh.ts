import { isNowhere } from '../../client/follow-up.ts'
import { isRefusal } from '../../client/outbox.ts'
import { upToDate } from '../../client/paint/first-paint.ts'
import { withNotices } from '../../client/paint/local.ts'
import { refreshed } from '../../client/refresh.ts'
import { reportSince } from '../../client/since.ts'
import { complain } from '../../system/streams.ts'
import type { Command } from '../command.ts'
import { showBrief } from '../show.ts'

export const command: Command = {
  description: 'Check GitHub now, wait, and show the list. Exits 3 where GitHub could not be read in full.',
  async run(invocation) {
    const before = await upToDate(invocation).catch((error) => {
      if (!isRefusal(error)) throw error
      complain(`${error.message} The previous list stands.`)
    })
    if (before && isNowhere(invocation, before.brief)) {
      showBrief(invocation, before.brief)
      return 0
    }
    // A token that cannot write reports nothing, and that must not stop the sweep.
    await reportSince(invocation).catch(() => undefined)
    const brief = await refreshed(invocation)
    const notices = before?.brief.notices.filter((notice) => !brief.notices.includes(notice)) ?? []
    showBrief(invocation, withNotices(brief, notices))
    return brief.freshness.delta.error ? 3 : 0
  },
}
