import { expect, test } from 'vitest'
import { createFront } from '../../src/api/http/front.ts'
import { durableFault } from '../../src/storage/durable-sql.ts'
import { createTestApp, list, statesOf } from '../support/app.ts'
import { restClient } from '../support/runtimes.ts'

const BRIEF = '/api/brief?project=notes'

/** Cloudflare's Worker, in front of an app that stands for the Durable Objects. */
async function worker() {
  const app = createTestApp()
  await app.wrapUp(list('Feed the zeppelin'), undefined, { project: 'notes' })
  await app.cron()
  const passed: { engine: string; bodyUsed: boolean }[] = []
  const objects = { failure: undefined as unknown }
  const front = createFront(app.host, async (engine, request) => {
    if (objects.failure) throw objects.failure
    passed.push({ engine, bodyUsed: request.bodyUsed })
    return app.app.fetch(request)
  })
  return { app, passed, objects, ...restClient((path, init) => front.request(path, init)) }
}

test('answers a warm brief by itself, and only to a token', async () => {
  const { json, request, passed } = await worker()
  expect(statesOf(await json(BRIEF))).toEqual({ 'Feed the zeppelin': 'open' })
  expect(passed).toEqual([])
  expect((await request(BRIEF, { token: null })).status).toBe(401)
})

test("keeps to a token's projects when it answers by itself", async () => {
  const { app, request } = await worker()
  const { token } = await app.json('/api/tokens', { scope: 'read', project: 'other' })
  expect((await request(BRIEF, { token })).status).toBe(403)
})

test('hands a body on unread, to the object that holds its data', async () => {
  const { json, passed } = await worker()
  await json('/api/handoffs', { project: 'notes', markdown: list('New work') })
  await json('/api/history/build/append', 'a line\n')
  expect(passed).toEqual([
    { engine: 'store', bodyUsed: false },
    { engine: 'history', bodyUsed: false },
  ])
})

test('names a spent quota for a write, and still shows the list', async () => {
  const { app, objects, json, request } = await worker()
  objects.failure = durableFault(new Error('Exceeded allowed volume of requests in Durable Objects free tier.'))
  app.store.down = true
  const refused = await request('/api/handoffs', { body: { project: 'notes', markdown: list('New work') } })
  expect((await refused.json()).error).toMatchObject({ code: 'quota', message: expect.stringContaining('00:00 UTC') })
  expect(statesOf(await json(BRIEF))).toEqual({ 'Feed the zeppelin': 'open' })
  expect(await (await request('/?project=notes')).text()).toContain('Feed the zeppelin')
})
