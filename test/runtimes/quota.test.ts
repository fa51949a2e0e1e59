import { expect, onTestFinished, test } from 'vitest'
import { list, statesOf } from '../support/app.ts'
import { startRuntime } from '../support/runtimes.ts'

test("on workerd, a large upload pauses at history's share, and everything else goes on", async () => {
  const server = await startRuntime('workerd')
  onTestFinished(server.close)
  function upload(batch: number) {
    const piece = (index: number) => ({ id: `log-${batch}-${index}`, after: null, mark: 'all', text: 'a zeppelin\n' })
    return server.request('/api/history/upload', {
      body: { pieces: Array.from({ length: 500 }, (_, index) => piece(index)) },
    })
  }

  let response = await upload(0)
  // A session takes two rows at the least, so this many would spend the whole day's 100,000.
  for (let batch = 1; batch < 100 && response.ok; batch++) response = await upload(batch)
  expect((await response.json()).error).toMatchObject({
    code: 'quota',
    message: expect.stringContaining('rows written'),
  })

  const brief = await server.json('/api/handoffs', { project: 'notes', markdown: list('Go on') })
  expect(statesOf(brief)).toEqual({ 'Go on': 'open' })
  expect((await server.json('/api/history/log-0-0/log')).text).toBe('a zeppelin\n')
}, 300_000)
