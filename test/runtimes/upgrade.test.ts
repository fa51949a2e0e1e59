import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { list, pairedBrowser, statesOf } from '../support/app.ts'
import { BIN, createUser, removeFolder, type User } from '../support/cli.ts'
import { contents, currentOndeck, startMergedGitHub, storeEverything } from '../support/everything.ts'
import type { GitHubStandIn } from '../support/github/index.ts'
import { buildRelease, hasRelease } from '../support/released.ts'
import { startRuntime } from '../support/runtimes.ts'
import { commandsOf, routesOf, toolsOf } from '../support/surface.ts'

type Env = Record<string, string>

// These build the release from the repository's history. A shallow clone has only the fixtures of formats.test.ts.
describe.skipIf(!hasRelease)('from 0.1.0', () => {
  let release: ReturnType<typeof buildRelease>
  let github: GitHubStandIn
  let user: User

  async function runReleased(args: string[], env: Env, input = '') {
    const child = spawn(process.execPath, [release.bin, ...args], { cwd: user.repo, env: { ...user.env, ...env } })
    child.stdin.on('error', () => {}).end(input)
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
    return { stdout, stderr, code }
  }
  const released = (env: Env) => async (args: string[], input?: string) => {
    const { stdout, stderr, code } = await runReleased(['--json', ...args], env, input)
    if (code !== 0) throw new Error(`The released \`ondeck ${args.join(' ')}\` failed: ${stderr}${stdout}`)
    return JSON.parse(stdout)
  }
  const today = (env: Env) => currentOndeck(user, env)

  const homeNamed = (name: string) => ({ ONDECK_HOME: join(user.folder, name) })

  beforeAll(async () => {
    release = buildRelease()
    github = await startMergedGitHub()
    user = createUser({ GITHUB_API_URL: github.url })
  })
  afterAll(async () => {
    await github.close()
    user.remove()
    removeFolder(release.root)
  })

  test('an embedded store and its export open whole', async () => {
    const home = homeNamed('embedded')
    await storeEverything(user, released(home))
    const before = await contents(released(home))
    expect(before.found).toHaveLength(2)
    expect(statesOf(before)).toMatchObject({ 'Land #41': 'struck', 'Strike me': 'struck', 'Added work': 'open' })
    const file = join(user.folder, 'embedded.jsonl')
    await released(home)(['export', file])

    expect(await contents(today(home))).toEqual(before)
    expect(await user.run(['import', file], { env: homeNamed('imported') })).toMatchObject({ code: 0, stderr: '' })
    expect(await contents(today(homeNamed('imported')))).toEqual(before)
    expect((await runReleased(['handoffs'], home)).stderr).toContain('Upgrade ondeck')
  }, 240_000)

  test("a checkout keeps its list when another worktree's first wrap-up follows", async () => {
    const home = homeNamed('worktrees')
    const tree = join(user.folder, 'tree')
    await released(home)(['wrapup', user.write('HANDOFF.md', list('Main work'))])
    await today(home)([])
    user.git(['commit', '--allow-empty', '-m', 'Start'])
    user.git(['worktree', 'add', '-b', 'feature', tree])
    await user.run(['wrapup', '-'], { cwd: tree, env: home, input: list('Feature work') })
    const brief = await today(home)([])
    rmSync(join(user.repo, 'HANDOFF.md'))
    expect(statesOf(brief)).toEqual({ 'Main work': 'open' })
  }, 120_000)

  test('Durable Objects, their tokens, a paired browser and their export open whole', async () => {
    const variables = { GITHUB_API_URL: github.url }
    const old = await startRuntime('workerd', variables, undefined, { root: release.root })
    const home = homeNamed('cloudflare')
    const token = await storeEverything(user, released({ ...home, ...old.env }))
    const browser = await pairedBrowser(old)
    const before = await contents(released({ ...home, ...old.env }))
    const file = join(user.folder, 'cloudflare.jsonl')
    await released({ ...home, ...old.env })(['export', file])
    await old.kill()

    const server = await startRuntime('workerd', variables, old.folder)
    try {
      expect(statesOf(await server.json('/api/brief?project=acme/web', undefined, { token }))).toEqual(statesOf(before))
      await server.cron()
      expect(await contents(today({ ...home, ...server.env }))).toEqual(before)
      expect(await server.json('/api/status', undefined, browser)).toMatchObject({ scope: 'read', history: true })
      await user.run(['import', file], { env: homeNamed('from-cloudflare') })
      expect(await contents(today(homeNamed('from-cloudflare')))).toEqual(before)
    } finally {
      await server.close()
    }
  }, 300_000)

  test("the released CLI gets right answers from today's server, and makes a backup that imports", async () => {
    const server = await startRuntime('node', { GITHUB_API_URL: github.url })
    try {
      const env = { ...homeNamed('old-client'), ...server.env }
      await storeEverything(user, released(env))
      const seen = await contents(released(env))
      expect(seen).toEqual(await contents(today({ ...homeNamed('new-client'), ...server.env })))
      expect((await runReleased([], env)).stdout).toMatch(/Added work.*\[struck\] Land #41/s)

      const file = join(user.folder, 'old-client.jsonl')
      await released(env)(['export', file])
      await user.run(['import', file], { env: homeNamed('restored') })
      expect(await contents(today(homeNamed('restored')))).toEqual(seen)
      expect((await runReleased(['import', file], homeNamed('old-home'))).stderr).toMatch(/newer ondeck/)
    } finally {
      await server.close()
    }
  }, 240_000)

  test('every command, flag and tool is still there', async () => {
    const env = { ...user.env, ...homeNamed('surface') }
    for (const [namesOf, example] of [
      [commandsOf, 'session search --limit'],
      [toolsOf, 'brief'],
    ]) {
      const [before, now] = [await namesOf(release.bin, env), await namesOf(BIN, env)]
      expect(before).toContain(example)
      expect(before.filter((name) => !now.includes(name))).toEqual([])
    }
  }, 240_000)

  test('every route and field is still there, and no request needs a new field', async () => {
    const [old, server] = [
      await startRuntime('workerd', {}, undefined, { root: release.root }),
      await startRuntime('node'),
    ]
    try {
      const [before, now] = [
        routesOf(await old.json('/api/openapi.json')),
        routesOf(await server.json('/api/openapi.json')),
      ]
      expect(before.names).toContain('GET /api/brief gives items.refs.signals')
      expect(before.names.filter((name) => !now.names.includes(name))).toEqual([])
      expect(
        now.needed.filter((name) => before.names.includes(name.split(' takes ')[0]) && !before.needed.includes(name)),
      ).toEqual([])
    } finally {
      await old.close()
      await server.close()
    }
  }, 120_000)

  test('a hand-off that 0.1.0 exported as one huge line imports into a server', async () => {
    const home = homeNamed('huge')
    const items = Array.from({ length: 200 }, (_, index) => `Item ${index} ${'*a* `b` '.repeat(630)}`)
    await released(home)(['wrapup', user.write('huge.md', list(...items)), '--project', 'huge'])
    const file = join(user.folder, 'huge.jsonl')
    await released(home)(['export', file])
    const server = await startRuntime('workerd')
    try {
      expect(await user.run(['import', file], { env: server.env })).toMatchObject({ code: 0 })
      expect((await server.json('/api/brief?project=huge')).items).toHaveLength(200)
    } finally {
      await server.close()
    }
  }, 240_000)
})
