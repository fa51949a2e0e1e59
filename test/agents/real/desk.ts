import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { BIN, createUser } from '../../support/cli.ts'
import { startModel } from './model.ts'

/** Set by `npm run test:agents`, which also cuts off the network. Without it no agent is started. */
export const PROGRAMS = process.env.AGENT_PROGRAMS

const RUN_MS = 150_000

/** A developer's machine: a checkout, an empty home, and ondeck and the real agents on PATH, with a scripted model. */
export async function createDesk() {
  const model = await startModel()
  const user = createUser()
  const home = user.env.HOME as string
  const bin = join(user.folder, 'bin')
  const temporary = join(user.folder, 'tmp')
  for (const folder of [bin, temporary]) mkdirSync(folder)
  symlinkSync(BIN, join(bin, 'ondeck'))
  symlinkSync(process.execPath, join(bin, 'node'))
  // The store is not at its usual place, so an agent that drops ONDECK_HOME finds no list.
  Object.assign(user.env, { PATH: [bin, PROGRAMS, '/usr/bin', '/bin'].join(delimiter), TMPDIR: temporary })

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

  return {
    ...user,
    model,
    userHome: home,
    writeHome,
    shell,
    remove() {
      model.close()
      user.remove()
    },
  }
}

export type Desk = Awaited<ReturnType<typeof createDesk>>
