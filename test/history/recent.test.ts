import { expect, it } from 'vitest'
import { listSessions, recentSessions, runningSessions } from '../../src/api/operations/history.ts'
import { MINUTE } from '../../src/text/phrases.ts'
import { callOn, localHistory } from './local.ts'
import { claudeRecord, jsonLines } from './logs.ts'

const project = 'acme/web'
const HANDOFF_AT = '2026-12-31T12:00:00.000Z'
const at = (minutes: number) => new Date(Date.parse(HANDOFF_AT) + minutes * MINUTE).toISOString()

/** A session that starts and ends so many minutes after the hand-off, and makes these tool calls. */
function session(id: string, start: number, end: number, ...calls: [name: string, input: object][]): string {
  const more = { sessionId: id, cwd: '/home/dana/web', timestamp: at(end) }
  return jsonLines(
    claudeRecord('user', 'Go on', { ...more, timestamp: at(start) }),
    ...calls.map(([name, input]) => claudeRecord('assistant', [{ type: 'tool_use', name, input }], more)),
    claudeRecord('assistant', `Answer of ${id}`, more),
  )
}

it('gives the sessions since a hand-off that did not wrap up, the latest first', async () => {
  const { append, call } = localHistory()
  const logs = {
    earlier: session('earlier', -90, -60),
    writer: session('writer', -30, 1),
    resumed: session('resumed', -30, 50),
    brief: session('brief', 0.5, 1),
    wrapped: session('wrapped', 5, 20, ['Bash', { command: 'ondeck wrapup' }]),
    'brief~agent-1': session('brief', 5, 20),
    cleared: jsonLines(claudeRecord('user', '<command-name>/clear</command-name>', { timestamp: at(60) })),
    killed: jsonLines(claudeRecord('user', 'Fix it', { timestamp: at(10) })),
    terminal: 'npm test\n',
  }
  for (const [id, log] of Object.entries(logs)) await append(id, log, { project })
  await append('other', session('other', 5, 20), { project: 'acme/api' })

  const { sessions } = await call(recentSessions, { project, since: HANDOFF_AT })
  expect(sessions.map(({ session_id }) => session_id)).toEqual(['resumed', 'killed', 'brief'])
  expect(sessions[0]).toEqual({
    session_id: 'resumed',
    at: at(50),
    last_answer: 'Answer of resumed',
    resume: 'cd /home/dana/web && claude --resume resumed',
  })
})

it('gives what the last to-do list left open', async () => {
  const { append, call } = localHistory()
  const plan = (content: string, status: string): [string, object] => ['TodoWrite', { todos: [{ content, status }] }]
  const todos = async () => (await call(recentSessions, { project })).todos

  await append('second', session('second', 10, 20, plan('Ship', 'pending')), { project })
  await append('first', session('first', 0, 5, plan('Build', 'pending')), { project })
  await append('question', session('question', 30, 31), { project })
  expect(await todos()).toEqual(['Ship'])
  await append('last', session('last', 40, 50, plan('Ship', 'completed')), { project })
  expect(await todos()).toEqual([])
})

it("counts running sessions and offers filters, within a token's projects", async () => {
  const { append, call, clock, history } = localHistory()
  await append('silent', 'x', { project })
  clock.now += 11 * MINUTE
  for (const id of ['one', 'one~agent-1', 'two']) await append(id, 'x', { project })
  await append('ended', 'x', { project, ended: true })
  await append('api', session('api', 0, 1), { project: 'acme/api' })
  expect((await call(runningSessions, {})).running).toEqual({ 'acme/api': 1, 'acme/web': 2 })

  const limited = callOn(history, { name: 'ci', scope: 'read', projects: [project] })
  expect((await limited(runningSessions, {})).running).toEqual({ 'acme/web': 2 })
  expect((await limited(listSessions, { choices: true })).choices).toEqual({ projects: [project], sources: ['text'] })
  await expect(limited(recentSessions, { project: 'acme/api' })).rejects.toMatchObject({ code: 'forbidden' })
})
