import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { createUser } from '../../support/cli.ts'
import { putOnPath } from '../on-path.ts'
import { startModel } from './model.ts'

/** Set by `npm run test:agents`, which also cuts off the network. Without it no agent is started. */
export const PROGRAMS = process.env.AGENT_PROGRAMS

const RUN_MS = 150_000

/**
 * A developer's machine: a checkout, an empty home, ondeck and the real agents on PATH, and a scripted model.
 * The store is not at its usual place, so an agent that drops ONDECK_HOME finds no list.
 */
export async function createDesk() {
  const model = await startModel()
  const user = createUser()
  const home = user.env.HOME as string
  putOnPath(user, [PROGRAMS ?? ''])
  // Codex will not set up its sandbox from a home under the temporary folder.
  user.env.TMPDIR = join(user.folder, 'tmp')
  mkdirSync(user.env.TMPDIR)

  function writeHome(name: string, content: string | object) {
    mkdirSync(dirname(join(home, name)), { recursive: true })
    writeFileSync(join(home, name), typeof content === 'string' ? content : JSON.stringify(content))
  }
  // Some agents run their commands in a login shell.
  writeHome('.profile', `export PATH='${user.env.PATH}'\n`)

  /** Runs a command line, which must succeed, and gives all that it printed. */
  async function shell(line: string, cwd = user.repo) {
    const child = spawn('sh', ['-c', line], { cwd, env: user.env, stdio: ['ignore', 'pipe', 'pipe'], timeout: RUN_MS })
    let output = ''
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        output += text
      })
    }
    const [code] = await once(child, 'close')
    if (code !== 0) throw new Error(`${line}\nexited with ${code}:\n${output}`)
    return output
  }

  /** Runs an interactive program in a terminal while `meanwhile` runs, and presses `keys` once a second. */
  async function inTerminal(line: string, meanwhile: () => Promise<unknown>, keys = '') {
    const command = ['--quiet', '--command', `stty cols 120 rows 40; ${line}`, '/dev/null']
    const child = spawn('script', command, { cwd: user.repo, env: { ...user.env, TERM: 'xterm-256color' } })
    let screen = ''
    child.stdout.on('data', (text) => {
      screen += text
    })
    child.stdin.on('error', () => {})
    const typing = setInterval(() => child.stdin.write(keys), 1000)
    try {
      await meanwhile()
    } catch (cause) {
      throw new Error(`${line} showed:\n${stripVTControlCharacters(screen).replace(/\s+/g, ' ').slice(-3000)}`, {
        cause,
      })
    } finally {
      clearInterval(typing)
      // This hangs up the terminal, which ends the program in it.
      child.kill('SIGKILL')
    }
  }

  return {
    ...user,
    model,
    userHome: home,
    writeHome,
    shell,
    inTerminal,
    remove() {
      model.close()
      user.remove()
    },
  }
}

export type Desk = Awaited<ReturnType<typeof createDesk>>
