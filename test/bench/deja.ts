import { spawnSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'

/**
 * Runs deja-vu, as found on PATH, with no network and no model. Gives what it printed.
 *
 * @param home Its index is kept here.
 * @param logs A folder for each project, as Claude Code keeps them.
 */
export function runDeja(home: string, logs: string, args: string[]): string {
  mkdirSync(home, { recursive: true })
  const settings = { DEJA_OFFLINE: '1', DEJA_EMBED: 'off', DEJA_CLAUDE_ROOT: logs, DEJA_INDEX_DIR: join(home, 'index') }
  const env = { PATH: process.env.PATH, HOME: home, ...settings }
  const { status, stdout, stderr } = spawnSync('deja', args, { env, cwd: home, encoding: 'utf8', maxBuffer: 2 ** 30 })
  if (status !== 0) throw new Error(`deja ${args.join(' ')} failed: ${stderr}`)
  return stdout
}
