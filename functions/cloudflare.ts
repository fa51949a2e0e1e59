import { DurableObject } from 'cloudflare:workers'
import * as zlib from 'node:zlib'
import { createStorage, type Storage } from 'unstorage'
import kvBinding from 'unstorage/drivers/cloudflare-kv-binding'
import { OWNER } from '../src/access/scopes.ts'
import { runCron } from '../src/api/cron.ts'
import {
  connect,
  createEngine,
  type Engine,
  type EngineReply,
  type EngineRequest,
  type Engines,
} from '../src/api/engine.ts'
import { createApp } from '../src/api/http/app.ts'
import { historyOperations } from '../src/api/operations/history.ts'
import { storeOperations } from '../src/api/operations/store-operations.ts'
import { retentionDays } from '../src/api/retention.ts'
import { createHistory } from '../src/history/history.ts'
import { createStore } from '../src/lists/store.ts'
import { durableSql } from '../src/storage/durable-sql.ts'
import { FREE_PLAN } from '../src/storage/publisher.ts'

interface Env {
  SNAPSHOTS: KVNamespace
  STORE: DurableObjectNamespace<StoreObject>
  HISTORY: DurableObjectNamespace<HistoryObject>
  ASSETS: Fetcher
  ONDECK_TOKEN?: string
  ONDECK_WEBHOOK_SECRET?: string
  ONDECK_HISTORY_RETENTION_DAYS?: string
  GITHUB_TOKEN?: string
  GH_TOKEN?: string
  GITHUB_API_URL?: string
}

/** The free plan allows 50 outside requests an invocation. */
const MAX_REQUESTS = 45

const kvOf = (env: Env): Storage => createStorage({ driver: kvBinding({ binding: env.SNAPSHOTS }) })

export class StoreObject extends DurableObject<Env> {
  #engine: Engine = createEngine(storeOperations, () =>
    createStore({
      sql: durableSql(this.ctx.storage),
      kv: kvOf(this.env),
      quota: FREE_PLAN,
      now: Date.now,
      defer: (work) => this.ctx.waitUntil(work),
      sweepOnHandoff: true,
      github: {
        fetch: (...request) => fetch(...request),
        apiUrl: this.env.GITHUB_API_URL || undefined,
        token: async () => this.env.GITHUB_TOKEN || this.env.GH_TOKEN,
        maxRequests: MAX_REQUESTS,
      },
    }),
  )

  run(request: EngineRequest): Promise<EngineReply> {
    return this.#engine(request)
  }
}

export class HistoryObject extends DurableObject<Env> {
  #engine: Engine = createEngine(historyOperations, () =>
    createHistory({
      sql: durableSql(this.ctx.storage),
      now: Date.now,
      retentionDays: retentionDays(this.env.ONDECK_HISTORY_RETENTION_DAYS),
      zlib,
    }),
  )

  run(request: EngineRequest): Promise<EngineReply> {
    return this.#engine(request)
  }
}

const enginesOf = (env: Env): Engines => ({
  store: (request) => env.STORE.getByName('store').run(request),
  history: (request) => env.HISTORY.getByName('history').run(request),
})

const apps = new WeakMap<Env, ReturnType<typeof createApp>>()

function appOf(env: Env): ReturnType<typeof createApp> {
  const app =
    apps.get(env) ??
    createApp({
      engines: enginesOf(env),
      kv: kvOf(env),
      now: Date.now,
      adminToken: env.ONDECK_TOKEN,
      webhookSecret: env.ONDECK_WEBHOOK_SECRET,
      async asset(path) {
        const response = await env.ASSETS.fetch(`https://assets.invalid${path}`)
        return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined
      },
    })
  apps.set(env, app)
  return app
}

export default {
  fetch: (request, env) => appOf(env).fetch(request),
  scheduled: (_controller, env) => runCron(connect(enginesOf(env), OWNER)),
} satisfies ExportedHandler<Env>
