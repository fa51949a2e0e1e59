import { trustName } from '../../client/trust.ts'
import type { Command } from '../command.ts'

export const command: Command = {
  description: "Let this checkout's .ondeck.json name a project that another repository uses.",
  async run(invocation) {
    const { project, repository, borrowsName } = invocation.checkout()
    if (borrowsName) trustName(invocation)
    const text = borrowsName
      ? `Checkouts of ${repository} may now read and replace the list of ${project}.`
      : `Nothing to allow: this checkout may use ${project} as it is.`
    invocation.print({ project, repository }, text)
    return 0
  },
}
