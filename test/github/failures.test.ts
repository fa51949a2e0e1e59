import { describe, expect, it, vi } from 'vitest'
import { createDeltas } from '../../src/github/deltas.ts'
import { HOUR, MINUTE } from '../../src/text/phrases.ts'
import { range, scene, watchOf } from './scene.ts'

const watch = watchOf({ refs: ['acme/web#1'] })

describe('a sweep that fails', () => {
  it.each([
    ['rate-limit', /rate limit is used up until 12:11 UTC/],
    ['rate-limit-200', /rate limit/],
    ['secondary-limit', /rate limit/],
    ['bad-token', /401.*gh auth login/],
    ['down', /503/],
    ['slow', /did not answer/],
    ['nonsense', /could not be understood/],
    ['hollow', /could not be understood/],
  ] as const)('with %s keeps the states and their time, names the cause, and recovers', async (mode, cause) => {
    const { github, deltas, options, tick, pass, present } = await scene()
    github.pull('acme/web#1')
    const { at } = await tick(watch)
    github.merge('acme/web#1')
    github.fail(mode)
    pass(5 * MINUTE)
    await createDeltas({ ...options, timeoutMs: mode === 'slow' ? 20 : undefined }).sweep([watch])
    expect(deltas.read(watch)).toMatchObject({
      at,
      error: expect.stringMatching(cause),
      refs: { 'acme/web#1': { state: 'open' } },
    })
    github.fail(null)
    expect(await tick(watch)).toMatchObject({ at: present(), error: null, refs: { 'acme/web#1': { state: 'merged' } } })
  })

  it.each(['rate-limit', 'rate-limit-200', 'secondary-limit'] as const)('obeys the wait of %s', async (mode) => {
    const { github, options, tick, pass } = await scene()
    github.pull('acme/web#1')
    github.fail(mode, { seconds: 1800 })
    await tick(watch)
    github.fail(null)
    expect(await tick(watch)).toMatchObject({ requests: [], error: expect.stringContaining('rate limit') })
    await createDeltas({ ...options, token: async () => 'another' }).sweep([watch])
    expect(github.requests.at(-1)?.token).toBe('another')
    pass(HOUR)
    expect((await tick(watch)).error).toBeNull()
  })

  it('says so when nothing listens', async () => {
    const { github, tick } = await scene()
    await github.close()
    expect((await tick(watch)).error).toMatch(/could not be reached at 127\.0\.0\.1/)
  })

  it('says so when the token cannot be had', async () => {
    const { tick } = await scene({ token: () => Promise.reject(new Error('keyring locked')) })
    expect((await tick(watch)).error).toContain('keyring locked')
  })

  it('in one repository leaves the other projects fresh', async () => {
    const { github, deltas, tick, present } = await scene()
    github.pull('acme/web#1')
    github.pull('acme/api#1')
    const other = watchOf({ project: 'acme/api', repositories: ['acme/api'] })
    const { at } = await tick(watch, other)
    github.deny('broken:acme/web')
    expect(await tick(watch, other)).toMatchObject({
      at,
      error: expect.any(String),
      refs: { 'acme/web#1': { state: 'open' } },
    })
    expect(deltas.read(other)).toMatchObject({ at: present(), error: null })
  })

  it('halfway through a list loses nothing', async () => {
    const { github, tick } = await scene()
    for (const number of range(250)) github.issue(`acme/web#${number}`)
    github.fail('down', { after: 2 })
    expect(await tick(watchOf())).toMatchObject({ at: null, error: expect.any(String) })
    github.fail(null)
    expect(await tick(watchOf())).toMatchObject({ error: null, news: { length: 250 } })
  })

  it('tries smaller queries when GitHub cannot finish a large one', async () => {
    const { github, tick } = await scene({
      fetch: async (url, init) =>
        String(init?.body).includes('s40:') ? new Response('', { status: 502 }) : fetch(url, init),
    })
    const refs = range(60).map((number) => `acme/web#${number}`)
    for (const ref of refs) github.pull(ref)
    const delta = await tick(watchOf({ refs }))
    expect(delta.error).toBeNull()
    expect(Object.keys(delta.refs)).toHaveLength(60)
  })
})

describe('a token', () => {
  it.each([
    ['checks', /checks/],
    ['boards', /read:project/],
    ['project-scope', /read:project/],
    ['discussions', /discussions/],
  ])('that is denied %s still reads the rest, with a notice', async (right, notice) => {
    const { github, tick, present } = await scene()
    github.pull('acme/web#1', { ci: 'failure', review: 'approved', board: 'Doing' })
    github.deny(right)
    expect(await tick(watch)).toMatchObject({
      at: present(),
      error: null,
      notices: [expect.stringMatching(notice)],
      refs: { 'acme/web#1': { review: 'approved' } },
    })
    github.deny()
    expect(await tick(watch)).toMatchObject({ notices: [], refs: { 'acme/web#1': { ciFailed: true } } })
  })

  it('that loses a repository makes its references unknown, not closed', async () => {
    const { github, tick } = await scene()
    github.pull('acme/web#1')
    await tick(watch)
    github.deny('saml:acme/web')
    const { refs, error, notices } = await tick(watch)
    expect({ refs, error, notices }).toEqual({
      refs: {},
      error: null,
      notices: [expect.stringContaining('single sign-on')],
    })
  })

  it('is not sent over plain HTTP', async () => {
    const mock = vi.fn<typeof fetch>()
    const { tick } = await scene({ fetch: mock, apiUrl: 'http://github.invalid/api/v3' })
    expect((await tick(watch)).error).toContain('https')
    expect(mock).not.toHaveBeenCalled()
  })

  it('does not follow a redirect to another host', async () => {
    const mock = vi.fn<typeof fetch>(async () => Response.redirect('https://elsewhere.invalid/', 307))
    const { tick } = await scene({ fetch: mock })
    expect((await tick(watch)).error).toContain('redirect')
    expect(mock).toHaveBeenCalledOnce()
  })
})
