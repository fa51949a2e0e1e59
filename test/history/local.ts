import * as zlib from 'node:zlib'
import { type Call, validate } from '../../src/api/operation.ts'
import { appendSession, searchSessions, sessionLog } from '../../src/api/operations/history.ts'
import { createHistory, type History } from '../../src/history/history.ts'
import type { Appended, AppendRequest, Hit, SearchRequest } from '../../src/history/types.ts'
import { openSqlite } from '../../src/host/sqlite.ts'
import type { Sql } from '../../src/storage/sql.ts'

/** Runs history operations on this very engine, checking what goes in and what comes out. */
export const callOn =
  (history: History): Call =>
  async (operation, input) => {
    const caller = { name: 'test', scope: 'admin' } as const
    return validate(
      operation.output,
      await operation.handler(validate(operation.input, input), history as never, caller),
    )
  }

export interface Shorthand {
  call: Call
  append(id: string, log: string | Uint8Array, more?: Partial<AppendRequest>): Promise<Appended>
  search(q: string, more?: Partial<SearchRequest>): Promise<Hit[]>
  /** The ids of the sessions that match. */
  found(q: string, more?: Partial<SearchRequest>): Promise<string[]>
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
export function localHistory(retentionDays = 30): Shorthand & { sql: Sql; clock: { now: number } } {
  const sql = openSqlite(':memory:')
  const clock = { now: Date.parse('2027-01-01T00:00:00Z') }
  return { sql, clock, ...shorthand(callOn(createHistory({ sql, now: () => clock.now, retentionDays, zlib }))) }
}
