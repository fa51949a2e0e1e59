import { briefText } from '../../brief/text.ts'
import { upToDate } from '../../client/paint/first-paint.ts'
import { isRefusal } from '../../client/paint/publish.ts'
import { refreshed } from '../../client/paint/refresh.ts'
import { complain } from '../../system/streams.ts'
import type { Command } from '../command.ts'

export const command: Command = {
  description: 'Sweep GitHub now, wait, and show the list. Exits 3 where GitHub could not be read in full.',
  async run(invocation) {
    await upToDate(invocation).catch((error) => {
      if (!isRefusal(error)) throw error
      complain(`${error.message} The previous list stands.`)
    })
    const brief = await refreshed(invocation)
    invocation.print(brief, briefText(brief, { style: invocation.style, now: invocation.now() }))
    return brief.freshness.delta.error ? 3 : 0
  },
}
