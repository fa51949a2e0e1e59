import { appendFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { expect, it, onTestFinished, vi } from 'vitest'
import { OWNER } from '../../src/access/scopes.ts'
import { remoteBackend } from '../../src/client/backend/remote.ts'
import type { History } from '../../src/history/history.ts'
import { openHistory } from '../../src/host/history-engine.ts'
import { callOn, type Shorthand, shorthand } from '../history/local.ts'
import { claudeRecord, filler, GITHUB_TOKEN, jsonLines } from '../history/logs.ts'
import { createUser, type User } from '../support/cli.ts'
import { ADMIN, type Server, startRuntime } from '../support/runtimes.ts'

const ID = '11111111-1111-4111-8111-111111111111'
const PARAGRAPHS = Array.from({ length: 160 }, (_, count) => `part${count} ${filler(100_000)}`.trimEnd())
const TRANSCRIPT = jsonLines(...PARAGRAPHS.map((text) => claudeRecord('assistant', text)))
const LOG = PARAGRAPHS.map((text) => `${text}\n\n`).join('')

const soon = (check: () => Promise<void>): Promise<void> => vi.waitFor(check, { timeout: 20_000, interval: 10 })

/** A user, and a view of their embedded store from this process. */
async function embedded(): Promise<{ user: User; history: History } & Shorthand> {
  const user = createUser()
  const history = await openHistory(user.home, 30)
  onTestFinished(() => {
    history.close()
    user.remove()
  })
  return { user, history, ...shorthand(callOn(history)) }
}

function expectWhole(history: History): void {
  let text = ''
  for (let more = true; more; ) {
    const window = history.log({ id: ID, offset: text.length, tail_bytes: 4e6, strip_ansi: false }, OWNER)
    text += window.text
    more = window.bytes > 0
  }
  expect(text.length).toBe(LOG.length)
  expect(crc32(text)).toBe(crc32(LOG))
}

it('goes on where a killed upload stopped', async () => {
  const { user, history, found } = await embedded()
  const path = user.write(`${ID}.jsonl`, TRANSCRIPT)
  const { child, done } = user.start(['session', 'upload', path])
  await soon(async () => expect(await found('part0')).toEqual([ID]))
  child.kill('SIGKILL')
  await done
  const { sessions } = await user.json(['session', 'upload', path])
  expect(sessions[0].bytes).toBeLessThan(TRANSCRIPT.length)
  expectWhole(history)
})

it('doubles nothing when the hooks upload at once', async () => {
  const { user, history } = await embedded()
  const path = user.write(`${ID}.jsonl`, TRANSCRIPT)
  const runs = [['--live'], ['--ended'], []].map((flags) => user.run(['session', 'upload', '--quiet', ...flags, path]))
  expect(await Promise.all(runs)).toEqual(Array(3).fill({ code: 0, stdout: '', stderr: '' }))
  expectWhole(history)
})

it('loses nothing to a server that is killed, and says while it is away that history cannot be read', async () => {
  const user = createUser()
  let server: Server = await startRuntime('node')
  onTestFinished(async () => {
    await server.close()
    user.remove()
  })
  const path = user.write(`${ID}.jsonl`, TRANSCRIPT)
  const { found } = shorthand(remoteBackend(user.home, { url: server.url, token: ADMIN }).call)
  const { done } = user.start(['session', 'upload', path], { env: server.env })
  await soon(async () => expect(await found('part0')).toEqual([ID]))
  await server.kill()
  await done

  for (const words of [['search', 'part0'], ['log', ID], ['history']]) {
    const { code, stdout } = await user.run(['session', ...words], { env: server.env })
    expect({ code, stdout }).toEqual({ code: 3, stdout: expect.stringContaining('cannot be reached') })
  }

  server = await startRuntime('node', {}, server.folder)
  expect((await server.json('/api/history/search?q=part0')).hits).toHaveLength(1)
  expect((await user.run(['session', 'upload', path], { env: server.env })).code).toBe(0)
  const history = await openHistory(join(server.folder, 'home'), 30)
  expectWhole(history)
  history.close()
})

it('follows a log live, unfinished line included, and archives it on Ctrl-C', async () => {
  const { user, search, text } = await embedded()
  const path = user.write('server.log', 'listening\n')
  const { child, done } = user.start(['session', 'upload', '--follow', path])
  onTestFinished(() => void child.kill('SIGKILL'))
  await soon(async () => expect(await search('listening')).toMatchObject([{ live: true }]))
  appendFileSync(path, 'Continue? ')
  await soon(async () => expect(await search('continue')).toHaveLength(1))
  appendFileSync(path, 'yes\n')
  child.kill('SIGINT')
  expect((await done).code).toBe(0)
  const [hit] = await search('listening', { include_live: false })
  expect(await text(hit?.session_id ?? '')).toBe('listening\nContinue? yes\n')
})

it.runIf(process.platform === 'linux')('records a command on a terminal, live, and exits as it does', async () => {
  const { user, search, text } = await embedded()
  const script =
    'test -t 1 && printf "<%s>" terminal "$@"; for _ in $(seq 400); do [ -f go ] || sleep 0.05; done; exit 7'
  const { done } = user.start(['session', 'record', '--', 'sh', '-c', script, 'sh', "it's", '$(id) *', GITHUB_TOKEN])
  await soon(async () => expect(await search('"terminal it\'s"')).toMatchObject([{ live: true }]))
  user.write('go', '')
  expect(await done).toMatchObject({ code: 7, stdout: expect.stringContaining(GITHUB_TOKEN) })

  const [hit] = await search('terminal', { include_live: false })
  expect(await text(hit?.session_id ?? '')).toContain("<terminal><it's><$(id) *><ghp_[REDACTED]>")
  expect(readdirSync(join(user.home, 'recordings'))).toEqual([])
})

it('tells an empty history from a wrong call', async () => {
  const { user } = await embedded()
  expect(await user.run(['session', 'search', 'needle'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('no session to search'),
  })
  expect((await user.run(['session', 'search', ' '])).stderr).toContain('The query is empty')
  expect((await user.run(['session', 'upload', 'missing.log'])).stderr).toContain('no file missing.log')
  expect((await user.run(['session', 'upload', '--follow'])).code).toBe(2)
})
