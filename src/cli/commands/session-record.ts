import { type ChildProcess, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { constants } from 'node:os'
import { join } from 'node:path'
import { follow } from '../../client/upload/follow.ts'
import { createFiler } from '../../client/upload/projects.ts'
import { messageOf, OndeckError } from '../../errors.ts'
import { writeWhole } from '../../system/files.ts'
import { shellLine, shellWord } from '../../text/shell.ts'
import { oneLine } from '../../text/terminal.ts'
import { type Command, UsageError } from '../command.ts'

/** Runs a command on a pseudo-terminal of the system's script(1), which writes all that it shows to `path`. */
function startScript(words: string[], path: string): ChildProcess {
  if (process.platform !== 'linux') return spawn('script', ['-q', '-F', path, ...words], { stdio: 'inherit' })
  // Here script takes one line for $SHELL, whose quoting must be known, and copies it into the log as it is.
  const shell = shellWord(process.env.SHELL ?? '/bin/sh')
  const line = `unset ONDECK_RECORDED; SHELL=${shell}; exec ${shellLine(words)}`
  return spawn('script', ['-q', '-e', '-f', '-c', 'eval "$ONDECK_RECORDED"', path], {
    stdio: 'inherit',
    env: { ...process.env, SHELL: '/bin/sh', ONDECK_RECORDED: line },
  })
}

export const command: Command = {
  usage: '-- COMMAND…',
  description:
    'Run a command in a terminal whose output is a live session, secrets redacted. Exits as the command does.',
  flags: { name: { value: 'NAME', description: "The session's name; the command line otherwise." } },

  async run(invocation) {
    const { args, rest, flags, home, backend } = invocation
    const words = [...args, ...rest]
    if (!words.length) throw new UsageError('Name the command to record: ondeck session record -- npm test')
    const name = typeof flags.name === 'string' ? flags.name : words.join(' ')
    // A fault in this checkout's settings shows before the command runs.
    invocation.checkout()
    const path = join(home, 'recordings', `recording-${randomUUID().slice(0, 8)}.log`)
    writeWhole(path, '')

    const child = startScript(words, path)
    await once(child, 'spawn').catch((error) => {
      rmSync(path)
      throw new OndeckError(
        'invalid',
        `Recording needs the \`script\` program of Linux or macOS (${messageOf(error)}).`,
      )
    })
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill('SIGTERM'))
    const stop = new AbortController()
    const exited = once(child, 'exit').finally(() => stop.abort())

    // The command has the screen, and runs on whatever becomes of the upload.
    const options = { backend, name, named: true, filer: createFiler(invocation, 'named', Boolean(flags.project)) }
    const [report] = await follow([path], options, stop.signal, () => {}).catch((error) => [
      { session_id: '', error: messageOf(error) },
    ])
    const [code, signal] = (await exited) as [number | null, NodeJS.Signals]

    if (report?.error) {
      const advice = `It is kept, unredacted, in ${path}: upload it with \`ondeck session upload\`, then delete it.`
      process.stderr.write(`${oneLine(`The recording was not uploaded in full: ${report.error} ${advice}`)}\n`)
    } else {
      rmSync(path, { force: true })
      process.stderr.write(flags.json ? `${JSON.stringify(report)}\n` : `Recorded as session ${report?.session_id}.\n`)
    }
    return code ?? 128 + constants.signals[signal]
  },
}
