import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { hoursAgo } from '../../support/cli.ts'
import { createDesk, type Desk, PROGRAMS } from './desk.ts'
import { DRIVERS } from './drivers.ts'
import type { ModelRequest } from './model.ts'

const TODO =
  '# Plans\n\nThe maintainers keep their reasons here.\n\n## Next steps\n\n- Polish the zeppelin gauges\n- Rename the quokka table\n'
const HANDOFF =
  '## Next steps\n\n- Polish the zeppelin gauges\n- Paint the narwhal\n  - Start with the tusk\n\n## State\n\nOn main.\n'
const PATIENTLY = { timeout: 60_000, interval: 500 }

const lastOf = (requests: ModelRequest[]) => requests.findLast(({ tools }) => tools.length)?.body

describe.skipIf(!PROGRAMS).each(DRIVERS)('$title', { timeout: 240_000 }, (driver) => {
  let desk: Desk
  let requests: ModelRequest[]

  const sessions = async () => (await desk.json(['session', 'history'])).sessions
  const logOf = async ({ session_id }) => (await desk.run(['session', 'log', session_id])).stdout
  const hitsFor = async (words: string) => (await desk.json(['session', 'search', words])).hits

  beforeAll(async () => {
    desk = await createDesk()
    driver.prepare(desk)
    desk.write('TODO.md', TODO, hoursAgo(2))
    await desk.shell(`ondeck init ${driver.name}`)
    await driver.trust?.(desk)
    requests = desk.model.play([
      ...(driver.waiting ?? []),
      driver.tool('edit', { op: 'done', item: '2' }),
      driver.tool('brief'),
      driver.shell('ondeck'),
      driver.shell('printf boiler-%s 42'),
      { text: 'The boiler is mended.' },
    ])
    await desk.shell(`${driver.ask} 'Look at the boiler' ${driver.allowing ?? ''}`)
  }, 240_000)
  afterAll(() => desk.remove())

  test('the brief reaches the model, once', () => {
    const first = requests.find(({ tools }) => tools.length)?.body ?? ''
    expect(first.match(/1\. Polish the zeppelin gauges/g)).toHaveLength(1)
    expect(first).toContain('ondeck done N')
  })

  test("an MCP call works, on the hooks' store", async () => {
    expect((await desk.json()).items).toMatchObject([
      { state: 'open' },
      { text: 'Rename the quokka table', state: 'struck' },
    ])
  })

  test("the session is found afterwards, whole, and without ondeck's own text", async () => {
    await expect.poll(() => hitsFor('"boiler is mended"'), PATIENTLY).toMatchObject([{ project: 'acme/web' }])
    const [session, ...others] = await sessions()
    expect(others).toEqual([])
    expect(session).toMatchObject({ source: driver.name, cwd: desk.repo, skipped_records: 0 })
    const log = await logOf(session)
    expect(log.match(/Look at the boiler|boiler-42|The boiler is mended/g)).toEqual([
      'Look at the boiler',
      'boiler-42',
      'The boiler is mended',
    ])
    expect(log).not.toMatch(/zeppelin|quokka|provisional|<ondeck|TODO\.md/)
  })

  test('the resume command reopens it', async () => {
    const [{ session_id }] = await hitsFor('boiler')
    const resume = (await desk.run(['session', 'resume', session_id, '--print'])).stdout.trim()
    const later = desk.model.play([{ text: 'The pipes are fine.' }])
    await desk.shell(`${driver.askResumed(resume)} 'And the pipes?'`, desk.folder)
    expect(lastOf(later)).toContain('The boiler is mended.')
    await expect.poll(() => hitsFor('"pipes are fine"'), PATIENTLY).toMatchObject([{ session_id }])
  })

  test('the wrap-up publishes in the default sandbox, and destroys no text', async () => {
    const wrapUp = desk.model.play([
      ...(driver.waiting ?? []),
      ...(driver.beforeWrapUp ?? []),
      driver.tool('draft'),
      driver.tool('wrapup', { markdown: HANDOFF }),
      { text: 'Wrapped and published.' },
    ])
    const line = driver.wrapUp ?? `${driver.ask} /ondeck-wrapup`
    const uploaded = () => expect.poll(() => hitsFor('"Wrapped and published"'), PATIENTLY).toHaveLength(1)
    await (driver.terminal ? desk.inTerminal(line, uploaded, driver.terminal.keys) : desk.shell(line).then(uploaded))

    expect(lastOf(wrapUp)).toContain('Write the hand-off for the next session')
    expect(lastOf(wrapUp)).toContain('## Done')
    expect((await desk.run()).stdout).toContain('2. Paint the narwhal')
    expect(readFileSync(join(desk.repo, 'TODO.md'), 'utf8')).toBe(TODO)

    for (const session of await sessions()) {
      expect(session.skipped_records).toBe(0)
      expect(await logOf(session)).not.toMatch(/zeppelin|narwhal|Write the hand-off/)
    }
  })
})
