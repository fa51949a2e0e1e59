import { spawn } from 'node:child_process'
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { list, statesOf } from '../support/app.ts'
import { BIN, createUser, hoursAgo, type User } from '../support/cli.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'

let github: GitHubStandIn
let user: User
const texts = (brief) => brief.items.map(({ text }) => text)

beforeAll(async () => {
  github = await startGitHub()
  github.repository('acme/web')
})
afterAll(() => github.close())
beforeEach(() => {
  user = createUser({ GITHUB_API_URL: github.url })
})
afterEach(() => {
  github.fail(null)
  user.remove()
})

test('paints without waiting for GitHub', async () => {
  github.fail('slow')
  user.write('HANDOFF.md', list('Land #1'))
  const { code, stdout } = await user.run()
  expect(code).toBe(0)
  expect(stdout).toMatch(/GitHub: not checked yet.*Land #1/s)
})

test('refreshes a cold delta in a detached process', async () => {
  github.pull('acme/web#2', { createdAt: hoursAgo(99) })
  github.merge('acme/web#2', hoursAgo(1))
  user.write('HANDOFF.md', list('Land #2'), hoursAgo(5))
  expect(statesOf(await user.json())).toEqual({ 'Land #2': 'open' })
  await expect.poll(async () => statesOf(await user.json()), { timeout: 30_000 }).toEqual({ 'Land #2': 'struck' })
})

describe.runIf(process.platform === 'linux')('at a terminal', () => {
  async function screenAfter(options = '') {
    const terminal = spawn('script', ['-qec', `"${process.execPath}" "${BIN}" ${options}`, '/dev/null'], {
      cwd: user.repo,
      env: user.env,
    })
    return Buffer.concat(await terminal.stdout.toArray()).toString()
  }

  test('does not say that there is no news where GitHub was not asked', async () => {
    expect(await screenAfter('--project shop')).toMatch(/Checking GitHub.*not checked yet[^.]*$/s)
  })

  test('paints in colour, then refreshes and prints what changed', async () => {
    github.pull('acme/web#3', { createdAt: hoursAgo(99), title: 'Three' })
    github.merge('acme/web#3', hoursAgo(1))
    user.write('HANDOFF.md', list('Land #3'), hoursAgo(5))
    const screen = await screenAfter()
    expect(screen).toContain('\x1b[1macme/web')
    expect(screen).toMatch(/not checked yet.*Land.*GitHub: checked just now.*struck.*#3 merged: "Three"/s)
  })
})

describe('the project', () => {
  test('is shared by a subfolder and a worktree, and not by another repository of the same name', async () => {
    user.git(['commit', '--allow-empty', '-m', 'First'])
    user.git(['worktree', 'add', '../tree'])
    await user.run(['wrapup', '-'], { input: list('Shared work') })
    const [deep, other, third] = [
      join(user.repo, 'a', 'b'),
      join(user.folder, 'other', 'web'),
      join(user.folder, 'third', 'web'),
    ]
    for (const folder of [deep, other, third]) mkdirSync(folder, { recursive: true })
    for (const cwd of [other, third]) user.git(['init', '-q'], { cwd })

    for (const cwd of [deep, join(user.folder, 'tree')]) {
      expect(await user.json([], { cwd })).toMatchObject({ project: 'acme/web', items: [{ text: 'Shared work' }] })
    }
    await user.run(['wrapup', '-'], { input: list('Other work'), cwd: other })
    expect(texts(await user.json([], { cwd: third }))).toEqual([])
    expect(texts(await user.json())).toEqual(['Shared work'])
  })

  test.each([
    'https://github.com/Acme/Api',
    'https://user:pass@github.com/acme/api.git/',
    'ssh://git@github.com:22/acme/api.git',
    'work:acme/api',
  ])('comes from the remote %s', async (url) => {
    user.git(['remote', 'set-url', 'origin', url])
    expect((await user.json()).project).toBe('acme/api')
  })

  test.each([
    ['set-url', 'origin', 'git@git.example.com:acme/web.git', /on git.example.com/],
    ['set-url', 'origin', '../web.git', /is not a repository on GitHub/],
    ['add', 'upstream', 'https://github.com/big/web', /fork's or those of big\/web/],
  ])('leaves bare numbers unchecked after `git remote %s %s %s`', async (verb, remote, url, why) => {
    user.git(['remote', verb, remote, url])
    user.write('HANDOFF.md', list('Land #2'), hoursAgo(5))
    const { items, notices } = await user.json(['refresh'])
    expect(items[0].refs).toEqual([{ ref: '#2', state: 'unknown', signals: [] }])
    expect(notices.join()).toMatch(why)
  })

  test("does not get another project's hand-off through --project", async () => {
    user.write('HANDOFF.md', list('Web work'))
    expect(texts(await user.json(['--project', 'acme/api']))).toEqual([])
  })

  test('is named by .ondeck.json, which can set no server, token or command', async () => {
    const marker = join(user.folder, 'ran')
    const settings = {
      project: 'Acme/Named',
      aliases: { hub: 'acme/api' },
      url: 'http://127.0.0.1:9',
      judge: `touch ${marker}`,
    }
    user.write('.ondeck.json', `\ufeff${JSON.stringify(settings, null, 2).replaceAll('\n', '\r\n')}`)
    user.write('HANDOFF.md', list('Land hub#4'))
    const brief = await user.json()
    expect(brief).toMatchObject({ project: 'acme/named', items: [{ refs: [{ ref: 'acme/api#4' }] }] })
    expect(brief.freshness.fallback).toBeUndefined()
    expect((await user.run(['judge'])).stderr).toContain('There is no judge')
  })

  test.each([
    ['{"project": ', /\.ondeck\.json is not valid/],
    ['{"watch": "acme"}', /\.ondeck\.json: watch/],
  ])('names the fault in the settings %s', async (text, cause) => {
    user.write('.ondeck.json', text)
    user.write('HANDOFF.md', list('Work'))
    expect(await user.run()).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) })
  })
})

describe('the hand-off', () => {
  test("is the day's second diary entry, not its first", async () => {
    for (const name of ['2026-07-21-3', '2026-07-22-2', '2026-07-22'])
      user.write(`notes/diary/${name}.md`, `## ToDo\n- From ${name}\n`)
    expect(texts(await user.json())).toEqual(['From 2026-07-22-2'])
  })

  test('is merged from all sources in order, and one over a day older is only named', async () => {
    user.write('.claude/session-notes/2026-07-23.md', '# Notes\n\nNo list yet.\n')
    user.write(
      '.claude/session-notes/2026-07-22.md',
      '## Overview\n### Now\n- [ ] 1. Noted\n\n## Todo\n- [x] Ticked\n- [ ] Unticked\n',
    )
    user.write('diary/2026-07-22.md', '## 🔜 Next session: loose ends\n- Noted\n- From the diary\n')
    const memory = join('..', 'user', '.claude', 'projects', user.repo.replace(/[^a-zA-Z0-9]/g, '-'), 'memory')
    user.write(join(memory, 'next-session-todo.md'), '---\nname: todo\n---\n## Next\n- Remembered\n')
    user.write('docs/Handoff.md', list('Ancient'), hoursAgo(30))
    user.write('TODO.md', list('Never'))
    const brief = await user.json()
    expect(texts(brief)).toEqual(['Noted', 'Unticked', 'From the diary', 'Remembered'])
    expect(brief.notices.join()).toContain('docs/Handoff.md')
  })

  test("has its commit's time while it is unchanged, else the file's, unless --at says", async () => {
    const timeOf = async (project: string, ...more: string[]) =>
      (await user.json(['wrapup', 'HANDOFF.md', '--project', project, ...more])).freshness.handoff.at
    user.write('HANDOFF.md', list('Work'))
    user.git(['add', '.'])
    user.git(['commit', '-m', 'Wrap up'], { at: '2026-03-01T10:00:00Z' })
    expect(await timeOf('a')).toBe('2026-03-01T10:00:00.000Z')
    user.write('HANDOFF.md', list('More work'), '2026-04-01T10:00:00Z')
    expect(await timeOf('b')).toBe('2026-04-01T10:00:00.000Z')
    expect(await timeOf('c', '--at', '2026-05-01T12:00+02:00')).toBe('2026-05-01T10:00:00.000Z')
  })

  test.each(['--index-version=4', '--split-index'])(
    "has its commit's time after `git update-index %s`",
    async (option) => {
      user.write('HANDBOOK.md', 'Its name begins as the next one does.')
      user.write('HANDOFF.md', list('Work'))
      user.git(['add', '.'])
      user.git(['commit', '-m', 'Wrap up'], { at: '2026-03-01T10:00:00Z' })
      user.git(['update-index', option])
      expect((await user.json()).freshness.handoff.at).toBe('2026-03-01T10:00:00.000Z')
    },
  )

  test("has its commit's time in a folder that a sparse index does not spell out", async () => {
    user.write('docs/HANDOFF.md', list('Work'))
    user.git(['add', '.'])
    user.git(['commit', '-m', 'Wrap up'], { at: '2026-03-01T10:00:00Z' })
    user.git(['sparse-checkout', 'set', '--sparse-index', 'src'])
    user.write('docs/HANDOFF.md', list('Work'))
    expect((await user.json()).freshness.handoff.at).toBe('2026-03-01T10:00:00.000Z')
  })

  test("has its commit's time beside a .git folder that is no repository", async () => {
    user.write('docs/HANDOFF.md', list('Work'))
    user.git(['add', '.'])
    user.git(['commit', '-m', 'Wrap up'], { at: '2026-03-01T10:00:00Z' })
    user.write('docs/.git/notes', '')
    expect((await user.json()).freshness.handoff.at).toBe('2026-03-01T10:00:00.000Z')
  })

  test.each([
    ['empty', '\n', /empty/],
    ['over 1 MiB', list('x'.repeat(2 ** 20)), /1 MiB/],
    ['UTF-16', Buffer.from(`\ufeff${list('Work')}`, 'utf16le'), /utf-8/],
    ['Windows-1252', Buffer.from(list('Café'), 'latin1'), /utf-8/],
  ])('is refused when %s, and the previous list stands', async (_name, content, cause) => {
    await user.run(['wrapup', '-', '--at', hoursAgo(1)], { input: list('Stays') })
    user.write('HANDOFF.md', content)
    expect(await user.run(['wrapup'])).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(cause) })
    const { code, stdout } = await user.run()
    expect(code).toBe(0)
    expect(stdout).toMatch(/refused.*Stays/s)
  })

  test('is not displaced by a newer diary entry with no list', async () => {
    user.write('HANDOFF.md', list('Work'), hoursAgo(30))
    user.write('diary/2026-07-22.md', 'Went for a walk.\n')
    expect(await user.json()).toMatchObject({
      items: [{ text: 'Work' }],
      notices: ['Also found, and not used: diary/2026-07-22.md (no list).'],
    })
  })

  test('from a stale clone displaces nothing, and the header says so', async () => {
    await user.run(['wrapup', '-'], { input: list('Newer') })
    user.write('HANDOFF.md', list('Older'), hoursAgo(30))
    expect((await user.run()).stdout).toMatch(/HANDOFF.md here is older.*Newer/s)
    expect(texts(await user.json(['wrapup', '--at', 'now']))).toEqual(['Older'])
  })

  test('comes from under --section', async () => {
    user.write('HANDOFF.md', '## Garden\n- Weed\n\n## Kitchen\n- Cook\n')
    expect((await user.run()).stdout).toContain('its likeliest lists are shown')
    expect(texts(await user.json(['--section', 'kitchen']))).toEqual(['Cook'])
    expect(texts(await user.json())).toEqual(['Cook'])
  })
})

test('reads the store when the snapshot is torn or older than one already seen', async () => {
  const snapshot = join(user.home, 'kv', 'snapshot+plain.json')
  const first = await user.json(['wrapup', '-', '--project', 'plain'], { input: list('One') })
  await user.run(['wrapup', '-', '--project', 'plain'], { input: list('Two') })
  for (const content of [JSON.stringify(first), '{"project":']) {
    writeFileSync(snapshot, content)
    expect(texts(await user.json(['--project', 'plain']))).toEqual(['Two'])
  }
})

test.runIf(process.platform !== 'win32')('keeps every file of its own for the user alone', async () => {
  await user.run(['wrapup', '-'], { input: list('Work') })
  await user.run(['session', 'upload', user.write('build.log', 'a line\n')])
  const modes = ['', ...readdirSync(user.home, { recursive: true })].map((file) => [
    file,
    (statSync(join(user.home, String(file)), { throwIfNoEntry: false })?.mode ?? 0) & 0o077,
  ])
  expect(modes.length).toBeGreaterThan(5)
  expect(modes.filter(([, others]) => others)).toEqual([])
})

describe('a wrong call', () => {
  test.each([
    [['frobnicate'], 'no command'],
    [['--nope'], '--nope'],
    [['session'], 'session search'],
    [['token', 'create'], '--scope'],
    [['wrapup', '--at', 'noon'], 'ISO'],
    [['session', 'search', 'x', '--limit', 'many'], 'limit'],
  ])('%j exits 2', async (args, said) => {
    expect(await user.run(args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(said) })
  })
})

test('has help for every command that the overview lists, and a version', async () => {
  const { stdout } = await user.run(['--help'])
  const names = [...stdout.matchAll(/^ {2}([a-z]+(?: [a-z]+)?) {2}/gm)].map(([, name]) => name)
  expect(names.length).toBeGreaterThan(20)
  for (const name of names) {
    const help = await user.run([...name.split(' '), '--help'])
    expect(help.code).toBe(0)
    expect(help.stdout).toContain(`Usage: ondeck ${name}`)
    expect(help.stdout).not.toContain('undefined')
  }
  expect((await user.run(['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/)
})
