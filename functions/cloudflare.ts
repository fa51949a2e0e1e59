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
import type { App } from '../src/api/http/auth.ts'
import { createFront } from '../src/api/http/front.ts'
import type { Host } from '../src/api/http/host.ts'
import { metered } from '../src/api/metered.ts'
import type { Call, EngineName } from '../src/api/operation.ts'
import { historyOperations } from '../src/api/operations/history.ts'
import { storeOperations } from '../src/api/operations/store-operations.ts'
import { retentionDays } from '../src/api/retention.ts'
import { type GitHubEnvironment, tokenIn } from '../src/github/hosts.ts'
import { createHistory } from '../src/history/history.ts'
import { createStore } from '../src/lists/store.ts'
import { durableFault, durableSql } from '../src/storage/durable-sql.ts'
import { FREE_PLAN, PAID_PLAN } from '../src/storage/publisher.ts'
import { createMeter, type Usage } from '../src/storage/quota.ts'

interface Env extends GitHubEnvironment {
  SNAPSHOTS: KVNamespace
  STORE: DurableObjectNamespace<StoreObject>
  HISTORY: DurableObjectNamespace<HistoryObject>
  ASSETS: Fetcher
  ONDECK_TOKEN?: string
  ONDECK_WEBHOOK_SECRET?: string
  ONDECK_HISTORY_RETENTION_DAYS?: string
  ONDECK_PLAN?: string
}

/** Outside requests in one invocation: the free plan allows 50. */
const GITHUB_REQUESTS = { free: 45, paid: 1000 }

const planOf = (env: Env): 'free' | 'paid' => (env.ONDECK_PLAN?.trim().toLowerCase() === 'paid' ? 'paid' : 'free')

const kvOf = (env: Env): Storage => createStorage({ driver: kvBinding({ binding: env.SNAPSHOTS }) })

const objectOf = (env: Env, name: EngineName): DurableObjectStub<EngineObject> =>
  (name === 'store' ? env.STORE : env.HISTORY).getByName(name)

const rejectAsFault = (error: unknown): Promise<never> => Promise.reject(durableFault(error))

const engineOf =
  (env: Env, name: EngineName): Engine =>
  (request) =>
    (objectOf(env, name).run(request) as Promise<EngineReply>).catch(rejectAsFault)

const enginesOf = (env: Env): Engines => ({ store: engineOf(env, 'store'), history: engineOf(env, 'history') })

const hostOf = (env: Env, engines: Engines): Host => ({
  engines,
  kv: kvOf(env),
  now: Date.now,
  adminToken: env.ONDECK_TOKEN,
  webhookSecret: env.ONDECK_WEBHOOK_SECRET,
  async asset(path) {
    const response = await env.ASSETS.fetch(`https://assets.invalid${path}`)
    return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined
  },
})

/** One database with its engine. It also runs the whole app, since it may use 30 s of CPU and the Worker 10 ms. */
abstract class EngineObject extends DurableObject<Env> {
  readonly #engine: Engine
  readonly #app: App

  constructor(state: DurableObjectState, env: Env, name: EngineName, engine: Engine) {
    super(state, env)
    this.#engine = engine
    this.#app = createApp(hostOf(env, { ...enginesOf(env), [name]: engine }))
  }

  run(request: EngineRequest): Promise<EngineReply> {
    return this.#engine(request)
  }

  override async fetch(request: Request): Promise<Response> {
    return this.#app.fetch(request)
  }
}

const storeEngine = (state: DurableObjectState, env: Env): Engine =>
  createEngine(storeOperations, () =>
    createStore({
      sql: durableSql(state.storage),
      kv: kvOf(env),
      quota: planOf(env) === 'paid' ? PAID_PLAN : FREE_PLAN,
      now: Date.now,
      defer: (work) => state.waitUntil(work),
      sweepOnHandoff: true,
      github: {
        fetch: (...request) => fetch(...request),
        apiUrl: env.GITHUB_API_URL || undefined,
        token: async () => tokenIn(env),
        maxRequests: GITHUB_REQUESTS[planOf(env)],
      },
    }),
  )

function historyEngine({ storage }: DurableObjectState, env: Env): Engine {
  const usage = { read: () => storage.kv.get<Usage>('usage'), write: (used: Usage) => storage.kv.put('usage', used) }
  const meter = planOf(env) === 'free' ? createMeter(usage, Date.now) : undefined
  const engine = createEngine(historyOperations, () =>
    createHistory({
      sql: durableSql(storage, meter?.count),
      now: Date.now,
      retentionDays: retentionDays(env.ONDECK_HISTORY_RETENTION_DAYS),
      zlib,
      metered: Boolean(meter),
    }),
  )
  return meter ? metered(engine, historyOperations, meter) : engine
}

export class StoreObject extends EngineObject {
  readonly #call: Call

  constructor(state: DurableObjectState, env: Env) {
    const engine = storeEngine(state, env)
    super(state, env, 'store', engine)
    this.#call = connect({ ...enginesOf(env), store: engine }, OWNER)
  }

  /** The cron's work can be hundreds of calls, which the Worker has no time for. */
  cron(): Promise<void> {
    return runCron(this.#call)
  }
}

export class HistoryObject extends EngineObject {
  constructor(state: DurableObjectState, env: Env) {
    super(state, env, 'history', historyEngine(state, env))
  }
}

const fronts = new WeakMap<Env, App>()

function frontOf(env: Env): App {
  const front =
    fronts.get(env) ??
    createFront(hostOf(env, enginesOf(env)), (name, request) => objectOf(env, name).fetch(request).catch(rejectAsFault))
  fronts.set(env, front)
  return front
}

export default {
  fetch: (request, env) => frontOf(env).fetch(request),
  scheduled: (_controller, env) => env.STORE.getByName('store').cron(),
} satisfies ExportedHandler<Env>
