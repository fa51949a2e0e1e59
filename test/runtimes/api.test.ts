import { spawnSync } from 'node:child_process'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import examples from '@octokit/webhooks-examples' with { type: 'json' }
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { registry } from '../../src/api/registry.ts'
import { list, pairedBrowser, signed, statesOf } from '../support/app.ts'
import { cleanEnv, createUser, hoursAgo, ROOT, removeFolder, scratchFolder, type User } from '../support/cli.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'
import { ADMIN, DENO, RUNTIMES, type Server, startRuntime } from '../support/runtimes.ts'

describe.each(RUNTIMES)('on %s', (runtime) => {
  let github: GitHubStandIn
  let server: Server
  let user: User
  const wrapUp = (project, markdown, at = hoursAgo(5)) => server.json('/api/handoffs', { project, markdown, at })
  const brief = (project, query = '') => server.json(`/api/brief?project=${project}${query}`)
  const warm = (project) =>
    expect.poll(async () => (await brief(project)).freshness.delta.state, { timeout: 20_000 }).toBe('warm')

  beforeAll(async () => {
    github = await startGitHub()
    server = await startRuntime(runtime, { GITHUB_API_URL: github.url })
    user = createUser(server.env)
  })
  afterAll(async () => {
    await server?.close()
    await github.close()
    user?.remove()
  })

  test('the CLI shows an item struck after its pull request merges and the cron runs', async () => {
    github.pull('acme/web#41', { title: 'Stream exports', createdAt: hoursAgo(99) })
    user.write('HANDOFF.md', list('Land #41', 'Write the guide'), hoursAgo(5))
    expect((await user.run(['wrapup'])).code).toBe(0)
    // A new hand-off starts a sweep by itself.
    await warm('acme/web')

    github.merge('acme/web#41', hoursAgo(1))
    await server.cron()
    await expect
      .poll(async () => (await user.run()).stdout, { timeout: 20_000 })
      .toMatch(/Write the guide.*\[struck\] 1\. Land #41\s+↳ #41 merged: "Stream exports"/s)
  })

  test('shows the new list straight after a wrap-up', async () => {
    for (const work of ['One', 'Two', 'Three']) {
      await user.run(['wrapup', '-', '--project', 'quick'], { input: list(work) })
      expect(statesOf(await user.json(['--project', 'quick']))).toEqual({ [work]: 'open' })
    }
  })

  test('refuses an empty or oversized hand-off, and the previous list stands', async () => {
    await wrapUp('sizes', list('Stays'))
    for (const [markdown, status, cause] of [
      [' \n', 400, /empty/],
      [list('x'.repeat(2 ** 20)), 413, /1 MiB/],
    ] as const) {
      const response = await server.request('/api/handoffs', { body: { project: 'sizes', markdown } })
      expect(response.status).toBe(status)
      expect((await response.json()).error.message).toMatch(cause)
    }
    expect(statesOf(await brief('sizes', '&fresh=true'))).toEqual({ Stays: 'open' })
  })

  test('serves a snapshot far over 64 KiB', async () => {
    await wrapUp('large', list(...Array.from({ length: 3000 }, (_, index) => `任务 ${index} ${'word '.repeat(50)}`)))
    await server.cron()
    const { items } = await brief('large')
    expect(items).toHaveLength(3000)
    expect(items[0].text).toMatch(/^任务 0 word/)
    expect((await server.json('/api/status')).kv_error).toBeNull()
  })

  test('reads a brief with nine revisions of the largest size', async () => {
    const { published: handoff, items } = await wrapUp('revised', list('Work'))
    const changes = Array(200).fill({ op: 'note', item: items[0].id, text: 'word '.repeat(800) })
    let accepted = 0
    for (let index = 0; index < 9; index++) {
      const response = await server.request('/api/revisions', { body: { project: 'revised', handoff, changes } })
      await response.arrayBuffer()
      expect(response.status).toBeOneOf([200, 413])
      if (response.ok) accepted++
    }
    expect((await brief('revised', '&fresh=true')).revisions).toHaveLength(accepted)
  })

  test('refuses a large body without a token, and goes on', async () => {
    for (const path of ['/api/handoffs', '/api/history/x/append']) {
      expect((await server.request(path, { body: 'x'.repeat(60_000), token: null })).status).toBe(401)
      expect((await server.request('/api/status')).status).toBe(200)
    }
  })

  test('keeps all of fifty concurrent revisions', async () => {
    const { freshness, items } = await wrapUp('busy', list('Work'))
    const post = (index) =>
      server.json('/api/revisions', {
        project: 'busy',
        handoff: freshness.handoff.id,
        changes: [{ op: 'note', item: items[0].id, text: `n${index}` }],
      })
    await Promise.all(Array.from({ length: 50 }, (_, index) => post(index)))
    expect(new Set((await brief('busy')).items[0].notes.map(({ text }) => text)).size).toBe(50)
  })

  test('applies a webhook with no call to GitHub, and never moves back', async () => {
    github.pull('acme/hooks#7', { createdAt: hoursAgo(99), updatedAt: hoursAgo(9) })
    await wrapUp('acme/hooks', list('Land #7'))
    await warm('acme/hooks')
    const early = await signed(github.delivery('acme/hooks#7', 'edited'))
    github.merge('acme/hooks#7')
    github.requests.length = 0
    for (const delivery of [await signed(github.delivery('acme/hooks#7', 'closed'), { form: true }), early]) {
      expect((await server.request('/webhooks/github', delivery)).status).toBe(200)
      expect(statesOf(await brief('acme/hooks'))).toEqual({ 'Land #7': 'struck' })
    }
    expect(github.requests).toEqual([])
  })

  test("accepts GitHub's own example deliveries", async () => {
    const events = [
      'ping',
      'issues',
      'pull_request',
      'pull_request_review',
      'issue_comment',
      'check_suite',
      'discussion',
      'release',
      'repository',
    ]
    await wrapUp('codertocat/hello-world', list('Fix #1'), '2019-01-01T00:00:00Z')
    for (const { name, examples: payloads } of examples.filter(({ name }) => events.includes(name))) {
      const response = await server.request('/webhooks/github', await signed({ event: name, payload: payloads[0] }))
      expect(response.status, name).toBe(200)
    }
  })

  test('puts the list in the first response, for a signed-in browser alone', async () => {
    await wrapUp('page', list('A private plan'))
    const page = await server.request('/?project=page', await pairedBrowser(server))
    expect(await page.text()).toContain('A private plan')
    for (const path of ['/?project=page', '/index.html', '/shell.html', '/history', '/api/brief?project=page']) {
      expect((await server.request(path, { token: null })).status, path).toBe(401)
    }
    expect((await server.request('/icon.svg', { token: null })).headers.get('content-type')).toContain('image/svg+xml')
  })

  test.each(['legacy', { pin: '2026-07-28' }] as const)('speaks MCP (%j)', async (mode) => {
    await wrapUp('mcp', list('Work'))
    const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } })
    await client.connect(
      new StreamableHTTPClientTransport(new URL('/mcp', server.url), {
        requestInit: { headers: { authorization: `Bearer ${ADMIN}` } },
      }),
    )
    expect((await client.listTools()).tools).toHaveLength(registry.filter(({ tool }) => tool).length)
    const result = await client.callTool({ name: 'brief', arguments: { project: 'mcp' } })
    expect(statesOf(result.structuredContent)).toEqual({ Work: 'open' })
    await client.close()
  })
})

test.each([
  ['Deno', DENO, ['run', '-A', 'functions/deno.ts'], 'DENO_DEPLOYMENT_ID'],
  ['Node', process.execPath, ['functions/node.ts'], 'AWS_LAMBDA_FUNCTION_NAME'],
])('%s refuses to start on a host with no durable disk', (_name, program, args, variable) => {
  const folder = scratchFolder()
  const env = { ...cleanEnv(folder), [variable]: 'x', DENO_NO_UPDATE_CHECK: '1' }
  const { status, stderr } = spawnSync(program, args, { cwd: ROOT, env, encoding: 'utf8', timeout: 50_000 })
  removeFolder(folder)
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('no durable disk') })
})
