import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import {
  forgetSession,
  listSessions,
  sessionLog,
  sessionStatuses,
  sessionTurns,
  uploadSessions,
} from '../../src/api/operations/history.ts'
import { PLAIN } from '../../src/text/terminal.ts'
import { callOn, localHistory, shorthand } from './local.ts'
import { claudeRecord, conversation, filler, GITHUB_TOKEN, jsonLines, SECRET_PART, STARTED } from './logs.ts'

const ID = '11111111-1111-4111-8111-111111111111'
const toolUse = (name: string, input: object) =>
  claudeRecord('assistant', [{ type: 'tool_use', id: name, name, input }])

async function listed(...records: object[]) {
  const { append, call } = localHistory()
  for (const record of records) await append('log', jsonLines(record))
  return (await call(listSessions, {})).sessions[0]
}

it('keeps who said what, and what each call did', async () => {
  const { append, call, text } = localHistory()
  await append(ID, conversation())
  const { session, turns } = await call(sessionTurns, { id: ID })
  expect(turns).toMatchObject([
    { role: 'user', text: 'Why does the test fail?', time: STARTED, offset: 0 },
    { role: 'thinking', text: 'Run it first.' },
    { role: 'tool_call', tool: 'Bash', command: 'npm test', text: 'npm test' },
    { role: 'tool_result', failed: true, call: turns[2]?.call, text: 'TypeError: quota is undefined' },
    { role: 'tool_call', tool: 'Edit', changes: ['/home/dana/web/src/quota.ts'] },
    { role: 'assistant' },
    { role: 'user' },
    { role: 'tool_call', tool: 'TodoWrite' },
    { role: 'assistant', text: 'Only the tag\nis left.' },
  ])
  expect((await text(ID)).slice(turns[6]?.offset)).toMatch(/^> Plan the release/)
  expect(session).toMatchObject({
    short_id: '11111111',
    cwd: '/home/dana/web',
    branch: 'fix-quota',
    last_answer: 'Only the tag is left.',
    last_turn_at: STARTED,
    open_todos: ['Tag the release'],
    wrapped_up: false,
    resume: 'cd /home/dana/web && claude --resume session',
  })
})

it('pages through any conversation in both directions, and neither repeats nor loses a byte', async () => {
  const said = fc.tuple(fc.constantFrom('word ', 'é犀\n', 'a\n\n', '🧪'), fc.oneof(fc.nat(40), fc.nat(9000)))
  const sizes = fc.record({ max_bytes: fc.integer({ min: 300, max: 40_000 }), fold_bytes: fc.constantFrom(0, 50) })
  const property = fc.asyncProperty(fc.array(said, { minLength: 1, maxLength: 8 }), sizes, async (texts, size) => {
    const { append, call } = localHistory()
    for (const [index, [unit, times]] of texts.entries()) {
      const text = `${unit.repeat(times)}.`
      await append(
        'log',
        jsonLines(claudeRecord('assistant', index % 2 ? text : [{ type: 'thinking', thinking: text }])),
      )
    }
    const log = Buffer.from((await call(sessionLog, { id: 'log', tail_bytes: 1e6 })).text)
    const forwards = []
    for (let offset = 0; offset < log.length; ) {
      const window = await call(sessionTurns, { id: 'log', offset, ...size })
      expect(window.from).toBe(offset)
      forwards.push(...window.turns)
      offset = window.to
    }
    const backwards = []
    for (let before = log.length; before > 0; ) {
      const window = await call(sessionTurns, { id: 'log', before, ...size })
      expect(window.to).toBe(before)
      backwards.unshift(...window.turns)
      before = window.from
    }
    for (const turns of [forwards, backwards]) {
      expect(turns.filter(({ continued }) => !continued)).toHaveLength(texts.length)
      for (const { offset, bytes, folded_bytes = 0, text } of turns) {
        const stored = log.toString('utf8', offset, offset + bytes - folded_bytes)
        const endsTurn = log.toString('utf8', 0, offset + bytes).endsWith('.\n\n')
        if (folded_bytes) expect(text.trimEnd()).toBe(stored.trimEnd())
        else expect(text).toBe(endsTurn ? stored.replace(/\n\n$/, '') : stored)
      }
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 40 })
})

it("shows a hit that lies deep in a folded result, in a tool's answer of under 4 kB that says how to read on", async () => {
  const { append, call, search } = localHistory()
  await append(ID, conversation(`${filler(300_000)}ECONNREFUSED 5432\n${filler(300_000)}`))
  for (let count = 0; count < 30; count++) await append(ID, conversation())
  const [hit] = await search('ECONNREFUSED')
  const window = await call(sessionTurns, { ...sessionTurns.tool?.defaults, id: ID, around: hit?.offset })
  const text = sessionTurns.tool?.text?.(window, { style: PLAIN, now: 0 }) ?? ''
  expect(text).toContain('ECONNREFUSED 5432')
  expect(text).toContain('The quota had no default.')
  expect(text).toContain(`offset=${window.to}`)
  expect(Buffer.byteLength(text)).toBeLessThan(4000)
})

it('drops empty lines before a transcript, and keeps those before terminal output', async () => {
  const { append, text } = localHistory()
  await append('clean', conversation())
  for (const part of ['\r\n', `\n${conversation()}`]) await append('spaced', part)
  for (const part of ['\r\n', '\nstarted\n']) await append('terminal', part)
  expect(await text('spaced')).toBe(await text('clean'))
  expect(await text('terminal')).toBe('\r\n\nstarted\n')
})

it('keeps a slash command as it was typed', async () => {
  const { append, text } = localHistory()
  const name = '<command-name>/review</command-name>'
  const message = '<command-message>review</command-message>'
  const prompts = [`${message}\n${name}`, `${name}\n  ${message}\n  <command-args>is a < b?</command-args>`]
  await append(ID, jsonLines(...prompts.map((prompt) => claudeRecord('user', prompt))))
  expect(await text(ID)).toBe('> /review\n\n> /review is a < b?\n\n')
})

it('gives a hit the answer that ended its request', async () => {
  const { append, search } = localHistory()
  await append(ID, conversation())
  expect(await search('TypeError')).toMatchObject([{ outcome: 'The quota had no default. It has one now.' }])
})

it('changes the edition when text that could have been read is replaced, and only then', async () => {
  const { append, call } = localHistory()
  const edition = async () => (await call(sessionTurns, { id: 'live', max_bytes: 0 })).edition
  await append('live', 'connecting to ')
  const first = await edition()
  await append('live', 'postgres://app:hunter2')
  expect(await edition()).toBe(first)
  await append('live', '@db\n')
  const second = await edition()
  expect(second).not.toBe(first)
  const [{ mark = '' } = {}] = (await call(sessionStatuses, { ids: ['live'] })).sessions
  await call(uploadSessions, { pieces: [{ id: 'live', after: mark, mark: 'b', restart: true, text: 'anew' }] })
  expect([first, second]).not.toContain(await edition())
})

it('redacts commands, paths, folders, branches, plans and answers', async () => {
  const { append, call } = localHistory()
  const where = { cwd: `/tmp/${GITHUB_TOKEN}`, gitBranch: GITHUB_TOKEN }
  const log = jsonLines(
    claudeRecord('assistant', `${'x '.repeat(140)}${GITHUB_TOKEN}`, where),
    toolUse('Bash', { command: `echo ${'x '.repeat(140)}${GITHUB_TOKEN}` }),
    toolUse('Read', { file_path: `${GITHUB_TOKEN}.txt` }),
    toolUse('TodoWrite', { todos: [{ content: `Revoke ${GITHUB_TOKEN}` }] }),
  )
  await append('log', log)
  expect(JSON.stringify(await call(sessionTurns, { id: 'log' }))).not.toContain(SECRET_PART)
})

describe('a title', () => {
  const command =
    '<command-message>review</command-message><command-name>/review</command-name><command-args>41</command-args>'
  it.each([
    [['[Request interrupted by user]', '<system-reminder>x</system-reminder>', 'Fix it', 'More'], 'Fix it'],
    [[command], '/review 41'],
    [[command, 'Fix it'], 'Fix it'],
    [['[Request interrupted by user]'], 'Reading the code.'],
  ])('after the prompts %j is %j', async (prompts, title) => {
    const records = [
      ...prompts.map((text) => claudeRecord('user', text)),
      claudeRecord('assistant', 'Reading the code.'),
    ]
    expect((await listed(...records))?.session_name).toBe(title)
  })
})

it.each([
  ['a wrap-up', [toolUse('Bash', { command: 'ondeck wrapup HANDOFF.md' })], true],
  ['a written hand-off', [toolUse('Write', { file_path: 'docs/HANDOFF.md' })], true],
  ['a draft', [toolUse('Bash', { command: 'ondeck wrapup --draft' })], false],
  ['more work', [toolUse('mcp__ondeck__wrapup', {}), toolUse('Edit', { file_path: 'a.ts' })], false],
])('knows whether a session has wrapped up after %s', async (_name, records, wrapped_up) => {
  expect(await listed(...records)).toMatchObject({ wrapped_up })
})

it('follows a plan that changes one item at a time', async () => {
  const created = (id: string, subject: string) =>
    claudeRecord('user', [{ type: 'tool_result', content: 'Created' }], { toolUseResult: { task: { id, subject } } })
  const done = toolUse('TaskUpdate', { taskId: '1', status: 'completed' })
  expect((await listed(created('1', 'Build'), created('2', 'Ship'), done))?.open_todos).toEqual(['Ship'])
})

it('quotes the folder in a resume line, and gives none for an id that could be an option', async () => {
  expect((await listed(claudeRecord('user', 'Hi', { cwd: "/it's $(here)" })))?.resume).toBe(
    `cd '/it'\\''s $(here)' && claude --resume session`,
  )
  expect((await listed(claudeRecord('user', 'Hi', { sessionId: '--yolo' })))?.resume).toBeNull()
})

it('lists subagents and tool results under their parent, and on their own while it is missing', async () => {
  const { append, call } = localHistory()
  const names = async (input = {}) => (await call(listSessions, input)).sessions.map((each) => each.session_name)
  await append(`${ID}~result-bn6s1scru`, 'output', { name: 'bn6s1scru.txt' })
  expect(await names()).toEqual(['bn6s1scru.txt'])
  await append(ID, conversation())
  expect((await call(listSessions, {})).sessions).toMatchObject([{ session_id: ID, subagents: 1 }])
  expect(await names({ parent: '1111' })).toEqual(['Tool output of: Why does the test fail?'])
})

it('reads a session by any start of its id, and forgets it only by four characters or the whole id', async () => {
  const { append, call, text } = localHistory()
  for (const id of ['deploy', 'ci']) await append(id, id)
  expect(await text('d')).toBe('deploy')
  await expect(call(forgetSession, { id: 'dep' })).rejects.toThrow('give at least 4 characters of its id: deploy.')
  expect(await call(forgetSession, { id: 'depl' })).toEqual({ forgotten: ['deploy'] })
  expect(await call(forgetSession, { id: 'ci' })).toEqual({ forgotten: ['ci'] })
})

it('takes the start of an id, and names the candidates when there are several', async () => {
  const { append, call, text } = localHistory()
  const twin = ID.replace('-1111-', '-1122-')
  for (const id of [ID, twin, `${ID}~agent-1`, 'build', 'build-2']) await append(id, id)
  for (const { session_id, short_id } of [
    ...(await call(listSessions, {})).sessions,
    ...(await call(listSessions, { parent: ID })).sessions,
  ]) {
    expect(await text(short_id)).toBe(session_id)
  }
  await expect(text('11111111')).rejects.toThrow(`2 sessions start with "11111111": ${ID}, ${twin}.`)
  expect(await text('build-')).toBe('build-2')
  await expect(text('b')).rejects.toThrow('2 sessions start with "b": build, build-2.')
  expect(await call(forgetSession, { id: '11111111-111' })).toEqual({ forgotten: [ID, `${ID}~agent-1`] })
  await call(forgetSession, { id: 'build' })
  await call(forgetSession, { id: 'build' })
  expect(await text('build-2')).toBe('build-2')
})

it('filters by the day on which a session started', async () => {
  const { append, call } = localHistory()
  await append(ID, conversation())
  const countOf = async (input: object) => (await call(listSessions, input)).sessions.length
  expect(await countOf({ since: '2026-03-04', until: '2026-03-04' })).toBe(1)
  expect(await countOf({ until: '2026-03-03' })).toBe(0)
  expect(await countOf({ active_since: '2026-03-05' })).toBe(0)
})

it.each([
  ['little-endian', Buffer.from('\uFEFFhello\n', 'utf16le')],
  ['big-endian', Buffer.from('\uFEFFhello\n', 'utf16le').swap16()],
  ['without a byte order mark', Buffer.from('hello\n', 'utf16le')],
])('refuses UTF-16, %s, and stores nothing', async (_name, bytes) => {
  const { append, call } = localHistory()
  await expect(append('log', bytes)).rejects.toThrow('This log is UTF-16')
  expect((await call(listSessions, {})).sessions).toEqual([])
})

it("keeps a token for one project away from another's sessions", async () => {
  const { append, history, text } = localHistory()
  await append('theirs', conversation(), { project: 'acme/private' })
  await append('nobodys', 'TypeError')
  const limited = shorthand(callOn(history, { name: 'ci', scope: 'write', projects: ['acme/web'] }))
  const { call } = limited
  await limited.append('theirs~mine', 'TypeError', { project: 'acme/web' })
  await limited.append('theirs~mine', ' again')

  expect(await limited.found('TypeError')).toEqual(['theirs~mine'])
  expect((await call(listSessions, {})).sessions).toMatchObject([{ parent: null, cwd: null, resume: null }])
  expect((await call(sessionStatuses, { ids: ['theirs', 'nobodys'] })).sessions).toEqual([])
  for (const id of ['theirs', 'nobodys', 'nobo']) {
    for (const operation of [sessionLog, sessionTurns, forgetSession]) {
      await expect(call(operation, { id })).rejects.toMatchObject({ code: 'not_found' })
    }
  }
  const piece = { id: 'theirs', after: null, mark: '', text: '', restart: true, project: 'acme/web' }
  await expect(call(uploadSessions, { pieces: [piece] })).rejects.toMatchObject({ code: 'forbidden' })
  await expect(limited.append('theirs', 'x', { project: 'acme/web' })).rejects.toMatchObject({ code: 'forbidden' })
  await expect(limited.append('new', 'x')).rejects.toMatchObject({ code: 'forbidden' })
  expect(await text('theirs')).toContain('quota')
})
