import { chmodSync, realpathSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { crc32 } from 'node:zlib'
import { expect, it, onTestFinished, vi } from 'vitest'
import { logFileAt } from '../../src/client/upload/log-file.ts'
import { openSqlite } from '../../src/host/sqlite.ts'
import { writeFormat1 } from '../history/format-1.ts'
import { claudeRecord, conversation, filler, jsonLines } from '../history/logs.ts'
import { createUser, hoursAgo, type User } from '../support/cli.ts'

const ID = '11111111-1111-4111-8111-111111111111'

function newUser(): User {
  const user = createUser()
  onTestFinished(user.remove)
  return user
}

/** Writes the usual conversation as a session that ran in `cwd` an hour ago. */
function writeSession(user: User, cwd = user.repo): string {
  const records = conversation().trimEnd().split('\n')
  const more = { sessionId: ID, cwd, timestamp: hoursAgo(1) }
  return user.write(`../logs/${ID}.jsonl`, jsonLines(...records.map((record) => ({ ...JSON.parse(record), ...more }))))
}

it('shows a session as a conversation, by the start of its id', async () => {
  const user = newUser()
  await user.run(['session', 'upload', writeSession(user)])
  const { stdout } = await user.run(['session', 'show', '1111'])
  expect(stdout).toContain('You:\n  Why does the test fail?')
  expect(stdout).toContain('Tool Bash:\n  npm test\n\nFailed:\n  TypeError: quota is undefined')
  expect(stdout).toContain(`Resume: cd ${user.repo} && claude --resume ${ID}`)
})

it('names the file of a folded call, and unfolds the same window', async () => {
  const user = newUser()
  const input = { content: filler(2000), file_path: '/web/quota.ts' }
  const write = claudeRecord('assistant', [{ type: 'tool_use', id: 'write', name: 'Write', input }])
  await user.run(['session', 'upload', user.write(`${ID}.jsonl`, jsonLines(claudeRecord('user', 'Go on'), write))])
  const { stdout } = await user.run(['session', 'show', '1111', '--offset', '9'])
  expect(stdout).toContain('Tool Write quota.ts:\n')
  expect(stdout).toContain('Unfolded: ondeck session show 11111111 --offset 9 --fold-bytes 0')
})

it('takes the rotated logs of a folder, and names the files that it leaves out or finds damaged', async () => {
  const user = newUser()
  for (const name of ['app.log.1', 'BUILD.LOG', 'chat.json']) user.write(`logs/${name}`, 'started\n')
  const damaged = user.write('logs/damaged.jsonl', `${conversation()}{"type": \n`)
  const { stdout, stderr } = await user.run(['session', 'upload', 'logs'])
  expect(stdout).toContain('Uploaded 3 sessions')
  expect(stdout).toContain(`Passed over 1 record of an unknown type, or damaged, in ${damaged}.`)
  expect(stderr).toBe('Left out 1 file not named like a log: chat.json. To upload one, give its path.\n')
})

it('moves a stored session to the project that is named, though its file has nothing new', async () => {
  const user = newUser()
  const path = writeSession(user)
  await user.run(['session', 'upload', path])
  await user.run(['session', 'upload', '--project', 'Acme/API', path])
  const { stdout } = await user.run(['session', 'history', '--json'])
  expect(JSON.parse(stdout).sessions).toMatchObject([{ session_id: ID, project: 'acme/api' }])
})

it.runIf(process.platform !== 'win32')('resumes a session in its agent and folder, also by a subagent', async () => {
  const user = newUser()
  const folder = dirname(user.write("it's here/file", ''))
  user.write(`../logs/${ID}/subagents/agent-1.jsonl`, jsonLines(claudeRecord('user', 'Look around')))
  await user.run(['session', 'upload', writeSession(user, folder)])
  const agent = user.write('../bin/claude', '#!/bin/sh\necho "$(pwd -P) $*"; exit 7\n')
  chmodSync(agent, 0o755)
  const env = { PATH: dirname(agent) }

  const resumed = { code: 7, stdout: `${realpathSync(folder)} --resume ${ID}\n` }
  expect(await user.run(['session', 'resume', '11111111'], { env })).toMatchObject(resumed)
  expect(await user.run(['session', 'resume', '11111111~agent-1'], { env })).toMatchObject(resumed)
  expect((await user.run(['session', 'resume', '1111', '--print'])).stdout).toBe(
    `cd '${user.repo}/it'\\''s here' && claude --resume ${ID}\n`,
  )
  rmSync(agent)
  expect((await user.run(['session', 'resume', '1111'], { env })).stderr).toContain('`claude` could not be started')
  rmSync(folder, { recursive: true })
  expect((await user.run(['session', 'resume', '1111'], { env })).stderr).toContain('is not on this machine')
})

it('tells the next paint of a session that did not wrap up', async () => {
  const user = newUser()
  user.write('HANDOFF.md', '## Next steps\n- Write the docs\n', hoursAgo(2))
  await user.run(['wrapup', '--at', hoursAgo(2)])
  await user.run(['session', 'upload', '--quiet', '--ended', writeSession(user)])
  expect((await user.json()).since.sessions).toMatchObject([
    { session_id: ID, last_answer: 'Only the tag is left.', resume: `cd ${user.repo} && claude --resume ${ID}` },
  ])
})

it("makes the list of the last session's open to-dos where there is no hand-off", async () => {
  const user = newUser()
  await user.run(['session', 'upload', '--quiet', '--ended', writeSession(user)])
  expect(await user.json()).toMatchObject({
    freshness: { handoff: { stand_in: 'todos' } },
    items: [{ text: 'Tag the release' }],
    since: { sessions: [{ session_id: ID }] },
  })
})

it('gives turns to a session of format 1 whose file is still there, once', async () => {
  const user = newUser()
  const log = conversation()
  const path = user.write(`${ID}.jsonl`, log)
  const { stamp, origin } = logFileAt(path)
  const reader = { seen: '', nameRank: 1, dated: true, skipped: 0, probed: 0, source: 'claude' }
  const upload = { origin, offset: statSync(path).size, checksums: { all: crc32(log), head: 0, end: 0 }, reader }
  const passages = ['> Why does the test fail?\n\n']
  writeFormat1(user.home, [{ id: ID, source: 'claude', stamp, passages, bookmarks: { upload } }])
  expect((await user.json(['session', 'show', ID])).turns).toMatchObject([{ role: null }])

  await user.run(['session', 'upload', path])
  expect((await user.json(['session', 'show', ID])).turns[0]).toMatchObject({ role: 'user' })
  expect((await user.json(['session', 'history'])).sessions).toHaveLength(1)
  expect((await user.json(['session', 'upload', path])).sessions).toMatchObject([{ outcome: 'unchanged' }])
})

it('goes on with an upgrade that was killed, and shows the list and finds sessions meanwhile', async () => {
  const user = newUser()
  const passages = Array.from({ length: 100 }, () => filler(12_000))
  const ids = Array.from({ length: 40 }, (_, count) => `old${count}`)
  writeFormat1(
    user.home,
    ids.map((id) => ({ id, passages: [...passages, 'needle\n'] })),
  )
  user.write('HANDOFF.md', '## Next steps\n- Write the docs\n')
  await user.run(['session', 'history'])
  const sql = openSqlite(join(user.home, 'history.db'))
  onTestFinished(sql.close)
  const left = () => sql.all('SELECT 1 FROM sessions WHERE rules = 0').length
  const hits = async () => (await user.json(['session', 'search', 'needle'])).total

  const { child, done } = user.start(['session', 'upload'])
  await vi.waitFor(() => expect(left()).toBeLessThan(ids.length), { timeout: 30_000, interval: 5 })
  child.kill('SIGKILL')
  await done
  expect(left()).toBeGreaterThan(0)
  expect(await hits()).toBe(ids.length)
  expect((await user.run()).stdout).toContain('Write the docs')

  await user.run(['session', 'upload'])
  expect(left()).toBe(0)
  expect(await hits()).toBe(ids.length)
}, 120_000)
