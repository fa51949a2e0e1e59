import { appendFileSync, mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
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

test.each(['', '1'])(
  "reads both versions of OpenCode's tables, with ONDECK_NODE_20_LIBRARIES=%j",
  async (libraries) => {
    user.env.ONDECK_NODE_20_LIBRARIES = libraries
    const database = new DatabaseSync(inHome('.local/share/opencode/opencode.db', ''))
    const now = Date.now()
    const session = (id: string, age: number) => `('${id}', NULL, '${user.repo}', 'Title', ${now - age}, ${now - age})`
    database.exec(`
    PRAGMA journal_mode = WAL;
    CREATE TABLE session (id, parent_id, directory, title, time_created, time_updated);
    CREATE TABLE session_v2 AS SELECT * FROM session;
    CREATE TABLE message (id, session_id, time_created, time_updated, data);
    CREATE TABLE part (id, message_id, session_id, data);
    CREATE TABLE session_message (session_id, type, seq, time_created, time_updated, data);
    INSERT INTO session VALUES ${session('ses_old', 9000)}, ${session('ses_copied', 5000)};
    INSERT INTO message VALUES ('m', 'ses_old', 0, 0, '{"role": "user"}');
    INSERT INTO part VALUES ('p', 'm', 'ses_old', '{"type": "text", "text": "In version 1"}');
    INSERT INTO session_v2 VALUES ${session('ses_copied', 5000)};
    INSERT INTO session_message VALUES ('ses_copied', 'user', 1, 0, 0, '{"text": "In version 2"}')`)
    expect(await uploaded('opencode:ses_copied')).toMatchObject([{ session_id: 'ses_copied', text: '> In version 2' }])

    database.exec(`UPDATE session_message SET data = '{"text": "Edited"}', time_updated = ${now}`)
    expect(await uploaded()).toMatchObject([{ text: '> In version 1' }, { text: '> Edited' }])
    database.close()
  },
)

test.each([
  {
    source: 'copilot',
    path: `.copilot/session-state/${ID}/events.jsonl`,
    records: (cwd: string) => [
      { type: 'session.start', data: { sessionId: ID, context: { cwd } } },
      { type: 'user.message', data: { content: 'Build it' } },
      { type: 'session.usage_record', data: {} },
      { type: 'tool.execution_start', data: { toolCallId: 'c', toolName: 'bash', arguments: { command: 'make' } } },
      { type: 'tool.execution_complete', data: { toolCallId: 'c', result: { content: 'no rule' } } },
    ],
  },
  {
    source: 'pi',
    path: `.pi/agent/sessions/web/2027_${ID}.jsonl`,
    records: (cwd: string) => [
      { type: 'session', id: ID, cwd, timestamp: new Date() },
      { type: 'message', message: { role: 'user', content: 'Build it' } },
      { type: 'model_change' },
      { type: 'message', message: { role: 'bashExecution', command: 'make', output: 'no rule' } },
    ],
  },
])("finds $source's log, and counts only the record that it does not know", async ({ source, path, records }) => {
  inHome(path, jsonLines(...records(user.repo), { type: 'hologram' }))
  const text = '> Build it\n\n* bash\nmake\n\nno rule'
  expect(await uploaded()).toMatchObject([{ session_id: ID, source, project: 'acme/web', skipped_records: 1, text }])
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
