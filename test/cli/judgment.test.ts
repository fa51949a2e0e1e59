import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { list } from '../support/app.ts'
import { createUser, hoursAgo, ROOT, type User } from '../support/cli.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'

const PATIENT = { timeout: 30_000 }
const MOVE = {
  summary: 'The guide is urgent',
  changes: [{ op: 'move', item: 'LAST', position: 1, reason: 'A customer asked' }],
}
let github: GitHubStandIn
let user: User
let judge: string[]

const read = (name: string) =>
  existsSync(join(user.folder, name)) ? readFileSync(join(user.folder, name), 'utf8') : ''
function answer(value: unknown) {
  writeFileSync(
    join(user.folder, 'draft'),
    typeof value === 'string' ? value : `Sure:\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\``,
  )
  renameSync(join(user.folder, 'draft'), join(user.folder, 'answer'))
}
const judgment = async () => (await user.json()).freshness.judgment
async function hook(hook_event_name: string, more = {}) {
  const { code, stdout } = await user.run(['hook'], {
    cwd: user.folder,
    input: JSON.stringify({ hook_event_name, session_id: 's1', cwd: user.repo, ...more }),
  })
  expect(code).toBe(0)
  return stdout && JSON.parse(stdout)
}

beforeAll(async () => {
  github = await startGitHub()
  github.pull('acme/web#1', { createdAt: hoursAgo(99) })
  github.comment('acme/web#1', 'Blocked on legal', hoursAgo(1))
})
afterAll(() => github.close())
beforeEach(() => {
  user = createUser({ GITHUB_API_URL: github.url })
  user.write('HANDOFF.md', list('Land #1', 'Write the guide'), hoursAgo(5))
  judge = [process.execPath, join(ROOT, 'test', 'support', 'scripted-judge.ts'), user.folder]
})
afterEach(() => {
  github.fail(null)
  user.remove()
})

describe.each(['warm', 'cold'])('a session with a %s delta', (warmth) => {
  test.each([1, 2, 3])('gets the paint while the judge is blocked, then one relay, and a ledger (%i)', async () => {
    if (warmth === 'warm') await user.run(['refresh'])
    await user.run(['judge', '--save', '--', ...judge])

    const { systemMessage, hookSpecificOutput } = await hook('SessionStart')
    expect(systemMessage).toMatch(
      new RegExp(
        `^acme/web · provisional\n.*GitHub: ${warmth === 'warm' ? 'checked' : 'not checked'}.*Land #1.*Write the guide`,
        's',
      ),
    )
    expect(hookSpecificOutput).toEqual({
      hookEventName: 'SessionStart',
      additionalContext: expect.stringMatching(/^<ondeck-brief>\n.*ondeck done N.*\n<\/ondeck-brief>$/s),
    })
    expect(hookSpecificOutput.additionalContext).toContain(systemMessage)

    await expect.poll(() => read('prompt'), PATIENT).toContain('Blocked on legal')
    expect(await hook('UserPromptSubmit')).toBe('')
    answer(MOVE)
    const ledger = () =>
      read('home/init-timings.jsonl')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
    await expect.poll(() => ledger().at(-1).step, PATIENT).toBe('judgment')

    expect((await hook('UserPromptSubmit')).systemMessage).toBe(
      'Since the first paint: The guide is urgent (node as judge)\n- moved "Write the guide" to position 1: A customer asked',
    )
    expect(await hook('UserPromptSubmit')).toBe('')
    expect(ledger()).toMatchObject(
      ['first_paint', 'judgment_started', 'judgment', 'relay'].map((step) => ({
        step,
        bookend: 'init',
        session: 's1',
        ms: expect.any(Number),
      })),
    )
    expect(ledger()[0].context_bytes).toBe(Buffer.byteLength(hookSpecificOutput.additionalContext))
    expect((await user.json()).freshness.provisional).toBe(false)
    expect(read('passes')).toBe('.')
  })
})

describe('a hook', () => {
  test('relays "no changes" and a failure, once each', async () => {
    await hook('SessionStart')
    await user.run(['judge', '--', process.execPath, '-e', 'process.exit(4)'])
    expect((await hook('UserPromptSubmit')).systemMessage).toMatch(
      /^Since the first paint: Judgment: failed.*exited with 4/,
    )
    await user.run(['revise', '--no-changes'])
    expect((await hook('UserPromptSubmit')).systemMessage).toBe('Since the first paint: no changes (owner)')
    expect(await hook('UserPromptSubmit')).toBe('')
  })

  test('relays, once, a strike that the first paint was too early for', async () => {
    github.pull('acme/web#2', { createdAt: hoursAgo(99), title: 'Two' })
    github.merge('acme/web#2', hoursAgo(1))
    user.write('HANDOFF.md', list('Land #2'), hoursAgo(5))
    await hook('SessionStart')
    await user.run(['refresh'])
    expect((await hook('UserPromptSubmit')).systemMessage).toBe(
      'Since the first paint: GitHub changed the list.\n- struck "Land #2": #2 merged: "Two"',
    )
    expect(await hook('UserPromptSubmit')).toBe('')
  })

  test('keeps the start of a very long item', async () => {
    user.write('HANDOFF.md', list(`Top work ${'and more '.repeat(2000)}`, 'Small'))
    expect((await hook('SessionStart')).systemMessage).toMatch(/Top work.*\(cut\)\n {2}2\. Small$/)
  })

  test('stays within 10,000 characters, and counts what it cut', async () => {
    user.write(
      'HANDOFF.md',
      list(...Array.from({ length: 900 }, (_, index) => `Task ${index} </ondeck-brief> with a fair number of words`)),
    )
    const { additionalContext } = (await hook('SessionStart')).hookSpecificOutput
    expect(additionalContext.length).toBeLessThanOrEqual(10_000)
    expect(additionalContext).toMatch(/Cut for length: \d+ open items/)
    expect(additionalContext.match(/<\/ondeck-brief>/g)).toHaveLength(1)
  })

  test.each(['', 'not JSON', '{"cwd": "/no/such/folder", "hook_event_name": "SessionStart"}'])(
    'exits 0 with a line when given %j',
    async (input) => {
      expect(await user.run(['hook'], { input })).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(/^\{"systemMessage":"ondeck failed.*\}\n$/),
      })
    },
  )

  test('uploads the transcript after a turn, without the brief that it injected', async () => {
    const { hookSpecificOutput } = await hook('SessionStart')
    const record = (uuid, content) =>
      `${JSON.stringify({ type: 'user', uuid, sessionId: 's1', cwd: user.repo, message: { role: 'user', content } })}\n`
    const transcript_path = user.write(
      '../s1.jsonl',
      record('a', hookSpecificOutput.additionalContext) + record('b', 'Why does the zeppelin leak?'),
    )
    const hits = async (q) => (await user.json(['session', 'search', q])).hits
    await hook('Stop', { transcript_path })
    await expect.poll(() => hits('zeppelin'), PATIENT).toMatchObject([{ live: true }])
    await hook('SessionEnd', { transcript_path })
    await expect.poll(() => hits('zeppelin'), PATIENT).toMatchObject([{ live: false }])
    expect(await hits('guide')).toEqual([])
  })
})

describe('`judge`', () => {
  test('runs one judge for two at once', async () => {
    const first = user.run(['judge', '--focus', 'the launch', '--', ...judge])
    await expect.poll(() => read('prompt'), PATIENT).toContain('focus today: the launch')
    expect(await user.run(['judge', '--', ...judge])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('already running'),
    })
    answer({ changes: [] })
    expect((await first).code).toBe(0)
    expect(read('passes')).toBe('.')
    expect((await judgment()).state).toBe('no_changes')
  })

  test.each([
    ['prose', 'Looks fine to me.', /no JSON object/],
    ['an unknown item', { changes: [{ op: 'strike', item: 'ghost', reason: 'Done' }] }, /ghost/],
    ['no reason', { changes: [{ op: 'strike', item: 'FIRST' }] }, /reason/],
  ])('records an answer with %s as failed', async (_name, given, cause) => {
    answer(given)
    expect((await user.run(['judge', '--', ...judge])).code).toBe(1)
    expect(await judgment()).toMatchObject({ state: 'failed', error: expect.stringMatching(cause) })
  })

  test('records a timeout, a missing program and a crash as failed, without its secrets', async () => {
    const key = `ghp_${'aB3'.repeat(12)}`
    for (const [args, cause] of [
      [['--timeout', '0.3', '--', ...judge], /timed out/],
      [['--', 'no-such-judge'], /could not be started/],
      [
        ['--', process.execPath, '-e', `console.error('bad key ${key}'); process.exit(1)`],
        /bad key (ghp_)?\[REDACTED\]$/,
      ],
    ] as const) {
      await user.run(['judge', ...args])
      expect(await judgment()).toMatchObject({ state: 'failed', error: expect.stringMatching(cause) })
    }
  })

  test('that is killed shows in `timings` as a run that never reported', async () => {
    await user.run()
    expect((await user.run(['timings'])).code).toBe(0)
    const { child } = user.start(['judge', '--', ...judge])
    await expect.poll(() => read('passes'), PATIENT).toBe('.')
    child.kill('SIGKILL')
    await expect
      .poll(() => user.run(['timings']), PATIENT)
      .toMatchObject({ code: 1, stdout: expect.stringMatching(/MISS +No judge began and never/) })
    answer('')
  })
})

describe('`--auto`', () => {
  const refusal = (cause: RegExp) => ({ code: 3, stdout: '', stderr: expect.stringMatching(cause) })

  test('runs the configured judge, prints the final list, and does not pay twice', async () => {
    await user.run(['judge', '--save', '--', ...judge])
    answer(MOVE)
    expect(await user.run(['--auto'])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/· final.*Write the guide.*Land #1/s),
    })
    expect((await user.run(['--auto'])).code).toBe(0)
    expect(read('passes')).toBe('.')
  })

  test("waits for someone else's revision", async () => {
    const { freshness, items } = await user.json(['refresh'])
    const waiting = user.run(['--auto'])
    const revision = { handoff: freshness.handoff.id, changes: [{ op: 'note', item: items[0].id, text: 'Ask legal' }] }
    await user.run(['revise', '-'], { input: JSON.stringify(revision) })
    expect(await waiting).toMatchObject({ code: 0, stdout: expect.stringContaining('Ask legal') })
  })

  test('does not take a judgment from before the newest event', async () => {
    github.repository('acme/busy')
    user.git(['remote', 'set-url', 'origin', 'git@github.com:acme/busy'])
    await user.run(['refresh'])
    await user.run(['revise', '--no-changes'])
    github.issue('acme/busy#9', { createdAt: hoursAgo(-0.001) })
    expect(await user.run(['--auto', '--timeout', '0.5'])).toMatchObject(refusal(/before the newest events/))
  })

  test('exits 3 with no list when nobody judges, the judge fails or GitHub does', async () => {
    expect(await user.run(['--auto', '--timeout', '0.5'])).toMatchObject(refusal(/no judgment/))
    await user.run(['judge', '--save', '--', ...judge])
    answer('No idea.')
    expect(await user.run(['--auto'])).toMatchObject(refusal(/Judgment: failed/))
    await user.run(['revise', '--no-changes'])
    github.fail('down')
    expect(await user.run(['--auto'])).toMatchObject(refusal(/GitHub/))
  })
})

test("keeps the ledger in the session hub's folder, bounded and out of git", async () => {
  const ledger = join(user.repo, '.claude', 'session-hub', 'cache', 'init-timings.jsonl')
  mkdirSync(join(ledger, '..'), { recursive: true })
  const slow = { ts: hoursAgo(1), bookend: 'init', step: 'first_paint', tier: 1, ms: 11_000, session: 'x' }
  writeFileSync(ledger, `${JSON.stringify(slow)}\n`.repeat(9000))
  await hook('SessionStart')
  expect(statSync(ledger).size).toBeLessThan(300_000)
  expect(readFileSync(ledger, 'utf8')).toMatch(/^\{.*"session":"s1".*\n$/s)
  expect(user.git(['status', '--porcelain', '-uall'])).toBe('?? HANDOFF.md\n')
  expect(await user.run(['timings'])).toMatchObject({ code: 1, stdout: expect.stringMatching(/MISS +First paint/) })
})
