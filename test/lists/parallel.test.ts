import { describe, expect, test } from 'vitest'
import { list } from '../support/app.ts'
import { hoursAgo } from '../support/cli.ts'
import { createScene, FEATURE, itemOf, MAIN, openTexts } from './scene.ts'

async function twoWorktrees() {
  const scene = createScene()
  const first = await scene.wrapUp(list('Fix login', 'Write the guide'), MAIN)
  const second = await scene.wrapUp(list('Stream exports'), FEATURE)
  return { ...scene, first: first.published, second: second.published }
}

describe('two worktrees', () => {
  test('each see their own list, and one line for the other', async () => {
    const { brief, text, second } = await twoWorktrees()
    const own = await brief(MAIN)
    expect(openTexts(own)).toEqual(['Fix login', 'Write the guide'])
    expect(own.others).toMatchObject([{ handoff: second, branch: 'feat/export', open: 1 }])
    expect(own.left_out).toEqual([])
    expect(text(own)).toContain(`Another list on feat/export: 1 open item, just now (ondeck --handoff ${second})`)
    expect(openTexts(await brief(FEATURE))).toEqual(['Stream exports'])
  })

  test('show the newest to a caller with no list of its own', async () => {
    const { brief, draft } = await twoWorktrees()
    const stranger = { branch: 'fix/other', checkout: 'third' }
    expect(openTexts(await brief())).toEqual(['Stream exports'])
    expect(openTexts(await brief(stranger))).toEqual(['Stream exports'])
    expect(await draft(stranger)).toContain("These items are from another checkout's list, on feat/export")
  })

  test('draft and edit only their own items', async () => {
    const { draft, edit, brief } = await twoWorktrees()
    expect(await draft(MAIN)).not.toMatch(/Stream exports|another checkout/)
    await edit('done', 1, MAIN)
    expect(openTexts(await brief(MAIN))).toEqual(['Write the guide'])
    expect(openTexts(await brief(FEATURE))).toEqual(['Stream exports'])
  })

  test('stop hearing of a list on which nothing is open', async () => {
    const { edit, brief } = await twoWorktrees()
    await edit('done', 1, FEATURE)
    expect((await brief(MAIN)).others).toEqual([])
  })

  test.each(['id', 'branch'])('stop hearing of a list that is dismissed by its %s, which is kept', async (by) => {
    const { call, brief, first, second, touch } = await twoWorktrees()
    const after = await call('dismiss', { ...MAIN, handoff: by === 'id' ? second : FEATURE.branch })
    expect(after.others).toEqual([])
    expect(openTexts(await brief({ handoff: second }))).toEqual(['Stream exports'])
    await touch(list('Stream exports'), FEATURE)
    expect((await brief(MAIN)).others).toEqual([])
    await expect(call('dismiss', { handoff: first })).rejects.toThrow('is the only list')
  })

  test('are not merged by a writer that names no place', async () => {
    const { wrapUp } = await twoWorktrees()
    expect((await wrapUp(list('From a script'))).others).toHaveLength(2)
  })
})

describe('a draft', () => {
  test("takes over a gone worktree's items with their notes, and its wrap-up ends that list", async () => {
    const { edit, draft, wrapUp, second } = await twoWorktrees()
    await edit('note', 1, { ...FEATURE, text: 'Needs the new index' })
    const after = await wrapUp(await draft({ ...MAIN, take_over: [second] }), MAIN)
    expect(openTexts(after)).toEqual(['Fix login', 'Write the guide', 'Stream exports'])
    expect(itemOf(after, 'Stream').notes).toMatchObject([{ text: 'Needs the new index' }])
    expect(after).toMatchObject({ others: [], left_out: [] })
  })

  test('ends no list whose items the wrap-up did not take', async () => {
    const { draft, wrapUp, second } = await twoWorktrees()
    await draft({ ...MAIN, take_over: [second] })
    expect((await wrapUp(list('Fix login'), MAIN)).others).toMatchObject([{ handoff: second }])
  })

  test("offers both lists to a checkout that has moved to the other's branch", async () => {
    const { draft, wrapUp } = await twoWorktrees()
    const moved = { ...MAIN, branch: FEATURE.branch }
    const after = await wrapUp(await draft(moved), moved)
    expect(openTexts(after).sort()).toEqual(['Fix login', 'Stream exports', 'Write the guide'])
    expect(after).toMatchObject({ others: [], left_out: [] })
  })

  test('keeps sub-points, and never says to write over a file', async () => {
    const { wrapUp, draft } = createScene()
    await wrapUp(`Prose of the maintainers.\n\n${list('Migrate\n  - Back up first\n    - Twice')}`, {
      source: 'TODO.md',
    })
    expect(await draft()).toContain('- Migrate\n  - Back up first\n    - Twice')
    expect(await draft()).not.toContain('It belongs in')
    expect(await draft({ target: 'TODO.md' })).toContain(
      'It belongs in TODO.md. If that file exists, replace only the list, and keep all other text',
    )
  })
})

describe('one list', () => {
  test.each([
    ['a checkout that changes branch', { branch: 'next', checkout: 'first' }],
    ['another machine on the branch', { branch: 'main', checkout: 'laptop' }],
    ['a caller that names no place', {}],
  ])('is continued by %s, and names the open items that are left out', async (_who, place) => {
    const { wrapUp, edit, text } = createScene()
    await wrapUp(list('Fix login', 'Book the offsite', 'Renew the domain'), MAIN)
    await edit('done', 'domain')
    const after = await wrapUp(list('Fix login'), place)
    expect(after.others).toEqual([])
    expect(text(after)).toContain('! This hand-off left out 1 open item: "Book the offsite".')
  })

  test('keeps naming what was left out when only a box is ticked', async () => {
    const { touch } = createScene()
    await touch(list('[ ] Fix login', '[ ] Book the offsite'), MAIN)
    await touch(list('[ ] Fix login', '[ ] Rest'), MAIN)
    expect((await touch(list('[ ] Fix login', '[x] Rest'), MAIN)).left_out).toMatchObject([
      { text: 'Book the offsite' },
    ])
  })
})

describe('text that the store knows', () => {
  const [OLD, NEW] = [list('Old work'), list('New work')]

  test.each([
    ['touched', MAIN, 'HANDOFF.md'],
    ['renamed', MAIN, 'NEXT.md'],
    ['opened in a new worktree', FEATURE, 'HANDOFF.md'],
  ])('displaces nothing when it is %s', async (_how, place, source) => {
    const { touch, brief, call } = createScene()
    await touch(OLD, MAIN)
    const newer = await touch(NEW, { branch: 'main', checkout: 'laptop' })
    await touch(OLD, { ...place, source })
    expect((await brief(place)).freshness.handoff).toEqual(newer.freshness.handoff)
    expect((await call('handoffs')).handoffs).toHaveLength(2)
  })

  test('becomes the list when the user states a later time', async () => {
    const { wrapUp, now } = createScene()
    await wrapUp(OLD, { at: hoursAgo(5) })
    await wrapUp(NEW, { at: hoursAgo(4) })
    expect(openTexts(await wrapUp(OLD, { at: new Date(now()).toISOString() }))).toEqual(['Old work'])
  })

  test('reopens an item whose tick is taken back in the same file', async () => {
    const { touch } = createScene()
    await touch(list('[ ] Deploy'), MAIN)
    await touch(list('[x] Deploy'), MAIN)
    expect(openTexts(await touch(list('[ ] Deploy'), MAIN))).toEqual(['Deploy'])
  })
})

test('a hand-off that continues two lists keeps the strikes of both', async () => {
  const { wrapUp, edit } = createScene()
  await wrapUp(list('Main work', 'Shared work'), MAIN)
  await edit('done', 1, MAIN)
  await edit('done', 2, MAIN)
  await wrapUp(list('Feature work', 'Shared work'), FEATURE)
  const joined = await wrapUp(list('Main work', 'Feature work', 'Shared work'), { ...MAIN, branch: FEATURE.branch })
  expect(openTexts(joined)).toEqual(['Feature work', 'Shared work'])
})

test('a hand-off is named by any start of its id that is its own', async () => {
  const { wrapUp, brief, call } = createScene()
  await wrapUp(list('Main work'), MAIN)
  const handoff = (await wrapUp(list('Feature work'), FEATURE)).published.slice(0, 8)
  expect(await brief({ handoff })).toMatchObject({ items: [{ text: 'Feature work' }], others: [{ branch: 'main' }] })
  await call('forget', { handoff })
  expect((await call('handoffs')).handoffs).toMatchObject([{ branch: 'main' }])
})

test('the header says when a hand-off with no file was written, and on which branch once that matters', async () => {
  const scene = createScene()
  const wrapUp = (item: string, place: object) => scene.call('wrapup', { markdown: list(item), ...place })
  expect(scene.text(await wrapUp('Write the guide', MAIN))).toContain('Hand-off: written just now')
  expect(scene.text(await wrapUp('Fix the export', FEATURE))).toContain('Hand-off: written on feat/export just now')
})
