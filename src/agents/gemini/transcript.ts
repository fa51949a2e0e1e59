import {
  type Fields,
  type Format,
  fieldsOf,
  lines,
  listOf,
  stringOf,
  type Transcript,
  textOf,
  valuesOf,
} from '../format.ts'
import { isOwnHookMessage, readCall } from '../format-tools.ts'

const MESSAGE_TYPES = new Set(['user', 'gemini', 'info', 'error', 'warning'])

/** Gemini CLI sends the folder's tree, and what hooks have said, in the user's name. */
const INJECTED = ['session_context', 'hook_context']

/** The only place where a chat names its folder. */
const WORKSPACE = /^<session_context>[^<]*?\*\*Workspace Directories:\*\*\n {2}- (.+)/

function withoutInjected(text: string): string {
  const tag = INJECTED.find((name) => text.startsWith(`<${name}>`))
  const end = tag ? text.indexOf(`</${tag}>`) : -1
  return end < 0 ? text : text.slice(end + `</${tag}>`.length).trimStart()
}

function partText(part: unknown): string {
  const { functionResponse } = fieldsOf(part)
  return functionResponse ? valuesOf(fieldsOf(functionResponse).response) : textOf(part)
}

function readToolCall(id: unknown, call: Fields, transcript: Transcript): void {
  readCall(id, { id: call.id, name: call.name, input: call.args }, transcript)
  const result = lines(listOf(call.result).map(partText))
  const shown = stringOf(call.resultDisplay).trim()
  const text = lines([result, result.includes(shown) ? '' : shown])
  transcript.toolResult(id, { callId: call.id, text, failed: call.status === 'error' })
}

/** A message is written again whenever it grows, so each of its parts is added on its own, once. */
function readMessage(message: Fields, transcript: Transcript): void {
  const { id, type } = message
  if (!MESSAGE_TYPES.has(stringOf(type))) {
    transcript.skip()
    return
  }
  transcript.at(message.timestamp)
  for (const thought of listOf(message.thoughts).map(fieldsOf)) {
    transcript.say('thinking', id, lines([stringOf(thought.subject), stringOf(thought.description)]))
  }
  // A tool's result comes a second time, as a part of the next message in the user's name.
  const parts = listOf(message.content).filter((part) => !fieldsOf(part).functionResponse)
  transcript.describe({ cwd: WORKSPACE.exec(textOf(parts[0]))?.[1] })
  const text = lines(parts.map(textOf).map(withoutInjected))
  if (type === 'user') transcript.say('user', id, textOf(message.displayContent))
  if (type === 'user' || type === 'gemini') transcript.say(type === 'user' ? 'user' : 'assistant', id, text)
  else if (!isOwnHookMessage(text)) transcript.toolResult(id, { text, failed: type === 'error' })
  for (const call of listOf(message.toolCalls ?? [])) readToolCall(id, fieldsOf(call), transcript)
}

function readSession({ sessionId, summary, messages }: Fields, transcript: Transcript): void {
  transcript.describe({ agentId: sessionId })
  transcript.title('summary', summary)
  for (const message of listOf(messages ?? [])) readMessage(fieldsOf(message), transcript)
}

export const geminiFormat: Format = {
  source: 'gemini',

  opens: (record) => 'sessionId' in record && ('projectHash' in record || Array.isArray(record.messages)),

  read(value, transcript) {
    const record = fieldsOf(value)
    transcript.at(record.startTime ?? record.timestamp)
    // What a rewind takes back, or a patch shortens for the model, was seen all the same, and stays.
    const isRetraction = '$rewindTo' in record || '$patch' in record
    if ('type' in record) readMessage(record, transcript)
    else if ('sessionId' in record || '$set' in record) readSession(fieldsOf(record.$set ?? record), transcript)
    else if (!isRetraction) transcript.skip()
  },

  resume: (id) => ['gemini', '--resume', id],
}
