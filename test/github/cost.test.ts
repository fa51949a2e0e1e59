import { describe, expect, it } from 'vitest'
import { createDeltas } from '../../src/github/deltas.ts'
import type { Watch } from '../../src/github/types.ts'
import type { Sql } from '../../src/storage/sql.ts'
import { DAY, MINUTE } from '../../src/text/phrases.ts'
import type { GitHubStandIn } from '../support/github/index.ts'
import { LONG_AGO, range, scene, watchOf } from './scene.ts'

/** 50 references in 10 repositories, each of which also has some news. */
function project(github: GitHubStandIn, owner: string): Watch {
  const repositories = range(10).map((number) => `${owner}/r${number}`)
  const refs = repositories.flatMap((name) => range(5).map((number) => `${name}#${number}`))
  for (const ref of refs) github.pull(ref, { ci: 'success', board: 'Doing' })
  for (const name of repositories) for (const number of range(3)) github.issue(`${name}#${10 + number}`)
  return watchOf({ project: owner, refs, repositories })
}

const written = (sql: Sql) => sql.get<{ rows: number }>('SELECT total_changes() AS rows')?.rows ?? 0
const stored = (sql: Sql) => sql.all<{ ref: string }>('SELECT ref FROM delta_subjects').map(({ ref }) => ref)

/** Counts the rows that queries give. Each of the delta's goes by a key, so it reads no others. */
function counting(sql: Sql) {
  let rows = 0
  const all: Sql['all'] = (query, ...values) => {
    const found = sql.all<never>(query, ...values)
    rows += found.length
    return found
  }
  const get: Sql['get'] = (query, ...values) => all<never>(query, ...values)[0]
  return { sql: { ...sql, all, get }, rows: () => rows }
}

describe('a quiet tick', () => {
  it('takes one request for 50 references in 10 repositories, and two without read:project', async () => {
    const { github, tick } = await scene()
    const watch = project(github, 'acme')
    await tick(watch)
    expect((await tick(watch)).requests).toHaveLength(1)
    github.deny('project-scope')
    expect((await tick(watch)).requests).toHaveLength(2)
  })

  it('of ten such projects fits the free plan and the hourly points', async () => {
    const { github, options, tick } = await scene({ maxRequests: 45 })
    const watches = range(10).map((number) => project(github, `org${number}`)) as [Watch, ...Watch[]]
    for (const _ of range(3)) await tick(...watches)
    const before = written(options.sql)
    const { requests, error } = await tick(...watches)
    expect(error).toBeNull()
    expect(requests).toHaveLength(10)
    expect(12 * requests.reduce((sum, { points = 0 }) => sum + points, 0)).toBeLessThan(2500)
    expect(written(options.sql) - before).toBe(2)
  })

  it.each([
    ['with a hand-off', {}],
    ['with none', { since: null, refs: [] }],
  ])(
    'of 50 projects %s and 1,500 threads reads at most 25 rows a project, and writes two in all',
    async (_, fields) => {
      const { github, options, tick, pass } = await scene()
      const watches = range(50).map((owner) => {
        const name = `org${owner}/web`
        for (const number of range(30)) github.issue(`${name}#${number}`, { assigned: true })
        return watchOf({ project: name, repositories: [name], refs: range(10).map((at) => `${name}#${at}`), ...fields })
      }) as [Watch, ...Watch[]]
      await tick(...watches)
      pass(4 * DAY)
      for (const _ of range(2)) await tick(...watches)

      const counted = counting(options.sql)
      const before = written(options.sql)
      pass(5 * MINUTE)
      // A new object, as after a Durable Object was evicted.
      expect(await createDeltas({ ...options, sql: counted.sql }).sweep(watches)).toEqual([])
      expect(counted.rows()).toBeLessThanOrEqual(25 * watches.length)
      expect(written(options.sql) - before).toBe(2)
    },
    60_000,
  )
})

describe('the projects that a sweep names as changed', () => {
  const API = watchOf({ project: 'acme/api', repositories: ['acme/api'], refs: ['acme/web#1'] })
  const CLI = watchOf({ project: 'acme/cli', repositories: ['acme/cli'] })
  const WEB = watchOf({ refs: ['acme/web#1'] })

  async function quietScene() {
    const made = await scene()
    made.github.pull('acme/web#1', { ci: 'success' })
    for (const name of ['acme/api', 'acme/cli']) made.github.issue(`${name}#1`)
    const sweep = (...watches: Watch[]) => {
      made.pass(5 * MINUTE)
      return made.deltas.sweep(watches)
    }
    for (const _ of range(3)) await sweep(WEB, API, CLI)
    return { ...made, sweep }
  }

  it('are none while only the time moves on, which the status tells', async () => {
    const { sweep, deltas, present } = await quietScene()
    expect(await sweep(WEB, API, CLI)).toEqual([])
    expect(deltas.statusReader()('acme/web')).toEqual({ at: present(), error: null, notices: [] })
  })

  it('are those that watch what changed, even if another sweep found it', async () => {
    const { github, sweep } = await quietScene()
    github.merge('acme/web#1')
    expect(await sweep(WEB)).toEqual(['acme/web'])
    expect(await sweep(API, CLI)).toEqual(['acme/api'])
  })

  it('include one whose answer is the same as last time, after another stored a different one', async () => {
    const { github, sweep, deltas } = await quietScene()
    github.pull('acme/web#1', { ci: 'failure' })
    await sweep(WEB)
    github.pull('acme/web#1', { ci: 'success' })
    expect(await sweep(API)).toEqual(['acme/api'])
    expect(deltas.read(API).refs['acme/web#1']?.ciFailed).toBeUndefined()
  })

  it('include one whose sweep failed', async () => {
    const { options, pass } = await quietScene()
    pass(5 * MINUTE)
    const offline = createDeltas({ ...options, fetch: () => Promise.reject(new Error('offline')) })
    expect(await offline.sweep([CLI])).toEqual(['acme/cli'])
  })
})

describe('what does not fit the request bound', () => {
  it('is resumed by the next sweeps, with the delta cold and saying why until then', async () => {
    const { github, tick, present } = await scene({ maxRequests: 2 })
    const refs = range(300).map((number) => `acme/api#${number}`)
    for (const ref of refs) github.issue(ref)
    for (const number of range(450)) github.issue(`acme/web#${number}`)
    const watch = watchOf({ refs })
    let delta = await tick(watch)
    const began = present()
    for (let sweeps = 1; delta.error && sweeps < 6; sweeps++) {
      expect(delta).toMatchObject({ at: null, error: expect.stringContaining('2 requests'), requests: { length: 2 } })
      delta = await tick(watch)
    }
    expect(delta).toMatchObject({ at: began, error: null, news: { length: 450 } })
    expect(Object.keys(delta.refs)).toHaveLength(300)
  })

  it('does not hold up a small project', async () => {
    const { github, deltas, tick, present } = await scene({ maxRequests: 1 })
    const refs = range(500).map((number) => `acme/api#${number}`)
    for (const ref of [...refs, 'acme/web#1']) github.issue(ref)
    const small = watchOf({ refs: ['acme/web#1'] })
    expect((await tick(watchOf({ project: 'acme/api', refs }), small)).at).toBeNull()
    expect(deltas.read(small)).toMatchObject({ at: present(), error: null })
  })

  it('counts redirects', async () => {
    const { github, tick } = await scene({ maxRequests: 3, token: async () => undefined })
    github.issue('acme/web#1')
    github.rename('acme/web', 'acme/site')
    expect(await tick(watchOf())).toMatchObject({ at: null, requests: { length: 3 } })
    expect(await tick(watchOf())).toMatchObject({ error: null, news: [{ ref: 'acme/site#1' }] })
  })
})

describe('the store', () => {
  it('drops what no watch needs, and keeps what a project outside the sweep does', async () => {
    const { github, options, tick, pass, present } = await scene()
    for (const ref of ['acme/web#1', 'acme/api#1', 'acme/api#2']) github.issue(ref)
    await tick(watchOf({ project: 'other', repositories: [], refs: ['acme/api#2'] }))
    await tick(watchOf({ refs: ['acme/api#1'] }))
    const next = watchOf({ since: present() })
    await tick(next)
    expect(stored(options.sql)).toEqual(['acme/api#2'])
    pass(31 * DAY)
    await tick(next)
    expect(stored(options.sql)).toEqual([])
  })

  it('keeps nothing of a forgotten project, even from a sweep that was under way', async () => {
    const { github, deltas, options, tick } = await scene()
    for (const ref of ['acme/web#1', 'acme/api#1']) github.issue(ref)
    await tick(watchOf(), watchOf({ project: 'acme/api', repositories: ['acme/api'] }))
    const sweeping = deltas.sweep([watchOf()])
    deltas.forget('acme/web')
    await sweeping
    expect(stored(options.sql)).toEqual(['acme/api#1'])
    expect(JSON.stringify(options.sql.all('SELECT * FROM delta_projects'))).not.toContain('acme/web')
  })

  it('can be swept by several at once', async () => {
    const { github, deltas, options, present } = await scene()
    const watch = project(github, 'acme')
    await Promise.all(range(5).map(() => createDeltas(options).sweep([watch])))
    expect(deltas.read(watch)).toMatchObject({ at: present(), error: null, news: { length: 30 } })
  })
})

describe('with no token', () => {
  const anonymous = () => scene({ token: async () => undefined })

  it('public repositories are read through REST, and a notice says what is not', async () => {
    const { github, tick, present } = await anonymous()
    for (const number of range(250)) github.issue(`acme/web#${number}`)
    github.release('acme/web', 'v1')
    github.pull('acme/api#1', { createdAt: LONG_AGO })
    github.merge('acme/api#1')
    github.repository('acme/vault', { private: true })
    github.issue('acme/vault#1')
    const delta = await tick(watchOf({ refs: ['acme/api#1', 'acme/vault#1'] }))
    expect(delta).toMatchObject({
      at: present(),
      error: null,
      news: { length: 251 },
      notices: [expect.stringContaining('GITHUB_TOKEN')],
    })
    expect(Object.values(delta.refs)).toMatchObject([{ ref: 'acme/api#1', kind: 'pull', state: 'merged' }])
  })

  it('a repository with 50 references stays fresh for hours on two conditional requests a tick', async () => {
    const { github, tick, present } = await anonymous()
    const refs = range(50).map((number) => `acme/web#${number}`)
    for (const ref of refs) github.issue(ref, { createdAt: LONG_AGO, updatedAt: LONG_AGO })
    const watch = watchOf({ refs })
    expect((await tick(watch)).requests).toHaveLength(2)
    for (const _ of range(24)) {
      expect(await tick(watch)).toMatchObject({ at: present(), requests: [{ status: 304 }, { status: 304 }] })
    }
    github.closeIssue('acme/web#7')
    expect((await tick(watch)).refs['acme/web#7']?.state).toBe('closed')
  })

  it('stops before GitHub has to refuse, and goes on the next hour', async () => {
    const { github, tick } = await anonymous()
    const refs = range(70).map((number) => `acme/api#${number}`)
    for (const ref of refs) github.issue(ref)
    const watch = watchOf({ refs, repositories: [] })
    expect((await tick(watch)).error).toMatch(/rate limit.*GITHUB_TOKEN/)
    for (const _ of range(11)) await tick(watch)
    expect(Object.keys((await tick(watch)).refs)).toHaveLength(70)
    expect(github.requests.filter(({ status }) => status === 403)).toEqual([])
  })

  it('transfers, deletions, owners and the list for no hand-off work too', async () => {
    const { github, tick } = await anonymous()
    for (const number of range(2)) github.issue(`other/api#${number}`)
    github.pull('acme/web#1')
    const watch = watchOf({ refs: ['other/api#1', 'other/api#2'], repositories: [], owners: ['acme'], since: null })
    await tick(watch)
    github.transfer('other/api#1', 'other/cli#4')
    github.remove('other/api#2')
    const { refs, news } = await tick(watch)
    expect(Object.values(refs)).toMatchObject([{ ref: 'other/cli#4' }])
    expect(news).toMatchObject([{ ref: 'acme/web#1' }])
  })

  it('what was left out is read once there is one', async () => {
    const { github, deltas, options, tick } = await anonymous()
    github.discussion('acme/web#1')
    await tick(watchOf())
    await tick(watchOf())
    await createDeltas({ ...options, token: async () => 'test' }).sweep([watchOf()])
    expect(deltas.read(watchOf())).toMatchObject({ notices: [], news: [{ ref: 'acme/web#1' }] })
  })
})
