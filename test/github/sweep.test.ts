import { describe, expect, it } from 'vitest'
import { createDeltas } from '../../src/github/deltas.ts'
import type { Subject } from '../../src/github/types.ts'
import { HOUR } from '../../src/text/phrases.ts'
import { HANDOFF, LONG_AGO, range, scene, watchOf } from './scene.ts'

const names = (subjects: Subject[]) => subjects.map(({ ref }) => ref).sort()
const old = { createdAt: LONG_AGO, updatedAt: LONG_AGO }

describe('references', () => {
  it('are cold until swept, then known however old they are', async () => {
    const { github, deltas, tick, present } = await scene()
    github.issue('Acme/Web#1', { ...old, title: 'Export', closedAt: LONG_AGO, reason: 'not_planned' })
    github.pull('acme/api#2', old)
    github.merge('acme/api#2')
    github.discussion('acme/web#3', old)
    const watch = watchOf({ refs: ['acme/web#1', 'acme/api#2', 'acme/web#3'] })
    expect(deltas.read(watch)).toEqual({ at: null, error: null, notices: [], refs: {}, news: [], ideas: null })

    const delta = await tick(watch)
    expect(delta).toMatchObject({ at: present(), error: null, notices: [], news: [] })
    expect(delta.refs['acme/web#1']).toEqual({
      ref: 'acme/web#1',
      kind: 'issue',
      state: 'closed',
      reason: 'not_planned',
      title: 'Export',
      url: 'https://github.com/Acme/Web/issues/1',
      createdAt: LONG_AGO,
      closedAt: LONG_AGO,
    })
    expect(delta.refs['acme/api#2']).toMatchObject({ kind: 'pull', state: 'merged' })
    expect(delta.refs['acme/web#3']).toMatchObject({ kind: 'discussion', state: 'open' })
  })

  it('carry every signal, and lose it when it ends', async () => {
    const { github, tick, present } = await scene()
    const at = present()
    github.pull('acme/web#1', {
      draft: true,
      ci: 'failure',
      review: 'changes_requested',
      conflicts: true,
      board: 'Doing',
    })
    github.reopen('acme/web#1')
    github.comment('acme/web#1', 'Rebase, please')
    const watch = watchOf({ refs: ['acme/web#1'] })
    const lasting = { reopenedAt: at, commentedAt: at, board: { status: 'Doing', at } }
    const passing = { draft: true, ciFailed: true, review: 'changes_requested', conflicts: true }
    expect((await tick(watch)).refs['acme/web#1']).toMatchObject({ ...lasting, ...passing })

    github.pull('acme/web#1', { conflicts: null })
    expect((await tick(watch)).refs['acme/web#1']?.conflicts).toBe(true)

    github.pull('acme/web#1', { draft: false, ci: 'success', review: 'approved', conflicts: false })
    const { draft, ciFailed, conflicts, review } = (await tick(watch)).refs['acme/web#1'] ?? {}
    expect({ draft, ciFailed, conflicts, review }).toEqual({ review: 'approved' })
  })

  it('follow changes made between two sweeps in the same second', async () => {
    const { github, deltas } = await scene()
    const watch = watchOf({ refs: ['acme/web#1'] })
    for (const ci of ['failure', 'success', 'error'] as const) {
      github.pull('acme/web#1', { ci, state: 'open' })
      await deltas.sweep([watch])
      expect(Boolean(deltas.read(watch).refs['acme/web#1']?.ciFailed)).toBe(ci !== 'success')
    }
    github.remove('acme/web#1')
    await deltas.sweep([watch])
    expect(deltas.read(watch).refs).toEqual({})
  })

  it('that do not exist are unknown, and cost no more than the others', async () => {
    const { github, tick, present } = await scene()
    github.repository('acme/web')
    const watch = watchOf({ refs: ['acme/word#12', 'acme/web#99', 'acme/web#99999999999', 'a"b/..#1'] })
    expect(await tick(watch)).toMatchObject({ at: present(), error: null, notices: [], refs: {} })
    expect((await tick(watch)).requests).toHaveLength(1)
    github.issue('acme/web#99')
    expect((await tick(watch)).refs['acme/web#99']?.state).toBe('open')
  })

  it('follow a renamed repository and a transferred issue, and are not news under the new name', async () => {
    const { github, tick } = await scene()
    for (const number of range(3)) github.issue(`acme/web#${number}`)
    const watch = watchOf({ refs: ['acme/web#1', 'acme/web#2'], repositories: ['acme/web', 'acme/api'] })
    await tick(watch)
    github.rename('acme/web', 'acme/site')
    github.transfer('acme/site#2', 'acme/api#7')
    github.closeIssue('acme/api#7')

    const delta = await tick(watch)
    expect(delta.refs['acme/web#1']).toMatchObject({ ref: 'acme/site#1', url: 'https://github.com/acme/site/issues/1' })
    expect(delta.refs['acme/web#2']).toMatchObject({ ref: 'acme/api#7', state: 'closed' })
    expect(names(delta.news)).toEqual(['acme/site#3'])
    expect((await tick(watch)).requests).toHaveLength(1)
  })
})

describe('news', () => {
  it('holds all 250 issues that changed since the hand-off', async () => {
    const { github, tick } = await scene()
    for (const number of range(250)) github.issue(`acme/web#${number}`)
    expect((await tick(watchOf())).news).toHaveLength(250)
  })

  it('holds what was opened, closed, merged or released, and not what was merely touched', async () => {
    const { github, tick } = await scene()
    for (const number of range(3)) github.issue(`acme/web#${number}`, old)
    github.pull('acme/web#4', old)
    github.release('acme/web', 'v0', { createdAt: LONG_AGO })
    await tick(watchOf())
    github.closeIssue('acme/web#1')
    github.comment('acme/web#2', 'Any news?')
    github.merge('acme/web#4')
    github.discussion('acme/web#5')
    github.release('acme/web', 'V1')
    github.release('acme/web', 'v2', { draft: true })
    expect(names((await tick(watchOf())).news)).toEqual(['acme/web#1', 'acme/web#4', 'acme/web#5', 'acme/web@V1'])
  })

  it('drops what was deleted', async () => {
    const { github, tick } = await scene()
    for (const number of range(15)) github.issue(`acme/web#${number}`)
    github.release('acme/web', 'v1')
    await tick(watchOf())
    github.remove('acme/web#3')
    github.remove('acme/web@v1')
    await tick(watchOf())
    await tick(watchOf())
    expect((await tick(watchOf())).news).toHaveLength(14)
  })

  it('covers every repository of an owner', async () => {
    const { github, tick } = await scene()
    for (const number of range(120)) github.issue(`acme/r${number}#1`, old)
    const watch = watchOf({ repositories: [], owners: ['acme'] })
    await tick(watch)
    github.closeIssue('acme/r119#1')
    github.release('acme/fresh', 'v1')
    github.issue('acme-labs/other#1')
    expect(names((await tick(watch)).news)).toEqual(['acme/fresh@v1', 'acme/r119#1'])
    expect((await tick(watch)).error).toBeNull()
  })

  it('is the open pull requests and assigned issues where there is no hand-off', async () => {
    const { github, tick } = await scene()
    github.pull('acme/web#1', old)
    github.issue('acme/web#2', { ...old, assignee: 'dana' })
    github.issue('acme/web#3')
    github.release('acme/web', 'v1')
    const watch = watchOf({ since: null })
    expect(names((await tick(watch)).news)).toEqual(['acme/web#1', 'acme/web#2'])
    github.merge('acme/web#1')
    github.issue('acme/web#3', { assignee: 'dana' })
    expect(names((await tick(watch)).news)).toEqual(['acme/web#2', 'acme/web#3'])
  })

  it('is read again when the hand-off moves earlier', async () => {
    const { github, deltas, tick } = await scene()
    const at = '2026-06-01T00:00:00Z'
    github.issue('acme/web#1', { createdAt: at, updatedAt: at })
    await tick(watchOf())
    expect(deltas.read(watchOf({ since: LONG_AGO })).at).toBeNull()
    expect((await tick(watchOf({ since: LONG_AGO }))).news).toHaveLength(1)
    await tick(watchOf())
    expect((await tick(watchOf({ since: LONG_AGO }))).news).toHaveLength(1)
  })

  it('misses nothing when this machine runs hours ahead of GitHub', async () => {
    const { github, options, pass } = await scene()
    const deltas = createDeltas({ ...options, now: () => options.now() + 5 * HOUR })
    github.repository('acme/web')
    await deltas.sweep([watchOf()])
    github.issue('acme/web#1')
    pass(HOUR)
    await deltas.sweep([watchOf()])
    expect(deltas.read(watchOf()).news).toHaveLength(1)
  })

  it('names a watched repository that cannot be read, and catches up once it can', async () => {
    const { github, tick, present } = await scene()
    const at = present()
    expect(await tick(watchOf())).toMatchObject({
      at: present(),
      error: null,
      notices: [expect.stringContaining('acme/web')],
    })
    github.issue('acme/web#1', { createdAt: at, updatedAt: at })
    expect(await tick(watchOf())).toMatchObject({ notices: [], news: [{ ref: 'acme/web#1' }] })
  })
})

describe('ideas', () => {
  const inbox = (since: string | null, category = 'ideas') =>
    watchOf({ ideas: { repository: 'acme/web', category, since } })

  it('are the open threads of the category since the last triage, and are not news too', async () => {
    const { github, tick } = await scene()
    github.discussion('acme/web#1', { ...old, category: 'Ideas' })
    github.discussion('acme/web#2', { category: 'Ideas', title: 'Dark mode' })
    github.discussion('acme/web#3', { category: 'Ideas', state: 'closed' })
    github.discussion('acme/web#4')
    expect(await tick(inbox(HANDOFF))).toMatchObject({ ideas: [{ title: 'Dark mode' }], news: [{ ref: 'acme/web#4' }] })
    expect((await tick(inbox(null))).ideas).toHaveLength(2)
    github.discussion('acme/web#2', { category: 'General' })
    expect((await tick(inbox(null))).ideas).toHaveLength(1)
  })

  it('say so when the category does not exist', async () => {
    const { github, tick } = await scene()
    github.repository('acme/web')
    expect(await tick(inbox(null, 'Idaes'))).toMatchObject({
      ideas: null,
      notices: [expect.stringContaining('category')],
    })
  })
})

describe('a new hand-off', () => {
  it('stays warm when it names only what was read before, the news included', async () => {
    const { github, deltas, tick, present } = await scene()
    github.issue('acme/web#1', old)
    github.issue('acme/web#2')
    const { at } = await tick(watchOf({ refs: ['acme/web#1'] }))
    const next = watchOf({ refs: ['acme/web#1', 'acme/web#2'], since: present() })
    expect(deltas.read(next)).toMatchObject({ at, news: [], refs: { 'acme/web#2': { state: 'open' } } })
    expect(deltas.read({ ...next, refs: ['acme/api#1'] }).at).toBeNull()
  })

  it('stays warm when it is the first', async () => {
    const { github, deltas, tick, present } = await scene()
    github.pull('acme/web#1', old)
    const { at } = await tick(watchOf({ since: null }))
    expect(deltas.read(watchOf({ refs: ['acme/web#1'], since: present() })).at).toBe(at)
  })
})

it.each(['test', undefined])('gives the newest comments after a time, with token %s', async (token) => {
  const { github, deltas, present } = await scene({ token: async () => token })
  github.pull('acme/web#1')
  github.issue('acme/web#2')
  github.comment('acme/web#2', 'Before', LONG_AGO)
  for (const number of range(7)) github.comment('acme/web#1', `Note ${number}`)
  const comments = await deltas.comments(['acme/web#1', 'acme/web#2', 'acme/web#9', 'acme/word#1'], HANDOFF)
  expect(comments).toEqual(
    [3, 4, 5, 6, 7].map((n) => ({ ref: 'acme/web#1', author: 'dana', at: present(), body: `Note ${n}` })),
  )
  github.fail('down')
  await expect(deltas.comments(['acme/web#1'], HANDOFF)).rejects.toMatchObject({ code: 'unavailable' })
})

it('finds GraphQL beside the REST root of GitHub Enterprise', async () => {
  const { github, options } = await scene()
  github.issue('acme/web#1')
  const deltas = createDeltas({ ...options, apiUrl: `${github.url}/api/v3/` })
  await deltas.sweep([watchOf({ refs: ['acme/web#2'] })])
  expect(github.requests.map(({ path }) => path)).toEqual(['/api/graphql', '/api/v3/repos/acme/web/issues/2'])
})
