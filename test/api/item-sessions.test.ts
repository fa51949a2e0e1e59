import { expect, test } from 'vitest'
import { createTestApp, list } from '../support/app.ts'

const app = createTestApp()
const { items, published } = await app.wrapUp(list('Land the export fix (#41)', 'Write the "upgrade" guide'))
const follow = (item: string, token?: string) =>
  app.request(`/sessions?project=acme/web&handoff=${published}&item=${item}`, { token })

async function searchFor({ id }) {
  const { pathname, searchParams } = new URL((await follow(id)).headers.get('location'), 'http://localhost')
  expect(pathname).toBe('/history')
  return Object.fromEntries(searchParams)
}

test("an item's link searches for its references, or for its words where it has none", async () => {
  expect(await searchFor(items[0])).toEqual({
    ref: 'acme/web#41',
    words: 'Land the export fix (#41)',
    current_project: 'acme/web',
  })
  expect(await searchFor(items[1])).toEqual({ q: 'Write the upgrade guide', project: 'acme/web' })
})

test('the link of an item that is gone says so', async () => {
  const response = await follow('gone')
  expect(response.status).toBe(404)
  expect(await response.text()).toContain('no longer on the list')
})

test.each([{ project: 'other' }, { history: false }])('a token limited by %j is refused', async (limit) => {
  const { token } = await app.json('/api/tokens', { scope: 'read', ...limit })
  expect((await follow(items[0].id, token)).status).toBe(403)
})
