import { describe, expect, test } from 'vitest'
import { list, statesOf } from '../support/app.ts'
import { createScene, FEATURE, itemOf, MAIN, openTexts } from './scene.ts'

const ITEMS = ['[ ] Fix the login test', '[ ] Deploy the API', '[ ] Write the API guide', '[ ] Book the offsite']
const TICKED = list(...ITEMS.with(3, '[x] Book the offsite'))
const DAY = 86_400_000

async function setUp() {
  const scene = createScene()
  return { ...scene, first: await scene.touch(list(...ITEMS), MAIN) }
}

describe('an item is named', () => {
  test('by its number, which stays when others finish', async () => {
    const { edit } = await setUp()
    expect((await edit('done', 1)).edited).toMatchObject({ changed: true, message: 'Done: 1. Fix the login test' })
    expect((await edit('done', '2')).edited.message).toBe('Done: 2. Deploy the API')
  })

  test('by its id, or by words that only it holds', async () => {
    const { edit, first } = await setUp()
    expect((await edit('done', first.items[3].id)).edited.message).toBe('Done: 4. Book the offsite')
    expect((await edit('done', 'GUIDE api')).edited.message).toBe('Done: 3. Write the API guide')
  })

  test('by nothing that fits several items or none', async () => {
    const { edit, brief } = await setUp()
    await expect(edit('done', 'API')).rejects.toMatchObject({
      message: '"API" fits 2 items: 2. "Deploy the API", 3. "Write the API guide". Give its number.',
      details: { candidates: [{ position: 2 }, { position: 3 }] },
    })
    await expect(edit('done', 9)).rejects.toThrow('no item number 9')
    await expect(edit('done', 'ogin')).rejects.toThrow('No item on the list holds "ogin"')
    await expect(edit('note', 1)).rejects.toThrow('needs "text"')
    expect((await brief()).revisions).toEqual([])
  })

  test('by the number that the user saw, although a new hand-off has come since', async () => {
    const { edit, wrapUp, first } = await setUp()
    await wrapUp(list('Something new', 'Write the API guide', 'Deploy the API\n  - And watch it'), MAIN)
    const seen = { handoff: first.published }
    expect((await edit('done', 3, seen)).edited.message).toBe('Done: 2. Write the API guide')
    await expect(edit('done', 1, seen)).rejects.toThrow('"Fix the login test" is not on the newer hand-off')
    await expect(edit('done', 2, seen)).rejects.toThrow('"Deploy the API" has changed in the newer hand-off')
  })
})

test.each([
  ['done', 1, {}],
  ['note', 1, { text: 'Needs staging' }],
  ['snooze', 1, { until: '3d' }],
  ['top', 3, {}],
  ['add', undefined, { text: 'Rotate the key' }],
])('applies "%s" once when it is sent twice', async (op, item, more) => {
  const { edit } = await setUp()
  const once = await edit(op, item, more)
  const twice = await edit(op, item, more)
  expect(once.edited.changed).toBe(true)
  expect(twice.edited.changed).toBe(false)
  expect(twice.items).toEqual(once.items)
  expect(twice.revisions).toMatchObject([{ author: 'owner', judgment: false }])
})

test('does not apply a retried edit again after it was undone', async () => {
  const { edit } = await setUp()
  await edit('done', 1, { idempotency_key: 'queued' })
  await edit('undo', 1)
  expect(itemOf(await edit('done', 1, { idempotency_key: 'queued' }), 'Fix').state).toBe('open')
})

test('starts a list with an added item where there is no hand-off, and keeps it after the first', async () => {
  const { edit, wrapUp } = createScene()
  expect((await edit('add', undefined, { text: 'Rotate the key' })).edited.message).toBe('Added: 1. Rotate the key')
  const after = await wrapUp(list('Fix login'), MAIN)
  expect(openTexts(after)).toEqual(['Fix login', 'Rotate the key'])
  expect(after.others).toEqual([])
})

test('keeps an added item open through a draft, although it was given with a ticked box', async () => {
  const { edit, draft, wrapUp } = await setUp()
  await edit('add', undefined, { text: '- [x] Rotate the key' })
  expect(openTexts(await wrapUp(await draft(MAIN), MAIN))).toContain('Rotate the key')
})

test.each(['Fixed width columns overflow', 'Do NOT deploy on Friday', '✅ renders wrong'])(
  'keeps the added item "%s" open through drafts and a correction, until its box is ticked',
  async (text) => {
    const { edit, draft, wrapUp, call } = await setUp()
    await edit('add', undefined, { text })
    await wrapUp(await draft(MAIN), MAIN)
    await wrapUp(await draft(MAIN), MAIN)
    const corrected = await call('section', { section: 'Next steps', on: true })
    expect(itemOf(corrected, text)).toMatchObject({ position: 5, state: 'open' })
    const ticked = await wrapUp((await draft(MAIN)).replace(text, `[x] ${text}`), MAIN)
    expect(itemOf(ticked, text).state).toBe('done')
  },
)

test('refuses to add what would show as an empty item', async () => {
  const { edit } = await setUp()
  await expect(edit('add', undefined, { text: '<!-- later -->' })).rejects.toThrow('shows no text')
})

test('says what it noted', async () => {
  const { edit } = await setUp()
  expect((await edit('note', 2, { text: 'Ask Sam' })).edited.message).toBe('Noted "Ask Sam" on: 2. Deploy the API')
})

test('says that the list whose numbers were seen has been erased', async () => {
  const { edit, wrapUp, call } = await setUp()
  const { published: handoff } = await wrapUp(list('Other work'), MAIN)
  await call('forget', { handoff })
  await expect(edit('done', 1, { handoff })).rejects.toThrow(/The list that you saw.*was erased/)
})

describe('a snoozed item', () => {
  test('is folded and counted until its time', async () => {
    const { edit, brief, text, clock } = await setUp()
    const snoozed = await edit('snooze', 'offsite', { until: '3d' })
    expect(text(snoozed)).not.toContain('offsite')
    expect(text(snoozed)).toContain('1 snoozed item (ondeck --all)')
    expect(text(snoozed, { all: true })).toContain('Snoozed\n  [ ] 4. Book the offsite')
    clock.ahead += 3 * DAY
    expect(itemOf(await brief(), 'Book').snoozed_until).toBeNull()
  })

  test('counts its time from when the edit was queued', async () => {
    const { edit, now } = await setUp()
    const at = new Date(now() - DAY).toISOString()
    const { snoozed_until } = itemOf(await edit('snooze', 4, { until: '3d', at }), 'Book')
    expect(Date.parse(snoozed_until)).toBe(Date.parse(at) + 3 * DAY)
  })

  test.each([
    ['2099-03-01', 'Snoozed until 2099-03-01: 4. Book the offsite'],
    ['2099-03-01T09:00:00Z', 'Snoozed until 2099-03-01 14:30: 4. Book the offsite'],
  ])("is told its end, %s, in the caller's time", async (until, message) => {
    const { edit } = await setUp()
    expect((await edit('snooze', 4, { until, time_zone: 'Asia/Kolkata' })).edited.message).toBe(message)
  })

  test('wakes with undo', async () => {
    const { edit } = await setUp()
    await edit('snooze', 4, { until: '1w' })
    expect(itemOf(await edit('undo', 'offsite'), 'Book').snoozed_until).toBeNull()
  })
})

describe('a moved item', () => {
  const moveTo = (position: number, handoff: string) => ({
    handoff,
    changes: [{ op: 'move', item: 4, position, reason: 'Sooner' }],
  })

  test('keeps its place when the item above it finishes', async () => {
    const { call, edit, first } = await setUp()
    await call('revise', moveTo(2, first.published))
    expect(openTexts(await edit('done', 1))).toEqual(['Book the offsite', 'Deploy the API', 'Write the API guide'])
  })

  test('keeps its heading where no other item stands under that', async () => {
    const { wrapUp, edit } = createScene()
    await wrapUp('## Next steps\n### Web\n- One\n### Server\n- Two\n')
    expect((await edit('top', 2)).items.map(({ group }) => group)).toEqual(['Server', 'Web'])
  })

  test('prints no heading twice, and goes back under its own in the draft', async () => {
    const { call, wrapUp, text, draft } = createScene()
    const { published } = await wrapUp('## Next steps\n### Web\n- One\n- Two\n### Server\n- Three\n- Four\n')
    const moved = await call('revise', moveTo(2, published))
    expect(text(moved).match(/^(Web|Server)$/gm)).toEqual(['Web', 'Server'])
    expect(await draft()).toMatch(/### Server.*\n\n- Four\n- Three/)
  })
})

describe('edits outlive the file', () => {
  async function edited() {
    const scene = await setUp()
    await scene.edit('done', 1)
    await scene.edit('note', 2, { text: 'do NOT deploy' })
    await scene.edit('snooze', 2, { until: '3d' })
    await scene.edit('top', 3)
    return scene
  }

  test.each([
    ['the same checkout', MAIN],
    ['a new worktree', FEATURE],
  ])('when a box is ticked in %s', async (_where, place) => {
    const { touch, draft } = await edited()
    await draft(place)
    const after = await touch(TICKED, place)
    expect(openTexts(after)).toEqual(['Write the API guide', 'Deploy the API'])
    expect(itemOf(after, 'Fix').state).toBe('struck')
    expect(itemOf(after, 'Deploy').notes).toContainEqual({ op: 'note', text: 'do NOT deploy', author: 'owner' })
    expect(itemOf(after, 'Deploy').snoozed_until).not.toBeNull()
    expect(after.freshness.judgment.state).toBe('none')
  })

  test('through several hand-offs, with each note once', async () => {
    const { draft, wrapUp } = await edited()
    await wrapUp(await draft(MAIN), MAIN)
    const after = await wrapUp(await draft(MAIN), MAIN)
    expect(openTexts(after)).toEqual(['Write the API guide', 'Deploy the API', 'Book the offsite'])
    expect(itemOf(after, 'Deploy').notes.map(({ op }) => op)).toEqual(['note', 'snooze'])
  })

  test("but a strike does not pass to another worktree's item of the same words", async () => {
    const { wrapUp } = await edited()
    expect(openTexts(await wrapUp(list('Fix the login test'), FEATURE))).toEqual(['Fix the login test'])
  })

  test('but a strike does not pass to an item that has grown', async () => {
    const { wrapUp } = await edited()
    const after = await wrapUp(list('Fix the login test\n  - It fails on Safari too'), MAIN)
    expect(itemOf(after, 'Fix').state).toBe('open')
    expect(after.notices).toEqual(['Marked as done, but changed in this hand-off and so open: "Fix the login test".'])
  })

  test.each([
    ['another heading', '### Server\n- Fix A\n### Web\n- Fix B\n- Run the tests', 'open'],
    ['a new heading beside its own', '### Server\n- Fix A\n### Phone\n- Run the tests', 'open'],
    ['its renamed heading', '### Backend\n- Run the tests\n- Fix A\n### Web\n- Fix B', 'struck'],
  ])('but a strike holds only under the same heading: %s', async (_where, next, state) => {
    const { wrapUp, edit } = createScene()
    await wrapUp('## Next steps\n### Server\n- Run the tests\n- Fix A\n### Web\n- Fix B')
    await edit('done', 1)
    expect(itemOf(await wrapUp(`## Next steps\n${next}`), 'Run').state).toBe(state)
  })

  test('and the note of an item that was reworded is told', async () => {
    const { wrapUp, text, draft } = await edited()
    const after = await wrapUp(list('Deploy version 2 of the API'), MAIN)
    expect(text(after)).toContain('"Deploy the API" was left out with its note: do NOT deploy')
    expect(await draft(MAIN)).toContain('do NOT deploy')
  })

  test('but an item that a draft left out and the wrap-up wrote again is open', async () => {
    const { draft, wrapUp } = await edited()
    await draft(MAIN)
    const after = await wrapUp(list('Fix the login test'), MAIN)
    expect(itemOf(after, 'Fix').state).toBe('open')
    expect(after.notices).toEqual(['Finished before the draft, but written again and so open: "Fix the login test".'])
  })

  test('and an added item lasts until a hand-off carries it or it is done', async () => {
    const { edit, touch, wrapUp } = await setUp()
    const added = await edit('add', undefined, { text: 'Rotate the key' })
    await edit('add', undefined, { text: 'Call the vendor' })
    expect(openTexts(await touch(TICKED, MAIN)).slice(-2)).toEqual(['Rotate the key', 'Call the vendor'])
    await edit('done', 'vendor')
    const carried = await wrapUp(list('Rotate the key.'), MAIN)
    expect(statesOf(carried)).toEqual({ 'Rotate the key.': 'open' })
    expect(carried.items[0].carried_since).toBe(itemOf(added, 'Rotate').carried_since)
  })
})
