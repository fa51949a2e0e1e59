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

const MESSAGE_TYPES = new Set(['user', 'gemini', 'info', 'error', 'warning'])

const CHANGING_TOOLS = new Set(['write_file', 'replace'])

function partText(part: unknown): string {
  const { functionResponse } = fieldsOf(part)
  return functionResponse ? valuesOf(fieldsOf(functionResponse).response) : textOf(part)
}

function readToolCall(id: unknown, call: Fields, transcript: Transcript): void {
  const name = stringOf(call.name)
  const { command, file_path, absolute_path, todos } = fieldsOf(call.args)
  const files = [stringOf(file_path ?? absolute_path)].filter(Boolean)
  const touched = CHANGING_TOOLS.has(name) ? { changes: files } : { reads: files }
  transcript.toolCall(id, { id: call.id, name, input: call.args, command: stringOf(command), ...touched })
  if (name === 'write_todos' && Array.isArray(todos)) {
    const isOver = (status: unknown): boolean => status === 'completed' || status === 'cancelled'
    transcript.plan(
      todos.map(fieldsOf).map((todo) => ({ text: stringOf(todo.description), done: isOver(todo.status) })),
    )
  }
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
  const text = lines(listOf(message.content).map(partText))
  if (type === 'user') transcript.say('user', id, textOf(message.displayContent))
  if (type === 'user' || type === 'gemini') transcript.say(type === 'user' ? 'user' : 'assistant', id, text)
  else transcript.toolResult(id, { text, failed: type === 'error' })
  for (const call of listOf(message.toolCalls ?? [])) readToolCall(id, fieldsOf(call), transcript)
}

export const gemini: Format = {
  source: 'gemini',

  opens: (record) => 'sessionId' in record && ('projectHash' in record || Array.isArray(record.messages)),

  read(value, transcript) {
    const record = fieldsOf(value)
    transcript.at(record.startTime ?? record.timestamp)
    if ('type' in record) readMessage(record, transcript)
    else if ('sessionId' in record || '$set' in record) {
      const session = fieldsOf(record.$set ?? record)
      transcript.describe({ agentId: session.sessionId })
      transcript.title('summary', session.summary)
      for (const message of listOf(session.messages ?? [])) readMessage(fieldsOf(message), transcript)
      // What a rewind takes back was seen all the same, and stays.
    } else if (!('$rewindTo' in record)) transcript.skip()
  },

  resume: (id) => ['gemini', '--resume', id],
}
