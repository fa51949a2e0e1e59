import { createStorage } from 'unstorage'
import { OWNER } from '../../src/access/scopes.ts'
import { createEngine } from '../../src/api/engine.ts'
import { storeOperations } from '../../src/api/operations/store-operations.ts'
import { briefText } from '../../src/brief/text.ts'
import { OndeckError } from '../../src/errors.ts'
import { openSqlite } from '../../src/host/sqlite.ts'
import { createStore } from '../../src/lists/store.ts'
import type { Quota } from '../../src/storage/publisher.ts'
import type { Sql } from '../../src/storage/sql.ts'
import { PLAIN } from '../../src/text/terminal.ts'

export const PROJECT = 'acme/web'
export const MAIN = { branch: 'main', checkout: 'first' }
export const FEATURE = { branch: 'feat/export', checkout: 'second' }

interface Options {
  apiUrl?: string
  sql?: Sql
  quota?: Quota
}

/** A store on real SQLite, called through its operations. Each call moves its clock on by two seconds. */
export function createScene({ apiUrl = 'http://127.0.0.1:9', sql = openSqlite(':memory:'), quota }: Options = {}) {
  const clock = { ahead: 0 }
  const now = () => Date.now() + clock.ahead
  const kv = createStorage()
  const deferred: Promise<unknown>[] = []
  const github = { fetch, apiUrl, token: async () => 'stand-in' }
  const defer = (work) => void deferred.push(work)
  const store = createStore({ sql, kv, now, quota, defer, github, sweepOnHandoff: false })
  const engine = createEngine(storeOperations, () => store)

  async function run(operation: string, input: object = {}, caller = OWNER) {
    clock.ahead += 2000
    const reply = await engine({ operation, input, caller })
    if ('error' in reply) throw OndeckError.fromJSON(reply.error)
    return JSON.parse(JSON.stringify(reply.output))
  }
  const call = (operation: string, input: object = {}, caller = OWNER) =>
    run(operation, { project: PROJECT, ...input }, caller)

  return {
    ...{ sql, kv, store, clock, now, run, call },
    settled: () => Promise.all(deferred.splice(0)),
    wrapUp: (markdown: string, more: object = {}) => call('wrapup', { source: 'HANDOFF.md', markdown, ...more }),
    /** What `ondeck` sends for a file that was saved or touched just now. */
    touch: (markdown: string, more: object = {}) =>
      call('wrapup', { source: 'HANDOFF.md', markdown, at: new Date(now()).toISOString(), inferred: true, ...more }),
    edit: (op: string, item?: string | number, more: object = {}) => call('edit', { op, item, ...more }),
    brief: (query: object = {}) => call('brief', query),
    draft: async (request: object = {}) => (await call('draft', request)).markdown,
    text: (brief, view: object = {}) => briefText(brief, { style: PLAIN, now: now(), ...view }),
  }
}

export const openTexts = (brief) => brief.items.filter(({ state }) => state === 'open').map(({ text }) => text)

export const itemOf = (brief, start: string) => brief.items.find(({ text }) => text.startsWith(start))
