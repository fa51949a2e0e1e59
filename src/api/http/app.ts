import { type Context, Hono } from 'hono'
import { compress } from 'hono/compress'
import { OWNER } from '../../access/scopes.ts'
import { OndeckError, toOndeckError } from '../../errors.ts'
import { connect } from '../engine.ts'
import { openApiDocument } from '../openapi.ts'
import { BRIEF_ROUTE } from '../route.ts'
import { type App, createAuth } from './auth.ts'
import { createEdge } from './edge.ts'
import type { Host } from './host.ts'
import { addMcpRoute } from './mcp-route.ts'
import { addGuardedPages, addOpenPages, failurePage } from './pages/routes.ts'
import { createSite, type PageServices } from './pages/site.ts'
import { addRestRoutes, briefQueryOf, briefResponse, JSON_HEADERS } from './rest.ts'
import { addWebhookRoute } from './webhook.ts'

const URL_CHARACTERS = 8192

const isForPrograms = ({ req: { path } }: Context): boolean =>
  path.startsWith('/api/') || path === '/mcp' || path.startsWith('/webhooks/')

function requireShortAddress({ req }: Context): void {
  if (req.url.length <= URL_CHARACTERS) return
  throw new OndeckError('too_large', `The address is over the limit of ${URL_CHARACTERS} characters.`)
}

export function errorResponse(error: OndeckError): Response {
  const headers = error.status === 401 ? { ...JSON_HEADERS, 'www-authenticate': 'Bearer' } : JSON_HEADERS
  return new Response(JSON.stringify({ error }), { status: error.status, headers })
}

/** The function: the same app on Cloudflare, Deno and Node. */
export function createApp(host: Host): App {
  const asOwner = connect(host.engines, OWNER)
  const edge = createEdge(host)
  const auth = createAuth(host.adminToken, edge, host.engines)
  const pages: PageServices = { host, auth, edge, site: createSite(host) }
  const app: App = new Hono()

  // The route that is asked most makes both checks itself, which is faster than passing two middlewares.
  app.get(BRIEF_ROUTE.path, async (c) => {
    requireShortAddress(c)
    const caller = await auth.identify(c)
    return briefResponse(await edge.brief(briefQueryOf(c), caller), host)
  })

  app.use((c, next) => {
    requireShortAddress(c)
    return next()
  })

  // Only these routes are open.
  app.get('/healthz', (c) => c.json({ ok: true }))
  app.get('/api/openapi.json', (c) => c.json(openApiDocument()))
  addWebhookRoute(app, host.webhookSecret, asOwner, edge)
  addOpenPages(app, pages, asOwner)

  // Every route below, and any that is added later, needs a token or a paired browser.
  app.use(auth.guard)
  addRestRoutes(app)
  addMcpRoute(app)
  // Only the pages below are compressed. A program's answer is sent as it is, which takes less time.
  if (host.compress) app.use(compress())
  addGuardedPages(app, pages)

  app.notFound((c) => {
    if (!isForPrograms(c)) throw new OndeckError('not_found', 'There is no such page.')
    throw new OndeckError('not_found', `There is no ${c.req.method} ${c.req.path}. /api/openapi.json lists the routes.`)
  })
  app.onError((error, c) => {
    const failure = toOndeckError(error)
    if (isForPrograms(c)) return errorResponse(failure)
    return failurePage(c, failure, pages).catch((cause) => errorResponse(toOndeckError(cause)))
  })
  return app
}
