import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { listSessions } from '../../src/api/operations/history.ts'
import { readable } from '../../src/text/escapes.ts'
import { localHistory } from './local.ts'
import { claudeRecord, codexRecord, jsonLines, STARTED } from './logs.ts'

async function read(log: string | Uint8Array): Promise<object> {
  const { append, text, call } = localHistory()
  await append('log', log, { ended: true })
  return { ...(await call(listSessions, {})).sessions[0], text: await text('log', true) }
}

const BRIEF = '<ondeck-brief>\n1. Land the fix\n</ondeck-brief>'

describe('Claude Code', () => {
  const prompt = claudeRecord('user', [
    { type: 'image', source: { type: 'base64', data: 'iVBORw0KGgo' } },
    { type: 'text', text: 'Fix the build' },
  ])
  const log = jsonLines(
    { type: 'file-history-snapshot', snapshot: {} },
    claudeRecord('user', BRIEF, { isMeta: true }),
    prompt,
    claudeRecord('assistant', [
      { type: 'thinking', thinking: 'Look first.', signature: 'EpYCCkYI' },
      { type: 'tool_use', id: 'one', name: 'Bash', input: { command: 'make all' } },
      { type: 'tool_use', id: 'two', name: 'mcp__ondeck__brief', input: {} },
    ]),
    claudeRecord('user', [{ type: 'tool_result', tool_use_id: 'one', content: [{ type: 'text', text: 'no rule' }] }]),
    claudeRecord('user', [{ type: 'tool_result', tool_use_id: 'two', content: 'Land the fix' }]),
    { type: 'hologram', text: 'from a later version' },
    { type: 'attachment', attachment: { type: 'queued_command', prompt: 'And lint' } },
    prompt,
  )
  const seen = {
    source: 'claude',
    session_name: 'Fix the build',
    created_at: STARTED,
    skipped_records: 1,
    text: '> Fix the build\n\nLook first.\n\n* Bash\nmake all\n\n* mcp__ondeck__brief\n\nno rule\n\n> And lint\n\n',
  }

  it('keeps what a person saw, once', async () => expect(await read(log)).toMatchObject(seen))

  it('reads the same as Windows saves it, and without its last line end', async () => {
    expect(await read(`\uFEFF${log.trimEnd().replaceAll('\n', '\r\n')}`)).toMatchObject(seen)
  })

  it('counts a torn record and reads on', async () => {
    const torn = `${log}{"type":"user","mess\n${jsonLines(claudeRecord('assistant', 'Done'))}`
    expect(await read(torn)).toMatchObject({ skipped_records: 2, text: `${seen.text}Done\n\n` })
  })

  it("takes the session's title for its name", async () => {
    const titles = jsonLines({ type: 'custom-title', customTitle: 'Mine' }, { type: 'ai-title', aiTitle: 'Made up' })
    expect(await read(log + titles)).toMatchObject({ session_name: 'Mine' })
  })
})

it('reads a Codex rollout', async () => {
  const message = (role: string, text: string): object =>
    codexRecord('response_item', { type: 'message', role, content: [{ type: 'input_text', text }] })
  const log = jsonLines(
    codexRecord('session_meta', { id: 'one', cwd: '/work' }),
    message('developer', BRIEF),
    message('user', '<environment_context>zsh</environment_context>'),
    codexRecord('event_msg', { type: 'user_message', message: 'List files' }),
    message('user', 'List files'),
    codexRecord('response_item', { type: 'reasoning', summary: [], encrypted_content: 'gAAAAB' }),
    codexRecord('response_item', {
      type: 'function_call',
      name: 'shell',
      call_id: 'a',
      arguments: '{"command":["ls"]}',
    }),
    codexRecord('response_item', {
      type: 'function_call_output',
      call_id: 'a',
      output: '{"output":"a.txt\\n","metadata":{}}',
    }),
    codexRecord('response_item', { type: 'function_call', namespace: 'mcp__ondeck__', name: 'brief', call_id: 'b' }),
    codexRecord('response_item', { type: 'function_call_output', call_id: 'b', output: 'Land the fix' }),
  )
  expect(await read(log)).toMatchObject({
    source: 'codex',
    session_name: 'List files',
    text: '> List files\n\n* shell\nls\n\na.txt\n\n* mcp__ondeck__brief\n\n',
  })
})

describe('Gemini CLI', () => {
  const header = { sessionId: 'one', projectHash: 'abc', startTime: STARTED }
  const prompt = { id: '1', type: 'user', content: [{ text: 'Read it' }] }
  const answer = { id: '2', type: 'gemini', content: 'Reading.' }
  const result = [{ functionResponse: { id: 'a', response: { output: 'hello' } } }]
  const grown = { ...answer, toolCalls: [{ id: 'a', name: 'read_file', args: { path: 'a.txt' }, result }] }
  const seen = {
    source: 'gemini',
    created_at: STARTED,
    text: '> Read it\n\nReading.\n\n* read_file\na.txt\n\nhello\n\n',
  }

  it('adds only what is new in a message that is written again', async () => {
    expect(await read(jsonLines(header, prompt, answer, { $set: { lastUpdated: STARTED } }, grown))).toMatchObject(seen)
  })

  it('reads the older single document, in any number of appends', async () => {
    const document = JSON.stringify({ ...header, messages: [prompt, grown] }, null, 2)
    expect(await read(document)).toMatchObject(seen)
    const { append, text } = localHistory()
    for (const character of document) await append('log', character)
    expect(await text('log')).toBe(seen.text)
  })
})

it.each([
  { version: 2, width: 80, height: 24 },
  { version: 3, term: { cols: 80, rows: 24 } },
])('reads the output of asciicast v$version, and never the keystrokes', async (header) => {
  const events = jsonLines([0.1, 'o', '\x1b[32mhel'], [0.2, 'i', 'hunter2'], [0.3, 'o', 'lo\x1b[0m\r\n'])
  const log = `${jsonLines({ ...header, title: 'Demo', timestamp: Date.parse(STARTED) / 1000 })}# comment\n${events}`
  expect(await read(log)).toMatchObject({
    source: 'asciicast',
    session_name: 'Demo',
    created_at: STARTED,
    text: 'hello\n',
  })
})

it.each([
  jsonLines(...Array(8).fill({ type: 'info', sessionId: 'one', msg: 'listening' })),
  JSON.stringify({ sessionId: 'one', msg: 'listening' }, null, 2),
])("keeps an application's own JSON as text", async (log) => {
  expect(await read(log)).toMatchObject({ source: 'text', text: log })
})

it.each([
  ['backspaces', 'gti\b \b\b \bit status', 'git status'],
  ['an insertion', 'git sttus\x1b[3D\x1b[1@a', 'git status'],
  ['a deletion', 'git sttatus\x1b[5D\x1b[P', 'git status'],
  ['a rejected suggestion', 'git\x1b[2m push\x1b[0m\x1b[5D\x1b[K log', 'git log'],
  ['a counter', 'Copying 1%\rCopying 50%\rCopying 100%\r\n', 'Copying 100%\n'],
  ['a status that is replaced', 'Resolving packages\r\x1b[2KDone', 'Resolving packages\nDone'],
  ['moves between words', 'one\x1b[1Ctwo\x1b[5;1Hthree', 'one two\nthree'],
  ['titles, links and timestamps', '\x1b]0;zsh\x07\x1b_bk;t=17\x07\x1b]8;;http://a\x1b\\docs\x1b]8;;\x1b\\', 'docs'],
])('leaves readable words after %s', (_name, output, seen) => expect(readable(output)).toBe(seen))

it('takes any bytes and any records', async () => {
  const openings = [
    '',
    jsonLines(claudeRecord('user', 'a')),
    jsonLines(codexRecord('session_meta', {})),
    jsonLines({ sessionId: 'a', projectHash: 'b' }),
    jsonLines({ version: 2, width: 1 }),
  ]
  const type = fc.constantFrom(
    'user',
    'system',
    'attachment',
    'response_item',
    'gemini',
    'message',
    'function_call_output',
  )
  const member = fc.constantFrom(
    'message',
    'content',
    'payload',
    'output',
    'toolCalls',
    'timestamp',
    '$set',
    'attachment',
  )
  const { record } = fc.letrec((tie) => ({
    record: fc
      .tuple(
        type,
        fc.dictionary(member, fc.oneof({ maxDepth: 3 }, fc.jsonValue({ maxDepth: 1 }), tie('record')), { maxKeys: 3 }),
      )
      .map(([type, members]) => ({ type, ...members })),
  }))
  const part = fc.oneof(
    fc.uint8Array(),
    fc.string({ unit: fc.constantFrom(...'\x1b[]\x07\b\r\n{}"\\u019;@PKDCHm') }).map((text) => Buffer.from(text)),
    record.map((value) => Buffer.from(`\n${jsonLines(value)}`)),
  )
  const property = fc.asyncProperty(fc.constantFrom(...openings), fc.array(part), async (opening, parts) => {
    const { append, text, search } = localHistory()
    for (const bytes of [opening, ...parts]) await append('log', bytes)
    await text('log', true)
    await search('a')
  })
  await fc.assert(property, { seed: 3, numRuns: 200 })
})

it.each([
  '\x1b[',
  '\x1b]',
  'a\x1b[999@\x1b[999D',
  'a\r',
  '[REDACTED]\b',
  'token=',
  '-eyJ',
  '://a:',
  'curl ',
  `-----BEGIN ${'PRIVATE'} KEY-----`,
  '<ondeck-brief>\n',
  ' ',
  '[',
  '"',
])('does not stall on %j repeated', async (unit) => {
  const { append } = localHistory()
  const run = unit.repeat(300_000 / unit.length)
  await append('text', `x${run}x`)
  await append('record', jsonLines(claudeRecord('user', `x${run}x`)) + run)
})

it('reads a record that is nested without end', async () => {
  const input = `${'['.repeat(100_000)}${']'.repeat(100_000)}`
  const log = jsonLines(claudeRecord('assistant', [{ type: 'tool_use', name: 'Deep', input: 0 }])).replace(
    '"input":0',
    `"input":${input}`,
  )
  expect(await read(log)).toMatchObject({ text: '* Deep\n[nested too deeply]\n\n' })
})
