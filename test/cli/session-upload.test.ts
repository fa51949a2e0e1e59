import { createHash } from 'node:crypto'
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { gzipSync, zstdCompressSync } from 'node:zlib'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import type { Call } from '../../src/api/operation.ts'
import { forgetSession, listSessions } from '../../src/api/operations/history.ts'
import type { Invocation } from '../../src/cli/command.ts'
import { command } from '../../src/cli/commands/session-upload.ts'
import { embeddedBackend } from '../../src/client/backend/embedded.ts'
import { findCheckout } from '../../src/client/checkout.ts'
import type { Report } from '../../src/client/upload/upload.ts'
import { OndeckError } from '../../src/errors.ts'
import { spentQuota } from '../../src/storage/quota.ts'
import { DAY } from '../../src/text/phrases.ts'
import { PLAIN } from '../../src/text/terminal.ts'
import { localHistory } from '../history/local.ts'
import { claudeRecord, codexRecord, filler, GITHUB_TOKEN, jsonLines, SECRET_PART, STARTED } from '../history/logs.ts'

const PARENT = '11111111-1111-4111-8111-111111111111'
const FORK = '22222222-2222-4222-8222-222222222222'

let folder: string
let history: ReturnType<typeof localHistory>

beforeEach(() => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'ondeck-upload-')))
  history = localHistory()
  vi.spyOn(process, 'cwd').mockReturnValue(checkoutOf('web'))
  for (const name of ['HOME', 'XDG_DATA_HOME', 'CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'GEMINI_CLI_HOME'])
    vi.stubEnv(name, join(folder, name))
})
afterEach(() => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
  rmSync(folder, { recursive: true })
})

function write(name: string, content: string | Uint8Array): string {
  const path = join(folder, name)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return path
}

/** A git checkout of acme/NAME. */
function checkoutOf(name: string, place = name): string {
  write(`${place}/.git/config`, `[remote "origin"]\n\turl = git@github.com:acme/${name}.git\n`)
  write(`${place}/.git/HEAD`, 'ref: refs/heads/main\n')
  return join(folder, place)
}

/** These tests have no lists. */
const inHistory =
  (call: Call): Call =>
  (operation, input) =>
    operation.engine === 'history' ? call(operation, input) : Promise.reject(new Error('There is no store.'))

async function upload(args: string[], flags: Invocation['flags'] = {}, call: Call = history.call): Promise<Report[]> {
  const print = vi.fn()
  const backend = {
    ...embeddedBackend(folder),
    call: inHistory(call),
    prepare: async () => {},
    now: () => history.clock.now,
  }
  const checkout = () => findCheckout(process.cwd(), flags.project as string | undefined)
  await command.run({ args, rest: [], flags, home: folder, backend, checkout, style: PLAIN, print })
  return print.mock.lastCall?.[0].sessions
}

const textOf = async ([report]: Report[]): Promise<string> => history.text(report?.session_id ?? '')
const partsOf = async (parent: string) => (await history.call(listSessions, { parent })).sessions
const prompts = (...texts: string[]): string => jsonLines(...texts.map((text) => claudeRecord('user', text)))

it('sends only what is new', async () => {
  const path = write('build.log', 'one\n')
  await upload([path])
  expect(await upload([path])).toMatchObject([{ outcome: 'unchanged', bytes: 0 }])
  appendFileSync(path, 'two\n')
  const reports = await upload([path])
  expect(reports).toMatchObject([{ outcome: 'uploaded', bytes: 4 }])
  expect(await textOf(reports)).toBe('one\ntwo\n')
})

it.each([
  ['its first record', ''],
  ['a later record', prompts('Hello')],
])('gives one hit for a transcript cut inside a character of %s, and completed', async (_name, before) => {
  const bytes = Buffer.from(before + prompts('项目评审会议'))
  const cut = bytes.indexOf('会') + 1
  const path = write(`${PARENT}.jsonl`, bytes.subarray(0, cut))
  expect((await upload([path]))[0]?.held_bytes).toBeGreaterThan(0)
  appendFileSync(path, bytes.subarray(cut))
  expect((await textOf(await upload([path]))).match(/> 项目评审会议\n/g)).toHaveLength(1)
  expect(await history.found('会议')).toEqual([PARENT])
})

it.each([
  ['grown longer', 'before\n', 'afterwards, and longer\n'],
  ['cut short', 'before, and longer\n', 'afterwards\n'],
  [
    'changed in the middle',
    `${filler(50_000)}before\n${filler(50_000)}`,
    `${filler(50_000)}afterwards\n${filler(50_000)}`,
  ],
  ['long, and grown longer', `before\n${filler(17e6)}`, `afterwards\n${filler(17e6)}`],
])('replaces the session of a file that was rewritten: %s', async (_name, before, after) => {
  await upload([write('build.log', before)])
  await upload([write('build.log', after)])
  expect(await history.found('afterwards')).toHaveLength(1)
  expect(await history.found('before')).toEqual([])
})

it('keeps the session of a file that was emptied or deleted', async () => {
  await upload([write('logs/build.log', 'needle\n')])
  await upload([write('logs/build.log', '')])
  rmSync(join(folder, 'logs/build.log'))
  await upload([join(folder, 'logs')])
  expect(await history.found('needle')).toHaveLength(1)
})

it('keeps a fork, a copy that went its own way and a namesake as sessions of their own', async () => {
  const shared = prompts('needle')
  await upload([
    write(`${PARENT}.jsonl`, shared + prompts('original')),
    write(`${FORK}.jsonl`, shared + prompts('fork')),
  ])
  await upload([write(`copy/${PARENT}.jsonl`, shared + prompts('copied'))])
  await upload([write('a/build.log', 'needle'), write('b/build.log', 'needle')])
  expect(await history.found('needle')).toHaveLength(5)
  expect(await history.found('original')).toEqual([PARENT])
})

it('drops a record that a later upload repeats', async () => {
  const record = prompts('once')
  const path = write(`${PARENT}.jsonl`, record)
  await upload([path])
  appendFileSync(path, record)
  expect(await textOf(await upload([path]))).toBe('> once\n\n')
})

it("brings a transcript's subagents, and marks them all live and ended", async () => {
  const path = write(`${PARENT}.jsonl`, prompts('needle'))
  write(`${PARENT}/subagents/agent-a1.jsonl`, prompts('needle'))
  await upload([path], { live: true })
  await upload([path])
  expect(await partsOf(PARENT)).toMatchObject([{ session_id: `${PARENT}~agent-a1`, live: true }])
  await upload([path], { ended: true })
  expect(await partsOf(PARENT)).toMatchObject([{ live: false }])
  expect(await history.found('needle', { include_live: false })).toEqual([PARENT])
})

it("brings a transcript's large tool results, if they are text, and forgets them with it", async () => {
  const path = write(`${PARENT}.jsonl`, prompts('Hello'))
  for (const name of ['toolu_1.txt', 'page-1.jpg', 'mcp-ondeck-session_log_tail-1.txt'])
    write(`${PARENT}/tool-results/${name}`, 'needle\n')
  await upload([path])
  expect(await history.found('needle')).toEqual([`${PARENT}~result-toolu_1`])
  await history.call(forgetSession, { id: PARENT })
  await upload([folder])
  expect(await history.found('needle')).toEqual([])
})

it("reads the text blocks of a tool's result that was saved as JSON", async () => {
  const blocks = JSON.stringify([{ type: 'text', text: 'first\nneedle' }], null, 2)
  expect(await textOf(await upload([write(`${PARENT}/tool-results/toolu_1.json`, blocks)]))).toBe('first\nneedle')
})

it('archives an old file, under its own start', async () => {
  const path = write(`${PARENT}.jsonl.gz`, gzipSync(prompts('needle')))
  utimesSync(path, 1e9, 1e9)
  await upload([path], { live: true })
  await upload([write('typescript', 'Script started on 2025-02-03 04:05:06+00:00 [TERM="xterm"]\nneedle')])
  expect(await history.search('needle')).toMatchObject([
    { live: false, created_at: STARTED },
    { live: false, created_at: '2025-02-03T04:05:06.000Z' },
  ])
})

it('lets no secret leave the machine, even when the file ends inside one', async () => {
  const sent: string[] = []
  const call: Call = (operation, input) => {
    sent.push(JSON.stringify(input))
    return history.call(operation, input)
  }
  const path = write(`${GITHUB_TOKEN}.log`, 'use ')
  for (const part of [GITHUB_TOKEN.slice(0, 6), GITHUB_TOKEN.slice(6, 20), `${GITHUB_TOKEN.slice(20)} now`]) {
    appendFileSync(path, part)
    await upload([path], {}, call)
  }
  await upload([write('named.jsonl', prompts(`try ${GITHUB_TOKEN}`))], {}, call)
  expect(sent.join()).not.toContain(SECRET_PART)
  expect(await textOf(await upload([path]))).toBe('use ghp_[REDACTED] now')
})

describe.each([
  ['many records', prompts(...Array.from({ length: 100 }, (_, count) => `${count} ${filler(100_000)}`))],
  ['one record of 10 MB', prompts('first', filler(10e6).replaceAll('\n', ' '), 'last')],
])('a transcript of %s', (_name, log) => {
  async function expectStoredOnce(): Promise<void> {
    await history.append('expected', log)
    const digestOf = async (id: string) =>
      createHash('sha256')
        .update(await history.text(id))
        .digest('hex')
    expect(await digestOf(PARENT)).toBe(await digestOf('expected'))
  }

  it('resumes when an answer is lost', async () => {
    let calls = 0
    await upload([write(`${PARENT}.jsonl`, log)], {}, async (operation, input) => {
      const output = await history.call(operation, input)
      if (++calls === 3) throw new OndeckError('unavailable', 'The connection was lost.')
      return output
    })
    await expectStoredOnce()
  })

  it('is stored once by uploads that race', async () => {
    const path = write(`${PARENT}.jsonl`, log)
    const reports = await Promise.all([upload([path]), upload([path]), upload([path])])
    expect(reports.flat().filter(({ outcome }) => outcome === 'failed')).toEqual([])
    await expectStoredOnce()
  })
})

it('brings back a forgotten session only with --force', async () => {
  const path = write(`${PARENT}.jsonl`, prompts('needle'))
  await upload([path])
  await history.call(forgetSession, { id: PARENT })
  appendFileSync(path, prompts('more'))
  write(`${PARENT}/subagents/agent-a1.jsonl`, prompts('needle'))
  expect(await upload([path])).toMatchObject([{ outcome: 'forgotten' }, { outcome: 'forgotten' }])
  await upload([path], { force: true })
  expect(await history.found('more')).toEqual([PARENT])
  expect(await partsOf(PARENT)).toHaveLength(1)
})

it('reports a file that cannot be read, and uploads the others', async () => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  const reports = await upload([write('broken.log.gz', 'not gzip'), write('fine.log', 'needle')])
  expect(reports).toMatchObject([{ outcome: 'failed' }, { outcome: 'uploaded' }])
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining('broken.log.gz was not uploaded'))
})

it("keeps a judge's session out, and reads it no second time", async () => {
  const prompt = "You are reviewing a developer's list of what to do next. It is already on their screen."
  const record = claudeRecord('user', prompt, { cwd: process.cwd() })
  write(`CLAUDE_CONFIG_DIR/projects/web/${PARENT}.jsonl`, jsonLines(record))
  expect(await upload([])).toMatchObject([{ outcome: 'excluded' }])
  expect(await upload([])).toMatchObject([{ outcome: 'unchanged' }])
  expect((await history.call(listSessions, {})).sessions).toEqual([])
})

it('refuses a UTF-16 log with the cause, and uploads the others', async () => {
  vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  const reports = await upload([write('wide.log', Buffer.from('\uFEFFneedle', 'utf16le')), write('fine.log', 'needle')])
  expect(reports).toMatchObject([
    { outcome: 'failed', error: expect.stringContaining('UTF-16') },
    { outcome: 'uploaded' },
  ])
})

it("redacts the exact values of this machine's secrets, in text and in titles", async () => {
  vi.stubEnv('DEPLOY_TOKEN', 'plum-tree-river')
  write('web/.env', 'DB_PASSWORD=quiet-owl-lantern\n')
  const record = claudeRecord('user', 'try plum-tree-river or quiet-owl-lantern', { cwd: process.cwd() })
  await upload([write(`${PARENT}.jsonl`, jsonLines(record))])
  expect(await history.text(PARENT)).toBe('> try [REDACTED] or [REDACTED]\n\n')
  expect(await history.search('try')).toMatchObject([{ session_name: 'try [REDACTED] or [REDACTED]' }])
})

it('pauses at a spent quota with the newest sessions in, and goes on at an upload after it has started again', async () => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  const paths = ['old', 'new'].map((name) => write(`logs/${name}.log`, `${filler(1e6)}${name}est\n`))
  utimesSync(paths[0] ?? '', 1e9, 1e9)
  let uploads = 0
  const reports = await upload(paths, { project: 'acme/api' }, (operation, input) => {
    if (operation.name === 'uploadSessions' && ++uploads > 1)
      return Promise.reject(spentQuota('Spent.', history.clock.now))
    return history.call(operation, input)
  })
  expect(reports).toMatchObject([{ outcome: 'paused' }, { outcome: 'uploaded' }])
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining('Paused with 1 session to go. Spent.'))

  await upload([])
  expect(await history.found('oldest')).toEqual([])
  history.clock.now += DAY
  await upload([])
  expect(await history.search('oldest')).toMatchObject([{ project: 'acme/api' }])
  expect(readdirSync(join(folder, 'paused-uploads'))).toEqual([])
})

describe('with no path', () => {
  beforeEach(() => {
    const [web, api] = [checkoutOf('web'), checkoutOf('api')]
    const ranIn = (cwd?: string): string => jsonLines(claudeRecord('user', 'needle', { cwd }))
    write(`CLAUDE_CONFIG_DIR/projects/web-src/${PARENT}.jsonl`, ranIn(`${web}/src`))
    write(`CLAUDE_CONFIG_DIR/projects/api/${FORK}.jsonl`, ranIn(api))
    write('CODEX_HOME/sessions/2026/03/04/rollout-1.jsonl', jsonLines(codexRecord('session_meta', { cwd: web })))
    const hash = createHash('sha256').update(`${web}`).digest('hex')
    write(`GEMINI_CLI_HOME/.gemini/tmp/${hash}/chats/session-1.jsonl`, jsonLines({ sessionId: 'a', projectHash: hash }))
  })

  const listed = async (): Promise<string[]> =>
    (await history.call(listSessions, {})).sessions.map(({ source, project }) => `${source} ${project}`).sort()

  it("finds this project's sessions, and with --all every project's", async () => {
    await upload([])
    expect(await listed()).toEqual(['claude acme/web', 'codex acme/web', 'gemini acme/web'])
    await upload([], { all: true })
    expect(await listed()).toContain('claude acme/api')
  })

  it("gives a tool's result the project of its transcript", async () => {
    write(`CLAUDE_CONFIG_DIR/projects/api/${FORK}/tool-results/toolu_1.txt`, 'output')
    await upload([])
    expect(await history.found('output')).toEqual([])
    await upload([], { all: true })
    expect(await partsOf(FORK)).toMatchObject([{ source: 'text', project: 'acme/api' }])
  })

  it('keeps the sessions of a removed worktree in their project, and gives it the others of that folder', async () => {
    const worktree = checkoutOf('api', 'api-fix')
    const ranThere = (text: string) => jsonLines(claudeRecord('user', text, { cwd: worktree }))
    const path = write('CLAUDE_CONFIG_DIR/projects/api-fix/first.jsonl', ranThere('early'))
    await upload([], { all: true })
    rmSync(worktree, { recursive: true })
    appendFileSync(path, ranThere('late'))
    await upload([path])
    appendFileSync(path, ranThere('later'))
    write('CLAUDE_CONFIG_DIR/projects/api-fix/second.jsonl', ranThere('late'))
    await upload([], { all: true })
    expect(await history.search('late')).toMatchObject([{ project: 'acme/api' }, { project: 'acme/api' }])
  })

  it('unpacks a compressed Codex rollout', async () => {
    const rollout = jsonLines(
      codexRecord('session_meta', { cwd: process.cwd() }),
      codexRecord('response_item', { type: 'message', role: 'user', content: 'packed' }),
    )
    const id = PARENT.replaceAll('1', '3')
    write(`CODEX_HOME/archived_sessions/rollout-2026-03-04-${id}.jsonl.zst`, zstdCompressSync(rollout))
    await upload([])
    expect(await history.search('packed')).toMatchObject([{ session_id: id, source: 'codex', project: 'acme/web' }])
  })

  it('sweeps what has expired, and does not bring it back', async () => {
    await upload([])
    history.clock.now += 31 * DAY
    await upload([])
    await upload([])
    expect(await listed()).toEqual([])
    expect(history.sql.all('SELECT id FROM passages')).toEqual([])
  })
})
