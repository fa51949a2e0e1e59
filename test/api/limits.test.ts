import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { describe, expect, test } from 'vitest'
import { inputFields } from '../../src/api/fields.ts'
import { registry } from '../../src/api/registry.ts'
import { requestFor } from '../../src/api/route.ts'
import { createTestApp, list, statesOf } from '../support/app.ts'
import { hoursAgo } from '../support/cli.ts'

// These tests walk the registry, so a new operation is tried with another project's names and ids by itself.

/** In everything that a limited token must not see, and in nothing that it sends. */
const SECRET = /quokka/i
const OWN = 'acme/web'
const OTHER = 'acme/private'

const operations = registry.filter(({ route, scope }) => route && scope !== 'admin')

/** One project with something of every kind in it. Gives what names those things. */
async function fill(app, project: string, word: string) {
  const markdown = `${list(`Feed the ${word}`, `Wash the ${word}`)}\n## Notes\n\nThe ${word} bites.\n`
  await app.json('/api/handoffs', { project, markdown: list(`Walk the ${word}`), at: hoursAgo(2), branch: 'walks' })
  const { published: handoff, items } = await app.json('/api/handoffs', {
    project,
    markdown,
    at: hoursAgo(1),
    branch: 'main',
  })
  const { run } = await app.json('/api/judgments', { project, handoff, timeout_seconds: 600 })
  const id = `session-of-${project.split('/')[1]}`
  await app.json(`/api/history/${id}/append?project=${project}`, `shared words about a ${word}\n`)
  return { project, handoff, run, id, item: items[0].id }
}

async function scene(limits: object) {
  const app = createTestApp()
  const own = await fill(app, OWN, 'zeppelin')
  const other = await fill(app, OTHER, 'quokka')
  await app.json('/api/history/of-no-project/append', 'shared words about a quokka\n')
  await app.cron()
  const { token } = await app.json('/api/tokens', { scope: 'write', ...limits })
  return { app, own, other, token }
}

/** A valid input for any operation that is about these things: with only what it needs, and with every id it takes. */
function inputsFor(operation, { project, handoff, run, id, item }) {
  const needed = {
    project,
    run,
    id,
    ids: [id],
    q: 'shared words',
    markdown: list('Sent work'),
    changes: [{ op: 'note', item, text: 'Sent note' }],
    op: 'done',
    item,
    section: operation.name === 'wrapup' ? undefined : 'Notes',
    on: true,
    error: 'Sent failure',
    timeout_seconds: 60,
    commits: 1,
    sessions: [],
    data: btoa('sent text\n'),
    pieces: [{ id, project, after: null, mark: 'm', text: 'sent text\n', restart: true, force: true }],
  }
  const known = (input) =>
    Object.fromEntries(Object.entries(input).filter(([field]) => field in inputFields(operation)))
  return [known(needed), known({ ...needed, handoff, session: id, parent: id, take_over: [handoff] })]
}

function send(app, operation, input, token?: string) {
  const { path, body } = requestFor(operation.route, input)
  return app.request(path, { method: operation.route.method, body: body && JSON.parse(body), token })
}

/** All that is stored about the other project. */
async function othersData(app, other) {
  const { version: _version, freshness, ...brief } = await app.json(`/api/brief?project=${OTHER}&fresh=true`)
  return {
    brief,
    judgment: freshness.judgment,
    handoffs: await app.json(`/api/handoffs?project=${OTHER}`),
    sessions: await app.json(`/api/history/sessions?project=${OTHER}`),
    log: await app.json(`/api/history/${other.id}/log`),
  }
}

async function mcpClient(app, token: string) {
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(
    new StreamableHTTPClientTransport(new URL('http://localhost/mcp'), {
      fetch: (url, init) => app.app.request(String(url), init),
      requestInit: { headers: { authorization: `Bearer ${token}` } },
    }),
  )
  return client
}

const pagesOf = (app): string[] =>
  app.app.routes
    .filter(({ method, path }) => method === 'GET' && !path.startsWith('/api/') && !/[:*]/.test(path))
    .map(({ path }) => path)

describe('a token for one project', () => {
  test.each(operations)('can call $name for its own', async (operation) => {
    const { app, own, token } = await scene({ project: OWN })
    const answers = []
    for (const input of inputsFor(operation, own)) {
      const response = await send(app, operation, input, token)
      answers.push({ status: response.status, text: await response.text() })
    }
    // If this fails for a new operation, `inputsFor` needs its fields.
    expect(answers).toContainEqual(expect.objectContaining({ status: 200 }))
    expect(JSON.stringify(answers)).not.toMatch(SECRET)
    expect(JSON.stringify(answers)).not.toContain(OTHER)
  })

  test.each(operations)("can neither read nor change another's through $name", async (operation) => {
    const { app, other, token } = await scene({ project: OWN })
    const before = await othersData(app, other)
    const client = operation.tool && (await mcpClient(app, token))
    for (const project of [OTHER, OTHER.toUpperCase(), OWN, '', undefined]) {
      for (const input of inputsFor(operation, { ...other, project })) {
        const result = await client?.callTool({ name: operation.tool.name, arguments: input })
        const answer = `${await (await send(app, operation, input, token)).text()} ${JSON.stringify(result)}`
        expect(answer, JSON.stringify(input)).not.toMatch(SECRET)
        if (!project || project === OWN) expect(answer, JSON.stringify(input)).not.toContain(OTHER)
      }
    }
    expect(await othersData(app, other)).toEqual(before)
  })

  test('finds nothing of another on any page, with the store up or down', async () => {
    const { app, other, token } = await scene({ project: [OWN] })
    expect(await (await app.request('/', { token })).text()).toContain('zeppelin')
    for (const down of [false, true]) {
      app.store.down = down
      for (const path of [...pagesOf(app), '/api/brief']) {
        const queries = [
          '',
          `?project=${OWN}&handoff=${other.handoff}`,
          `?id=${other.id}&q=shared`,
          `?project=${OTHER}`,
        ]
        for (const query of queries) {
          const page = await (await app.isolate().request(path + query, { token })).text()
          expect(page, path + query).not.toMatch(SECRET)
          if (!query.includes(OTHER)) expect(page, path + query).not.toContain(OTHER)
        }
      }
    }
  })

  test("changes nothing of another's through any form", async () => {
    const { app, other, token } = await scene({ project: OWN })
    const before = await othersData(app, other)
    const forms = app.app.routes.filter(({ method, path }) => method === 'POST' && !path.startsWith('/api/'))
    expect(forms.map(({ path }) => path)).toContain('/edit')
    for (const { path } of forms) {
      for (const project of [OTHER, OWN]) {
        const body = String(new URLSearchParams({ ...other, project, op: 'done', section: 'Notes', on: 'true' }))
        expect(await (await app.request(path, { body, token })).text(), path).not.toMatch(SECRET)
      }
    }
    expect(await othersData(app, other)).toEqual(before)
  })

  test('keeps its limits in an export', async () => {
    const { app, token } = await scene({ project: OWN, history: false })
    const second = createTestApp()
    for (let page = { next: '' }; page.next !== null; ) {
      page = await app.json(page.next ? `/api/export?cursor=${encodeURIComponent(page.next)}` : '/api/export')
      await second.json('/api/import', { records: page.records })
    }
    expect(await second.json('/api/status', undefined, { token })).toMatchObject({ projects: [OWN], history: false })
  })
})

describe('a token without history', () => {
  /** A list with a session since, and a project whose list is a session's to-dos. */
  async function withSessions() {
    const app = createTestApp()
    const own = await fill(app, OWN, 'zeppelin')
    await app.json(`/api/history/${own.id}/append`, 'shared words about a quokka\n')
    const sessions = [{ session_id: 'quokka', at: hoursAgo(0), last_answer: 'A quokka', resume: 'claude -r quokka' }]
    await app.json('/api/since', { project: OWN, handoff: own.handoff, commits: 1, sessions })
    const cold = await app.json('/api/since', {
      project: 'cold',
      handoff: null,
      commits: 0,
      sessions,
      todos: ['Pet the quokka'],
    })
    expect(statesOf(cold)).toEqual({ 'Pet the quokka': 'open' })
    await app.cron()
    const { token } = await app.json('/api/tokens', { scope: 'write', history: false })
    const todos = { ...own, project: 'cold', handoff: cold.freshness.handoff.id, item: '1' }
    return { app, token, targets: [own, todos] }
  }

  test.each(operations)('learns nothing of a session through $name', async (operation) => {
    const { app, token, targets } = await withSessions()
    for (const input of targets.flatMap((target) => inputsFor(operation, target))) {
      const response = await send(app, operation, input, token)
      expect(await response.text(), JSON.stringify(input)).not.toMatch(SECRET)
      if (operation.engine === 'history') expect(response.status).toBe(403)
    }
    const afterwards = await app.json('/api/brief?project=cold&fresh=true', undefined, { token })
    expect(JSON.stringify(afterwards)).not.toMatch(SECRET)
  })

  test('learns nothing from a page or from KV, and is offered no tool of history', async () => {
    const { app, token } = await withSessions()
    for (const down of [false, true]) {
      app.store.down = down
      for (const path of [...pagesOf(app), '/api/brief']) {
        for (const query of ['', `?project=${OWN}`, '?project=cold']) {
          expect(await (await app.isolate().request(path + query, { token })).text(), path + query).not.toMatch(SECRET)
        }
      }
    }
    app.store.down = false
    const { tools } = await (await mcpClient(app, token)).listTools()
    expect(tools.map(({ name }) => name).filter((name) => name.startsWith('session'))).toEqual([])
  })
})

test.each([
  ['an admin token with a limit', { scope: 'admin', project: OWN }, /cannot be limited/],
  ['an empty list of projects', { scope: 'read', project: [] }, /project/],
  ['an empty name', { scope: 'read', project: '' }, /project/],
  ['a misspelt limit', { scope: 'read', projects: [OWN] }, /projects/],
])('%s is refused', async (_what, body, cause) => {
  const response = await createTestApp().request('/api/tokens', { body })
  expect(response.status).toBe(400)
  expect((await response.json()).error.message).toMatch(cause)
})
