// biome-ignore lint/correctness/noNodejsModules: Workers have it too, and Hono's base64 builds its text a byte at a time.
import { Buffer } from 'node:buffer'
import type { Context } from 'hono'
import { authorizeOperation } from '../../access/authorize.ts'
import type { Brief } from '../../brief/types.ts'
import { parseJsonObject } from '../../text/json.ts'
import { encode } from '../../text/utf8.ts'
import { fromStrings, inputFields } from '../fields.ts'
import { type Operation, validate } from '../operation.ts'
import { readBrief } from '../operations/list.ts'
import { registry } from '../registry.ts'
import type { Route } from '../route.ts'
import type { App } from './auth.ts'
import { readBody, readBodyText } from './body.ts'
import type { BriefRequest } from './edge.ts'
import type { Host } from './host.ts'

export const JSON_HEADERS = {
  'content-type': 'application/json',
  'cache-control': 'private, no-store',
  'x-content-type-options': 'nosniff',
}

/** An operation's input, from the query, the body and the path. Where two give a field, the later of these counts. */
async function inputOf(c: Context, operation: Operation, route: Route): Promise<Record<string, unknown>> {
  const query = fromStrings(operation, c.req.query())
  if (route.method !== 'POST') return Object.assign(query, c.req.param())
  const body =
    route.rawBody && !c.req.header('content-type')?.startsWith('application/json')
      ? { [route.rawBody]: Buffer.from((await readBody(c.req.raw)).buffer).toString('base64') }
      : parseJsonObject((await readBodyText(c.req.raw)) || '{}', "The request's body")
  const key = 'idempotency_key' in inputFields(operation) && c.req.header('idempotency-key')
  return { ...query, ...body, ...(key && { idempotency_key: key }), ...c.req.param() }
}

/** The query of `GET /api/brief`, checked. */
export const briefQueryOf = (c: Context): BriefRequest =>
  validate(readBrief.input, fromStrings(readBrief, c.req.query()))

const bodies = new WeakMap<Brief, BodyInit>()

/** The edge hands out one object for as long as it remembers a snapshot, so its body is made once. */
export function briefResponse(brief: Brief, { jsonBody = encode }: Host): Response {
  let body = bodies.get(brief)
  if (!body) {
    body = jsonBody(JSON.stringify(brief)) as BodyInit
    bodies.set(brief, body)
  }
  return new Response(body, { headers: JSON_HEADERS })
}

/** Gives each operation of the registry its route. The brief, which KV can answer for, has one of its own. */
export function addRestRoutes(app: App): void {
  for (const operation of registry) {
    const { route } = operation
    if (!route || operation === readBrief) continue
    const path = route.path.replace(/\{(\w+)\}/g, ':$1')
    app.on(route.method, path, async (c) => {
      const { caller, call } = c.var
      // Before the body is read, so that a refusal costs nothing.
      authorizeOperation(caller, operation)
      const output = await call(operation, await inputOf(c, operation, route))
      return new Response(JSON.stringify(output), { headers: JSON_HEADERS })
    })
  }
}
