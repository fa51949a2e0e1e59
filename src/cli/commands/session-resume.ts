import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { constants } from 'node:os'
import { sessionTurns } from '../../api/operations/history.ts'
import type { Backend } from '../../client/backend/backend.ts'
import { messageOf, OndeckError } from '../../errors.ts'
import { resumeWords } from '../../history/ingest/reader.ts'
import type { ListedSession } from '../../history/types.ts'
import { shellLine } from '../../text/shell.ts'
import { oneLine } from '../../text/terminal.ts'
import { type Command, UsageError } from '../command.ts'

async function sessionAt(backend: Backend, id: string): Promise<ListedSession> {
  const { engine, session } = await backend.call(sessionTurns, { id, max_bytes: 0 })
  if (!session) throw new OndeckError('unavailable', `History could not be read: ${engine}`)
  return session
}

/** Runs the agent on this terminal, and gives its exit code. */
function runAgent([program = '', ...args]: string[], cwd: string | null): number {
  if (cwd && !existsSync(cwd)) {
    const advice = `Make the folder again, or try \`${shellLine([program, ...args])}\` in another checkout.`
    throw new OndeckError('not_found', `The session ran in ${cwd}, which is not on this machine. ${advice}`)
  }
  // Ctrl-C is the agent's to handle.
  process.on('SIGINT', () => {})
  // On Windows, npm installs a program as a batch file, which only a shell can start.
  const shell = process.platform === 'win32'
  const { error, status, signal } = spawnSync(program, args, { cwd: cwd ?? undefined, stdio: 'inherit', shell })
  if (error) {
    throw new OndeckError('not_found', `\`${program}\` could not be started (${messageOf(error)}). Is it on PATH?`)
  }
  return status ?? 128 + (signal ? constants.signals[signal] : 0)
}

export const command: Command = {
  usage: 'ID',
  description: 'Reopen a session in its agent and its folder. The start of its id is enough.',
  flags: { print: { description: 'Print the command, and do not run it.' } },

  async run({ args, flags, backend, print }) {
    const [id, ...more] = args
    if (!id || more.length) throw new UsageError('Name one session. `ondeck session history` lists them.')
    const named = await sessionAt(backend, id)
    const { session_id, source, agent_id, cwd, resume } = named.parent ? await sessionAt(backend, named.parent) : named
    // The command is put together here, so that no store can have another one run.
    const words = resumeWords(source, agent_id)
    if (!words || !resume) {
      throw new OndeckError(
        'invalid',
        `No agent can resume "${id}", a log of the kind "${source}". \`ondeck session show\` prints it.`,
      )
    }
    if (!flags.print && !flags.json) return runAgent(words, cwd)
    print({ session_id, cwd, resume }, oneLine(resume))
    return 0
  },
}
