import { spawnSync } from 'node:child_process'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { damageIn } from '../../src/host/integrity.ts'
import { createUser, ROOT } from '../support/cli.ts'
import { currentOndeck, format2Contents, type Ondeck, startMergedGitHub } from '../support/everything.ts'

// The fixtures are never changed: each is what its release wrote. `npm run fixture` makes the next.
const fixture = (format: number, file = '') => join(ROOT, 'test', 'fixtures', `format-${format}`, file)

const user = createUser({ ONDECK_HISTORY_RETENTION_DAYS: '0' })
afterAll(() => user.remove())

let homes = 0

/** A new ONDECK_HOME with a fixture's store in it, or into which its export was imported. */
async function homeWith(format: number, kind: string, more = {}) {
  const env = { ONDECK_HOME: join(user.folder, `home-${homes++}`), ...more }
  if (kind === 'store') cpSync(fixture(format), env.ONDECK_HOME, { recursive: true })
  else await currentOndeck(user, env)(['import', fixture(format, 'export.jsonl')])
  return env
}

async function expectFormat1(ondeck: Ondeck, kind: string) {
  const { items, revisions } = await ondeck([])
  expect(items.map(({ number }) => number).sort()).toEqual(['1.', '2.', '3.', '4.', '5.', '6.', '7.', null])
  expect(items.find(({ number }) => number === '3.')).toMatchObject({
    carried_since: '2026-12-30T18:00:00.000Z',
    notes: [{ text: 'Fails at midnight' }],
  })
  // Only the store holds what GitHub said.
  const merged = items.find(({ number }) => number === '1.').refs[0]
  expect(merged.state).toBe(kind === 'store' ? 'merged' : 'unknown')
  expect(revisions).toMatchObject([{ author: 'owner', summary: 'After the night' }])
  expect((await ondeck(['handoffs'])).handoffs).toHaveLength(2)
  expect((await ondeck(['token', 'list'])).tokens).toMatchObject([{ name: 'example', scope: 'read' }])
  const { hits } = await ondeck(['session', 'search', 'unindexed'])
  expect((await ondeck(['session', 'log', hits[0].session_id])).text).toContain('legacy importer')
}

test.each(['store', 'export'])('a format-1 %s opens whole', async (kind) => {
  await expectFormat1(currentOndeck(user, await homeWith(1, kind)), kind)
})

test('an upgrade from format 1 that is killed midway runs again', async () => {
  async function upgrade(fatalWrite: number) {
    const env = await homeWith(1, 'store')
    const args = [join(ROOT, 'test', 'support', 'killed-upgrade.ts'), env.ONDECK_HOME, String(fatalWrite)]
    return { env, ...spawnSync(process.execPath, args, { env: user.env, encoding: 'utf8' }) }
  }
  const whole = await upgrade(0)
  const writes = Number(whole.stdout)
  expect(writes, whole.stderr).toBeGreaterThan(10)

  for (const eighth of [0, 1, 2, 3, 4, 5, 6, 7, 8]) {
    const { env, signal } = await upgrade(2 + Math.floor(((writes - 3) * eighth) / 8))
    expect(signal).toBe('SIGKILL')
    await expectFormat1(currentOndeck(user, env), 'store')
    expect(damageIn(env.ONDECK_HOME)).toEqual([])
  }
}, 300_000)

test.each(['store', 'export'])('a format-2 %s opens whole', async (kind) => {
  const github = await startMergedGitHub()
  onTestFinished(() => github.close())
  const env = await homeWith(2, kind, { GITHUB_API_URL: github.url })
  const expected = JSON.parse(readFileSync(fixture(2, 'contents.json'), 'utf8'))
  expect(await format2Contents(currentOndeck(user, env))).toEqual(expected)
})
