import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { list, statesOf } from '../support/app.ts'
import { BIN, createUser, hoursAgo, type User } from '../support/cli.ts'
import { startRelay } from '../support/relay.ts'
import { ADMIN, type Server, startRuntime } from '../support/runtimes.ts'

let user: User
beforeEach(() => {
  user = createUser()
  user.write('HANDOFF.md', list('Fix the export', 'Test the export', 'Write the notes'), hoursAgo(2))
})
afterEach(() => user.remove())

const said = async (...args: string[]) => (await user.run(args)).stdout

test('ticks and unticks items by number or words, and says what changed', async () => {
  expect(await said('done', '1', '3')).toBe('Done: 1. Fix the export\nDone: 3. Write the notes\n')
  expect(await said('undo', 'the', 'notes')).toBe('Open again: 3. Write the notes\n')
  expect(statesOf(await user.json())).toEqual({
    'Fix the export': 'struck',
    'Test the export': 'open',
    'Write the notes': 'open',
  })
})

test('adds, notes, moves and snoozes, and none of that is a judgment', async () => {
  expect(await said('add', 'Call', 'the', 'vendor')).toBe('Added: 4. Call the vendor\n')
  await said('note', '4', 'ask', 'for', 'Sam')
  await said('top', 'vendor')
  expect(await said('snooze', '3', '3d')).toMatch(/^Snoozed until .*Write the notes/)
  const shown = await said()
  expect(shown).toMatch(/Judgment: none yet.*Call the vendor.*ask for Sam.*Fix the export.*1 snoozed item/s)
  expect(shown).not.toContain('Write the notes')
})

test('takes numbers with commas, and moves several to the top in the order given', async () => {
  await said('top', '3,2')
  expect(Object.keys(statesOf(await user.json()))).toEqual(['Write the notes', 'Test the export', 'Fix the export'])
})

test('says how to add text that looks like an option', async () => {
  expect((await user.run(['add', '-f is ignored'])).stderr).toContain('goes after "--"')
  expect(await said('add', '--', '-f is ignored')).toBe('Added: 4. -f is ignored\n')
})

test('refuses words that fit two items, and names both', async () => {
  expect(await user.run(['done', 'export'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/1\. "Fix the export".*2\. "Test the export"/),
  })
  expect(Object.values(statesOf(await user.json()))).toEqual(['open', 'open', 'open'])
})

test.each([[['done']], [['note', '1']], [['snooze', '1']], [['add', ' ']]])(
  '%j shows how it is called',
  async (args) => {
    expect(await user.run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(`ondeck ${args[0]} `) })
  },
)

test('takes a number to mean the item that had it when the list was last shown', async () => {
  await user.run()
  user.write('HANDOFF.md', list('Something new', 'Fix the export', 'Test the export', 'Write the notes'))
  expect(await said('done', '1')).toMatch(/^Done: 2\. Fix the export.*The list is now.*1\. Something new/s)
  expect(await said('done', '1')).toBe('Done: 1. Something new\n')
})

test('keeps the numbers that were shown when a draft publishes a new hand-off', async () => {
  await user.run()
  user.write('HANDOFF.md', list('Something new', 'Fix the export'))
  await user.run(['wrapup', '--draft'])
  expect(await said('done', '1')).toMatch(/^Done: 2\. Fix the export/)
})

test('refuses a revision by numbers that a newer hand-off has changed', async () => {
  const { project, freshness } = await user.json()
  const elsewhere = { cwd: join(user.folder, 'clone'), input: list('Something new') }
  user.write('../clone/.git/HEAD', `ref: refs/heads/${freshness.handoff.branch}`)
  await user.run(['wrapup', '-', '--project', project], elsewhere)
  const input = JSON.stringify({ changes: [{ op: 'strike', item: 1, reason: 'Done' }] })
  expect(await user.run(['revise'], { input })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not the current'),
  })
})

test('shows the rest of the hand-off, says why, and takes a correction', async () => {
  user.write('HANDOFF.md', `${list('Ship it')}\n\n## Decisions\nWe keep *Postgres*.\n\n## Garden\n- Weed the beds\n`)
  expect(await said()).not.toContain('Postgres')
  expect(await said('--full')).toMatch(/Ship it.*Decisions.*We keep \*Postgres\*\./s)
  expect(await said('--explain')).toMatch(/taken +Next steps.*left +Decisions/s)
  await said('section', 'take', 'garden')
  user.write('HANDOFF.md', `${list('Ship more')}\n\n## Garden\n- Water the beds\n`)
  expect(Object.keys(statesOf(await user.json()))).toEqual(['Ship more', 'Water the beds'])
})

test.each([
  ['the reader finds no list', '## Done\n- Weed the beds\n', 'Done', []],
  ['its only list was dropped', list('Weed the beds'), 'Next steps', ['section', 'drop', 'Next steps']],
])('takes a section of a hand-off that is refused since %s', async (_why, markdown, heading, before) => {
  await user.run(before)
  user.write('HANDOFF.md', markdown)
  expect(await said()).toMatch(/was refused.*ondeck section take/)
  await user.run(['section', 'take', heading])
  expect(await user.json()).toMatchObject({ items: [{ text: 'Weed the beds', state: 'open' }], notices: [] })
  user.write('HANDOFF.md', `${markdown}\n- Water them\n`)
  expect(Object.keys(statesOf(await user.json()))).toEqual(['Weed the beds', 'Water them'])
})

describe('with a server', () => {
  let server: Server
  let relay: Awaited<ReturnType<typeof startRelay>>
  let projects = 0
  const goOffline = () => {
    relay.fault = (incoming) => incoming.destroy()
  }
  const backOnline = () => {
    relay.fault = undefined
    return user.json()
  }

  beforeAll(async () => {
    server = await startRuntime('node')
  })
  afterAll(() => server.close())
  beforeEach(async () => {
    relay = await startRelay(server.url)
    user.git(['remote', 'set-url', 'origin', `git@github.com:acme/edited${++projects}`])
    await user.run(['login', relay.url], { input: ADMIN })
    await user.run()
  })
  afterEach(() => relay.close())

  test('queues edits while it is away, shows that, and sends them in order', async () => {
    goOffline()
    expect(await user.run(['done', '1'])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^Queued: done "Fix/),
    })
    for (const args of [
      ['done', '2'],
      ['undo', '2'],
      ['add', 'Offline idea'],
    ])
      await user.run(args)
    expect(await said()).toMatch(/Not sent yet: done "Fix the export"/)
    expect(statesOf(await backOnline())).toEqual({
      'Fix the export': 'struck',
      'Test the export': 'open',
      'Write the notes': 'open',
      'Offline idea': 'open',
    })
  })

  test("queues an agent's edit too, which names its item by the number that the agent saw", async () => {
    const mcp = new Client({ name: 'test', version: '1' })
    const env = user.env as Record<string, string>
    await mcp.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], cwd: user.repo, env }))
    await mcp.listTools()
    goOffline()
    user.write('HANDOFF.md', list('Brand new', 'Fix the export'))
    const answer = await mcp.callTool({ name: 'edit', arguments: { op: 'done', item: 1 } })
    await mcp.close()
    expect(answer).toMatchObject({ content: [{ text: expect.stringMatching(/^Queued: done/) }] })
    expect(statesOf(await backOnline())).toEqual({ 'Brand new': 'open', 'Fix the export': 'struck' })
  })

  test('refuses at once what it would refuse later', async () => {
    goOffline()
    for (const args of [
      ['done', 'export'],
      ['done', '9'],
      ['snooze', '1', 'soonish'],
    ]) {
      expect(await user.run(args), args.join(' ')).toMatchObject({ code: 1, stdout: '' })
    }
    expect(await said()).not.toContain('Not sent yet')
  })

  test('queues an edit of a hand-off that is itself not published yet', async () => {
    goOffline()
    user.write('HANDOFF.md', list('Brand new', 'Fix the export'))
    await user.run()
    await user.run(['done', '1'])
    expect(statesOf(await backOnline())).toEqual({ 'Brand new': 'struck', 'Fix the export': 'open' })
  })

  test('queues an edit of an item whose adding still waits', async () => {
    goOffline()
    await user.run(['add', 'Call the vendor'])
    await user.run(['done', 'vendor'])
    expect(statesOf(await backOnline())['Call the vendor']).toBe('struck')
  })

  test('never gives a queued edit to another item that has its words by then', async () => {
    goOffline()
    await user.run(['done', 'notes'])
    const { freshness, project } = await server.json(`/api/brief?project=acme/edited${projects}`)
    const markdown = list('Publish the release notes')
    await server.json('/api/handoffs', { project, branch: freshness.handoff.branch, markdown })
    expect(statesOf(await backOnline())).toEqual({ 'Publish the release notes': 'open' })
  })

  test('says once that a queued edit no longer applies, whichever command sent it', async () => {
    goOffline()
    await user.run(['note', '3', 'mention the outage'])
    const { freshness, project } = await server.json(`/api/brief?project=acme/edited${projects}`)
    await server.json('/api/handoffs', { project, branch: freshness.handoff.branch, markdown: list('Other work') })
    relay.fault = undefined
    await user.run(['wrapup', '--draft'])
    expect((await user.json()).notices.join()).toMatch(/waiting edit, note "Write the notes", was refused/)
    expect((await user.json()).notices).toEqual([])
  })

  test('sends a hand-off that version 0.1.0 left waiting', async () => {
    const project = `acme/edited${projects}`
    const folder = join(
      '..',
      'home',
      'clients',
      relay.url.replace(/[^\w.-]+/g, '+'),
      `project+${project.replace('/', '+')}`,
    )
    const waiting = { project, source: 'standard input', markdown: list('Left waiting'), merged: [], at: hoursAgo(1) }
    user.write(join(folder, 'pending', '1700000000000-0a1b2c3d.json'), JSON.stringify(waiting))
    expect(statesOf(await user.json())).toEqual({ 'Left waiting': 'open' })
  })

  test('sends and keeps no secret of a hand-off or an edit', async () => {
    const [fromEnv, fromFile] = ['plum-orchard-4471', 'walnut-harbour-9023']
    const env = { DEPLOY_TOKEN: fromEnv }
    user.write('.env', `DB_PASSWORD=${fromFile}\n`)
    goOffline()
    await user.run(['wrapup', '-'], { env, input: list(`Rotate ${fromEnv}`) })
    await user.run(['add', `Stop using ${fromFile}`], { env })
    const files = readdirSync(user.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
    const kept = files.map((file) => readFileSync(join(file.parentPath, file.name), 'utf8')).join()
    const stored = JSON.stringify(await backOnline())
    for (const text of [kept, stored]) {
      expect(text).toMatch(/Rotate.*Stop using/s)
      expect(text).not.toMatch(/plum-orchard|walnut-harbour/)
    }
  })
})
