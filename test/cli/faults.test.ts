import { spawnSync } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { list } from '../support/app.ts'
import { BIN, createUser, hoursAgo, type User } from '../support/cli.ts'
import { startRuntime } from '../support/runtimes.ts'

let user: User
const note = (item: string, text: string) => ({ changes: [{ op: 'note', item, text }] })
const notesOf = (brief) => brief.items[0].notes.map(({ text }) => text)

beforeEach(() => {
  user = createUser()
  user.write('.ondeck.json', '{"project": "plain"}')
})
afterEach(() => user.remove())

test('twenty processes at once on a new embedded store lose nothing', async () => {
  const twenty = (run) => Promise.all(Array.from({ length: 20 }, (_, index) => run(index)))
  const wrapUps = await twenty((index) =>
    user.run(['wrapup', '-', '--at', hoursAgo(index + 1)], { input: list(`Work ${index}`) }),
  )
  expect(wrapUps.filter(({ code }) => code)).toEqual([])
  expect((await user.json(['handoffs', '--limit', '50'])).handoffs).toHaveLength(20)
  const { items } = await user.json()
  expect(items[0].text).toBe('Work 0')

  const mixed = await twenty((index) =>
    index % 2
      ? user.run(['revise', '-'], { input: JSON.stringify(note(items[0].id, `n${index}`)) })
      : user.run(['session', 'upload', user.write(`${index}.log`, `zeppelin ${index}\n`)]),
  )
  expect(mixed.filter(({ code }) => code)).toEqual([])
  expect(notesOf(await user.json())).toHaveLength(10)
  expect((await user.json(['session', 'search', 'zeppelin'])).hits).toHaveLength(10)
})

test.each(['node', 'deno'] as const)(
  'a %s server killed among writes has every one that it acknowledged',
  async (runtime) => {
    let server = await startRuntime(runtime)
    const { published: handoff, items } = await server.json('/api/handoffs', {
      project: 'notes',
      markdown: list('Work'),
    })
    const acknowledged = { wrapUps: [], notes: [], lines: [] }
    let number = 0

    for (let round = 1; round <= 3; round++) {
      const { json } = server
      const writer = async (kept: unknown[], write: (word: string) => Promise<unknown>) => {
        for (;;) kept.push(await write(`w${++number}x`))
      }
      const writing = Promise.allSettled([
        writer(
          acknowledged.wrapUps,
          async (word) => (await json('/api/handoffs', { project: 'lists', markdown: list(word) })).published,
        ),
        writer(acknowledged.notes, (word) =>
          json('/api/revisions', { project: 'notes', handoff, ...note(items[0].id, word) }).then(() => word),
        ),
        writer(acknowledged.lines, (word) => json('/api/history/log/append', `${word}\n`).then(() => word)),
      ])
      const before = Object.values(acknowledged).map(({ length }) => length)
      await expect
        .poll(() => Object.values(acknowledged).every(({ length }, index) => length > before[index] + 3), {
          timeout: 30_000,
          interval: 5,
        })
        .toBe(true)
      await server.kill()
      await writing
      server = await startRuntime(runtime, {}, server.folder)
    }

    await server.cron()
    expect((await server.json('/api/handoffs?project=lists&limit=1000')).handoffs.map(({ id }) => id)).toEqual(
      expect.arrayContaining(acknowledged.wrapUps),
    )
    expect(notesOf(await server.json('/api/brief?project=notes'))).toEqual(expect.arrayContaining(acknowledged.notes))
    expect((await server.json('/api/history/log/log')).text.split('\n')).toEqual(
      expect.arrayContaining(acknowledged.lines),
    )
    await server.close()
  },
)

test('a CLI killed at any moment of a wrap-up or revision leaves all that was acknowledged', async () => {
  const began = Date.now()
  const { items } = await user.json(['wrapup', '-', '--project', 'notes'], { input: list('Work') })
  const whole = Date.now() - began
  const acknowledged = { wrapUps: [], notes: [] }
  for (let step = 0; step <= 16; step++) {
    const wrapUp = user.start(['wrapup', '-', '--json'], { input: list(`Work ${step}`) })
    const revision = user.start(['revise', '-', '--project', 'notes'], {
      input: JSON.stringify(note(items[0].id, `n${step}`)),
    })
    // The last pair is left to finish.
    if (step < 16) {
      await sleep(whole * (0.4 + step / 8))
      for (const { child } of [wrapUp, revision]) child.kill('SIGKILL')
    }
    const [published, revised] = await Promise.all([wrapUp.done, revision.done])
    if (published.stdout) acknowledged.wrapUps.push(JSON.parse(published.stdout).published)
    if (revised.stdout) acknowledged.notes.push(`n${step}`)
  }
  expect((await user.json(['handoffs'])).handoffs.map(({ id }) => id)).toEqual(
    expect.arrayContaining(acknowledged.wrapUps),
  )
  expect(notesOf(await user.json(['--project', 'notes']))).toEqual(
    expect.arrayContaining([...acknowledged.notes, 'n16']),
  )
  expect((await user.json()).items[0].text).toBe('Work 16')
})

test.runIf(process.platform !== 'win32')(
  'a disk that takes no more refuses a hand-off clearly, and the previous list stands',
  async () => {
    await user.run(['wrapup', '-'], { input: list('Stays') })
    const input = list(...Array.from({ length: 5000 }, (_, index) => `Item ${index} ${'x'.repeat(150)}`))
    const full = spawnSync('sh', ['-c', 'ulimit -f 400; exec "$0" "$1" wrapup -', process.execPath, BIN], {
      cwd: user.repo,
      env: user.env,
      input,
      encoding: 'utf8',
    })
    expect(full.status === 0).toBe(false)
    expect(full.stderr).toMatch(/cannot be written|is full/)
    expect((await user.json()).items).toMatchObject([{ text: 'Stays' }])
  },
)

test('with a home that cannot be written, the local hand-off is still painted', async () => {
  user.write('HANDOFF.md', list('Local work'))
  const env = { ONDECK_HOME: join(user.write('a-file', ''), 'home') }
  expect(await user.run([], { env })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/cannot be written.*Local work/s),
  })
  expect(await user.run(['wrapup'], { env })).toMatchObject({ code: 3, stdout: '' })
})

test('a store from a newer ondeck is refused untouched, as is one that is no database', async () => {
  mkdirSync(user.home)
  const file = join(user.home, 'store.db')
  const database = new DatabaseSync(file)
  database.exec(
    'PRAGMA journal_mode = WAL; CREATE TABLE migrations (version INTEGER PRIMARY KEY); INSERT INTO migrations VALUES (99)',
  )
  database.close()
  for (const cause of [/format version 99.*Upgrade/, /is damaged/]) {
    const before = readFileSync(file)
    expect(await user.run(['projects'])).toMatchObject({ code: 3, stderr: expect.stringMatching(cause) })
    expect(readFileSync(file).equals(before)).toBe(true)
    writeFileSync(file, 'Not a database. '.repeat(99))
  }
})
