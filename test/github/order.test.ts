import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { createDeltas } from '../../src/github/deltas.ts'
import type { DeltaOptions, Watch } from '../../src/github/types.ts'
import { iso } from '../../src/text/phrases.ts'
import type { GitHubStandIn } from '../support/github/index.ts'
import { emptyStore, scene, watchOf } from './scene.ts'

type Delivery = ReturnType<GitHubStandIn['delivery']>

/** Begins a sweep and lets GitHub answer it now. The function that it gives lets the answer arrive. */
async function heldSweep(options: DeltaOptions, watch: Watch): Promise<() => Promise<void>> {
  const [answered, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()]
  const slow: typeof fetch = async (url, init) => {
    const response = await fetch(url, init)
    answered.resolve()
    await released.promise
    return response
  }
  const sweeping = createDeltas({ ...options, fetch: slow }).sweep([watch])
  await answered.promise
  return () => {
    released.resolve()
    return sweeping
  }
}

const CHANGES = [
  'close',
  'reopen',
  'merge',
  'retitle',
  'draft',
  'comment',
  'fail',
  'pass',
  'approve',
  'object',
] as const

/** Makes a change on the stand-in, if it is possible, and gives the webhook for it. */
function make(github: GitHubStandIn, change: (typeof CHANGES)[number], ref: string, at: string): Delivery | undefined {
  const { payload } = github.delivery(ref, '')
  const thread = (payload.issue ?? payload.pull_request) as {
    number: number
    state: string
    merged_at?: string
    draft?: boolean
    head?: { sha: string }
  }
  const put = thread.head ? github.pull : github.issue
  const sent = (action: string, event?: string, more = {}): Delivery => {
    const delivery = github.delivery(ref, action)
    return { event: event ?? delivery.event, payload: { ...delivery.payload, ...more } }
  }
  if (change === 'retitle') {
    put(ref, { title: `Title of ${at}` })
    return sent('edited')
  }
  if (change === 'comment' && !thread.head) {
    github.comment(ref, 'Hello')
    return sent('created', 'issue_comment', { comment: { created_at: at } })
  }
  if (change === 'reopen' && thread.state === 'closed' && !thread.merged_at) {
    github.reopen(ref)
    return sent('reopened')
  }
  if (thread.state === 'closed') return undefined
  if (change === 'close' || change === 'merge') {
    put(ref, { state: change === 'merge' && thread.head ? 'merged' : 'closed' })
    return sent('closed')
  }
  if (!thread.head) return undefined
  if (change === 'fail' || change === 'pass') {
    const conclusion = change === 'fail' ? 'failure' : 'success'
    put(ref, { ci: conclusion })
    const suite = {
      id: 1,
      head_sha: thread.head.sha,
      conclusion,
      updated_at: at,
      pull_requests: [{ number: thread.number }],
    }
    return sent('completed', 'check_suite', { check_suite: suite })
  }
  if (change === 'approve' || change === 'object') {
    const state = change === 'approve' ? 'approved' : 'changes_requested'
    put(ref, { review: state })
    return sent('submitted', 'pull_request_review', { review: { state, submitted_at: at, user: { login: 'dana' } } })
  }
  put(ref, { draft: !thread.draft })
  return sent('converted_to_draft')
}

it('any order and repetition of webhooks and sweeps gives the same delta', async () => {
  const { github, options, pass, present } = await scene()
  const moment = fc.record({
    change: fc.constantFrom(...CHANGES),
    number: fc.constantFrom(1, 2, 2, 2, 3),
    swept: fc.boolean(),
    /** When each copy of the webhook arrives; none means that it is lost. */
    arrivals: fc.array(fc.nat(99), { maxLength: 3 }),
    sweepEnds: fc.nat(99),
  })
  let histories = 0
  const property = fc.asyncProperty(fc.array(moment, { minLength: 4, maxLength: 10 }), async (moments) => {
    const home = `acme/r${++histories}`
    const watch = watchOf({ repositories: [home], refs: [`${home}#1`, `${home}#2`] })
    for (const number of [1, 3]) github.issue(`${home}#${number}`)
    github.pull(`${home}#2`)
    const late = { ...options, sql: emptyStore() }
    const [inOrder, shuffled] = [createDeltas({ ...options, sql: emptyStore() }), createDeltas(late)]
    const pending: { when: number; arrive: () => unknown }[] = []
    for (const { change, number, swept, arrivals, sweepEnds } of moments) {
      pass(2000)
      const delivery = make(github, change, `${home}#${number}`, present())
      if (delivery && arrivals.length > 0) {
        inOrder.receive(delivery.event, delivery.payload, [watch])
        const arrive = () => shuffled.receive(delivery.event, delivery.payload, [watch])
        pending.push(...arrivals.map((when) => ({ when, arrive })))
      }
      if (!swept) continue
      pass(2000)
      await inOrder.sweep([watch])
      pending.push({ when: sweepEnds, arrive: await heldSweep(late, watch) })
    }
    for (const { arrive } of pending.sort((a, b) => a.when - b.when)) await arrive()
    expect(shuffled.read(watch)).toEqual(inOrder.read(watch))
  })
  await fc.assert(property, { seed: 1, numRuns: 25 })
})

it('a sweep that began before a merge does not undo its webhook', async () => {
  const { github, deltas, options } = await scene()
  const watch = watchOf({ refs: ['acme/web#1'] })
  github.pull('acme/web#1')
  const finish = await heldSweep(options, watch)
  github.merge('acme/web#1')
  const { event, payload } = github.delivery('acme/web#1', 'closed')
  deltas.receive(event, payload, [watch])
  await finish()
  expect(deltas.read(watch).refs['acme/web#1']?.state).toBe('merged')
})

it.each([
  ['open', 'closed'],
  ['closed', 'open'],
] as const)('%s then %s in one second counts as open until a sweep says how it ended', async (first, last) => {
  const { github, deltas, options, tick } = await scene()
  const watch = watchOf({ refs: ['acme/web#1'] })
  const deliveries = [first, last].map((state) => {
    github.issue('acme/web#1', { state, updatedAt: iso(options.now()) })
    return github.delivery('acme/web#1', state === 'open' ? 'reopened' : 'closed')
  })
  const stateAfterDeliveries = () => {
    for (const { event, payload } of deliveries) deltas.receive(event, payload, [watch])
    return deltas.read(watch).refs['acme/web#1']?.state
  }
  expect(stateAfterDeliveries()).toBe('open')
  await tick(watch)
  expect(stateAfterDeliveries()).toBe(last)
})
