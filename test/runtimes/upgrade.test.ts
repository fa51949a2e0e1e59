import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { list, pairedBrowser, statesOf } from '../support/app.ts'
import { createUser, hoursAgo, removeFolder, type User } from '../support/cli.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'
import { buildRelease, hasRelease } from '../support/released.ts'
import { startRuntime } from '../support/runtimes.ts'

type Env = Record<string, string>

const TRANSCRIPT = [
  { type: 'user', uuid: 'a', sessionId: 'talk', message: { role: 'user', content: 'Why does the zeppelin leak?' } },
  {
    type: 'assistant',
    uuid: 'b',
    sessionId: 'talk',
    message: { role: 'assistant', content: 'Its valve\u2028is open.' },
  },
].map((record) => `${JSON.stringify({ parentUuid: null, timestamp: hoursAgo(2), ...record })}\n`)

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
  const today = (env: Env) => (args: string[]) => user.json(args, { env })

  /** Stores one of everything that 0.1.0 could, and gives a token. */
  async function storeEverything(ondeck: ReturnType<typeof released>) {
    await ondeck(['wrapup', '-', '--at', hoursAgo(30)], list('Carried', 'Dropped later'))
    const markdown = `# Notes\n\n${list('Carried', 'Land #41', 'Strike me', '写指南', '[x] Ticked')}\n### Later\n- Move me\n`
    const { items } = await ondeck(['wrapup', '-', '--at', hoursAgo(5)], markdown)
    await ondeck(['wrapup', '-', '--project', 'notes'], list('Another project'))
    await ondeck(['refresh'])
    const changes = [
      { op: 'note', item: items[0].id, text: 'A note' },
      { op: 'strike', item: items[2].id, reason: 'Done by hand' },
      { op: 'move', item: items.at(-1).id, position: 1, reason: 'Urgent' },
      { op: 'add', text: 'Added work', reason: 'Found' },
    ]
    await ondeck(['revise', '-'], JSON.stringify({ summary: 'A judgment', changes }))
    await ondeck(['token', 'revoke', (await ondeck(['token', 'create', '--scope', 'write'])).id])
    const log = user.write('build.log', `\x1b[31ma zeppelin\x1b[0m\n${'lorem ipsum\n'.repeat(40_000)}项目会议\n`)
    await ondeck(['session', 'upload', log, user.write('talk.jsonl', TRANSCRIPT.join(''))])
    return (await ondeck(['token', 'create', '--scope', 'read', '--name', 'reader'])).token
  }

  /** What a user sees of that, in the fields that 0.1.0 had. */
  async function contents(ondeck: (args: string[]) => Promise<object>) {
    const pick = (rows, ...fields) => rows.map((row) => Object.fromEntries(fields.map((name) => [name, row[name]])))
    await ondeck(['refresh'])
    const { items, revisions, dropped } = await ondeck([])
    const { sessions } = await ondeck(['session', 'history'])
    const logs = {}
    for (const { session_id } of sessions) {
      logs[session_id] = (await ondeck(['session', 'log', session_id, '--tail-bytes', '1000000'])).text
    }
    const { hits } = await ondeck(['session', 'search', 'zeppelin'])
    return {
      items: pick(items, 'id', 'text', 'group', 'state', 'carried_since'),
      notes: items.map(({ notes }) => pick(notes, 'text')),
      revisions: pick(revisions, 'summary', 'author', 'at'),
      dropped: dropped.length,
      other: statesOf(await ondeck(['--project', 'notes'])),
      handoffs: pick((await ondeck(['handoffs'])).handoffs, 'id', 'source', 'at'),
      tokens: pick((await ondeck(['token', 'list'])).tokens, 'id', 'name', 'scope'),
      found: hits.map(({ session_id }) => session_id).sort(),
      logs,
    }
  }

  const homeNamed = (name: string) => ({ ONDECK_HOME: join(user.folder, name) })

  beforeAll(async () => {
    release = buildRelease()
    github = await startGitHub()
    github.pull('acme/web#41', { createdAt: hoursAgo(99) })
    github.merge('acme/web#41', hoursAgo(1))
    user = createUser({ GITHUB_API_URL: github.url })
  })
  afterAll(async () => {
    await github.close()
    user.remove()
    removeFolder(release.root)
  })

  test('an embedded store and its export open whole', async () => {
    const home = homeNamed('embedded')
    await storeEverything(released(home))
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

  test('Durable Objects, their tokens, a paired browser and their export open whole', async () => {
    const variables = { GITHUB_API_URL: github.url }
    const old = await startRuntime('workerd', variables, undefined, { root: release.root })
    const home = homeNamed('cloudflare')
    const token = await storeEverything(released({ ...home, ...old.env }))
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
      await storeEverything(released(env))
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
