import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { BODY_BYTES } from '../../src/api/http/body.ts'
import { list, signed } from '../support/app.ts'
import { type Server, startRuntime } from '../support/runtimes.ts'

// Cloudflare allows 128 MB. Here workerd has half of that for its heap, and ends if it needs more.
let server: Server
beforeAll(async () => {
  vi.stubEnv('MINIFLARE_WORKERD_V8_FLAGS', '--max-old-space-size=64 --max-semi-space-size=2')
  server = await startRuntime('workerd')
})
afterAll(() => server.close())

/** No two lines are alike, and one character past Latin-1 doubles the size of a string. */
function linesWithin(bytes: number): string[] {
  const lineAt = (index: number) =>
    `Step ${String(index).padStart(7, '0')} feeds the **zeppelin** in hangar ${index % 9} → done`
  const lineBytes = Buffer.byteLength(lineAt(0)) + 3
  return Array.from({ length: Math.floor(bytes / lineBytes) }, (_, index) => lineAt(index))
}

test('takes an append of the largest size', async () => {
  const log = linesWithin(BODY_BYTES).join(' .\n')
  expect((await server.json('/api/history/large/append?ended=true', log)).offset).toBe(Buffer.byteLength(log))
}, 120_000)

test('takes a webhook of the largest size', async () => {
  const payload = { zen: linesWithin(BODY_BYTES - 100).join(' . ') }
  const response = await server.request('/webhooks/github', await signed({ event: 'ping', payload }))
  expect(await response.json()).toEqual({ projects: 0 })
}, 120_000)

test('takes a hand-off of the largest size, and shows it', async () => {
  const items = linesWithin(2 ** 20 - 100)
  await server.json('/api/handoffs', { project: 'large', markdown: list(...items) })
  expect((await server.json('/api/brief?project=large')).items).toHaveLength(items.length)
  expect(await (await server.request('/?project=large')).text()).toContain('zeppelin')
}, 120_000)
