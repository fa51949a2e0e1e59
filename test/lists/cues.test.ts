import { afterAll, beforeEach, describe, expect, test } from 'vitest'
import { hookText } from '../../src/brief/model-text.ts'
import { briefText } from '../../src/brief/text.ts'
import { judgePrompt } from '../../src/client/judge/prompt.ts'
import { relayText, toldOf } from '../../src/client/relay.ts'
import { richStyle } from '../../src/text/terminal.ts'
import { list } from '../support/app.ts'
import { hoursAgo } from '../support/cli.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'
import { createScene, FEATURE, itemOf, MAIN, openTexts } from './scene.ts'

let github: GitHubStandIn
let scene: ReturnType<typeof createScene>
const ITEMS = ['After #41 merges, deploy', 'Merge #41, then tag v1.2', 'Write the guide (blocked on #42)', 'Land #41']

beforeEach(async () => {
  await github?.close()
  github = await startGitHub()
  for (const number of [41, 42, 43]) github.pull(`acme/web#${number}`, { createdAt: hoursAgo(99), title: 'A change' })
  scene = createScene({ apiUrl: github.url })
})
afterAll(() => github.close())

async function afterMerge() {
  await scene.wrapUp(list(...ITEMS), { at: hoursAgo(5) })
  const before = await scene.call('refresh')
  github.merge('acme/web#41', hoursAgo(1))
  return { before, after: await scene.call('refresh') }
}

describe('the cues', () => {
  test("stand under their items in the terminal and in a model's text", async () => {
    const { after } = await afterMerge()
    const cued = [
      '  1. After #41 merges, deploy\n      ↳ ready: #41 merged',
      '  2. Merge #41, then tag v1.2\n      ↳ check: #41 merged; anything left?',
      '  3. Write the guide (blocked on #42)\n      ↳ waiting on #42',
    ].join('\n')
    expect(scene.text(after)).toContain(cued)
    expect(hookText(after, scene.now())).toContain(cued)
  })

  test('come with the commands that answer a check, at a terminal', async () => {
    const { before, after } = await afterMerge()
    const view = { style: richStyle(80), now: scene.now() }
    expect(briefText(after, view)).toContain('Nothing left? ondeck done 2 · Still open? ondeck keep 2')
    expect(briefText(before, view)).not.toContain('ondeck keep')
  })

  test('reach a running session once', async () => {
    const { before, after } = await afterMerge()
    expect(relayText(toldOf(before), after, scene.now())).toMatchInlineSnapshot(`
      "Since the first paint: GitHub changed the list.
      - ready "After #41 merges, deploy": #41 merged
      - check "Merge #41, then tag v1.2": #41 merged; anything left?
      - struck "Land #41": #41 merged: "A change""
    `)
    expect(relayText(toldOf(after), after, scene.now())).toBeUndefined()
  })

  test("come first in the judge's prompt", async () => {
    const { after } = await afterMerge()
    const [head] = judgePrompt({ brief: after, comments: [], schema: {}, now: scene.now() }).split('<list>')
    expect(head).toContain(`{${itemOf(after, 'Merge').id}} "Merge #41, then tag v1.2": #41 merged; anything left?`)
  })

  test('are told in the draft, and last through its wrap-up', async () => {
    await afterMerge()
    const draft = await scene.draft()
    expect(draft).toContain('- After #41 merges, deploy: ready: #41 merged')
    const { items } = await scene.wrapUp(draft)
    expect(items).toMatchObject([{ cue: 'ready' }, { cue: 'check' }, { cue: null, waiting_on: ['acme/web#42'] }])
  })

  test.each([
    ['keep', 'Merge'],
    ['undo', 'Land'],
  ])('are settled by "%s", also in the next hand-off', async (op, start) => {
    const { after } = await afterMerge()
    const settled = { state: 'open', cue: null }
    expect(itemOf(await scene.edit(op, itemOf(after, start).id), start)).toMatchObject(settled)
    expect(itemOf(await scene.wrapUp(await scene.draft()), start)).toMatchObject(settled)
  })
})

test('sweeps every current list', async () => {
  await scene.wrapUp(list('Land #41'), { ...MAIN, at: hoursAgo(5) })
  await scene.wrapUp(list('Land #42'), { ...FEATURE, at: hoursAgo(4) })
  github.merge('acme/web#41', hoursAgo(1))
  await scene.store.upkeep.tick()
  expect(openTexts(await scene.brief(MAIN))).toEqual([])
})

test.each([0, 1, 2, 3])('never shows merged work as open and checked on an earlier hand-off (%i)', async (mergesAt) => {
  const { published } = await scene.wrapUp(list('Land #41'), { at: hoursAgo(30) })
  await scene.call('refresh')
  for (const step of [0, 1, 2, 3]) {
    if (step === mergesAt) github.merge('acme/web#41', hoursAgo(25 - step * 5))
    await scene.wrapUp(list(`Work of day ${step}`), { at: hoursAgo(24 - step * 5) })
    scene.clock.ahead += 3_600_000
    await scene.call('refresh')
  }
  expect(scene.text(await scene.brief({ handoff: published }))).toMatch(/It is not reconciled|\[struck\] 1\. Land/)
})

describe('a judgment', () => {
  async function running() {
    const { published: handoff } = await scene.wrapUp(list('Land #41', 'Rest'), { at: hoursAgo(5) })
    await scene.call('refresh')
    return { handoff, run: (await scene.call('judgment_start', { handoff, judge: 'claude' })).run }
  }

  test("ends a run only if it is the run's own, and is shown under the judge's name", async () => {
    const { handoff, run } = await running()
    const stillRunning = { provisional: true, judgment: { state: 'running' } }
    expect((await scene.edit('done', 'Rest')).freshness).toMatchObject(stillRunning)
    expect((await scene.call('revise', { handoff, changes: [] })).freshness).toMatchObject(stillRunning)
    const answered = await scene.call('revise', { handoff, run, changes: [] })
    expect(answered.freshness.provisional).toBe(false)
    expect(answered.revisions.map(({ author }) => author)).toEqual(['owner', 'owner', 'claude'])
  })

  test("posted during a run does not hide the run's failure", async () => {
    const { handoff, run } = await running()
    await scene.call('revise', { handoff, changes: [] })
    const { freshness } = await scene.call('judgment_fail', { run, error: 'crashed' })
    expect(freshness).toMatchObject({ provisional: true, judgment: { state: 'failed', error: 'crashed' } })
  })

  test('is not made by an edit', async () => {
    const { published: handoff } = await scene.wrapUp(list('Rest'))
    await scene.call('refresh')
    const changes = [{ op: 'note', item: '1', text: 'Soon' }]
    const { freshness } = await scene.call('revise', { handoff, changes, judgment: false })
    expect(freshness).toMatchObject({ provisional: true, judgment: { state: 'none' } })
  })

  test('covers a reference that it adds, which is looked up at once, until that changes', async () => {
    const { handoff, run } = await running()
    const changes = [{ op: 'add', text: 'Review #43', reason: 'Urgent' }]
    const added = await scene.call('revise', { handoff, run, changes })
    expect(itemOf(added, 'Review').refs).toMatchObject([{ state: 'open' }])
    expect(added.freshness).toMatchObject({ provisional: false, delta: { state: 'warm' } })
    github.pull('acme/web#43', { ci: 'failure' })
    expect((await scene.call('refresh')).freshness.judgment.outdated).toBe(true)
  })
})

test('keeps the header checked when GitHub cannot be asked about an added reference', async () => {
  await afterMerge()
  github.fail('down')
  const added = await scene.edit('add', undefined, { text: 'Review other/repo#43' })
  expect(added.freshness.delta.state).toBe('warm')
  expect(itemOf(added, 'Review').refs).toMatchObject([{ state: 'unknown' }])
})

test('announces a new hand-off to a running session, and goes on relaying after it', async () => {
  const { after } = await afterMerge()
  const newer = await scene.wrapUp(list('Other work'))
  expect(relayText(toldOf(after), newer, scene.now())).toMatch(/a new hand-off is the list.*1\. Other work/s)
  const noted = await scene.edit('note', 1, { text: 'Ask first' })
  expect(relayText(toldOf(newer), noted, scene.now())).toContain('note "Other work": Ask first')
})

describe('a file that is edited after a wrap-up replaced it', () => {
  const FILE = { ...MAIN, source: 'TODO.md' }
  const TODO = ['Land #41', 'Call the vendor', 'Write the guide']
  const EDITED = list(...TODO, 'Order paper')
  const wrapUp = () => scene.wrapUp(list('Write the guide'), { ...MAIN, source: 'standard input' })

  beforeEach(async () => {
    await scene.touch(list(...TODO), { ...FILE, at: hoursAgo(5) })
    github.merge('acme/web#41', hoursAgo(1))
    await scene.call('refresh')
    await scene.edit('done', 'vendor')
  })

  test('keeps struck what GitHub struck, and names what it brings back', async () => {
    await wrapUp()
    const after = await scene.touch(EDITED, FILE)
    expect(itemOf(after, 'Land').reason).toBe('#41 merged: "A change"')
    expect(openTexts(after)).toEqual(['Call the vendor', 'Write the guide', 'Order paper'])
    expect(after.notices).toEqual(['Not on the last list, but still in TODO.md: "Land #41", "Call the vendor".'])
  })

  test('does so after several wrap-ups too', async () => {
    await wrapUp()
    await scene.wrapUp(list('Rest'), { ...MAIN, source: 'standard input' })
    await scene.call('refresh')
    await scene.touch(EDITED, FILE)
    expect(itemOf(await scene.call('refresh'), 'Land').state).toBe('struck')
  })

  test('does not strike an item that someone had reopened', async () => {
    await scene.edit('undo', 'Land')
    await wrapUp()
    expect(itemOf(await scene.touch(EDITED, FILE), 'Land').state).toBe('open')
  })

  test('is a wrap-up if it follows a draft, so what it writes again is open', async () => {
    await wrapUp()
    await scene.draft(MAIN)
    const after = await scene.touch(EDITED, FILE)
    expect(itemOf(after, 'Land').state).toBe('open')
    expect(after.notices[0]).toContain('still in TODO.md: "Land #41"')
  })
})
