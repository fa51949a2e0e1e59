import { copyFileSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { restText } from '../../src/brief/rest-text.ts'
import { openSqlite } from '../../src/host/sqlite.ts'
import { goodBriefIn } from '../../src/lists/snapshot.ts'
import { snapshotKey } from '../../src/storage/keys.ts'
import { PLAIN } from '../../src/text/terminal.ts'
import { list } from '../support/app.ts'
import { ROOT, removeFolder, scratchFolder } from '../support/cli.ts'
import { createScene, FEATURE, itemOf, MAIN, openTexts, PROJECT } from './scene.ts'

const SECRET = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`
const WITH_REST = `${list('Fix login', 'Deploy')}\n## Decisions\n\n- We **keep** Postgres\n- Tabs stay\n`

const folders: string[] = []
afterAll(() => {
  for (const folder of folders) removeFolder(folder)
})

function onDisk(copyOf?: string) {
  const folder = scratchFolder()
  folders.push(folder)
  if (copyOf) copyFileSync(copyOf, join(folder, 'store.db'))
  const scene = createScene({ sql: openSqlite(join(folder, 'store.db')) })
  async function everything(): Promise<string> {
    const files = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1'))
    const values = await Promise.all((await scene.kv.getKeys()).map((key) => scene.kv.getItem(key)))
    return files.join('') + JSON.stringify(values)
  }
  return { ...scene, everything }
}

/** Makes the store look as if an earlier ondeck had read and redacted it. */
function age({ sql }): void {
  sql.run("UPDATE handoffs SET details = json_set(details, '$.reader', 1, '$.redaction', 1)")
  sql.run("UPDATE projects SET upgraded = 'earlier'")
}

describe('the rest of a hand-off', () => {
  test('is given as written, whole or by its heading', async () => {
    const { wrapUp, call, text } = createScene()
    expect(text(await wrapUp(`${WITH_REST}\n## Context\n\nOld news.\n`))).toContain('2 more sections')
    expect(restText(await call('rest'), PLAIN)).toContain('- We **keep** Postgres\n- Tabs stay')
    expect((await call('rest', { section: 'context' })).parts).toMatchObject([{ markdown: 'Old news.' }])
    expect(restText(await call('rest'), PLAIN, 50)).toContain('Cut for length: "Decisions", "Context".')
  })

  test('does not make the snapshot grow', async () => {
    const sizeWith = async (paragraphs: number) => {
      const { wrapUp, kv } = createScene()
      await wrapUp(`${list('Fix login')}\n## Context\n\n${'It was a long day.\n\n'.repeat(paragraphs)}`)
      return JSON.stringify(await kv.getItem(snapshotKey(PROJECT))).length
    }
    expect(await sizeWith(5000)).toBe(await sizeWith(1))
  })
})

describe('a correction', () => {
  test('takes a section onto the list and off it, and keeps numbers and edits', async () => {
    const { wrapUp, call, edit } = createScene()
    await wrapUp(WITH_REST)
    await edit('done', 1)
    const on = await call('section', { section: 'decisions', on: true })
    expect(on.items.map(({ position, state }) => `${position} ${state}`)).toEqual([
      '2 open',
      '3 open',
      '4 open',
      '1 struck',
    ])
    expect(openTexts(await call('section', { section: 'Decisions', on: false }))).toEqual(['Deploy'])
    await expect(call('section', { section: 'Nonesuch', on: true })).rejects.toThrow('Nonesuch')
  })

  test("from a revision is remembered for the project's next hand-off", async () => {
    const { wrapUp, call } = createScene()
    const { published } = await wrapUp(WITH_REST)
    const changes = [{ op: 'section', section: 'Decisions', on: true, reason: 'These are to be made' }]
    expect(openTexts(await call('revise', { handoff: published, changes }))).toContain('Tabs stay')
    expect(openTexts(await wrapUp(`${list('Rest')}\n## Decisions\n\n- A name\n`))).toEqual(['Rest', 'A name'])
  })
})

describe('after an upgrade', () => {
  test("a current hand-off is read again, and keeps its items' ages and edits", async () => {
    const scene = createScene()
    await scene.wrapUp(list('Fix login', 'Deploy', 'Missed before'))
    const before = await scene.edit('note', 'Deploy', { text: 'Not on Friday' })
    scene.sql.run("UPDATE texts SET text = json_remove(text, '$[2]') WHERE kind = 'items'")
    age(scene)
    expect((await scene.brief()).items).toEqual(before.items)
  })

  test('an item that the new reader does not take is named, or stays if it was edited', async () => {
    const scene = createScene()
    await scene.wrapUp(WITH_REST)
    await scene.call('section', { section: 'Decisions', on: true })
    await scene.edit('note', 'Tabs', { text: 'Ask the team' })
    scene.sql.run("UPDATE projects SET corrections = '[]'")
    age(scene)
    expect(scene.text(await scene.brief())).toContain(
      'An upgrade moved 1 open item to the rest of the hand-off: "We keep Postgres".',
    )
    const readAgain = await scene.call('section', { section: 'Next steps', on: true })
    expect(itemOf(readAgain, 'Tabs')).toMatchObject({ position: 4, notes: [{ text: 'Ask the team' }] })
  })

  test('what the earlier rules missed is redacted, in earlier hand-offs too', async () => {
    const scene = onDisk()
    await scene.wrapUp(`${list('Use PLACEHOLDER today', 'Stays')}\n## Context\n\nPLACEHOLDER\n`)
    await scene.edit('note', 'Stays', { text: 'See PLACEHOLDER now' })
    await scene.edit('add', undefined, { text: 'Revoke PLACEHOLDER' })
    await scene.wrapUp(list('Stays', 'Try PLACEHOLDER again'))
    await scene.edit('done', 'again')
    scene.sql.run("UPDATE texts SET text = replace(text, 'PLACEHOLDER', ?)", SECRET)
    scene.sql.run("UPDATE revisions SET revision = replace(revision, 'PLACEHOLDER', ?)", SECRET)
    age(scene)
    await scene.store.upkeep.tick()
    expect((await scene.everything()).toLowerCase()).not.toContain(SECRET.toLowerCase())
    expect(itemOf(await scene.brief(), 'Try').state).toBe('struck')
  })

  test('a store of format 1 keeps every hand-off and revision, and takes edits', async () => {
    const fixture = join(ROOT, 'test', 'fixtures', 'format-1')
    const rows = readFileSync(join(fixture, 'export.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).store ?? {})
    const rowsOf = (name: string) => rows.filter(({ table }) => table === name).map(({ row }) => row)
    const { brief, edit } = onDisk(join(fixture, 'store.db'))

    expect(rowsOf('handoffs').length).toBeGreaterThan(0)
    for (const { id, project, at } of rowsOf('handoffs')) {
      const read = await brief({ project, handoff: id })
      const written = rowsOf('items')
        .filter(({ handoff }) => handoff === id)
        .flatMap(({ items }) => JSON.parse(items))
      expect(read.freshness.handoff.at).toBe(at)
      expect(read.items.map(({ text }) => text)).toEqual(expect.arrayContaining(written.map(({ text }) => text)))
      expect(read.revisions).toHaveLength(rowsOf('revisions').filter(({ handoff }) => handoff === id).length)
    }
    const [{ project }] = rowsOf('projects')
    expect(openTexts(await edit('add', undefined, { project, text: 'New work' }))).toContain('New work')
  })
})

test('stores no secret of a hand-off, a revision, an edit, a failed run or a session', async () => {
  const { wrapUp, call, edit, everything } = onDisk()
  const said = `Use ${SECRET} today`
  const { published: handoff } = await wrapUp(`${list(said, 'Deploy')}\n## Context\n\n${said}\n`)
  await edit('note', 2, { text: said })
  await edit('add', undefined, { text: `${said} too` })
  await call('revise', { handoff, summary: said, changes: [{ op: 'strike', item: '2', reason: said }] })
  await call('judgment_fail', { run: (await call('judgment_start', { handoff })).run, error: said })
  const sessions = [{ session_id: 's', at: new Date().toISOString(), last_answer: said, resume: null }]
  await call('since', { handoff, commits: 0, sessions })
  expect((await everything()).toLowerCase()).not.toContain(SECRET.toLowerCase())
})

describe('forgetting', () => {
  test('a hand-off erases it from every file, and brings back the one that it replaced', async () => {
    const { wrapUp, edit, call, brief, everything } = onDisk()
    await wrapUp(list('Fix login'))
    const { published } = await wrapUp(list('Sack the walrus'))
    await edit('note', 1, { text: 'The walrus must not know' })
    await call('forget', { handoff: published })
    expect(await everything()).not.toContain('walrus')
    expect(openTexts(await brief())).toEqual(['Fix login'])
  })

  test('an earlier hand-off erases the line that says what was left out of it', async () => {
    const { wrapUp, call, everything } = onDisk()
    const { published } = await wrapUp(list('Sack the walrus'))
    await wrapUp(list('Fix login'))
    await call('forget', { handoff: published })
    expect(await everything()).not.toContain('walrus')
  })

  test('a project erases even its name, and no other project', async () => {
    const { wrapUp, draft, call, run, everything } = onDisk()
    const project = 'acme/walrus'
    await wrapUp(list('Fix login'))
    const { version } = await wrapUp(list('Sack the walrus'), { project })
    await draft({ project })
    await call('refresh', { project })
    await call('forget', { project })
    expect(await everything()).not.toContain('walrus')
    expect((await run('projects')).projects).toEqual([PROJECT])
    expect((await wrapUp(list('Begin again'), { project })).version).toBeGreaterThan(version)
  })
})

test('leaves no older snapshot behind when a wrap-up is kept and never published', async () => {
  const { wrapUp, kv, brief, now } = createScene()
  await wrapUp(list('Old work'))
  const dying = new Promise((died) => {
    kv.setItem = () => new Promise(() => died(undefined))
  })
  void wrapUp(list('New work'))
  await dying
  expect(goodBriefIn(await kv.getItem(snapshotKey(PROJECT)), {}, now())).toBeUndefined()
  expect(openTexts(await brief())).toEqual(['New work'])
})

describe('an export', () => {
  async function copy(from, between = async () => {}) {
    const to = createScene()
    let longest = 0
    let cursor: string | undefined
    do {
      const { records, next } = await from.store.backups.export(cursor)
      for (const record of records) longest = Math.max(longest, Buffer.byteLength(JSON.stringify(record)))
      await to.store.backups.import(records)
      if (!cursor) await between()
      cursor = next
    } while (cursor)
    return { ...to, longest, faults: await to.store.backups.finishImport() }
  }
  const long = (name: string) =>
    list(...Array.from({ length: 4000 }, (_, index) => `${name} ${index} ${'長'.repeat(70)}`))

  test('keeps parallel lists, edits and corrections', async () => {
    const from = createScene()
    await from.wrapUp(list('Stream exports'), FEATURE)
    await from.wrapUp(list('Fix login', 'Dropped'), MAIN)
    await from.edit('note', 1, { ...MAIN, text: 'Ask first' })
    await from.wrapUp(WITH_REST, MAIN)
    await from.call('section', { ...MAIN, section: 'Decisions', on: true })
    const to = await copy(from)
    const { items, others, left_out } = await from.brief(MAIN)
    expect(await to.brief(MAIN)).toMatchObject({ items, others, left_out })
    expect(to.faults).toEqual([])
  })

  test('that overlaps a wrap-up holds it whole, in lines under 1 MB', async () => {
    const from = createScene()
    await from.wrapUp(long('Old'))
    const to = await copy(from, () => from.wrapUp(list('New work')))
    expect(openTexts(await to.brief())).toEqual(['New work'])
    expect(to.faults).toEqual([])
    expect(to.longest).toBeLessThan(1_000_000)
  })

  test('that lacks the text of a list is said to', async () => {
    const [from, to] = [createScene(), createScene()]
    await from.wrapUp(list('Fix login'))
    const { records } = await from.store.backups.export()
    await to.store.backups.import(records.filter(({ row }) => row.kind !== 'items'))
    expect((await to.store.backups.finishImport()).join(' ')).toContain('is not whole in this export')
  })
})

test('refuses revisions before they make a list too large to read', async () => {
  const { wrapUp, call, brief } = createScene()
  const { published: handoff } = await wrapUp(list('Work'))
  const changes = Array.from({ length: 100 }, (_, index) => ({
    op: 'note',
    item: '1',
    text: `${index} ${'word '.repeat(790)}`,
  }))
  for (let count = 0; count < 5; count++) await call('revise', { handoff, changes })
  await expect(call('revise', { handoff, changes })).rejects.toThrow('at most 2')
  expect((await brief()).revisions).toHaveLength(5)
})
