import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { findProgram } from '../../src/client/setup/launcher.ts'
import { BIN, createUser, type User } from '../support/cli.ts'
import { putOnPath } from './on-path.ts'

const WORK = expect.stringContaining('1. Oil the rudder')

let user: User
beforeEach(() => {
  user = createUser()
  user.write('HANDOFF.md', '## Next steps\n\n- Oil the rudder\n')
})
afterEach(() => user.remove())

const start = (more = {}) => ({
  hook_event_name: 'SessionStart',
  session_id: 's',
  transcript_path: null,
  cwd: user.repo,
  ...more,
})

async function answerTo(event: object, env = {}) {
  const { stdout } = await user.run(['hook'], { input: JSON.stringify(event), cwd: user.folder, env })
  return stdout ? JSON.parse(stdout) : undefined
}

describe.each([
  ['sh', '-c', 'claude', '.claude/settings.json', 'command'],
  ['bash', '-c', 'gemini', '.gemini/settings.json', 'command'],
  ['sh', '-c', 'codex', '.codex/hooks.json', 'command'],
  ['pwsh', '-Command', 'claude', '.claude/settings.json', 'command'],
  ['pwsh', '-Command', 'codex', '.codex/hooks.json', 'commandWindows'],
])('in %s %s, the hook of %s', (name, option, agent, file, field) => {
  const shell = findProgram(name) ?? ''

  async function installed() {
    await user.run(['init', agent])
    const line = JSON.parse(readFileSync(join(user.repo, file), 'utf8')).hooks.SessionStart[0].hooks[0][field]
    const env = { ...user.env, POWERSHELL_TELEMETRY_OPTOUT: '1', DOTNET_ROOT: process.env.DOTNET_ROOT }
    return () => spawnSync(shell, [option, line], { input: JSON.stringify(start()), env, encoding: 'utf8' })
  }

  test.skipIf(!shell)('runs as it is written, and is silent for a teammate without ondeck', async () => {
    const bin = putOnPath(user)
    const run = await installed()
    expect(JSON.parse(run().stdout)).toMatchObject({ systemMessage: WORK })
    rmSync(join(bin, 'ondeck'))
    expect(run()).toMatchObject({ status: 0, stdout: '', stderr: '' })
  })

  // Full paths are for the system that they were written on.
  test.skipIf(!shell || (name === 'pwsh' && field === 'command'))('runs where ondeck is not on PATH', async () => {
    const run = await installed()
    expect(JSON.parse(run().stdout)).toMatchObject({ systemMessage: WORK })
  })
})

test.each([
  ['an event', () => JSON.stringify(start()), '1. Oil the rudder'],
  ['nothing', () => '', 'ondeck failed'],
])('answers and ends while its input stays open after %s', async (_what, input, answer) => {
  const child = spawn(process.execPath, [BIN, 'hook'], { env: user.env, cwd: user.repo })
  child.stdin.write(input())
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')])
  expect(JSON.parse(output).systemMessage).toContain(answer)
  expect(code).toBe(0)
})

test('starts an upload at a second start only while a turn is unfinished', async () => {
  const spawned = join(user.folder, 'spawned')
  const spy = `require('node:child_process').spawn = (_node, args) => {
    require('node:fs').appendFileSync(${JSON.stringify(spawned)}, args.join(' '))
    return { on: () => ({ unref() {} }) }
  }`
  const env = { NODE_OPTIONS: `--require "${user.write('../spy.cjs', spy).replaceAll('\\', '/')}"` }
  async function startedBy(event: object) {
    writeFileSync(spawned, '')
    await answerTo(start(event), env)
    return readFileSync(spawned, 'utf8')
  }

  expect(await startedBy({ session_id: 'first' })).toContain('--session=first')
  expect(await startedBy({ session_id: 'second' })).toBe('')
  await startedBy({ session_id: 'second', hook_event_name: 'UserPromptSubmit' })
  expect(await startedBy({ session_id: 'third' })).toContain('--session=third')
  expect(await startedBy({ session_id: 'second', hook_event_name: 'Stop' })).toContain('session upload')
  expect(await startedBy({ session_id: 'fourth' })).toBe('')
})

test("answers Cursor in Cursor's words, and only where it listens", async () => {
  const event = { conversation_id: 'c', workspace_roots: [user.repo], transcript_path: null }
  expect(await answerTo({ ...event, hook_event_name: 'sessionStart' })).toEqual({ additional_context: WORK })
  await user.run(['add', 'Hoist the sail'])
  expect(await answerTo({ ...event, hook_event_name: 'beforeSubmitPrompt' })).toBeUndefined()
})

test('answers Copilot once, however many files list the hook', async () => {
  const event = start({ transcript_path: undefined, timestamp: '2027-01-04T09:00:00.000Z' })
  expect(await answerTo(event)).toEqual({ additionalContext: WORK })
  expect(await answerTo(event)).toBeUndefined()
})

test("relays a revision with Gemini's prompt event", async () => {
  await answerTo(start())
  await user.run(['revise', '-'], {
    input: JSON.stringify({ summary: 'Wind', changes: [{ op: 'add', text: 'Hoist the sail', reason: 'Wind' }] }),
  })
  expect((await answerTo(start({ hook_event_name: 'BeforeAgent' }))).hookSpecificOutput).toEqual({
    hookEventName: 'BeforeAgent',
    additionalContext: expect.stringContaining('Hoist the sail'),
  })
})

describe('in a submodule', () => {
  let library: string
  beforeEach(() => {
    user.git(['init', '-q', '../library'])
    user.git(['commit', '-qm', 'Start', '--allow-empty'], { cwd: join(user.folder, 'library') })
    user.git(['-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', join(user.folder, 'library'), 'library'])
    library = join(user.repo, 'library')
  })

  test('a session shows the list around it until the submodule has its own', async () => {
    expect(await answerTo(start({ cwd: library }))).toMatchObject({ systemMessage: WORK })
    user.write('library/HANDOFF.md', '## Next steps\n\n- Sort the shelves\n')
    expect((await answerTo(start({ cwd: library }))).systemMessage).toContain('1. Sort the shelves')
  })

  test('a session that only went there keeps its project', async () => {
    user.write('library/HANDOFF.md', '## Next steps\n\n- Sort the shelves\n')
    expect(await answerTo(start({ cwd: library }), { CLAUDE_PROJECT_DIR: user.repo })).toMatchObject({
      systemMessage: WORK,
    })
  })
})
