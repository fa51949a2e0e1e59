import { existsSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import type { Surroundings } from '../../agents/hook.ts'
import { OndeckError } from '../../errors.ts'
import { readText } from '../../system/files.ts'
import { size } from '../../text/phrases.ts'

/** Claude Code's own settings file grows with use, and so do logs. */
export const AGENT_FILE_BYTES = 256 * 1024 * 1024

/** The little of the machine that a hook needs. */
export const surroundings: Surroundings = {
  home: homedir(),
  env: process.env,
  read(path) {
    const stats = existsSync(path) ? statSync(path) : undefined
    if (!stats?.isFile()) return undefined
    if (stats.size <= AGENT_FILE_BYTES) return readText(path)
    throw new OndeckError('too_large', `${path} is over the limit of ${size(AGENT_FILE_BYTES)}.`)
  },
}
