import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, statSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import type { Machine } from '../../agents/agent.ts'
import { messageOf, OndeckError } from '../../errors.ts'
import { connectSqlite } from '../../host/sqlite-drivers.ts'
import { parseJsonSettings } from './json-settings.ts'
import { surroundings } from './surroundings.ts'
import { parseTomlSettings } from './toml-settings.ts'

const OUTPUT_BYTES = 64 * 1024 * 1024
const PROGRAM_MS = 30_000
const LOCK_WAIT_MS = 2000

export const parseSettings = (text: string, path: string): Record<string, unknown> =>
  (path.endsWith('.toml') ? parseTomlSettings : parseJsonSettings)(text, path)

function query(database: string, sql: string, ...values: string[]): Record<string, unknown>[] {
  const connection = connectSqlite(`${pathToFileURL(database)}?mode=ro`)
  try {
    connection.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}`)
    return connection.prepare(sql)(values)
  } finally {
    connection.close()
  }
}

function output([program = '', ...args]: string[]): string {
  try {
    return execFileSync(program, args, {
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: OUTPUT_BYTES,
      timeout: PROGRAM_MS,
    })
  } catch (error) {
    throw new OndeckError('invalid', `\`${[program, ...args].join(' ')}\` failed: ${messageOf(error)}`)
  }
}

/** This machine, as adapters see it. */
export const thisMachine = (checkouts: string[] = []): Machine => ({
  ...surroundings,
  checkouts: [...new Set(checkouts)],
  exists: existsSync,
  list: (folder) => (existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : []),
  settings: (path) => parseSettings(surroundings.read(path) ?? '', path),
  query,
  output,
})
