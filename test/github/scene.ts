import { onTestFinished } from 'vitest'
import { createDeltas } from '../../src/github/deltas.ts'
import { DELTA_TABLES } from '../../src/github/schema.ts'
import type { DeltaOptions, Watch } from '../../src/github/types.ts'
import { openSqlite } from '../../src/host/sqlite.ts'
import { iso, MINUTE } from '../../src/text/phrases.ts'
import { startGitHub } from '../support/github/index.ts'

export const LONG_AGO = '2020-01-01T00:00:00.000Z'
export const HANDOFF = '2026-07-01T09:00:00.000Z'
export const START = Date.parse('2026-07-01T12:00:00Z')

export const watchOf = (fields: Partial<Watch> = {}): Watch => ({
  project: 'acme/web',
  refs: [],
  repositories: ['acme/web'],
  owners: [],
  since: HANDOFF,
  ideas: null,
  ...fields,
})

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index + 1)

export function emptyStore() {
  const sql = openSqlite(':memory:')
  sql.script(DELTA_TABLES)
  return sql
}

/** A stand-in and an empty store on one clock, which stands still between ticks. */
export async function scene(overrides: Partial<DeltaOptions> = {}) {
  let time = START
  const now = () => time
  const github = await startGitHub({ now })
  onTestFinished(github.close)
  const options = { sql: emptyStore(), now, fetch, apiUrl: github.url, token: async () => 'test', ...overrides }
  const deltas = createDeltas(options)
  const pass = (ms: number) => {
    time += ms
  }
  return {
    github,
    deltas,
    options,
    pass,
    present: () => iso(time),
    /** Sweeps five minutes on, and gives the first watch's delta with the requests that it took. */
    async tick(watch: Watch, ...others: Watch[]) {
      pass(5 * MINUTE)
      const before = github.requests.length
      await deltas.sweep([watch, ...others])
      return { ...deltas.read(watch), requests: github.requests.slice(before) }
    },
  }
}
