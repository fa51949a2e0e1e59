import { expect, test } from 'vitest'
import { createTestApp, list } from '../support/app.ts'
import { hoursAgo } from '../support/cli.ts'

const project = 'acme/web'

async function scene() {
  const app = createTestApp()
  const { published } = await app.wrapUp(list('Review acme/docs#3'), hoursAgo(1))
  const { token } = await app.json('/api/tokens', { scope: 'write', project: [project, 'acme/api', 'acme/new'] })
  const post = (path: string, body: object) => app.request(path, { token, body: { project, ...body } })
  return { app, handoff: published, post }
}

const WRITES = {
  'an added item': (text) => ['/api/edits', { op: 'add', text }],
  'a revision': (text, handoff) => ['/api/revisions', { handoff, changes: [{ op: 'add', text, reason: 'CI' }] }],
  'a hand-off': (text) => ['/api/handoffs', { markdown: list(text) }],
  'a hand-off that is older than the list': (text) => ['/api/handoffs', { markdown: list(text), at: hoursAgo(9) }],
  "a session's to-dos": (text) => ['/api/since', { project: 'acme/new', commits: 0, sessions: [], todos: [text] }],
  'the settings of a hand-off': (text) => [
    '/api/handoffs',
    { markdown: list('Work'), settings: { watch: [/\S+(?=#)/.exec(text)?.[0]] } },
  ],
  'the settings of a refresh': (text) => [
    '/api/refresh',
    { project: 'acme/new', settings: { watch: [/\S+(?=#)/.exec(text)?.[0]] } },
  ],
}

test.each(Object.entries(WRITES))('a limited token cannot read another repository through %s', async (_what, write) => {
  const { app, handoff, post } = await scene()
  const before = await app.json('/api/projects')
  const refused = await post(...write('Fix acme/private#7', handoff))
  expect(refused.status).toBe(403)
  expect((await refused.json()).error.message).toContain('cannot make a list follow acme/private')
  expect(await app.json('/api/projects')).toEqual(before)
  expect((await post(...write('Fix acme/api#7', handoff))).ok).toBe(true)
})

test('a limited token may name a repository that the list follows already', async () => {
  const { post } = await scene()
  const { items } = await (await post('/api/edits', { op: 'add', text: 'Fix acme/docs#9' })).json()
  expect(items.map(({ text }) => text)).toContain('Fix acme/docs#9')
})
