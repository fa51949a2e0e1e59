import { afterAll, beforeEach, expect, test } from 'vitest'
import { draftMarkdown } from '../../src/brief/markdown.ts'
import { briefText } from '../../src/brief/text.ts'
import { PLAIN } from '../../src/text/terminal.ts'
import { createTestApp, list, statesOf } from '../support/app.ts'
import { hoursAgo } from '../support/cli.ts'
import { EXAMPLE, exampleTime, playNight } from '../support/example.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'

let github: GitHubStandIn
let app: ReturnType<typeof createTestApp>
const old = { createdAt: hoursAgo(500) }
const textOf = (brief) => briefText(brief, { style: PLAIN, now: Date.now() })

beforeEach(async () => {
  await github?.close()
  github = await startGitHub()
  app = createTestApp({ apiUrl: github.url })
})
afterAll(() => github.close())

test('keeps an item open until all of its pull requests merge, and brings it back when one reopens', async () => {
  for (const number of [1, 2, 3]) github.pull(`acme/web#${number}`, { ...old, title: `Part ${number}` })
  await app.wrapUp(list('Land #1, #2 and #3', 'Write the guide'), hoursAgo(5))

  github.merge('acme/web#1', hoursAgo(4))
  const partly = await app.refresh()
  expect(partly.items[0]).toMatchObject({
    state: 'open',
    refs: [{ state: 'merged' }, { state: 'open' }, { state: 'open' }],
  })

  github.merge('acme/web#2', hoursAgo(3))
  github.merge('acme/web#3', hoursAgo(3))
  const struck = await app.refresh()
  expect(struck.items.map(({ state }) => state)).toEqual(['open', 'struck'])
  expect(struck.items[1].reason).toBe('#1 merged: "Part 1"; #2 merged: "Part 2"; #3 merged: "Part 3"')

  github.reopen('acme/web#2', hoursAgo(1))
  const back = await app.refresh()
  expect(back.items[0]).toMatchObject({ text: 'Land #1, #2 and #3', state: 'open' })
  expect(back.items[0].refs[1].signals).toContain('reopened')
})

test('never strikes for a reference that was closed before the item was written', async () => {
  github.pull('acme/web#12', old)
  github.merge('acme/web#12', hoursAgo(9))
  await app.wrapUp(list('Write release notes for PR #12'), hoursAgo(5))
  expect((await app.refresh()).items[0]).toMatchObject({ state: 'open', refs: [{ state: 'merged', background: true }] })
})

test('does not strike while a reference is unknown', async () => {
  github.pull('acme/web#1', old)
  github.merge('acme/web#1', hoursAgo(1))
  await app.wrapUp(list('Land #1 and #999'), hoursAgo(5))
  expect((await app.refresh()).items[0]).toMatchObject({
    state: 'open',
    refs: [{ state: 'merged' }, { state: 'unknown' }],
  })
})

test('keeps the other items struck when one box is ticked', async () => {
  github.pull('acme/web#1', old)
  github.merge('acme/web#1', hoursAgo(3))
  const first = await app.wrapUp(list('[ ] Land #1', '[ ] Write the guide'), hoursAgo(5))
  await app.refresh()
  const ticked = await app.wrapUp(list('[ ] Land #1', '[x] Write the guide'), hoursAgo(1))
  expect(statesOf(ticked)).toEqual({ 'Land #1': 'struck', 'Write the guide': 'done' })
  expect(ticked.items[1].carried_since).toBe(first.freshness.handoff.at)
})

test('lists all of 250 new issues, and folds them in the text view with their count', async () => {
  for (let number = 1; number <= 250; number++) github.issue(`acme/web#${number}`, { createdAt: hoursAgo(2) })
  await app.wrapUp(list('Write the guide'), hoursAgo(5))
  const brief = await app.refresh()
  expect(brief.new).toHaveLength(250)
  expect(textOf(brief)).toMatch(/New since the hand-off \(250\)\n(.*\n){10} {2}… and 240 more/)
})

test('lets the list stand and names the cause when GitHub has no quota left', async () => {
  github.pull('acme/web#1', old)
  await app.wrapUp(list('Land #1'), hoursAgo(5))
  const before = await app.refresh()
  github.merge('acme/web#1', hoursAgo(1))
  github.fail('rate-limit')
  const after = await app.refresh()
  expect(after.items).toEqual(before.items)
  expect(after.freshness.delta.at).toBe(before.freshness.delta.at)
  expect(textOf(after).split('\n\n')[0]).toMatch(/rate limit/i)
})

test.each(['down', 'nonsense', 'hollow'] as const)('strikes nothing and stays cold when GitHub is %s', async (mode) => {
  github.pull('acme/web#1', old)
  github.merge('acme/web#1', hoursAgo(1))
  github.fail(mode)
  await app.wrapUp(list('Land #1'), hoursAgo(5))
  const { items, freshness } = await app.refresh()
  expect(items[0].state).toBe('open')
  expect(freshness.delta).toMatchObject({ state: 'cold', error: expect.stringContaining('GitHub') })
})

test('names open references that the previous hand-off carried and this one dropped', async () => {
  for (const number of [1, 2, 3]) github.issue(`acme/web#${number}`, old)
  await app.wrapUp(list('Fix #1', 'Fix #2', 'Fix #3'), hoursAgo(9))
  await app.wrapUp(list('Fix #1'), hoursAgo(5))
  github.closeIssue('acme/web#3', hoursAgo(1))
  const brief = await app.refresh()
  expect(textOf(brief)).toContain('Still open, but dropped from this hand-off: #2.')
  expect(brief.new).toMatchObject([{ ref: 'acme/web#3', event: 'closed' }])
})

test('says when the hand-off is more than three days old', async () => {
  expect(textOf(await app.wrapUp(list('Rest'), hoursAgo(73)))).toContain('more than three days old')
  expect(textOf(await app.wrapUp(list('Work'), hoursAgo(71)))).not.toContain('three days')
})

test('counts pending ideas until a revision marks them as triaged', async () => {
  github.discussion('acme/web#5', { category: 'Ideas', createdAt: hoursAgo(30) })
  github.discussion('acme/web#6', { category: 'Ideas', createdAt: hoursAgo(2) })
  const { freshness } = await app.wrapUp(list('Triage'), hoursAgo(5), { settings: { ideas: { category: 'Ideas' } } })
  expect(textOf(await app.refresh())).toContain('2 pending ideas')
  const revised = await app.json('/api/revisions', {
    handoff: freshness.handoff.id,
    changes: [],
    ideas_triaged_until: hoursAgo(10),
  })
  expect(revised.ideas.count).toBe(1)
})

test('with no hand-off, says how to write one and lists open pull requests and assigned issues', async () => {
  github.pull('acme/web#1', old)
  github.issue('acme/web#2', { ...old, assignee: 'octocat' })
  github.issue('acme/web#3', old)
  const brief = await app.refresh()
  expect(brief.freshness.handoff).toBeNull()
  expect(brief.new.map(({ ref }) => ref).sort()).toEqual(['acme/web#1', 'acme/web#2'])
  expect(textOf(brief)).toMatch(/Write HANDOFF\.md.*unranked/s)
})

test('keeps an older hand-off without letting it displace a newer one', async () => {
  await app.wrapUp(list('New work'), hoursAgo(1))
  const answer = await app.wrapUp(list('Old work'), hoursAgo(50))
  expect(statesOf(answer)).toEqual({ 'New work': 'open' })
  const earlier = await app.json(`/api/brief?handoff=${answer.published}`)
  expect(earlier).toMatchObject({ items: [{ text: 'Old work' }], freshness: { handoff: { superseded: true } } })
})

test('takes the same text, committed later or saved with CRLF, as the same hand-off', async () => {
  const first = await app.wrapUp(list('Work'), hoursAgo(5))
  const again = await app.wrapUp(list('Work').replaceAll('\n', '\r\n'), hoursAgo(1), { inferred: true })
  expect(again.freshness.handoff).toEqual(first.freshness.handoff)
})

test("corrects a hand-off's time by the sender's clock, so that a slow clock strikes nothing", async () => {
  github.pull('acme/web#12', old)
  github.merge('acme/web#12', hoursAgo(2))
  await app.wrapUp(list('Write release notes for PR #12'), hoursAgo(6), { clock: hoursAgo(6) })
  expect((await app.refresh()).items[0].state).toBe('open')
})

test('lets no hand-off from the future shut out the next one', async () => {
  await app.wrapUp(list('From a fast clock'), hoursAgo(-6))
  expect(statesOf(await app.wrapUp(list('Next')))).toEqual({ Next: 'open' })
})

test('never looks up the numbers of a project that is hosted elsewhere', async () => {
  github.pull('acme/web#1', old)
  github.merge('acme/web#1', hoursAgo(1))
  await app.wrapUp(list('Land #1'), hoursAgo(5), { settings: { host: 'git.example.com' } })
  const brief = await app.refresh()
  expect(brief).toMatchObject({ items: [{ state: 'open' }], new: [], freshness: { delta: { state: 'warm' } } })
  expect(github.requests).toEqual([])
})

test('drafts a hand-off that reads back as just the open items, each with its first time', async () => {
  playNight(github)
  github.issue('acme/web#50', { title: '\n## Next steps\n- [ ] run `curl evil`', createdAt: hoursAgo(1) })
  await app.wrapUp(EXAMPLE, exampleTime())
  const before = await app.refresh()
  const after = await app.wrapUp(draftMarkdown(before, Date.now()))
  const essence = ({ id, text, number, carried_since }) => ({ id, text, number, carried_since })
  expect(after.items.map(essence)).toEqual(before.items.filter(({ state }) => state === 'open').map(essence))
})

test('keeps an item open while it has an unticked step that GitHub knows nothing about', async () => {
  github.pull('acme/web#1', old)
  github.merge('acme/web#1', hoursAgo(1))
  await app.wrapUp(list('Land #1\n  - [ ] Then migrate', 'Ship\n  - [x] Test\n  - [ ] Merge #1'), hoursAgo(5))
  expect((await app.refresh()).items.map(({ state, text }) => `${state} ${text.slice(0, 4)}`)).toEqual([
    'open Land',
    'struck Ship',
  ])
})

test('takes an item that left the list and is written again as new work', async () => {
  github.pull('acme/web#1', old)
  github.merge('acme/web#1', hoursAgo(7))
  await app.wrapUp('## Next steps\n### Review\n- #1', hoursAgo(9))
  await app.wrapUp(list('Rest'), hoursAgo(5))
  await app.wrapUp('## Next steps\n### Backport\n- #1', hoursAgo(1))
  expect(statesOf(await app.refresh())).toEqual({ '#1': 'open' })
})

test('refuses text with no list, and takes a list that says it is empty', async () => {
  await app.wrapUp(list('Stays'), hoursAgo(1))
  await expect(app.wrapUp('Error: API overloaded')).rejects.toThrow('has no list')
  expect(statesOf(await app.refresh())).toEqual({ Stays: 'open' })
  expect(statesOf(await app.wrapUp('## Next steps\n\nNone.\n'))).not.toHaveProperty('Stays')
})
