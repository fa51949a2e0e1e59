import { CRON_MS } from '../../src/api/cron.ts'
import { FREE_PLAN } from '../../src/storage/publisher.ts'
import { createTestApp } from '../support/app.ts'
import { hoursAgo } from '../support/cli.ts'
import { startGitHub } from '../support/github/index.ts'
import type { TextSource } from './corpus.ts'
import { handoffOf, populate, titlesOf } from './lists.ts'
import type { Row } from './row.ts'

/** Counts what quiet ticks cost, on a clock that is moved on five minutes for each. */
export async function benchCron(source: TextSource): Promise<Row[]> {
  const clock = { ahead: 0 }
  const github = await startGitHub({ now: () => Date.now() + clock.ahead })
  const app = createTestApp({ apiUrl: github.url, quota: FREE_PLAN, maxRequests: 45, clock })
  const titles = titlesOf(source, 50)

  /** A project with 50 references in 10 repositories. */
  async function addProject(owner: string): Promise<void> {
    for (let index = 0; index < 10; index++) populate(github, `${owner}/r${index}`, titles.slice(0, 5))
    const markdown = handoffOf(titles, (index) => `${owner}/r${index % 10}#${1 + Math.floor(index / 10)}`)
    await app.wrapUp(markdown, hoursAgo(5), { project: `${owner}/r0` })
    clock.ahead += 2000
  }
  async function tick(): Promise<number> {
    clock.ahead += CRON_MS
    github.requests.length = 0
    await app.cron()
    await app.settled()
    return github.requests.length
  }

  await addProject('team0')
  await tick()
  const requests = await tick()
  for (let index = 1; index < 10; index++) await addProject(`team${index}`)
  await tick()
  app.kv.writes.length = 0
  for (let count = 0; count < 288; count++) await tick()
  await github.close()
  const writes = app.kv.writes.length
  return [
    {
      what: 'GitHub requests of a quiet tick: 50 references in 10 repositories',
      measured: String(requests),
      baseline: '13 (counted, not run)',
      target: '≤ 2',
      met: requests <= 2,
    },
    {
      what: 'KV writes in a day of quiet ticks for 10 such projects',
      measured: String(writes),
      target: '≤ 500',
      met: writes <= 500,
    },
  ]
}
