import {
  type Fields,
  type Format,
  fieldsOf,
  isFields,
  lines,
  parseJson,
  stringOf,
  type Transcript,
  textOf,
} from '../format.ts'

const ENVELOPES = new Set(['session_meta', 'response_item', 'event_msg', 'turn_context', 'compacted', 'world_state'])
const UNSEEN_ITEMS = new Set(['ghost_snapshot', 'compaction', 'tool_search_output'])
/** Codex sends these to the model in the user's name. */
const INJECTED = /^(?:<(?:environment_context|user_instructions)>|# AGENTS\.md instructions)/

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

function readItem(item: Fields, transcript: Transcript): void {
  const type = stringOf(item.type)
  const id = item.id ?? item.call_id
  if (type === 'message' || type === 'agent_message') {
    const text = textOf(item.content)
    if (item.role === 'developer' || item.role === 'system' || INJECTED.test(text)) return
    transcript[item.role === 'user' ? 'prompt' : 'say'](id, text)
  } else if (type === 'reasoning') transcript.say(id, lines([textOf(item.summary), textOf(item.content)]))
  else if (type.endsWith('_call_output')) transcript.toolResult(id, item.call_id, outputOf(item.output))
  else if (type.endsWith('_call')) {
    const input = unwrapped(item.arguments ?? item.input ?? item.action ?? item.revised_prompt)
    const name = [stringOf(item.namespace).replace(/__$/, ''), stringOf(item.name) || type].filter(Boolean).join('__')
    transcript.toolCall(id, { id: item.call_id, name, input })
  } else if (!UNSEEN_ITEMS.has(type)) transcript.skip()
}

export const codex: Format = {
  source: 'codex',

  opens: (record) =>
    (ENVELOPES.has(stringOf(record.type)) && isFields(record.payload)) ||
    // Early rollouts have a bare header, and their items have no envelope.
    ('id' in record && 'timestamp' in record && 'instructions' in record),

  read(value, transcript) {
    const record = fieldsOf(value)
    const payload = fieldsOf(record.payload)
    transcript.date(payload.timestamp ?? record.timestamp)
    if (record.type === 'response_item') readItem(payload, transcript)
    else if (record.type === 'compacted') transcript.say(undefined, stringOf(payload.message))
    else if (record.type === 'event_msg') {
      // The other events repeat the response items.
      if (/error$|^warning$/.test(stringOf(payload.type))) transcript.say(undefined, stringOf(payload.message))
      transcript.name('chosen', payload.thread_name)
    } else if (!ENVELOPES.has(stringOf(record.type)) && !('record_type' in record || 'instructions' in record)) {
      readItem(record, transcript)
    }
  },
}
