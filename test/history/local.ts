import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as zlib from 'node:zlib'
import { onTestFinished } from 'vitest'
import { authorize } from '../../src/access/authorize.ts'
import { type Caller, OWNER } from '../../src/access/scopes.ts'
import { type Call, validate } from '../../src/api/operation.ts'
import {
  appendSession,
  type expireSessions,
  searchSessions,
  sessionLog,
  type upgradeSessions,
} from '../../src/api/operations/history.ts'
import { createHistory, type History } from '../../src/history/history.ts'
import type { Hit } from '../../src/history/search/types.ts'
import type { Appended, AppendRequest } from '../../src/history/types.ts'
import { openHistory } from '../../src/host/history-engine.ts'
import { openSqlite } from '../../src/host/sqlite.ts'
import type { Sql } from '../../src/storage/sql.ts'

/** Runs history operations on this very engine, checking what goes in and what comes out. */
export const callOn =
  (history: History, caller: Caller = OWNER): Call =>
  async (operation, input) => {
    const checked = validate(operation.input, input)
    authorize(caller, operation, checked)
    return validate(operation.output, await operation.handler(checked, history as never, caller))
  }

export interface Shorthand {
  call: Call
  append(id: string, log: string | Uint8Array, more?: Partial<AppendRequest>): Promise<Appended>
  search(q?: string, more?: object): Promise<Hit[]>
  /** The ids of the sessions that match. */
  found(q?: string, more?: object): Promise<string[]>
  /** A whole log. */
  text(id: string, stripped?: boolean): Promise<string>
}

export function shorthand(call: Call): Shorthand {
  const search: Shorthand['search'] = async (q, more) => (await call(searchSessions, { q, ...more })).hits
  return {
    call,
    search,
    append: (id, log, more) => call(appendSession, { id, data: Buffer.from(log).toString('base64'), ...more }),
    found: async (q, more) => (await search(q, more)).map((hit) => hit.session_id),
    text: async (id, strip_ansi = false) => (await call(sessionLog, { id, tail_bytes: 4 * 2 ** 20, strip_ansi })).text,
  }
}

/** History in memory, on a clock that the test moves. */
export function localHistory(
  retentionDays = 30,
  metered = false,
): Shorthand & { sql: Sql; clock: { now: number }; history: History } {
  const sql = openSqlite(':memory:')
  const clock = { now: Date.parse('2027-01-01T00:00:00Z') }
  const history = createHistory({ sql, now: () => clock.now, retentionDays, zlib, metered })
  return { sql, clock, history, ...shorthand(callOn(history)) }
}

/** History on files, which are removed after the test. */
export async function historyOnDisk(prepare?: (home: string) => void) {
  const home = mkdtempSync(join(tmpdir(), 'ondeck-history-'))
  prepare?.(home)
  const history = await openHistory(home, 30)
  onTestFinished(() => {
    history.close()
    rmSync(home, { recursive: true })
  })
  const isOnDisk = (text: string) => readdirSync(home).some((name) => readFileSync(join(home, name)).includes(text))
  return { home, history, isOnDisk, ...shorthand(callOn(history)) }
}

/** Calls a batched operation until it is done, and gives the number of calls. */
export async function runAll(call: Call, operation: typeof expireSessions | typeof upgradeSessions): Promise<number> {
  let calls = 1
  while ((await call(operation, {})).more) calls++
  return calls
}
