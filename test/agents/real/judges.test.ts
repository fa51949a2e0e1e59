import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { createDesk, type Desk, PROGRAMS } from './desk.ts'
import { claude, codex, gemini } from './drivers.ts'

const filesHolding = (folder: string, text: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => readFileSync(path).includes(text))

describe.skipIf(!PROGRAMS).each([claude, codex, gemini])('$name as a judge', { timeout: 240_000 }, (driver) => {
  let desk: Desk
  beforeEach(async () => {
    desk = await createDesk()
  })
  afterEach(() => desk.remove())

  test('is offered no tool, is given no file that a text mentions, and saves no transcript', async () => {
    driver.prepare(desk)
    const diary = desk.write('../diary.txt', 'My private walrus')
    desk.write('HANDOFF.md', `## Next steps\n\n- Polish the zeppelin gauges, as @${diary} says\n`)
    // So there is an MCP server whose tools it could be offered.
    await desk.shell(`ondeck init ${driver.name} --global`)
    const requests = desk.model.play([], JSON.stringify({ summary: 'The list stands', changes: [] }))

    expect(await desk.shell(`ondeck judge ${driver.name}`)).toContain('acme/web')
    expect((await desk.json()).revisions).toMatchObject([{ summary: 'The list stands' }])
    expect(requests.at(-1)?.body).toContain('zeppelin')
    expect(requests.filter(({ body }) => body.includes('walrus'))).toHaveLength(0)
    expect(requests.flatMap(({ tools }) => tools)).toEqual([])
    expect(filesHolding(desk.userHome, 'zeppelin')).toEqual([])
    expect(filesHolding(desk.env.TMPDIR as string, 'zeppelin')).toEqual([])
  })
})
