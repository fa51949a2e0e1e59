// The baseline for `GET /api/brief`: one Hono route that sends what was last PUT to it.
import { Hono } from 'hono'

let body = ''

export default new Hono()
  .get('/api/brief', () => new Response(body, { headers: { 'content-type': 'application/json' } }))
  .put('/', async (c) => {
    body = await c.req.text()
    return c.body(null, 204)
  })
