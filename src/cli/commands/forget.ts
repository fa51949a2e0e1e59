import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { forgetProjectSessions } from '../../api/operations/history.ts'
import { forgetLists } from '../../api/operations/projects.ts'
import { callStore } from '../../client/calls.ts'
import { folderOf } from '../../client/memory.ts'
import { count } from '../../text/phrases.ts'
import { type Command, UsageError } from '../command.ts'

export const command: Command = {
  description: 'Erase one hand-off, or a whole project with its sessions. It cannot be undone, and your files stay.',
  flags: {
    handoff: { value: 'ID', description: 'The hand-off to erase; `ondeck handoffs` lists them.' },
    project: { value: 'NAME', description: 'The project to erase or, with --handoff, the one that it is in.' },
  },
  async run(invocation) {
    const handoff = invocation.flags.handoff as string | undefined
    if (handoff === undefined && invocation.flags.project === undefined) {
      throw new UsageError('Say what to erase: --handoff ID, or --project NAME.')
    }
    const project = invocation.project()
    const erased = await callStore(invocation, forgetLists, { project, handoff })
    if (handoff !== undefined) {
      rmSync(join(folderOf(invocation), 'copies'), { recursive: true, force: true })
      invocation.print(erased, `Erased hand-off ${handoff} of ${project}.`)
      return 0
    }

    rmSync(folderOf(invocation), { recursive: true, force: true })
    const { forgotten: sessions } = await invocation.backend.call(forgetProjectSessions, { project })
    const text = `Erased ${count(erased.handoffs, 'hand-off')} and ${count(sessions, 'session')} of ${project}.`
    invocation.print({ ...erased, sessions }, text)
    return 0
  },
}
