import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest'
import { list, statesOf } from '../support/app.ts'
import { createUser, hoursAgo, type User } from '../support/cli.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'
import { startRelay } from '../support/relay.ts'
import { ADMIN, type Server, startRuntime } from '../support/runtimes.ts'

let github: GitHubStandIn
let server: Server
let relay: Awaited<ReturnType<typeof startRelay>>
let user: User
let project: string
let projects = 0

const FAULTS = {
  hangs: () => {},
  'is down': (incoming) => incoming.destroy(),
  'is a captive portal': (_incoming, outgoing) => outgoing.end('<html>Accept the terms'),
}

beforeAll(async () => {
  github = await startGitHub()
  server = await startRuntime('node', { GITHUB_API_URL: github.url })
})
afterAll(async () => {
  await server.close()
  await github.close()
})
beforeEach(async () => {
  relay = await startRelay(server.url)
  user = createUser()
  project = `acme/p${++projects}`
  github.repository(project)
  user.git(['remote', 'set-url', 'origin', `git@github.com:${project}`])
  expect((await user.run(['login', relay.url], { input: `${ADMIN}\r\n` })).code).toBe(0)
})
afterEach(() => {
  relay.close()
  user.remove()
})

test.each(Object.keys(FAULTS))(
  'when the server %s, paints the last copy or the local hand-off, and publishes later',
  async (fault) => {
    user.write('HANDOFF.md', list('Old work'), hoursAgo(2))
    await user.run(['wrapup'])
    relay.fault = FAULTS[fault]
    expect(await user.run()).toMatchObject({ code: 0, stdout: expect.stringMatching(/Offline.*last copy.*Old work/s) })
    user.write('HANDOFF.md', list('New work'))
    expect(await user.run()).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Offline.*not yet published.*New work/s),
    })

    relay.fault = undefined
    await user.run()
    await expect
      .poll(async () => statesOf(await server.json(`/api/brief?project=${project}`)))
      .toEqual({ 'New work': 'open' })
  },
)

test('keeps a hand-off from standard input while the server is down, and publishes it later', async () => {
  relay.fault = FAULTS['is down']
  expect(await user.run(['wrapup', '-'], { input: list('Piped work') })).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('kept here'),
  })
  expect((await user.run()).stdout).toContain('Piped work')
  relay.fault = undefined
  await user.run(['refresh'])
  expect(statesOf(await server.json(`/api/brief?project=${project}`))).toEqual({ 'Piped work': 'open' })
})

test('exits 3 when the server is down and there is nothing to show', async () => {
  relay.fault = FAULTS['is down']
  expect(await user.run()).toMatchObject({ code: 3, stderr: expect.stringContaining('cannot be reached') })
  const search = await user.run(['session', 'search', 'x', '--json'])
  expect(search.code).toBe(3)
  expect(JSON.parse(search.stdout)).toMatchObject({ engine: expect.stringContaining('cannot be reached'), hits: [] })
})

test('sends its token along no redirect, to no other server, and not over plain HTTP', async () => {
  const other = await startRelay(server.url)
  const sent = []
  other.fault = (incoming, outgoing) => {
    sent.push(incoming.headers.authorization)
    outgoing.end()
  }
  relay.fault = (_incoming, outgoing) => outgoing.writeHead(307, { location: other.url }).end()
  expect((await user.run(['projects'])).stderr).toContain('follows no redirect')
  await user.run(['projects'], { env: { ONDECK_URL: other.url } })
  expect(sent).toEqual([undefined])
  other.close()
  expect((await user.run(['login', 'http://ondeck.invalid', '--token', 'x'])).stderr).toContain('plain HTTP')
})

test("tells ages and times by the server's clock when its own is six hours slow", async () => {
  const slow = 'const now = Date.now; Date.now = () => now() - 6 * 3600000'
  const env = { NODE_OPTIONS: `--require "${user.write('../slow.cjs', slow).replaceAll('\\', '/')}"` }
  user.write('HANDOFF.md', list('Work'), hoursAgo(8.1))
  expect((await user.run(['wrapup'], { env })).stdout).toContain('HANDOFF.md, 2 h ago')
  const { freshness } = await server.json(`/api/brief?project=${project}`)
  expect(Math.round((Date.now() - Date.parse(freshness.handoff.at)) / 3_600_000)).toBe(2)
})

test('stores no token that the server refuses, and creates, lists and revokes others', async () => {
  expect((await user.run(['login', relay.url, '--token', 'wrong'])).code).toBe(1)
  const token = (await user.run(['token', 'create', '--scope', 'read', '--name', 'wall display'])).stdout.trim()
  const { id } = (await user.json(['token', 'list'])).tokens.find(({ name }) => name === 'wall display')
  expect((await server.request('/api/projects', { token })).status).toBe(200)
  await user.run(['token', 'revoke', id])
  expect((await server.request('/api/projects', { token })).status).toBe(401)
})

test("shows the server's list to a token that cannot publish the clone's hand-off", async () => {
  user.write('HANDOFF.md', list('Shared work'), hoursAgo(1))
  await server.json('/api/handoffs', { project, markdown: list('Shared work') })
  const env = { ONDECK_TOKEN: (await server.json('/api/tokens', { scope: 'revise' })).token }
  await user.run(['revise', '--no-changes'], { env })
  expect(await user.run(['--auto'], { env })).toMatchObject({ code: 0, stdout: expect.stringContaining('Shared work') })
  expect((await user.run([], { env })).stdout).toMatch(/final.*cannot publish/s)
})

test('does not bring a revoked token back with an earlier export', async () => {
  const { id, token } = await server.json('/api/tokens', { scope: 'read' })
  const { stdout } = await user.run(['export', '-'])
  await user.run(['token', 'revoke', id])
  expect((await user.run(['import', '-'], { input: stdout })).code).toBe(0)
  expect((await server.request('/api/projects', { token })).status).toBe(401)
})

test('the doctor passes a sound set-up, and gives the fix for each fault', async () => {
  await server.cron()
  const states = async (env?) =>
    Object.fromEntries(
      (await user.json(['doctor'], { env })).checks.map(({ check, state, fix }) => [
        check,
        fix ? `${state}: ${fix}` : state,
      ]),
    )
  expect(await states()).toMatchObject({
    Server: 'ok',
    Token: 'ok',
    GitHub: 'ok',
    Cron: 'ok',
    Webhook: expect.stringContaining('/webhooks/github'),
    Hooks: expect.stringContaining('ondeck init'),
  })
  expect((await states({ ONDECK_TOKEN: 'wrong' })).Token).toMatch(/^fail.*ondeck login/)
  github.fail('bad-token')
  expect((await states()).GitHub).toMatch(/^fail.*GITHUB_TOKEN/)
  github.fail(null)
  relay.fault = FAULTS['is down']
  expect((await user.run(['doctor'])).code).toBe(1)
})

test('`serve` makes an admin token for the user alone, and prints the example and a sign-in link', async () => {
  await user.run(['logout'])
  const { child, output, done } = user.start(['serve', '--example', '--port', '0'])
  await expect.poll(() => output.stdout, { timeout: 30_000 }).toContain('admin token')
  expect(output.stdout).toMatch(/the example hand-off.*Land the CSV export fix.*\/pair\?code=/s)
  const file = join(user.home, 'admin-token')
  expect(statSync(file).mode & 0o077).toBe(0)
  const url = /serving at (\S+)/.exec(output.stdout)[1]
  const page = await fetch(url, { headers: { authorization: `Bearer ${readFileSync(file, 'utf8').trim()}` } })
  expect(await page.text()).toContain('Land the CSV export fix')
  expect((await user.run(['pair'])).stdout).toMatch(new RegExp(`█.*${url}/pair\\?code=`, 's'))
  child.kill()
  await done
  expect(await user.run(['pair'])).toMatchObject({ code: 3, stderr: expect.stringContaining('no server to pair') })
})
