import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { beforeAll, describe, expect, test } from 'vitest'
import { SCOPES } from '../../src/access/scopes.ts'
import { registry } from '../../src/api/registry.ts'
import { createTestApp, list, pairedBrowser, signed } from '../support/app.ts'
import { ROOT } from '../support/cli.ts'

const routed = registry
  .filter(({ route }) => route)
  .map(({ name, scope, route }) => ({ name, scope, method: route.method, path: route.path.replace(/\{\w+\}/g, 'x') }))
const files = readdirSync(join(ROOT, 'dist', 'site'), { recursive: true }).map(
  (file) => `/${String(file).replaceAll('\\', '/')}`,
)
const OPEN = ['/healthz', '/api/openapi.json', '/pair', '/sign-out']

const app = createTestApp()
const tokens: Record<string, string> = {}
let browser: Awaited<ReturnType<typeof pairedBrowser>>
let reader: typeof browser

beforeAll(async () => {
  await app.wrapUp(list('A private plan'))
  for (const scope of SCOPES) tokens[scope] = (await app.json('/api/tokens', { scope })).token
  browser = await pairedBrowser(app)
  reader = await pairedBrowser(app, { read_only: true })
})

describe.each(routed)('$method $path', ({ method, path, scope }) => {
  const status = async (who) => (await app.request(path, { method, ...who })).status

  test('refuses no token, a wrong one and too narrow a scope, and takes its own', async () => {
    expect(await status({ token: null })).toBe(401)
    expect(await status({ token: 'ondeck_wrong' })).toBe(401)
    for (const narrow of SCOPES.slice(0, SCOPES.indexOf(scope)))
      expect(await status({ token: tokens[narrow] })).toBe(403)
    expect(await status({ token: tokens[scope] })).toBeOneOf([200, 400, 404])
  })

  test("takes a paired browser only to read and to edit, and a write only from the site's own pages", async () => {
    const from = (origin, { headers } = browser) => status({ token: null, headers: { ...headers, origin } })
    const answers = (isAllowed: boolean) => (isAllowed ? [200, 400, 404] : [403])
    expect(await from('http://localhost'), 'an editing browser').toBeOneOf(answers(['read', 'edit'].includes(scope)))
    expect(await from('http://localhost', reader), 'a read-only browser').toBeOneOf(answers(scope === 'read'))
    if (method === 'GET') return
    expect(await from('https://example.com')).toBe(403)
    expect(await from('null')).toBe(403)
    expect(await status(browser), 'with no Origin').toBe(401)
  })
})

test('refuses every other route and file without a token, but for those that hold nothing', async () => {
  const others = app.app.routes.filter(
    ({ path }) => !path.includes('*') && !path.startsWith('/api/') && !OPEN.includes(path),
  )
  const requests = [...others, ...files.map((path) => ({ path, method: 'GET' }))].filter(
    ({ path }) => !/icon|manifest|sw\.js/.test(path),
  )
  expect(requests.map(({ path }) => path)).toEqual(
    expect.arrayContaining(['/', '/mcp', '/webhooks/github', '/history', '/index.html']),
  )
  for (const { path, method } of requests) {
    for (const token of [null, 'ondeck_wrong']) {
      const response = await app.request(path, { method: method === 'ALL' ? 'POST' : method, token })
      expect(response.status, path).toBe(401)
      expect(await response.text()).not.toMatch(/private plan|acme/)
    }
  }
})

test('closes a route that is added later, with no word about access', async () => {
  const later = createTestApp()
  later.app.get('/added-later', (c) => c.text('A private plan'))
  expect((await later.request('/added-later', { token: null })).status).toBe(401)
  expect((await later.request('/added-later')).status).toBe(200)
})

test('serves no data without an admin token, and says how to set one', async () => {
  const bare = createTestApp({ host: { adminToken: undefined } })
  for (const path of ['/api/brief', '/']) {
    for (const token of [null, 'undefined']) {
      const response = await bare.request(path, { token })
      expect(response.status).toBe(503)
      expect(await response.text()).toContain('ONDECK_TOKEN')
    }
  }
})

test('lets a narrow token neither add a project nor change what is watched', async () => {
  const response = await app.request('/api/refresh', { token: tokens.revise, body: { project: 'acme/secret' } })
  expect(response.status).toBe(403)
  expect((await app.json('/api/projects')).projects).toEqual(['acme/web'])
})

describe('pairing', () => {
  const redeem = (code, headers?) => app.request('/pair', { body: `code=${code}`, token: null, headers })

  test('survives a link preview, and then works once, with an HttpOnly cookie', async () => {
    const { code } = await app.json('/api/pairings', {})
    const preview = await app.request(`/pair?code=${code}`, { token: null })
    expect(preview.status).toBe(200)
    expect(preview.headers.get('set-cookie')).toBeNull()
    expect((await redeem(code)).headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/)
    expect((await redeem(code)).status).toBe(401)
  })

  test('takes a second tap from the same form for a minute, and makes one token, named after the browser', async () => {
    const fresh = createTestApp()
    const { code } = await fresh.json('/api/pairings', {})
    const headers = { 'user-agent': 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1' }
    const tap = async (form) =>
      (await fresh.request('/pair', { body: `code=${code}&browser=${form}`, token: null, headers })).status
    expect(await tap('first')).toBe(303)
    expect(await tap('first')).toBe(303)
    expect(await tap('another')).toBe(401)
    expect((await fresh.json('/api/tokens')).tokens).toMatchObject([{ name: 'Safari on iPhone', scope: 'edit' }])
    fresh.clock.ahead += 61_000
    expect(await tap('first')).toBe(401)
  })

  test('expires in minutes', async () => {
    const { code } = await app.json('/api/pairings', {})
    app.clock.ahead += 11 * 60_000
    expect((await redeem(code)).status).toBe(401)
  })

  test("is refused from another site's page, as are signing out and MCP", async () => {
    const headers = { origin: 'https://example.com' }
    const { code } = await app.json('/api/pairings', {})
    expect((await redeem(code, headers)).status).toBe(403)
    expect(
      (await app.request('/sign-out', { method: 'POST', token: null, headers: { ...browser.headers, ...headers } }))
        .status,
    ).toBe(403)
    expect((await app.request('/mcp', { body: {}, headers })).status).toBe(403)
  })

  test('ends for good on signing out', async () => {
    const other = await pairedBrowser(app)
    await app.request('/sign-out', { method: 'POST', ...other })
    expect((await app.request('/', other)).status).toBe(401)
  })
})

test('sends the page with a strict policy and private cache headers', async () => {
  const { headers } = await app.request('/', browser)
  expect(headers.get('content-security-policy')).toMatch(
    /^default-src 'none'; style-src 'sha256-[^;]*; script-src 'self';/,
  )
  expect(headers.get('cache-control')).toBe('private, no-store')
})

describe('webhooks', () => {
  const ping = { event: 'ping', payload: { zen: 'Design for failure.' } }

  test('take JSON and a form, and refuse a wrong signature or a changed body', async () => {
    const status = async (delivery) => (await app.request('/webhooks/github', delivery)).status
    expect(await status(await signed(ping))).toBe(200)
    expect(await status(await signed(ping, { form: true }))).toBe(200)
    expect(await status(await signed(ping, { secret: 'another' }))).toBe(401)
    expect(await status({ ...(await signed(ping)), body: '{}' })).toBe(401)
  })

  test('are all refused with no secret set', async () => {
    const response = await createTestApp({ host: { webhookSecret: '' } }).request(
      '/webhooks/github',
      await signed(ping),
    )
    expect(response.status).toBe(403)
    expect(await response.text()).toContain('ONDECK_WEBHOOK_SECRET')
  })
})

describe('limits', () => {
  const refusal = async (path, ask) => {
    const response = await app.request(path, ask)
    return { status: response.status, message: (await response.json()).error.message }
  }

  test('count a body after decompression', async () => {
    const headers = { 'content-encoding': 'gzip' }
    expect(await refusal('/api/handoffs', { body: gzipSync(Buffer.alloc(99e6)), headers })).toEqual({
      status: 413,
      message: expect.stringContaining('8 MiB'),
    })
    expect(await refusal('/api/handoffs', { body: 'not gzip', headers })).toEqual({
      status: 400,
      message: expect.stringContaining('could not be read'),
    })
    expect((await app.request('/api/pairings', { body: gzipSync('{}'), headers })).status).toBe(200)
  })

  test('stop a body that never ends', async () => {
    const body = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(65_536)) })
    const init = { method: 'POST', body, duplex: 'half', headers: { authorization: `Bearer ${tokens.write}` } }
    expect((await app.app.request('/api/handoffs', init)).status).toBe(413)
  })

  test('name themselves for a list, an address and deep nesting', async () => {
    const changes = Array(201).fill({ op: 'note', item: 'x', text: 'y' })
    expect(await refusal('/api/revisions', { body: { handoff: 'x', changes } })).toEqual({
      status: 413,
      message: expect.stringMatching(/changes.*200/),
    })
    expect(await refusal(`/api/brief?project=${'x'.repeat(9000)}`, {})).toEqual({
      status: 413,
      message: expect.stringContaining('8192'),
    })
    const deep = `{"handoff":"x","changes":${'['.repeat(100_000)}${']'.repeat(100_000)}}`
    expect((await refusal('/api/revisions', { body: deep })).status).toBe(400)
  })
})

test('describes every route in OpenAPI', async () => {
  const { paths } = await app.json('/api/openapi.json')
  const described = Object.values(paths).flatMap((methods) =>
    Object.values(methods).map(({ operationId }) => operationId),
  )
  expect(described.sort()).toEqual(routed.map(({ name }) => name).sort())
  expect(paths['/api/brief'].get.responses[200].content['application/json'].schema.required).toContain('freshness')
})
