import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { overviewText } from '../../src/brief/overview.ts'
import { PLAIN } from '../../src/text/terminal.ts'
import { createTestApp, list } from '../support/app.ts'
import { hoursAgo } from '../support/cli.ts'
import { EXAMPLE } from '../support/example.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'
import { createScene, FEATURE, MAIN, openTexts } from './scene.ts'

let github: GitHubStandIn
beforeAll(async () => {
  github = await startGitHub()
})
afterAll(() => github.close())

describe('the overview', () => {
  test('puts what needs attention first', async () => {
    const { wrapUp, edit, run, store, now } = createScene({ apiUrl: github.url })
    github.pull('acme/web#41', { createdAt: hoursAgo(99) })
    github.pull('acme/web#42', { createdAt: hoursAgo(99), ci: 'failure', review: 'changes_requested' })
    github.merge('acme/web#41', hoursAgo(1))
    await wrapUp(list('Stream exports'), { ...FEATURE, at: hoursAgo(9) })
    await wrapUp(list('Land #42', 'After #41 merges, deploy'), { ...MAIN, at: hoursAgo(5) })
    await wrapUp(list('Water the plants', 'Rest'), { project: 'home' })
    await edit('snooze', 1, { project: 'home', until: '3d' })
    await store.upkeep.tick()
    expect(overviewText((await run('overview')).overview, { style: PLAIN, now: now() })).toMatchInlineSnapshot(`
      "acme/web · 3 open · 5 h ago
        next: Land #42
        ready: After #41 merges, deploy
        CI failed: #42
        changes requested: #42
        other lists: feat/export (1 open)

      home · 1 open · 1 snoozed · just now
        next: Rest"
    `)
  })

  test('counts the sessions that are running', async () => {
    const app = createTestApp()
    await app.wrapUp(list('Work'))
    await app.json('/api/history/one/append?source=text&project=acme/web', 'Still at it\n')
    expect((await app.json('/api/overview')).overview).toMatchObject([{ project: 'acme/web', running: 1 }])
    const { token } = await app.json('/api/tokens', { scope: 'read', name: 'lists', history: false })
    expect((await app.json('/api/overview', undefined, { token })).overview[0]).not.toHaveProperty('running')
  })
})

describe('the example', () => {
  test('shows every cue without asking GitHub', async () => {
    const { run, store, brief, text } = createScene({ apiUrl: github.url })
    const asked = github.requests.length
    await run('example', { markdown: EXAMPLE })
    await store.upkeep.tick()
    const shown = text(await brief({ project: 'example' }))
    for (const words of ['(an example)', '[struck] 1.', 'ready: #41', 'check: api#7', 'waiting on api#12', 'CI failed'])
      expect(shown).toContain(words)
    expect(shown).not.toMatch(/unknown|^!/m)
    expect(github.requests).toHaveLength(asked)
  })

  test('never stands before a real project, and never replaces one', async () => {
    const { run, wrapUp } = createScene()
    await wrapUp(list('[x] Finished'))
    await run('example', { markdown: EXAMPLE })
    expect((await run('brief')).project).toBe('acme/web')
    expect(await run('overview')).toMatchObject({
      projects: ['acme/web', 'example'],
      overview: [{}, { example: true }],
    })

    const other = createScene()
    await other.wrapUp(list('Real work'), { project: 'example', at: hoursAgo(99) })
    expect(openTexts(await other.run('example', { markdown: EXAMPLE }))).toEqual(['Real work'])
  })
})

describe('what happened since the hand-off', () => {
  const sessions = [{ session_id: 's1', at: hoursAgo(2), last_answer: 'Two tests fail.', resume: 'claude --resume s1' }]
  const listsOnly = { name: 'ci', scope: 'write', history: false } as const

  test('is told until the next hand-off, and sessions only to those who may read history', async () => {
    const { wrapUp, call, text } = createScene()
    const { published: handoff } = await wrapUp(list('Work'), MAIN)
    expect(text(await call('since', { ...MAIN, handoff, commits: 3, sessions }))).toContain(
      'Since the hand-off: 3 commits, 1 session that did not wrap up.\n  2 h ago "Two tests fail."\n    claude --resume s1',
    )
    expect((await call('brief', MAIN, listsOnly)).since).toEqual({ commits: 3, sessions: [] })
    expect((await wrapUp(list('More work'), MAIN)).since).toEqual({ commits: 0, sessions: [] })
  })

  test("makes the last session's to-dos the list until somebody writes one", async () => {
    const { wrapUp, call, edit, text } = createScene()
    const report = { ...MAIN, commits: 0, sessions, todos: ['Fix the two tests', 'Open the pull request'] }
    const standIn = await call('since', report)
    expect(openTexts(standIn)).toEqual(report.todos)
    expect(text(standIn)).toContain("This is what the last session's own to-do list left open.")
    expect((await call('brief', {}, listsOnly)).items).toEqual([])

    await edit('done', 1)
    expect(openTexts(await call('since', report))).toEqual(['Open the pull request'])
    await wrapUp(list('Written work'), { ...MAIN, at: hoursAgo(1) })
    expect(await call('since', report)).toMatchObject({ items: [{ text: 'Written work' }], others: [] })
  })

  test('creates no project where there is nothing to list', async () => {
    const { call, run } = createScene()
    await call('since', { commits: 2, sessions, todos: [] })
    expect((await run('projects')).projects).toEqual([])
  })
})
