import { describe, expect, test } from 'vitest'
import { wrapUpPrompt } from '../../src/agents/wrap-up.ts'
import { listSessions } from '../../src/api/operations/history.ts'
import { isOwnCall } from '../../src/history/ingest/own-output.ts'
import { localHistory } from '../history/local.ts'
import { claudeRecord, codexRecord, jsonLines } from '../history/logs.ts'
import { createUser } from '../support/cli.ts'

async function read(...records: object[]) {
  const { append, text, call } = localHistory()
  await append('log', jsonLines(...records), { ended: true })
  return { ...(await call(listSessions, {})).sessions[0], text: await text('log', true) }
}

const isOwn = (command: string) => isOwnCall({ id: 1, name: 'Bash', input: {}, command })

test.each([
  'ondeck',
  'cd "/my work" && ONDECK_HOME=/data ondeck session search "a; b | c" 2>&1 | head -20',
  'timeout 5 npx -y ondeck --full',
  "node '/opt/my tools/ondeck.cjs' done 2; echo done",
  "ondeck wrapup - <<'END'\n## Next steps\n- npm test\nEND",
  'cat <<END | ondeck wrapup -\n- make\nEND\nondeck',
])("the output of `%s` is ondeck's", (command) => expect(isOwn(command)).toBe(true))

test.each([
  'npm test && ondeck done 2',
  'grep -r ondeck src',
  'cd ~/ondeck && make',
  'ls ondeck',
  'ondeck session record -- make',
])('the output of `%s` is kept', (command) => expect(isOwn(command)).toBe(false))

test.each(['"', "'", '<<A\n', '<<A', 'a=b ', '\\', 'tools.a({cmd:"', "tools.a({cmd:'", '<ondeck-prompt>\n'])(
  'a command or script of %j repeated is read',
  async (part) => {
    const input = `ondeck ${part.repeat(100_000)}`
    const calls = [
      { type: 'function_call', name: 'exec_command', call_id: 'a', arguments: JSON.stringify({ cmd: input }) },
      { type: 'custom_tool_call', name: 'exec', call_id: 'b', input },
    ]
    expect(await read(...calls.map((call) => codexRecord('response_item', call)))).toMatchObject({ skipped_records: 0 })
  },
)

describe('Claude Code', () => {
  const hookSaid = (content: string) => ({ type: 'attachment', attachment: { type: 'hook_system_message', content } })

  test("loses the brief, a relay and the wrap-up's prompt, and keeps what another hook said", async () => {
    const { text } = await read(
      claudeRecord('user', 'Hello'),
      hookSaid('acme/web · provisional\nHand-off: HANDOFF.md\n\n1. Oil the rudder'),
      hookSaid('Since the first paint: #41 merged'),
      hookSaid('Lint passed'),
      claudeRecord('user', wrapUpPrompt(['ondeck']), { isMeta: true }),
    )
    expect(text).toBe('> Hello\n\nLint passed\n\n')
  })

  test('keeps a queued prompt once, and does not count bookkeeping as skipped', async () => {
    const queue = (operation: string, content: string) => ({
      type: 'queue-operation',
      operation,
      sessionId: 's',
      content,
    })
    const bookkeeping = [
      'api-request',
      'api-request-blob',
      'atis-latch',
      'call-started',
      'cost-state',
      'file-history-delta',
    ]
    const session = await read(
      { type: 'api-request-route', sessionId: 's' },
      queue('enqueue', 'Start'),
      claudeRecord('user', 'Start'),
      ...bookkeeping.map((type) => ({ type })),
      ...['Skip the walrus', 'And lint'].flatMap((prompt) => [queue('enqueue', prompt), queue('remove', prompt)]),
      { type: 'attachment', uuid: 'a', attachment: { type: 'queued_command', prompt: 'And lint' } },
    )
    expect(session).toMatchObject({ text: '> Start\n\n> Skip the walrus\n\n> And lint\n\n', skipped_records: 0 })
  })

  test("files the user's own commands as calls, and leaves out what ondeck printed", async () => {
    const ran = (uuid: string, command: string, output: string) => [
      claudeRecord('user', `<bash-input>${command}</bash-input>`, { uuid }),
      claudeRecord('user', `<bash-stdout>${output}</bash-stdout><bash-stderr></bash-stderr>`, { parentUuid: uuid }),
    ]
    const { text } = await read(...ran('a', 'make', 'no rule'), ...ran('b', 'ondeck session search rudder', 'Oil'))
    expect(text).toBe('* Shell\nmake\n\nno rule\n\n* Shell\nondeck session search\n\n')
  })
})

test("Gemini CLI loses the folder's tree, the escaped brief and a result's second copy", async () => {
  const said = (id: string, ...content: object[]) => ({ id, type: 'user', content })
  const result = { functionResponse: { id: 'c', response: { output: 'no rule' } } }
  const session = await read(
    { sessionId: 's', projectHash: 'h' },
    said('1', { text: '<session_context>\nsrc/\n</session_context>' }),
    said('2', { text: '<hook_context>&lt;ondeck-brief&gt;\nOil\n&lt;/ondeck-brief&gt;</hook_context>\n\nBuild it' }),
    { id: '3', type: 'gemini', toolCalls: [{ id: 'c', name: 'run', args: { command: 'make' }, result: [result] }] },
    said('4', result),
  )
  expect(session).toMatchObject({ session_name: 'Build it', text: '> Build it\n\n* run\nmake\n\nno rule\n\n' })
})

test("Codex loses a script's output only if all its calls go to ondeck", async () => {
  const ran = (call_id: string, input: string, output: string) => [
    codexRecord('response_item', { type: 'custom_tool_call', name: 'exec', call_id, input }),
    codexRecord('response_item', { type: 'custom_tool_call_output', call_id, output }),
  ]
  const session = await read(
    ...ran('a', 'await tools.mcp__ondeck__brief({}); await tools.exec_command({ cmd: "ondeck --full" })', 'Oil'),
    ...ran('b', 'await tools.mcp__ondeck__edit({}); await tools.exec_command({ cmd: "make" })', 'no rule'),
    codexRecord('token_usage_record', {}),
  )
  expect(session.text).toContain('no rule')
  expect(session.text).not.toContain('Oil')
  expect(session.skipped_records).toBe(0)
})

test("a judge's own session stays out", async () => {
  const user = createUser()
  user.write('HANDOFF.md', '## Next steps\n\n- Oil the rudder\n')
  const saving = `const message = { content: fs.readFileSync(0, 'utf8') }
    fs.writeFileSync('judge.jsonl', JSON.stringify({ type: 'user', message }) + '\\n')
    console.log('{"summary": "Fine", "changes": []}')`
  expect(await user.run(['judge', '--', process.execPath, '-e', saving])).toMatchObject({ code: 0 })
  expect(await user.run(['session', 'upload', 'judge.jsonl'])).toMatchObject({ code: 0 })
  expect((await user.json(['session', 'search', 'rudder'])).hits).toEqual([])
  user.remove()
})
