import { createStorage } from 'unstorage'
import { expect, test, vi } from 'vitest'
import { createEdge } from '../../src/api/http/edge.ts'
import { MANIFEST_KEY } from '../../src/storage/keys.ts'

test('one request renews a KV value for all, and the old one stands for 200 ms at most', async () => {
  const kv = createStorage()
  await kv.setItem(MANIFEST_KEY, { at: new Date(0).toISOString(), projects: [], tokens: [] })
  const reads = vi.spyOn(kv, 'getItem')
  let now = 0
  const edge = createEdge({ kv, engines: {}, now: () => now })
  await edge.manifest()

  now = 150
  await Promise.all([edge.manifest(), edge.manifest(), edge.manifest()])
  expect(reads).toHaveBeenCalledTimes(2)

  reads.mockRejectedValue(new Error('KV is down.'))
  now = 300
  expect(await edge.manifest(), 'the request that renews').toBeUndefined()
  expect(await edge.manifest(), 'the next one').toMatchObject({ tokens: [] })
  now = 350
  expect(await edge.manifest()).toBeUndefined()
})
