import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { registry } from '../../src/api/registry.ts'
import { requestFor } from '../../src/api/route.ts'
import { list, statesOf } from '../support/app.ts'
import { BIN, createUser, hoursAgo, ROOT, type User } from '../support/cli.ts'
import { startRelay } from '../support/relay.ts'
import { ADMIN, type Server, startRuntime } from '../support/runtimes.ts'

// A project that is not on GitHub, so that no sweep changes it between two calls.
const project = 'parity'
const at = hoursAgo(5)
const markdown = list('One', 'Two')
let server: Server
let user: User
let handoff: string
const clients: Client[] = []

async function connect(transport, mode: 'legacy' | { pin: string } = 'legacy', name = 'test') {
  const client = new Client({ name, version: '1' }, { versionNegotiation: { mode } })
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
const overStdio = (env = {}, mode?, name?) =>
  connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [BIN, 'mcp'],
      cwd: user.repo,
      env: { ...user.env, ...env },
    }),
    mode,
    name,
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

/** By operation: its input, and the command line that says the same, where one prints the answer. */
const cases = () => ({
  brief: [{ project, fresh: true }, ['--project', project]],
  wrapup: [{ project, source: 'list.md', markdown, at }, ['wrapup', 'list.md', '--at', at, '--project', project]],
  refresh: [{ project }, ['refresh', '--project', project]],
  revise: [
    { project, handoff, changes: [], idempotency_key: 'k', by_agent: false },
    ['revise', '--no-changes', '--idempotency-key', 'k', '--project', project],
  ],
  rest: [{ project }],
  draft: [{ project }],
  edit: [{ project, op: 'keep', item: '1', idempotency_key: 'e', by_agent: false }],
  overview: [{}, ['projects']],
  handoffs: [{ project }, ['handoffs', '--project', project]],
  token_list: [{}, ['token', 'list']],
  searchSessions: [{ q: 'zeppelin', limit: 5 }, ['session', 'search', 'zeppelin', '--limit', '5']],
  sessionLog: [{ id: 'build', strip_ansi: true }, ['session', 'log', 'build']],
  sessionTurns: [
    { id: 'build', strip_ansi: true, fold_bytes: 200 },
    ['session', 'show', 'build', '--fold-bytes', '200'],
  ],
  listSessions: [{}, ['session', 'history']],
})
/** These make or remove something each time; the next test has them. */
const ONE_OFF = ['token_create', 'token_revoke', 'forgetSession', 'dismiss']

/** Without what rises with every write, and with the clock. */
const settled = (answer) =>
  JSON.parse(JSON.stringify(answer).replace(/Drafted at \S+/, ''), (key, value) =>
    key === 'version' ? 0 : key === 'delta' ? value.state : value,
  )

test('REST, the CLI and MCP give the same answer for every operation', async () => {
  const mcp = [await overHttp(), await overStdio()]
  const offered = registry.filter(({ tool, command }) => tool || command).map(({ name }) => name)
  expect([...Object.keys(cases()), ...ONE_OFF]).toEqual(expect.arrayContaining(offered))

  for (const [name, [input, args]] of Object.entries(cases())) {
    const { route, tool, output } = registry.find((operation) => operation.name === name)
    const { path, body } = requestFor(route, input)
    const rest = await server.json(path, body)
    expect(output.safeParse(rest).error).toBeUndefined()
    if (args) expect(settled(await user.json(args)), name).toEqual(settled(rest))
    for (const client of tool ? mcp : []) {
      const { structuredContent } = await client.callTool({ name: tool.name, arguments: input })
      expect(settled(structuredContent), name).toEqual(settled(rest))
    }
  }
})

test('REST and the CLI answer alike for what can be done only once', async () => {
  const remove = (path: string) => server.json(path, undefined, { method: 'DELETE' })
  const byRest = await server.json('/api/tokens', { scope: 'read' })
  const byCli = await user.json(['token', 'create', '--scope', 'read'])
  expect(Object.keys(byCli)).toEqual(Object.keys(byRest))
  expect(await remove(`/api/tokens/${byRest.id}`)).toEqual({ revoked: byRest.id })
  expect(await user.json(['token', 'revoke', byCli.id])).toEqual({ revoked: byCli.id })

  for (const id of ['x', 'y']) await server.json(`/api/history/${id}/append`, 'text\n')
  expect(await remove('/api/history/x')).toEqual({ forgotten: ['x'] })
  expect(await user.json(['session', 'forget', 'y'])).toEqual({ forgotten: ['y'] })

  const wrapUp = (branch: string) =>
    server.json('/api/handoffs', { project: 'parallel', branch, markdown: list(branch) })
  const [first, second] = [await wrapUp('first'), await wrapUp('second'), await wrapUp('third')]
  expect((await server.json('/api/dismissals', { project: 'parallel', handoff: first.published })).others).toHaveLength(
    1,
  )
  expect((await user.json(['dismiss', second.published, '--project', 'parallel'])).others).toEqual([])
})

test('`token create` limits a token to the projects that are named, and to no others', async () => {
  const create = (...flags: string[]) => user.json(['token', 'create', '--scope', 'revise', ...flags])
  expect(await create()).not.toHaveProperty('projects')
  const { token, ...made } = await create('--project', 'Acme/Web,acme/api', '--no-history')
  expect(made).toMatchObject({ projects: ['acme/web', 'acme/api'], history: false })

  const env = { ONDECK_TOKEN: token }
  expect((await user.run(['handoffs'], { env })).code).toBe(0)
  expect((await user.run(['handoffs', '--project', project], { env })).stderr).toContain(
    'is only for acme/web, acme/api',
  )
  expect((await user.run(['session', 'search', 'zeppelin'], { env })).stderr).toContain('--no-history')
})

test("shows a model's changes as its token's agent's, even one that had to wait", async () => {
  const relay = await startRelay(server.url)
  const env = { ONDECK_URL: relay.url }
  const [http, stdio] = [await overHttp(), await overStdio(env)]
  const here = { project: 'acme/web' }
  const { published } = await server.json('/api/handoffs', { ...here, markdown })
  const note = (text: string) => ({ ...here, op: 'note', item: 1, text })
  await user.run(['note', '1', 'by hand'], { env })
  await http.callTool({ name: 'edit', arguments: note('over HTTP') })
  await stdio.callTool({ name: 'edit', arguments: note('over stdio') })
  await http.callTool({ name: 'revise', arguments: { ...here, handoff: published, changes: [] } })
  relay.fault = (incoming) => incoming.destroy()
  const queued = await stdio.callTool({ name: 'edit', arguments: note('queued') })
  expect(queued.structuredContent.edited.queued).toBe(true)
  relay.fault = undefined

  const { revisions } = await user.json([], { env })
  relay.close()
  await server.json('/api/forget', here)
  expect(revisions.map(({ author }) => author)).toEqual(['owner', ...Array(4).fill("owner's agent")])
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
    const reading = registry.filter(({ tool, scope }) => tool && scope === 'read')
    expect(tools.map(({ name }) => name).sort()).toEqual(reading.map(({ tool }) => tool.name).sort())
    expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true)
    expect((await client.callTool({ name: 'wrapup', arguments: { project, markdown } })).isError).toBe(true)
  }
})

test.each(['legacy', { pin: '2026-07-28' }])('an agent gets a short tool list, and text alone (%j)', async (mode) => {
  const agent = await overStdio({}, mode, 'codex-mcp-client')
  const { tools } = await agent.listTools()
  const read = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))
  expect(JSON.stringify(read).length).toBeLessThan(8000)

  await agent.callTool({
    name: 'wrapup',
    arguments: { markdown: list(...'ABCDEFG'.split('').map((name) => `Feed zeppelin ${name}`)) },
  })
  const result = await agent.callTool({ name: 'brief', arguments: {} })
  expect(result.structuredContent).toBeUndefined()
  expect(result.content).toEqual([{ type: 'text', text: expect.stringContaining('7. Feed zeppelin G') }])
  expect(result.content[0].text.length).toBeLessThan(1000)
})

test.each(['legacy', { pin: '2026-07-28' }])(
  "the embedded store serves the folder's project over stdio (%j)",
  async (mode) => {
    const client = await overStdio({ ONDECK_URL: '' }, mode)
    await client.callTool({ name: 'wrapup', arguments: { markdown: list('Embedded work') } })
    const { structuredContent } = await client.callTool({ name: 'brief', arguments: {} })
    expect(structuredContent.project).toBe('acme/web')
    expect(statesOf(structuredContent)).toEqual({ 'Embedded work': 'open' })
  },
)

test('docs/api.md names every route and tool', () => {
  const page = readFileSync(join(ROOT, 'docs', 'api.md'), 'utf8')
  const names = registry.flatMap(({ route, tool }) => [route?.path ?? [], tool?.name ?? []].flat())
  expect(names.filter((name) => !page.includes(`${name}\``))).toEqual([])
})
