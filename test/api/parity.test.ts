import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { registry } from '../../src/api/registry.ts'
import { requestFor } from '../../src/api/route.ts'
import { list, statesOf } from '../support/app.ts'
import { BIN, createUser, hoursAgo, type User } from '../support/cli.ts'
import { ADMIN, type Server, startRuntime } from '../support/runtimes.ts'

// A project that is not on GitHub, so that no sweep changes it between two calls.
const project = 'parity'
const at = hoursAgo(5)
const markdown = list('One', 'Two')
let server: Server
let user: User
let handoff: string
const clients: Client[] = []

async function connect(transport, mode: 'legacy' | { pin: string } = 'legacy') {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } })
  clients.push(client)
  await client.connect(transport)
  return client
}
const overHttp = (token = ADMIN) =>
  connect(
    new StreamableHTTPClientTransport(new URL('/mcp', server.url), {
      requestInit: { headers: { authorization: `Bearer ${token}` } },
    }),
  )
const overStdio = (env = {}, mode?) =>
  connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [BIN, 'mcp'],
      cwd: user.repo,
      env: { ...user.env, ...env },
    }),
    mode,
  )

beforeAll(async () => {
  server = await startRuntime('node')
  user = createUser(server.env)
  user.write('list.md', markdown)
  handoff = (await server.json('/api/handoffs', { project, source: 'list.md', markdown, at })).published
  await server.json('/api/history/build/append?ended=true', 'a \x1b[31mzeppelin\x1b[0m leaks\n')
})
afterAll(async () => {
  await Promise.all(clients.map((client) => client.close()))
  await server.close()
  user.remove()
})

/** By operation: its input, and the command line that says the same. */
const cases = () => ({
  brief: [{ project, fresh: true }, ['--project', project]],
  wrapup: [{ project, source: 'list.md', markdown, at }, ['wrapup', 'list.md', '--at', at, '--project', project]],
  refresh: [{ project }, ['refresh', '--project', project]],
  revise: [
    { project, handoff, changes: [], idempotency_key: 'k' },
    ['revise', '--no-changes', '--idempotency-key', 'k', '--project', project],
  ],
  projects: [{}, ['projects']],
  handoffs: [{ project }, ['handoffs', '--project', project]],
  token_list: [{}, ['token', 'list']],
  searchSessions: [{ q: 'zeppelin', limit: 5 }, ['session', 'search', 'zeppelin', '--limit', '5']],
  sessionLog: [{ id: 'build', strip_ansi: true }, ['session', 'log', 'build']],
  listSessions: [{}, ['session', 'history']],
})
/** These make or remove something each time; the next test has them. */
const ONE_OFF = ['token_create', 'token_revoke', 'forgetSession']

/** Without what rises with every write, and with the clock. */
const settled = (answer) =>
  JSON.parse(JSON.stringify(answer), (key, value) => (key === 'version' ? 0 : key === 'delta' ? value.state : value))

test('REST, the CLI and MCP give the same answer for every operation', async () => {
  const mcp = [await overHttp(), await overStdio()]
  const offered = registry.filter(({ tool, command }) => tool || command).map(({ name }) => name)
  expect([...Object.keys(cases()), ...ONE_OFF]).toEqual(expect.arrayContaining(offered))

  for (const [name, [input, args]] of Object.entries(cases())) {
    const { route, tool, output } = registry.find((operation) => operation.name === name)
    const { path, body } = requestFor(route, input)
    const rest = await server.json(path, body)
    expect(output.safeParse(rest).error).toBeUndefined()
    expect([name, settled(await user.json(args))]).toEqual([name, settled(rest)])
    for (const client of tool ? mcp : []) {
      const { structuredContent, content } = await client.callTool({ name: tool.name, arguments: input })
      expect([name, settled(structuredContent)]).toEqual([name, settled(rest)])
      expect(JSON.parse(content[0].text)).toEqual(structuredContent)
    }
  }
})

test('REST and the CLI answer alike for what can be done only once', async () => {
  const [a, b] = [
    await server.json('/api/tokens', { scope: 'read' }),
    await user.json(['token', 'create', '--scope', 'read']),
  ]
  expect(Object.keys(b)).toEqual(Object.keys(a))
  expect([
    await server.json(`/api/tokens/${a.id}`, undefined, { method: 'DELETE' }),
    await user.json(['token', 'revoke', b.id]),
  ]).toEqual([{ revoked: a.id }, { revoked: b.id }])
  for (const id of ['x', 'y']) await server.json(`/api/history/${id}/append`, 'text\n')
  expect([
    await server.json('/api/history/x', undefined, { method: 'DELETE' }),
    await user.json(['session', 'forget', 'y']),
  ]).toEqual([{ forgotten: ['x'] }, { forgotten: ['y'] }])
})

test('all three refuse in the same words', async () => {
  const input = { project, handoff: 'stale', changes: [] }
  const rest = await (await server.request('/api/revisions', { body: input })).json()
  expect(await user.json(['revise', '-'], { input: JSON.stringify(input) })).toEqual(rest)
  expect(await (await overHttp()).callTool({ name: 'revise', arguments: input })).toMatchObject({
    isError: true,
    content: [{ text: rest.error.message }],
  })
})

test('a token sees, and can call, only the tools that its scope allows', async () => {
  const { token } = await server.json('/api/tokens', { scope: 'read' })
  for (const client of [await overHttp(token), await overStdio({ ONDECK_TOKEN: token })]) {
    const { tools } = await client.listTools()
    expect(tools.map(({ name }) => name).sort()).toEqual([
      'brief',
      'session_history_list',
      'session_log_tail',
      'session_search_output',
    ])
    expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true)
    expect((await client.callTool({ name: 'wrapup', arguments: { project, markdown } })).isError).toBe(true)
  }
})

test('the tool list stays under 8,000 characters', async () => {
  expect(JSON.stringify(await (await overHttp()).listTools()).length).toBeLessThan(8000)
})

test.each(['legacy', { pin: '2026-07-28' }])(
  "the embedded store serves the folder's project over stdio (%j)",
  async (mode) => {
    const client = await overStdio({ ONDECK_URL: '' }, mode)
    await client.callTool({ name: 'wrapup', arguments: { markdown: list('Embedded work') } })
    const { structuredContent } = await client.callTool({ name: 'brief', arguments: {} })
    expect([structuredContent.project, statesOf(structuredContent)]).toEqual(['acme/web', { 'Embedded work': 'open' }])
  },
)
