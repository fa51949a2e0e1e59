import * as zlib from 'node:zlib'
import { sign } from '@octokit/webhooks-methods'
import { createStorage, type Driver } from 'unstorage'
import { OWNER } from '../../src/access/scopes.ts'
import { runCron } from '../../src/api/cron.ts'
import { connect, createEngine, type Engines } from '../../src/api/engine.ts'
import { createApp } from '../../src/api/http/app.ts'
import type { Host } from '../../src/api/http/host.ts'
import { historyOperations } from '../../src/api/operations/history.ts'
import { storeOperations } from '../../src/api/operations/store-operations.ts'
import { createHistory } from '../../src/history/history.ts'
import { siteAsset } from '../../src/host/function.ts'
import { openSqlite } from '../../src/host/sqlite.ts'
import { createStore } from '../../src/lists/store.ts'
import type { Quota } from '../../src/storage/publisher.ts'
import { ADMIN, restClient, WEBHOOK_SECRET } from './runtimes.ts'

/** A KV that can lag and fail, and that logs its writes. */
function faultyKv(now: () => number) {
  const state = {
    values: new Map<string, string>(),
    /** While set, reads see this and not `values`. */
    frozen: undefined as Map<string, string> | undefined,
    failing: '' as '' | 'writes' | 'everything',
    writes: [] as { key: string; at: number }[],
  }
  const driver: Driver = {
    hasItem: (key) => state.values.has(key),
    getKeys: () => [...state.values.keys()],
    getItem(key) {
      if (state.failing === 'everything') throw new Error('KV GET failed: 500')
      return (state.frozen ?? state.values).get(key) ?? null
    },
    setItem(key, value) {
      if (state.failing) throw new Error('KV put() limit exceeded for the day.')
      state.values.set(key, value)
      state.writes.push({ key, at: now() })
    },
    removeItem(key) {
      if (state.failing) throw new Error('KV delete() limit exceeded for the day.')
      state.values.delete(key)
    },
  }
  return { state, storage: createStorage({ driver }) }
}

interface Options {
  apiUrl?: string
  quota?: Quota
  maxRequests?: number
  host?: Partial<Host>
  clock?: { ahead: number }
}

/** The whole function in this process, on real SQLite, with a clock that can be moved on. */
export function createTestApp({
  apiUrl = 'http://127.0.0.1:9',
  quota,
  maxRequests,
  host,
  clock = { ahead: 0 },
}: Options = {}) {
  const now = () => Date.now() + clock.ahead
  const kv = faultyKv(now)
  const deferred: Promise<unknown>[] = []
  const store = { down: false, calls: [] as string[] }
  const storeEngine = createEngine(storeOperations, () =>
    createStore({
      sql: openSqlite(':memory:'),
      kv: kv.storage,
      now,
      quota,
      defer: (work) => void deferred.push(work),
      github: { fetch, apiUrl, token: async () => 'stand-in', maxRequests },
      sweepOnHandoff: false,
    }),
  )
  const engines: Engines = {
    async store(request) {
      if (store.down) throw new Error('the Durable Object is overloaded')
      store.calls.push(request.operation)
      return storeEngine(request)
    },
    history: createEngine(historyOperations, () =>
      createHistory({ sql: openSqlite(':memory:'), now, retentionDays: 30, zlib }),
    ),
  }

  const wholeHost: Host = {
    engines,
    kv: kv.storage,
    now,
    asset: siteAsset,
    adminToken: ADMIN,
    webhookSecret: WEBHOOK_SECRET,
    ...host,
  }

  /** Another isolate on the same storage: it remembers nothing. */
  function isolate() {
    const app = createApp(wholeHost)
    return { app, ...restClient((path, init) => app.request(path, init)) }
  }

  const first = isolate()
  return {
    ...first,
    isolate,
    host: wholeHost,
    kv: kv.state,
    store,
    clock,
    now,
    cron: () => runCron(connect(engines, OWNER)),
    settled: () => Promise.all(deferred.splice(0)),
    wrapUp: (markdown: string, at?: string, more?: object) =>
      first.json('/api/handoffs', { project: 'acme/web', source: 'HANDOFF.md', markdown, at, ...more }),
    refresh: () => first.json('/api/refresh', { project: 'acme/web' }),
  }
}

/** What GitHub sends for a delivery, to pass to `request`. */
export async function signed(
  { event, payload }: { event: string; payload: unknown },
  { form = false, secret = WEBHOOK_SECRET } = {},
) {
  const body = form ? new URLSearchParams({ payload: JSON.stringify(payload) }).toString() : JSON.stringify(payload)
  const headers = {
    'content-type': form ? 'application/x-www-form-urlencoded' : 'application/json',
    'x-github-event': event,
    'x-hub-signature-256': await sign(secret, body),
  }
  return { body, headers, token: null }
}

type Rest = ReturnType<typeof restClient>

/** Pairs a browser, and gives the headers that it would then send. */
export async function pairedBrowser({ json, request }: Rest, offer = {}) {
  const { code } = await json('/api/pairings', offer)
  const response = await request('/pair', { body: `code=${code}`, token: null })
  return { token: null, headers: { cookie: response.headers.get('set-cookie')?.split(';')[0] as string } }
}

export const list = (...items: string[]) => `## Next steps\n\n${items.map((item) => `- ${item}\n`).join('')}`

export const statesOf = (brief: { items: { text: string; state: string }[] }) =>
  Object.fromEntries(brief.items.map(({ text, state }) => [text, state]))
