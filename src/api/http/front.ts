import { type Context, Hono } from 'hono'
import { toOndeckError } from '../../errors.ts'
import type { EngineName } from '../operation.ts'
import { BRIEF_ROUTE } from '../route.ts'
import { createApp, errorResponse } from './app.ts'
import { type App, createAuth, isRead } from './auth.ts'
import { createEdge } from './edge.ts'
import type { Host } from './host.ts'
import { briefQueryOf, briefResponse } from './rest.ts'

/** KV shows a write within a minute or so. Until then, whoever wrote through this isolate reads from the store. */
const KV_LAG_MS = 90_000

/** Parsing this much JSON and writing it again takes about 2 ms. */
const LONGEST_SNAPSHOT = 150_000

/** Hands a request, with its body unread, to the app that runs beside an engine. */
export type PassOn = (engine: EngineName, request: Request) => Promise<Response>

/**
 * The function for a host that allows a request only a few milliseconds of CPU. It answers for a brief that KV holds,
 * and passes every other request on. Only when that fails does the whole app run here, on what KV has.
 */
export function createFront(host: Host, passOn: PassOn): App {
  const edge = createEdge({ ...host, longestSnapshot: LONGEST_SNAPSHOT })
  const auth = createAuth(host.adminToken, edge, host.engines)
  const front: App = new Hono()
  let wholeApp: App | undefined
  let lastWrite = Number.NEGATIVE_INFINITY

  async function pass({ req: { raw: request, path } }: Context): Promise<Response> {
    const engine = path.startsWith('/api/history/') ? 'history' : 'store'
    if (engine === 'store' && !isRead(request)) lastWrite = host.now()
    try {
      return await passOn(engine, request)
    } catch (error) {
      if (!isRead(request)) return errorResponse(toOndeckError(error))
      wholeApp ??= createApp(host)
      return wholeApp.fetch(request)
    }
  }

  front.get('/healthz', (c) => c.json({ ok: true }))
  front.get(BRIEF_ROUTE.path, async (c) => {
    if (host.now() - lastWrite < KV_LAG_MS) return pass(c)
    const caller = await auth.identify(c)
    const brief = await edge.briefFromKv(briefQueryOf(c), caller)
    return brief ? briefResponse(brief, host) : pass(c)
  })
  front.notFound((c) => pass(c))
  front.onError((_error, c) => pass(c))
  return front
}
