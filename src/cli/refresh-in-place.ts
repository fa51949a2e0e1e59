import { deltaChanges } from '../brief/changes.ts'
import { factsOf, factText } from '../brief/freshness.ts'
import type { Brief } from '../brief/types.ts'
import { refreshed } from '../client/refresh.ts'
import { messageOf } from '../errors.ts'
import { say } from '../system/streams.ts'
import { oneLine } from '../text/terminal.ts'
import type { Invocation } from './command.ts'

/** Refreshes a list that is on screen, and prints what changed under it. */
export async function refreshInPlace(invocation: Invocation, before: Brief): Promise<Brief> {
  const { style } = invocation
  process.stdout.write(`\n${style.paint('dim', 'Checking GitHub…')}`)
  const restart = style.rich ? '\r\x1b[K' : '\n'
  try {
    const after = await refreshed(invocation)
    const [, fact] = factsOf(after.freshness)
    const changes = deltaChanges(before, after, style)
    const { state, error } = after.freshness.delta
    const wasChecked = state === 'warm' && !error
    const ending = wasChecked && changes.length === 0 ? '. No news.' : ''
    const heading = oneLine(factText(fact, invocation.now()) + ending)
    say([restart + style.paint(fact.tone === 'warn' ? 'yellow' : 'bold', heading), ...changes].join('\n'))
    return after
  } catch (error) {
    say(restart + style.paint('yellow', oneLine(`GitHub was not checked: ${messageOf(error)}`)))
    return before
  }
}
