import {
  type Fields,
  type Format,
  fieldsOf,
  isFields,
  lines,
  listOf,
  parseJson,
  stringOf,
  type ToolCall,
  type Transcript,
  textOf,
} from '../format.ts'
import { callsInScript, patchedFiles } from '../format-tools.ts'

const ENVELOPES = new Set([
  'session_meta',
  'response_item',
  'event_msg',
  'turn_context',
  'compacted',
  'world_state',
  'token_usage_record',
])
/** Bookkeeping, and what only the model reads. */
const UNSEEN = new Set([
  'additional_tools',
  'compaction',
  'dynamic_tools_updated',
  'ghost_snapshot',
  'id_allocation',
  'inter_agent_communication_metadata',
  'security_risk_score',
  'tool_search_output',
])
/** Codex sends these to the model in the user's name. */
const INJECTED = /^(?:<(?:environment_context|user_instructions|skill)>|# AGENTS\.md instructions)/

/** Arguments and output are often JSON inside a string. */
const unwrapped = (value: unknown): unknown =>
  typeof value === 'string' && /^\s*[[{]/.test(value) ? (parseJson(value) ?? value) : value

function outputOf(output: unknown): string {
  const inner = unwrapped(output)
  if (isFields(inner) && 'metadata' in inner && 'output' in inner) return textOf(inner.output)
  const blocks = isFields(inner) ? inner.content : inner
  // Any other JSON is what the command printed.
  return textOf(Array.isArray(blocks) && blocks.every((block) => fieldsOf(block).type) ? blocks : output)
}

const EXIT_CODE = /(?:"exit_code": ?|^Exit code: |^Process exited with code )(\d+)/m

/** A command is a line, or the words that hand a line to a shell. */
function commandOf({ cmd, command = cmd }: Fields): string {
  const words = listOf(command).map(stringOf)
  return /^-\w*c$/.test(words[1] ?? '') ? (words[2] ?? '') : words.join(' ')
}

/** Newer models call every tool from a script, in which a patch is a string with its line ends escaped. */
function scriptCall(call: ToolCall & { input: string }): ToolCall {
  const inner = callsInScript(call.input)
  const command = lines(inner.map((made) => made.command ?? ''))
  return { ...call, inner, command, changes: patchedFiles(call.input.replaceAll('\\n', '\n')) }
}

function callOf(item: Fields): ToolCall {
  const input = unwrapped(item.arguments ?? item.input ?? item.action ?? item.revised_prompt)
  const namespace = stringOf(item.namespace).replace(/__$/, '')
  const name = [namespace, stringOf(item.name) || stringOf(item.type)].filter(Boolean).join('__')
  if (name === 'exec' && typeof input === 'string') return scriptCall({ id: item.call_id, name, input })
  const command = commandOf(fieldsOf(input))
  const patch = stringOf(input) || stringOf(fieldsOf(input).input) || command
  return { id: item.call_id, name, input, command, changes: patchedFiles(patch) }
}

function readCall(id: unknown, item: Fields, transcript: Transcript): void {
  const call = callOf(item)
  transcript.toolCall(id, call)
  const { plan } = fieldsOf(call.input)
  if (call.name !== 'update_plan' || !Array.isArray(plan)) return
  transcript.plan(
    plan.map(fieldsOf).map(({ step, status }) => ({ text: stringOf(step), done: status === 'completed' })),
  )
}

function readMessage(id: unknown, { role, content }: Fields, transcript: Transcript): void {
  const text = textOf(content)
  if (role === 'developer' || role === 'system' || INJECTED.test(text)) return
  transcript.say(role === 'user' ? 'user' : 'assistant', id, text)
}

function readOutput(id: unknown, { call_id, output }: Fields, transcript: Transcript): void {
  const exitCode = Number(EXIT_CODE.exec(textOf(output))?.[1] ?? 0)
  transcript.toolResult(id, { callId: call_id, text: outputOf(output), failed: exitCode !== 0 })
}

function readItem(item: Fields, transcript: Transcript): void {
  const type = stringOf(item.type)
  const id = item.id ?? item.call_id
  if (type === 'message' || type === 'agent_message') readMessage(id, item, transcript)
  else if (type === 'reasoning') transcript.say('thinking', id, lines([textOf(item.summary), textOf(item.content)]))
  else if (type.endsWith('_call_output')) readOutput(id, item, transcript)
  else if (type.endsWith('_call')) readCall(id, item, transcript)
  else if (!UNSEEN.has(type)) transcript.skip()
}

/** Only errors, warnings and a thread's name are read. The other events repeat the response items. */
function readEvent({ type, message, thread_name }: Fields, transcript: Transcript): void {
  if (/error$|^warning$/.test(stringOf(type))) {
    transcript.toolResult(undefined, { text: stringOf(message), failed: type !== 'warning' })
  }
  transcript.title('chosen', thread_name)
}

function readHeader({ source, cwd, git, id }: Fields, transcript: Transcript): void {
  const parent = fieldsOf(fieldsOf(fieldsOf(source).subagent).thread_spawn).parent_thread_id
  transcript.describe({ cwd, branch: fieldsOf(git).branch, agentId: id, parent })
}

/** In an early log, every record but the header and the notes of state is an item with no envelope. */
function isBareItem(record: Fields): boolean {
  return !ENVELOPES.has(stringOf(record.type)) && !('record_type' in record) && !('instructions' in record)
}

export const codexFormat: Format = {
  source: 'codex',

  opens: (record) =>
    (ENVELOPES.has(stringOf(record.type)) && isFields(record.payload)) ||
    // Early logs have a bare header, and their items have no envelope.
    ('id' in record && 'timestamp' in record && 'instructions' in record),

  read(value, transcript) {
    const record = fieldsOf(value)
    const payload = fieldsOf(record.payload)
    transcript.at(payload.timestamp ?? record.timestamp)
    if (record.type === 'session_meta') readHeader(payload, transcript)
    else if (record.type === 'response_item') readItem(payload, transcript)
    else if (record.type === 'compacted') transcript.say('summary', undefined, stringOf(payload.message))
    else if (record.type === 'event_msg') readEvent(payload, transcript)
    else if (isBareItem(record)) readItem(record, transcript)
  },

  resume: (id) => ['codex', 'resume', id],
}
