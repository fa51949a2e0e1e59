import { refresh } from '../../api/operations/list.ts'
import { deltaChanges } from '../../brief/changes.ts'
import { factsOf, factText } from '../../brief/freshness.ts'
import type { Brief } from '../../brief/types.ts'
import type { Invocation } from '../../cli/command.ts'
import { messageOf } from '../../errors.ts'
import { say } from '../../system/streams.ts'
import { oneLine } from '../../text/terminal.ts'
import { sawBrief } from './memory.ts'

/** Sweeps GitHub for the project, and waits. */
export async function refreshed(invocation: Invocation): Promise<Brief> {
  const { project, settings, foreign } = invocation.checkout()
  return sawBrief(
    invocation,
    await invocation.client.call(refresh, { project, settings: foreign ? undefined : settings }),
  )
}

/** Refreshes a list that is on screen, and prints what changed under it. */
export async function refreshInPlace(invocation: Invocation, before: Brief): Promise<Brief> {
  const { style } = invocation
  process.stdout.write(`\n${style.paint('dim', 'Checking GitHub…')}`)
  const restart = style.rich ? '\r\x1b[K' : '\n'
  try {
    const after = await refreshed(invocation)
    const [, fact] = factsOf(after.freshness)
    const changes = deltaChanges(before, after, style)
    const ending = changes.length || after.freshness.delta.error ? '' : '. Nothing changed.'
    say(
      [
        restart +
          style.paint(fact.tone === 'warn' ? 'yellow' : 'bold', oneLine(factText(fact, invocation.now()) + ending)),
        ...changes,
      ].join('\n'),
    )
    return after
  } catch (error) {
    say(restart + style.paint('yellow', oneLine(`GitHub was not checked: ${messageOf(error)}`)))
    return before
  }
}
