import { type App, requireOwnOrigin } from './auth.ts'
import { readBodyText } from './body.ts'

export function addMcpRoute(app: App): void {
  app.all('/mcp', async (c) => {
    requireOwnOrigin(c)
    const { caller, call } = c.var
    const [{ createMcpHandler }, { createMcpServer }] = await Promise.all([
      import('@modelcontextprotocol/server'),
      import('../mcp.ts'),
    ])
    const { url, method } = c.req
    const headers = new Headers(c.req.raw.headers)
    // The body is read here, within the limit and unpacked, and the MCP library gets a request with that text.
    headers.delete('content-encoding')
    const body = method === 'POST' ? await readBodyText(c.req.raw) : undefined
    const handler = createMcpHandler(() => createMcpServer({ ...caller, call, userAgent: c.req.header('user-agent') }))
    return handler.fetch(new Request(url, { method, headers, body }))
  })
}
