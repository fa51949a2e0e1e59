import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { createTestApp, list } from '../support/app.ts'
import { createUser, hoursAgo, ROOT, type User } from '../support/cli.ts'
import { RUNTIMES, startRuntime } from '../support/runtimes.ts'

const FIXTURE = join(ROOT, 'test', 'fixtures', 'format-1')
let user: User

/** All that a user can see of what they stored. */
async function contents(env) {
  const brief = await user.json(['--project', 'notes'], { env })
  return {
    items: brief.items,
    revisions: brief.revisions,
    handoffs: await user.json(['handoffs', '--project', 'notes'], { env }),
    tokens: await user.json(['token', 'list'], { env }),
    sessions: await user.json(['session', 'history'], { env }),
    hits: await user.json(['session', 'search', 'zeppelin', '会议'], { env }),
  }
}

beforeAll(() => {
  user = createUser()
})
afterAll(() => user.remove())

test('everything survives the trip from embedded through Node, Deno and Cloudflare, and back', async () => {
  await user.run(['wrapup', '-', '--project', 'notes', '--at', hoursAgo(9)], { input: list('Carried') })
  const { items } = await user.json(['wrapup', '-', '--project', 'notes'], {
    input: list('Carried', 'Fresh\u2028and whole'),
  })
  await user.run(['revise', '-', '--project', 'notes'], {
    input: JSON.stringify({ changes: [{ op: 'strike', item: items[1].id, reason: 'Done' }] }),
  })
  await user.run(['token', 'create', '--scope', 'read'])
  await user.run([
    'session',
    'upload',
    user.write('big.log', `a zeppelin\n${'lorem ipsum dolor\n'.repeat(200_000)}项目会议\n`, hoursAgo(3)),
  ])
  const original = await contents({})
  expect(original.hits.hits).toHaveLength(1)
  expect(original.handoffs.handoffs).toHaveLength(2)

  const file = join(user.folder, 'all.jsonl')
  await user.run(['export', file])
  expect(statSync(file).mode & 0o077).toBe(0)
  for (const runtime of RUNTIMES) {
    const server = await startRuntime(runtime)
    for (const _twice of [1, 2]) expect((await user.run(['import', file], { env: server.env })).stderr).toBe('')
    expect(await contents(server.env)).toEqual(original)
    expect((await user.run(['export', file], { env: server.env })).code).toBe(0)
    await server.close()
  }
  const env = { ONDECK_HOME: join(user.folder, 'second-home') }
  await user.run(['import', '-'], { env, input: `\ufeff${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}` })
  expect(await contents(env)).toEqual(original)
}, 180_000)

test('the largest things that a store takes make the same trip', async () => {
  const first = await startRuntime('node')
  const items = Array.from({ length: 200 }, (_, index) => `Item ${index} ${'*a* `"` '.repeat(630)}`)
  const { published: handoff } = await first.json('/api/handoffs', { project: 'huge', markdown: list(...items) })
  const changes = Array.from({ length: 60 }, () => ({ op: 'note', item: '1', text: '"'.repeat(4000) }))
  await first.json('/api/revisions', { project: 'huge', handoff, changes })
  const record = JSON.stringify({
    parentUuid: null,
    type: 'user',
    uuid: 'a',
    message: { content: '"\n'.repeat(480_000) },
  })
  const cut = record.length - 10
  await first.json('/api/history/half/append?source=claude', record.slice(0, cut))
  const file = join(user.folder, 'huge.jsonl')
  await user.run(['export', file], { env: first.env })
  await first.close()

  for (const runtime of ['deno', 'workerd'] as const) {
    const server = await startRuntime(runtime)
    onTestFinished(server.close)
    expect((await user.run(['import', file], { env: server.env })).stderr, runtime).not.toContain('ondeck:')
    const brief = await server.json('/api/brief?project=huge')
    expect(brief.items).toHaveLength(200)
    expect(brief.items[0].notes).toHaveLength(60)
    const rest = await server.json(`/api/history/half/append?offset=${cut}`, `${record.slice(cut)}\n`)
    expect(rest).toMatchObject({ held_bytes: 0, skipped_records: 0 })
    expect(await user.run(['export', file], { env: server.env }), runtime).toMatchObject({ code: 0 })
  }
}, 300_000)

test('an import names a file that is cut short, from a newer ondeck or no export at all', async () => {
  const { stdout } = await user.run(['export', '-'])
  const said = async (input) => (await user.run(['import', '-'], { input })).stderr
  expect(await said(stdout.slice(0, stdout.lastIndexOf('{"end"')))).toContain('not a whole export')
  expect(await said(stdout.slice(0, stdout.lastIndexOf('{"end"') - 9))).toMatch(/line \d+ is damaged/)
  expect(await said('')).toContain('empty')
  expect(await said('{"ondeck":"export","format":3}\n')).toContain('Upgrade ondeck')
  expect(await said('# A hand-off\n')).toContain('not from `ondeck export`')
})

test('an export that a wrap-up overlaps at any page imports with a whole list', async () => {
  for (let overlapAt = 0, pages = 1; overlapAt < pages; overlapAt++) {
    const [source, target] = [createTestApp(), createTestApp()]
    await source.wrapUp(list('Old work'), hoursAgo(5))
    pages = 0
    for (let page = { next: '' }; page.next !== null; pages++) {
      page = await source.json(page.next ? `/api/export?cursor=${encodeURIComponent(page.next)}` : '/api/export')
      await target.json('/api/import', { records: page.records })
      if (pages === overlapAt) await source.wrapUp(list('New work'))
    }
    expect(await target.json('/api/import/finish', {})).toEqual({ repairs: [] })
    expect((await target.json('/api/brief?project=acme/web')).items, `after page ${overlapAt}`).toHaveLength(1)
  }
})

test('an import notices that a format-1 export lacks a current hand-off, and shows the one before', async () => {
  const lines = readFileSync(join(FIXTURE, 'export.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const current = lines.find(({ store }) => store?.table === 'projects').store.row.handoff
  const kept = lines.filter(({ store }) => !(store?.table === 'handoffs' && store.row.id === current))
  kept.at(-1).end--
  const env = { ONDECK_HOME: join(user.folder, 'overlapped') }
  const input = kept.map((line) => JSON.stringify(line)).join('\n')
  expect(await user.run(['import', '-'], { env, input })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/not a whole export.*acme\/web/),
  })
  expect((await user.json(['--project', 'acme/web'], { env })).items).not.toEqual([])
})
