// The real entry point for Cloudflare, with its rows, requests and KV calls counted, and a clock that can be moved on.
import worker, { HistoryObject as RealHistory, StoreObject as RealStore } from '../../functions/cloudflare.ts'

const RUNS = 100
/** A Durable Object's time is billed as if it used all of its 128 MB. */
const OBJECT_GB = 0.128

const fresh = () => ({
  requests: 0,
  objectRequests: 0,
  rowsRead: 0,
  rowsWritten: 0,
  kvReads: 0,
  kvWrites: 0,
  objectGbSeconds: 0,
})
let counts = fresh()
let cursors = []
let byQuery = {}
let ahead = 0
const realNow = Date.now
Date.now = () => realNow() + ahead

/** A cursor's counts are final only once it has been read. */
function settle() {
  for (const { query, cursor } of cursors) {
    counts.rowsRead += cursor.rowsRead
    counts.rowsWritten += cursor.rowsWritten
    const [read, written] = byQuery[query] ?? [0, 0]
    byQuery[query] = [read + cursor.rowsRead, written + cursor.rowsWritten]
  }
  cursors = []
}

function countedKv(kv) {
  const counted =
    (method, name) =>
    (...args) => {
      counts[name]++
      return kv[method](...args)
    }
  return { get: counted('get', 'kvReads'), put: counted('put', 'kvWrites'), delete: (key) => kv.delete(key) }
}

const counted = (Real) =>
  class extends Real {
    constructor(state, env) {
      const { sql } = state.storage
      const exec = sql.exec.bind(sql)
      sql.exec = (query, ...values) => {
        const cursor = exec(query, ...values)
        cursors.push({ query, cursor })
        return cursor
      }
      super(state, { ...env, SNAPSHOTS: countedKv(env.SNAPSHOTS) })
    }

    async #count(method, argument) {
      counts.objectRequests++
      const start = performance.now()
      try {
        return await super[method](argument)
      } finally {
        counts.objectGbSeconds += ((performance.now() - start) / 1000) * OBJECT_GB
        settle()
      }
    }

    run(request) {
      return this.#count('run', request)
    }

    fetch(request) {
      return this.#count('fetch', request)
    }

    cron() {
      return this.#count('cron')
    }
  }

export class StoreObject extends counted(RealStore) {}
export class HistoryObject extends counted(RealHistory) {}

/**
 * The mean time that the Worker itself takes for a request. The Durable Object's answer is recorded and then played
 * back, since here it runs in the Worker's thread. Waiting for KV is included, so this is more than the CPU time.
 * workerd's clock counts whole milliseconds, which only a mean evens out.
 */
async function workerMs(request, env) {
  const body = request.body && (await request.arrayBuffer())
  const send = (to) =>
    worker.fetch(new Request(request.url, { method: request.method, headers: request.headers, body }), to)
  const answer = await send(env)
  const bytes = await answer.arrayBuffer()
  const recorded = { getByName: () => ({ fetch: async () => new Response(bytes, answer) }) }
  const alone = { ...env, STORE: recorded, HISTORY: recorded }
  let total = 0
  for (let run = 0; run < RUNS; run++) {
    // Past the time for which the Worker remembers a KV value.
    ahead += 300
    const start = performance.now()
    const response = await send(alone)
    total += performance.now() - start
    await response.arrayBuffer()
  }
  return { status: answer.status, bytes: bytes.byteLength, ms: total / RUNS }
}

let countedEnv: object

export default {
  async fetch(request, env) {
    countedEnv ??= { ...env, SNAPSHOTS: countedKv(env.SNAPSHOTS) }
    const url = new URL(request.url)
    if (request.headers.has('bench-time')) return Response.json(await workerMs(request, env))
    if (url.pathname !== '/bench') {
      counts.requests++
      return worker.fetch(request, countedEnv)
    }
    ahead += Number(url.searchParams.get('ahead'))
    if (url.searchParams.has('tick')) {
      counts.requests++
      await worker.scheduled(undefined, countedEnv)
    }
    settle()
    const answer = Response.json({ ...counts, byQuery, ahead })
    if (url.searchParams.has('reset')) [counts, byQuery] = [fresh(), {}]
    return answer
  },
}
