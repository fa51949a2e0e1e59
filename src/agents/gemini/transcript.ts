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

function partText(part: unknown): string {
  const { functionResponse } = fieldsOf(part)
  return functionResponse ? valuesOf(fieldsOf(functionResponse).response) : textOf(part)
}

function readToolCall(id: unknown, call: Fields, transcript: Transcript): void {
  transcript.toolCall(id, { id: call.id, name: stringOf(call.name), input: call.args })
  const result = lines(listOf(call.result).map(partText))
  const shown = stringOf(call.resultDisplay).trim()
  transcript.toolResult(id, call.id, lines([result, result.includes(shown) ? '' : shown]))
}

/** A message is written again whenever it grows, so each of its parts is added on its own, once. */
function readMessage(message: Fields, transcript: Transcript): void {
  const { id, type } = message
  if (!MESSAGE_TYPES.has(stringOf(type))) {
    transcript.skip()
    return
  }
  for (const thought of listOf(message.thoughts).map(fieldsOf)) {
    transcript.say(id, lines([stringOf(thought.subject), stringOf(thought.description)]))
  }
  const text = lines(listOf(message.content).map(partText))
  if (type === 'user') transcript.prompt(id, textOf(message.displayContent))
  transcript[type === 'user' ? 'prompt' : 'say'](id, text)
  for (const call of listOf(message.toolCalls ?? [])) readToolCall(id, fieldsOf(call), transcript)
}

export const gemini: Format = {
  source: 'gemini',

  opens: (record) => 'sessionId' in record && ('projectHash' in record || Array.isArray(record.messages)),

  read(value, transcript) {
    const record = fieldsOf(value)
    transcript.date(record.startTime ?? record.timestamp)
    if ('type' in record) readMessage(record, transcript)
    else if ('sessionId' in record || '$set' in record) {
      const session = fieldsOf(record.$set ?? record)
      transcript.name('summary', session.summary)
      for (const message of listOf(session.messages ?? [])) readMessage(fieldsOf(message), transcript)
      // What a rewind takes back was seen all the same, and stays.
    } else if (!('$rewindTo' in record)) transcript.skip()
  },
}
