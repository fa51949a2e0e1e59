import { correctSection } from '../../api/operations/edit.ts'
import { callStore } from '../../client/calls.ts'
import { type Client, placeOf } from '../../client/client.ts'
import { followUp } from '../../client/follow-up.ts'
import { isRefusal } from '../../client/outbox.ts'
import { upToDate } from '../../client/paint/first-paint.ts'
import { findLocal } from '../../client/paint/local.ts'
import { type Command, UsageError } from '../command.ts'
import { showBrief } from '../show.ts'

/** A hand-off in which the reader finds no list is refused, so it goes in with the section that is being taken. */
async function publishFirst(client: Client, section: string, on: boolean): Promise<void> {
  try {
    await upToDate(client)
  } catch (error) {
    if (!on || !isRefusal(error)) throw error
    await upToDate(client, findLocal(client, { section }))
  }
}

const correction = (on: boolean, description: string): Command => ({
  usage: 'HEADING',
  description: `${description} The project remembers that for later hand-offs; \`ondeck --explain\` lists the headings.`,
  async run(invocation) {
    const section = [...invocation.args, ...invocation.rest].join(' ')
    if (!section) throw new UsageError('HEADING is missing.')
    await publishFirst(invocation, section, on)
    const brief = await callStore(invocation, correctSection, { ...placeOf(invocation), section, on })
    showBrief(invocation, brief)
    // The section may have references that GitHub was not asked about.
    followUp(invocation, { brief, published: true })
    return 0
  },
})

export const take = correction(true, 'Take a section of the hand-off onto the list.')
export const drop = correction(false, 'Take a section of the hand-off off the list.')
