import { afterAll, beforeAll, expect, test } from 'vitest'
import { openSqlite } from '../../src/host/sqlite.ts'
import { FREE_PLAN } from '../../src/storage/publisher.ts'
import { list } from '../support/app.ts'
import { hoursAgo } from '../support/cli.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'
import { createScene } from './scene.ts'

let github: GitHubStandIn
beforeAll(async () => {
  github = await startGitHub()
})
afterAll(() => github.close())

/** A metered store with a swept list of this many pull requests, and a way to count the rows that some work is given. */
async function storeOf(items: number) {
  const project = `acme/of-${items}`
  const numbers = Array.from({ length: items }, (_, index) => index + 100)
  for (const number of numbers) github.pull(`${project}#${number}`, { createdAt: hoursAgo(99) })
  const real = openSqlite(':memory:')
  let rows = 0
  const all = (query, ...values) => {
    const found = real.all(query, ...values)
    rows += found.length
    return found
  }
  const sql = { ...real, all, get: (query, ...values) => all(query, ...values)[0] }
  const scene = createScene({ apiUrl: github.url, sql, quota: { ...FREE_PLAN, gapMs: 0 } })
  await scene.wrapUp(list(...numbers.map((number) => `Land #${number}`)), { project, at: hoursAgo(5) })
  for (let tick = 0; tick < 2; tick++) await scene.store.upkeep.tick()

  async function rowsOf(work: () => unknown): Promise<number> {
    const before = rows
    await work()
    return rows - before
  }
  return { ...scene, project, rowsOf }
}

test('answers a poll from at most five rows, with the time of the last quiet tick', async () => {
  const { call, rowsOf, project, store, clock } = await storeOf(50)
  const before = await call('version', { project })
  clock.ahead += 300_000
  await store.upkeep.tick()
  const after = await call('version', { project })
  expect(after.version).toBe(before.version)
  expect(Date.parse(after.checked)).toBeGreaterThan(Date.parse(before.checked))
  expect(await rowsOf(() => call('version', { project }))).toBeLessThanOrEqual(5)
})

test('reads as many rows for a quiet tick, an overview and a webhook whether a list is short or long', async () => {
  async function costsOf(items: number) {
    const { store, run, rowsOf, project, settled } = await storeOf(items)
    const tick = await rowsOf(() => store.upkeep.tick())
    const overview = await rowsOf(() => run('overview'))
    const deliver = (number: number) => {
      github.merge(`${project}#${number}`)
      const { event, payload } = github.delivery(`${project}#${number}`, 'closed')
      store.upkeep.receive(event, payload)
    }
    deliver(100)
    const webhook = await rowsOf(() => deliver(101))
    await settled()
    return { tick, overview, webhook }
  }
  expect(await costsOf(60)).toEqual(await costsOf(6))
})
