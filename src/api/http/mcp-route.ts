import type { Hono } from 'hono'
import type { Brief } from '../../brief/types.ts'
import { connect, type Engines } from '../engine.ts'
import type { Call } from '../operation.ts'
import { type Auth, requireOwnOrigin } from './auth.ts'
import { readBodyText } from './body.ts'
import type { Edge } from './edge.ts'

export function addMcpRoute(app: Hono, engines: Engines, auth: Auth, edge: Edge): void {
  app.all('/mcp', async (c) => {
    requireOwnOrigin(c)
    const caller = await auth.require(c, 'read')
    const call: Call = async (operation, input) => {
      const output = await connect(engines, caller)(operation, input)
      if (operation.route?.method !== 'GET') edge.wrote([output as Partial<Brief>])
      return output
    }
    const [{ createMcpHandler }, { createMcpServer }] = await Promise.all([
      import('@modelcontextprotocol/server'),
      import('../mcp.ts'),
    ])
    const { url, method } = c.req
    const headers = new Headers(c.req.raw.headers)
    headers.delete('content-encoding')
    const body = method === 'POST' ? await readBodyText(c.req.raw) : undefined
    const handler = createMcpHandler(() => createMcpServer({ call, scope: caller.scope }))
    return handler.fetch(new Request(url, { method, headers, body }))
  })
}
