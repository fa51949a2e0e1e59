import { createRequire } from 'node:module'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { OndeckError } from '../../src/errors.ts'
import { createDeltas } from '../../src/github/deltas.ts'
import { emptyStore, START, watchOf } from './scene.ts'

type Payload = Record<string, unknown>

const catalogue: { name: string; examples: Payload[] }[] = createRequire(import.meta.url)('@octokit/webhooks-examples')

const HOME = 'codertocat/hello-world'
const LATER = '2030-01-01T00:00:00.000Z'
const LAST = '2031-01-01T00:00:00.000Z'
const watch = watchOf({
  project: HOME,
  refs: [`${HOME}#1`, `${HOME}#2`],
  repositories: [HOME],
  since: '2010-01-01T00:00:00Z',
})

/** GitHub's own example, with some fields of its members replaced. */
function example(event: string, action: string | undefined, changes: Record<string, Payload | string> = {}): Payload {
  const found = catalogue.find(({ name }) => name === event)?.examples.find((payload) => payload.action === action)
  const payload = structuredClone(found ?? {})
  const repository = { full_name: 'Codertocat/Hello-World' }
  for (const [member, change] of Object.entries({ repository, ...changes })) {
    payload[member] = typeof change === 'string' ? change : { ...(payload[member] as Payload), ...change }
  }
  return payload
}

function inbox(watched = watch) {
  const sql = emptyStore()
  const offline = () => Promise.reject(new Error('A webhook needs no network.'))
  const deltas = createDeltas({ sql, now: () => START, fetch: offline, token: offline })
  return {
    sql,
    deltas,
    send: (...given: Parameters<typeof example>) => deltas.receive(given[0], example(...given), [watched]),
    subject: (number: number) => deltas.read(watched).refs[`${HOME}#${number}`],
  }
}

describe('a delivery', () => {
  it('of any event that GitHub has an example for is accepted', () => {
    const { deltas } = inbox()
    for (const { name, examples } of catalogue) {
      for (const payload of examples) expect(() => deltas.receive(name, payload, [watch]), name).not.toThrow()
    }
  })

  it('closes, reopens and deletes an issue', () => {
    const { send, subject } = inbox()
    const closed = { state: 'closed', state_reason: 'duplicate', closed_at: LATER, updated_at: LATER }
    expect(send('issues', 'edited', { action: 'closed', issue: closed })).toEqual([HOME])
    expect(subject(1)).toMatchObject({ kind: 'issue', state: 'closed', reason: 'duplicate', closedAt: LATER })
    send('issues', 'reopened', { issue: { number: 1, state: 'open', updated_at: LAST } })
    expect(subject(1)).toMatchObject({ state: 'open', closedAt: null, reopenedAt: LAST })
    send('issues', 'deleted')
    send('issues', 'opened')
    expect(subject(1)).toBeUndefined()
  })

  it('merges a pull request for good', () => {
    const { send, subject } = inbox()
    send('pull_request', 'closed', { pull_request: { merged_at: LATER, updated_at: LATER } })
    send('pull_request', 'opened')
    send('issue_comment', 'created', { issue: { number: 2, state: 'closed', pull_request: {}, updated_at: LAST } })
    expect(subject(2)).toMatchObject({
      kind: 'pull',
      state: 'merged',
      closedAt: LATER,
      commentedAt: expect.any(String),
    })
  })

  it("keeps one reviewer's request for changes until it is dismissed", () => {
    const { send, subject } = inbox()
    send('pull_request_review', 'submitted', { review: { state: 'changes_requested', user: { login: 'dana' } } })
    send('pull_request_review', 'submitted', { review: { state: 'approved', submitted_at: LATER } })
    expect(subject(2)?.review).toBe('changes_requested')
    send('pull_request_review', 'dismissed', {
      review: { user: { login: 'dana' } },
      pull_request: { updated_at: LAST },
    })
    expect(subject(2)?.review).toBe('approved')
  })

  it('shows a failed check until that check passes or a commit is pushed', () => {
    const { send, subject } = inbox()
    send('pull_request', 'opened')
    send('check_suite', 'completed', { check_suite: { conclusion: 'failure' } })
    send('check_suite', 'completed', { check_suite: { id: 7, updated_at: LATER } })
    expect(subject(2)?.ciFailed).toBe(true)
    send('check_suite', 'completed', { check_suite: { updated_at: LATER } })
    expect(subject(2)?.ciFailed).toBeUndefined()
    send('status', undefined, { state: 'error', sha: 'ec26c3e57ca3a959ca5aad62de7213c562f8c821' })
    expect(subject(2)?.ciFailed).toBe(true)
    send('pull_request', 'synchronize', { pull_request: { head: { sha: 'abc' }, updated_at: LAST, mergeable: false } })
    expect(subject(2)?.ciFailed).toBeUndefined()
    expect(subject(2)?.conflicts).toBe(true)
  })

  it('adds and removes a release', () => {
    const { send, deltas } = inbox()
    send('release', 'published')
    expect(deltas.read(watch).news).toMatchObject([{ ref: `${HOME}@0.0.1`, kind: 'release', title: '0.0.1' }])
    send('release', 'published', { action: 'deleted' })
    expect(deltas.read(watch).news).toEqual([])
  })

  it('closes a discussion', () => {
    const { send, subject } = inbox()
    send('discussion', 'edited', { action: 'closed', discussion: { number: 1, state: 'closed' } })
    expect(subject(1)).toMatchObject({ kind: 'discussion', state: 'closed' })
  })

  it('follows a transfer', () => {
    const { send, subject } = inbox()
    const changes = { new_repository: { full_name: 'acme/api' } }
    expect(send('issues', 'transferred', { issue: { number: 2 }, changes })).toEqual([HOME])
    expect(subject(2)).toMatchObject({ ref: 'acme/api#1', url: 'https://github.com/acme/api/issues/1' })
  })

  it('follows a rename, also for a late delivery, until the name is taken by a new repository', () => {
    const { send, subject } = inbox()
    const renamed = { full_name: 'Codertocat/Site', updated_at: LATER }
    expect(send('repository', 'renamed', { repository: renamed })).toEqual([HOME])
    send('pull_request', 'opened')
    send('issues', 'opened', { repository: renamed })
    expect(subject(1)?.ref).toBe('codertocat/site#1')
    expect(subject(2)?.ref).toBe('codertocat/site#2')
    send('issues', 'opened', { repository: { full_name: HOME, created_at: LAST } })
    expect(subject(1)?.ref).toBe(`${HOME}#1`)
    expect(subject(2)).toBeUndefined()
  })

  it('that nobody watches is not stored', () => {
    const { send, sql } = inbox(watchOf({ refs: [`${HOME}#2`] }))
    expect(send('issues', 'opened')).toEqual([])
    expect(sql.all('SELECT * FROM delta_subjects')).toEqual([])
    expect(send('pull_request', 'opened')).toEqual(['acme/web'])
  })

  it('with an address that is not http(s) is refused', () => {
    expect(() => inbox().send('issues', 'opened', { issue: { html_url: 'javascript:alert(1)' } })).toThrow(/html_url/)
  })

  it('that is malformed anywhere is refused as invalid or ignored', async () => {
    const { deltas } = inbox()
    const used = catalogue.filter(({ name }) =>
      /^(issue|pull_request|check|status|discussion|release|repository$)/.test(name),
    )
    const samples = used.flatMap(({ name, examples }) => examples.slice(0, 4).map((payload) => ({ name, payload })))
    const damage = fc.tuple(
      fc.constantFrom(...samples),
      fc.array(fc.nat(), { maxLength: 2 }),
      fc.jsonValue({ maxDepth: 1 }),
    )
    const damaged = (value: unknown, [choice, ...path]: number[], junk: unknown): unknown => {
      const members = value && typeof value === 'object' ? Object.entries(value) : []
      const member = choice === undefined ? undefined : members[choice % members.length]
      return member ? { ...(value as Payload), [member[0]]: damaged(member[1], path, junk) } : junk
    }
    const property = fc.property(damage, ([{ name, payload }, path, junk]) => {
      try {
        deltas.receive(name, damaged(payload, path, junk), [watch])
      } catch (error) {
        expect(error instanceof OndeckError && error.code).toBe('invalid')
      }
      deltas.read(watch)
    })
    await fc.assert(property, { seed: 1, numRuns: 1000 })
    expect(deltas.receive('constructor', null, [watch])).toEqual([])
  })
})
