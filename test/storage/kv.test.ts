import { createStorage } from 'unstorage'
import memory from 'unstorage/drivers/memory'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { chunked } from '../../src/storage/chunked.ts'
import { FREE_PLAN } from '../../src/storage/publisher.ts'
import { createTestApp, list, pairedBrowser, statesOf } from '../support/app.ts'
import { hoursAgo } from '../support/cli.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'

const BRIEF = '/api/brief?project=acme/web'
const SNAPSHOT = 'snapshot+acme+web'
const TICK_MS = 5 * 60_000
let github: GitHubStandIn

beforeAll(async () => {
  github = await startGitHub()
  github.repository('acme/web')
})
afterAll(() => github.close())

async function warmApp(options = {}) {
  const app = createTestApp({ apiUrl: github.url, ...options })
  await app.wrapUp(list('Old work'), hoursAgo(5))
  app.clock.ahead += 2000
  await app.cron()
  app.clock.ahead += 2000
  return app
}

test('serves a warm brief, to any token, without asking the store', async () => {
  const app = await warmApp()
  const { token } = await app.json('/api/tokens', { scope: 'read' })
  app.store.calls.length = 0
  expect(statesOf(await app.isolate().json(BRIEF, undefined, { token }))).toEqual({ 'Old work': 'open' })
  expect(app.store.calls).toEqual([])
})

test('shows a new hand-off at once while KV still serves the old snapshot', async () => {
  const app = await warmApp()
  app.kv.frozen = new Map(app.kv.values)
  const { version } = await app.wrapUp(list('New work'))
  expect(statesOf(await app.isolate().json(BRIEF))).toEqual({ 'Old work': 'open' })
  expect(statesOf(await app.isolate().json(`${BRIEF}&min_version=${version}`))).toEqual({ 'New work': 'open' })
  expect(statesOf(await app.json(BRIEF))).toEqual({ 'New work': 'open' })
})

test.each([
  ['empty', (kv) => kv.values.clear()],
  ['torn', (kv) => kv.values.set(SNAPSHOT, kv.values.get(SNAPSHOT).slice(0, 99))],
  ['full of something else', (kv) => kv.values.set(SNAPSHOT, '{"project":"acme/web"}').set('manifest', '[1]')],
  ['failing', (kv) => Object.assign(kv, { failing: 'everything' })],
])('reads from the store when KV is %s', async (_name, spoil) => {
  const app = await warmApp()
  spoil(app.kv)
  expect(statesOf(await app.isolate().json(BRIEF))).toEqual({ 'Old work': 'open' })
})

test('loses no write while KV is over quota, and stops trusting the old snapshot and tokens', async () => {
  const app = await warmApp()
  const { token, id } = await app.json('/api/tokens', { scope: 'read' })
  app.kv.failing = 'writes'
  await app.wrapUp(list('New work'))
  await app.request(`/api/tokens/${id}`, { method: 'DELETE' })
  expect(statesOf(await app.json(BRIEF))).toEqual({ 'New work': 'open' })
  expect((await app.json('/api/status')).kv_error).toContain('limit exceeded')
  app.clock.ahead += 12 * 60_000
  expect(statesOf(await app.isolate().json(BRIEF))).toEqual({ 'New work': 'open' })
  expect((await app.isolate().request(BRIEF, { token })).status).toBe(401)
})

test('takes a new token at once, and stops a revoked one from writing at once, while KV lags', async () => {
  const app = await warmApp()
  const earlier = await app.json('/api/tokens', { scope: 'write' })
  app.kv.frozen = new Map(app.kv.values)
  const { token } = await app.json('/api/tokens', { scope: 'read' })
  await app.request(`/api/tokens/${earlier.id}`, { method: 'DELETE' })
  expect((await app.isolate().request(BRIEF, { token })).status).toBe(200)
  expect(
    (await app.isolate().request('/api/refresh', { token: earlier.token, body: { project: 'acme/web' } })).status,
  ).toBe(401)
  expect([...app.kv.values.values()].join()).not.toContain(token)
})

test('serves the last snapshot, and says so, when the store is down', async () => {
  const app = await warmApp()
  app.store.down = true
  const { freshness } = await app.isolate().json(`${BRIEF}&fresh=true`)
  expect(freshness).toMatchObject({ provisional: true, fallback: expect.stringContaining('overloaded') })
})

test('serves the built list to a signed-in owner alone when KV and the store both fail', async () => {
  const encode = (text: string) => new TextEncoder().encode(`<style>a{}</style><!--ondeck-->${text}<!--/ondeck-->`)
  const asset = async (path: string) =>
    encode(path === '/index.html' ? '<main data-project="acme/web">Built work</main>' : '')
  const app = await warmApp({ host: { asset } })
  const browser = await pairedBrowser(app)
  app.kv.failing = 'everything'
  app.store.down = true
  for (const who of [browser, {}]) {
    expect(await (await app.isolate().request('/', who)).text()).toMatch(/revisions are missing.*Built work/s)
  }
  for (const who of [{ token: null }, { token: 'wrong' }, { token: null, headers: { cookie: 'ondeck=forged' } }]) {
    expect(await (await app.isolate().request('/', who)).text()).not.toContain('Built work')
  }
})

test('keeps ten projects warm for a day within the free plan', async () => {
  const clock = { ahead: 0 }
  const quiet = await startGitHub({ now: () => Date.now() + clock.ahead })
  const app = createTestApp({ apiUrl: quiet.url, quota: FREE_PLAN, maxRequests: 45, clock })
  for (let index = 0; index < 10; index++) {
    quiet.issue(`acme/p${index}#1`, { createdAt: hoursAgo(99) })
    await app.wrapUp(list('Fix #1'), hoursAgo(5), { project: `acme/p${index}` })
    clock.ahead += 2000
  }
  // A tenth of a day; the first tick also writes each snapshot.
  await app.cron()
  await app.settled()
  const before = app.kv.writes.length
  for (let tick = 0; tick < 29; tick++) {
    clock.ahead += TICK_MS
    quiet.requests.length = 0
    await app.cron()
    await app.settled()
    expect(quiet.requests.length).toBeLessThanOrEqual(20)
  }
  expect(app.kv.writes.length - before, 'one at every second tick').toBeOneOf([14, 15])
  app.store.calls.length = 0
  const { freshness } = await app.isolate().json('/api/brief?project=acme/p3')
  expect(app.now() - Date.parse(freshness.delta.at)).toBeLessThan(2 * TICK_MS)
  expect(app.store.calls).toEqual([])
  await quiet.close()
})

test('writes a key at most once in its gap, and ends with the newest version', async () => {
  const app = await warmApp({ quota: FREE_PLAN })
  app.kv.writes.length = 0
  for (let index = 0; index < 20; index++) await app.wrapUp(list(`Work ${index}`))
  await app.settled()
  const times = app.kv.writes.filter(({ key }) => key === SNAPSHOT).map(({ at }) => at)
  expect(times.slice(1).filter((time, index) => time - times[index] < 1000)).toEqual([])
  expect(statesOf(JSON.parse(app.kv.values.get(SNAPSHOT)).briefs[0])).toEqual({ 'Work 19': 'open' })
})

test("sends readers to the store once the day's writes are used up", async () => {
  const app = await warmApp({ quota: { gapMs: 0, snapshotsADay: 4 } })
  for (let index = 0; index < 9; index++) await app.wrapUp(list(`Work ${index}`))
  await app.settled()
  expect(app.kv.writes.filter(({ key }) => key === SNAPSHOT)).toHaveLength(4)
  expect(statesOf(await app.isolate().json(BRIEF))).toEqual({ 'Work 8': 'open' })
})

test('reads a value in parts whole, or not at all', async () => {
  const driver = memory()
  const kv = createStorage({ driver: chunked(driver) })
  const value = (letter: string) => ({ text: `${letter}😀`.repeat(50_000) })
  await kv.setItem('key', value('a'))
  const stale = driver.getItemRaw('key:2', {})
  await kv.setItem('key', value('b'))
  expect(await kv.getItem('key')).toEqual(value('b'))
  driver.setItemRaw('key:2', stale, {})
  expect(await kv.getItem('key')).toBeNull()
})

test('a revoked token loses every page and route but the brief at once, however far KV lags', async () => {
  const app = await warmApp()
  const { id, token } = await app.json('/api/tokens', { scope: 'read' })
  app.kv.frozen = new Map(app.kv.values)
  await app.json(`/api/tokens/${id}`, undefined, { method: 'DELETE' })
  for (const path of ['/', '/api/history/sessions', '/api/overview']) {
    expect((await app.isolate().request(path, { token })).status, path).toBe(401)
  }
})
