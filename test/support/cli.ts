import { execFileSync, spawn } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

export const ROOT = join(import.meta.dirname, '..', '..')
export const BIN = join(ROOT, 'dist', 'ondeck.cjs')

export const hoursAgo = (hours: number) => new Date(Date.now() - hours * 3_600_000).toISOString()

export const scratchFolder = () => realpathSync(mkdtempSync(join(tmpdir(), 'ondeck-test-')))

/** A detached process may still be writing in it. */
export function removeFolder(folder: string) {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  } catch {}
}

/**
 * Puts the temporary files of this process and its workers into one new folder, and gives a function that removes it.
 * The CLI's detached work can start after its test has ended, and then makes its home folder again.
 */
export function useOwnTemporaryFolder() {
  const folder = scratchFolder()
  Object.assign(process.env, { TMPDIR: folder, TEMP: folder })
  return async () => {
    for (let tries = 0; tries < 10 && existsSync(folder); tries++) {
      removeFolder(folder)
      await sleep(1000)
    }
  }
}

/** An environment with nothing of the developer's in it, whose GitHub is a closed port on loopback. */
export const cleanEnv = (folder: string): Record<string, string | undefined> => ({
  PATH: process.env.PATH,
  HOME: join(folder, 'user'),
  USERPROFILE: join(folder, 'user'),
  ONDECK_HOME: join(folder, 'home'),
  GITHUB_API_URL: 'http://127.0.0.1:9',
  GITHUB_TOKEN: 'stand-in',
})

interface RunOptions {
  input?: string | Uint8Array
  env?: Record<string, string | undefined>
  cwd?: string
}

/**
 * A user's machine: a home, and a git checkout of acme/web in which the built CLI runs.
 *
 * @example
 * const user = createUser({ GITHUB_API_URL: github.url })
 * user.write('HANDOFF.md', '## Next steps\n- Land #41', hoursAgo(2))
 * const { code, stdout } = await user.run(['wrapup'])
 */
export function createUser(extraEnv: Record<string, string | undefined> = {}) {
  const folder = scratchFolder()
  const repo = join(folder, 'web')
  const env = { ...cleanEnv(folder), ...extraEnv }
  mkdirSync(repo)
  mkdirSync(join(folder, 'user'))

  const git = (args: string[], { cwd = repo, at }: { cwd?: string; at?: string } = {}) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd,
      env: { ...env, GIT_COMMITTER_DATE: at },
      encoding: 'utf8',
      stdio: 'pipe',
    })
  git(['init', '-q'])
  git(['remote', 'add', 'origin', 'git@github.com:Acme/Web.git'])

  function start(args: string[], options: RunOptions = {}) {
    const child = spawn(process.execPath, [BIN, ...args], { cwd: options.cwd ?? repo, env: { ...env, ...options.env } })
    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text
      })
    }
    child.stdin.on('error', () => {}).end(options.input)
    const done = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) => {
      child.on('close', (code) => resolve({ code, ...output }))
    })
    return { child, output, done }
  }
  const run = (args: string[] = [], options?: RunOptions) => start(args, options).done

  return {
    folder,
    repo,
    home: env.ONDECK_HOME as string,
    env,
    git,
    start,
    run,
    async json(args: string[] = [], options?: RunOptions) {
      const { stdout, stderr } = await run(['--json', ...args], options)
      if (!stdout) throw new Error(stderr)
      return JSON.parse(stdout)
    },
    /** Writes a file in the checkout, modified at `at`, and gives its path. */
    write(name: string, content: string | Uint8Array, at?: string) {
      const path = join(repo, name)
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, content)
      if (at) utimesSync(path, new Date(at), new Date(at))
      return path
    },
    remove: () => removeFolder(folder),
  }
}

export type User = ReturnType<typeof createUser>
