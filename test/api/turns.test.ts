import { expect, test } from 'vitest'
import { CRON_MS } from '../../src/api/cron.ts'
import { FREE_PLAN } from '../../src/storage/publisher.ts'
import { createTestApp, list } from '../support/app.ts'
import { hoursAgo } from '../support/cli.ts'

const project = 'notes'

test("on a metered KV, an agent's turns cost one write, and the brief has the last of them at once", async () => {
  const app = createTestApp({ quota: { ...FREE_PLAN, gapMs: 0 } })
  const { published: handoff } = await app.wrapUp(list('Ship it'), hoursAgo(1), { project })
  await app.cron()
  const sinceOf = async () => (await app.isolate().json(`/api/brief?project=${project}`)).since
  app.kv.writes.length = 0

  for (let turn = 1; turn <= 20; turn++) {
    const sessions = [{ session_id: 'one', at: hoursAgo(0), last_answer: `Step ${turn} is done.`, resume: null }]
    await app.json('/api/since', { project, handoff, commits: turn, sessions })
    expect(await sinceOf()).toEqual({ commits: turn, sessions })
    app.clock.ahead += CRON_MS
    await app.cron()
  }
  const snapshots = app.kv.writes.filter(({ key }) => key !== 'manifest')
  expect(snapshots).toHaveLength(1)
  expect(app.kv.writes).toHaveLength(1 + 20 / 2)

  await app.json('/api/since', { project, handoff, commits: 21, sessions: [] })
  expect(await sinceOf()).toEqual({ commits: 21, sessions: [] })
})
