import { Hono } from 'hono'
import { OWNER } from '../../access/scopes.ts'
import { OndeckError, toOndeckError } from '../../errors.ts'
import { connect } from '../engine.ts'
import { openApiDocument } from '../openapi.ts'
import { createAuth } from './auth.ts'
import { URL_CHARACTERS } from './body.ts'
import { createEdge } from './edge.ts'
import type { Host } from './host.ts'
import { addMcpRoute } from './mcp-route.ts'
import { createPages } from './pages.ts'
import { addRestRoutes, JSON_HEADERS } from './rest.ts'
import { addWebhookRoute } from './webhook.ts'

function refusal(error: OndeckError): Response {
  const headers = error.status === 401 ? { ...JSON_HEADERS, 'www-authenticate': 'Bearer' } : JSON_HEADERS
  return new Response(JSON.stringify({ error }), { status: error.status, headers })
}

/** The function: the same app on Cloudflare, Deno and Node. */
export function createApp(host: Host): Hono {
  const call = connect(host.engines, OWNER)
  const edge = createEdge(host.kv, call, host.now)
  const auth = createAuth(host.adminToken, edge, call)
  const app = new Hono()

  app.use((c, next) => {
    if (c.req.url.length <= URL_CHARACTERS) return next()
    throw new OndeckError('too_large', `The address is over the limit of ${URL_CHARACTERS} characters.`)
  })
  app.get('/healthz', (c) => c.json({ ok: true }))
  app.get('/api/openapi.json', (c) => c.json(openApiDocument()))
  addRestRoutes(app, host.engines, auth, edge)
  addMcpRoute(app, host.engines, auth, edge)
  addWebhookRoute(app, host.webhookSecret, call, edge)
  app.all('/api/*', (c) => c.notFound())
  app.route('/', createPages(host, auth, edge, call))

  app.notFound((c) =>
    refusal(
      new OndeckError('not_found', `There is no ${c.req.method} ${c.req.path}. /api/openapi.json lists the routes.`),
    ),
  )
  app.onError((error) => refusal(toOndeckError(error)))
  return app
}
