import { appendFileSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { claudeRecord, jsonLines } from '../history/logs.ts'
import { createUser, type User } from '../support/cli.ts'

const ID = '3f2b8a10-1c2d-4e5f-8a9b-0c1d2e3f4a5b'

let user: User
beforeEach(() => {
  user = createUser()
})
afterEach(() => user.remove())

const inHome = (name: string, content: string | object) =>
  user.write(`../user/${name}`, typeof content === 'string' ? content : JSON.stringify(content))

/** Uploads, and gives every session with its text, the oldest first. */
async function uploaded(...paths: string[]) {
  expect(await user.run(['session', 'upload', ...paths])).toMatchObject({ code: 0 })
  const { sessions } = await user.json(['session', 'history'])
  for (const session of sessions) session.text = (await user.run(['session', 'log', session.session_id])).stdout.trim()
  return sessions.toSorted((a, b) => a.created_at.localeCompare(b.created_at))
}

const textBlock = (text: string) => ({ type: 'text', text })

test('finds a Cursor chat by the name of its folder', async () => {
  const store = user.repo.slice(1).replace(/[^a-z\d]+/gi, '-')
  const prompt =
    '<timestamp>Sunday, Jan 3, 2027, 1:06 PM (UTC+3)</timestamp>\n<user_query>\nFix the login\n</user_query>'
  const calls = [
    { type: 'tool_use', name: 'StrReplace', input: { path: 'login.ts' } },
    {
      type: 'tool_use',
      name: 'CallMcpTool',
      input: { server: 'user-ondeck', toolName: 'wrapup', arguments: { markdown: 'Oil' } },
    },
  ]
  const log = jsonLines(
    { role: 'user', message: { content: [textBlock(prompt)] } },
    { role: 'assistant', message: { content: [textBlock('On it.'), ...calls] } },
    { type: 'turn_ended', status: 'success' },
  )
  inHome(`.cursor/projects/${store}/agent-transcripts/${ID}/${ID}.jsonl`, log)
  inHome(`.cursor/projects/elsewhere/agent-transcripts/other/other.jsonl`, log)

  expect(await uploaded()).toMatchObject([
    {
      session_id: ID,
      source: 'cursor',
      project: 'acme/web',
      created_at: '2027-01-03T10:06:00.000Z',
      skipped_records: 0,
      resume: `cd ${user.repo} && cursor-agent --resume ${ID}`,
      text: '> Fix the login\n\nOn it.\n\n* StrReplace\nlogin.ts\n\n* mcp__user-ondeck__wrapup',
    },
  ])
})

test("follows a task of Cline's extension as its file is rewritten", async () => {
  const storage = '.config/Code/User/globalStorage/saoudrizwan.claude-dev'
  const task = String(Date.now())
  const messages = [
    { role: 'user', content: ['<task>\nFix the login\n</task>', '<environment_details>\nsrc/'].map(textBlock) },
    { role: 'assistant', content: 'I will run the tests.' },
    { role: 'user', content: ["[execute_command for 'npm test'] Result:", '1 failed'].map(textBlock) },
  ]
  inHome(`${storage}/state/taskHistory.json`, [{ id: task, cwdOnTaskInitialization: user.repo }])
  inHome(`${storage}/tasks/${task}/api_conversation_history.json`, messages.slice(0, 1))
  expect(await uploaded()).toMatchObject([{ source: 'cline', project: 'acme/web', text: '> Fix the login' }])

  inHome(`${storage}/tasks/${task}/api_conversation_history.json`, messages)
  const text = "> Fix the login\n\nI will run the tests.\n\n[execute_command for 'npm test'] Result:\n\n1 failed"
  expect(await uploaded()).toMatchObject([{ text, resume: null, skipped_records: 0 }])
})

describe('Aider', () => {
  const FIRST =
    '\n# aider chat started at 2027-01-02 09:00:00\n\n> Aider v0.86  \n\n#### Fix the login  \n#### today  \n\nDone.\n\n> Applied edit to login.py  \n'

  test('has a session for each heading of its history', async () => {
    const path = user.write('.aider.chat.history.md', FIRST)
    const [first] = await uploaded()
    expect(first).toMatchObject({ source: 'aider', project: 'acme/web', session_name: 'Fix the login today' })

    appendFileSync(path, '\n# aider chat started at 2027-01-03 09:00:00\n\n#### Add a test\n')
    expect(await uploaded()).toMatchObject([
      { session_id: first.session_id, text: first.text },
      { text: '> Add a test' },
    ])
    expect((await user.json(['session', 'search', 'login', '--file', 'login.py'])).hits).toHaveLength(1)
  })

  test('is not read through a link', async () => {
    symlinkSync(inHome('private/.aider.chat.history.md', FIRST), join(user.repo, '.aider.chat.history.md'))
    expect(await uploaded()).toEqual([])
  })
})

test("reports OpenCode's damaged database, and reads the other agents' logs", async () => {
  inHome('.local/share/opencode/opencode.db', 'This is no database, whatever its name says. '.repeat(50))
  inHome(`.claude/projects/web/${ID}.jsonl`, jsonLines(claudeRecord('user', 'Hello', { cwd: user.repo })))
  expect((await user.run(['session', 'upload'])).stderr).toContain("OpenCode's sessions cannot be read")
  expect(await uploaded()).toMatchObject([{ session_id: ID }])
})

describe('links', () => {
  test("are followed among an agent's logs, each once", async () => {
    const log = (words: string) => jsonLines(claudeRecord('user', words, { cwd: user.repo }))
    const projects = join(user.folder, 'user/.claude/projects')
    mkdirSync(projects, { recursive: true })
    user.write(`../disk/web/${ID}.jsonl`, log('In a linked folder'))
    symlinkSync(join(user.folder, 'disk/web'), join(projects, 'web'))
    symlinkSync(projects, join(user.folder, 'disk/web/loop'))
    symlinkSync(user.write('../disk/one.jsonl', log('In a linked file')), join(projects, 'one.jsonl'))
    symlinkSync('nowhere', join(projects, 'broken.jsonl'))
    expect((await uploaded()).map(({ text }) => text).sort()).toEqual(['> In a linked file', '> In a linked folder'])
  })

  test('that came with a clone are not followed out of it', async () => {
    user.write('logs/build.log', 'compiled\n')
    symlinkSync(inHome('diary', 'private\n'), join(user.repo, 'logs/more.log'))
    user.git(['add', '.'])
    user.git(['commit', '-qm', 'Add logs'])
    expect((await user.run(['session', 'upload', 'logs'])).stderr).toContain('more.log was passed over')
    expect(await uploaded('logs')).toMatchObject([{ text: 'compiled' }])
  })
})
