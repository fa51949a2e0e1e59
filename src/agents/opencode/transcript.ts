import {
  type Fields,
  type Format,
  fieldsOf,
  listOf,
  type Speaker,
  stringOf,
  type Transcript,
  textOf,
} from '../format.ts'
import { readCall } from '../format-tools.ts'

/** The type of the record that ondeck puts before a session's messages. */
export const OPENCODE_HEADER = 'opencode_session'

const UNSEEN_PARTS = new Set([
  'step-start',
  'step-finish',
  'snapshot',
  'patch',
  'file',
  'agent',
  'retry',
  'compaction',
  'native',
])
/** A session has this title until a model has given it one. */
const NO_TITLE = /^(?:New|Child) session - \d{4}-/

/** A message of any other type is bookkeeping, or is for the model alone. */
const SPEAKERS = new Map<unknown, Speaker>([
  ['user', 'user'],
  ['assistant', 'assistant'],
  ['summary', 'summary'],
  ['compaction', 'summary'],
  ['shell', 'user'],
])

/** The fields have two names each, in versions 1 and 2. */
function readTool(part: Fields, transcript: Transcript): void {
  const { status, input, output, content, error, metadata } = fieldsOf(part.state)
  const id = part.callID ?? part.id
  readCall(undefined, { id, name: part.tool ?? part.name, input }, transcript)
  const text = textOf([output ?? content, fieldsOf(error).message ?? error].flat())
  transcript.toolResult(undefined, { callId: id, text, failed: status === 'error' || Boolean(fieldsOf(metadata).exit) })
}

function readPart(part: Fields, speaker: Speaker, transcript: Transcript): void {
  const text = stringOf(part.text)
  // OpenCode adds synthetic text in the user's name, such as a mentioned file's content.
  if (part.type === 'text' && part.synthetic) transcript.toolResult(undefined, { text })
  else if (part.type === 'text') transcript.say(speaker, undefined, text)
  else if (part.type === 'reasoning') transcript.say('thinking', undefined, text)
  else if (part.type === 'subtask') transcript.say(speaker, undefined, stringOf(part.prompt))
  else if (part.type === 'tool') readTool(part, transcript)
  else if (!UNSEEN_PARTS.has(stringOf(part.type))) transcript.skip()
}

export const opencodeFormat: Format = {
  source: 'opencode',

  opens: (record) => record.type === OPENCODE_HEADER,

  read(value, transcript) {
    const record = fieldsOf(value)
    transcript.at(record.time)
    if (record.type === OPENCODE_HEADER) {
      transcript.describe({ cwd: record.cwd, agentId: record.id, parent: record.parent })
      if (!NO_TITLE.test(stringOf(record.title))) transcript.title('generated', record.title)
      return
    }
    const speaker = SPEAKERS.get(record.type)
    if (speaker) for (const part of listOf(record.parts)) readPart(fieldsOf(part), speaker, transcript)
    else if (record.type === 'synthetic') transcript.toolResult(undefined, { text: textOf(record.parts) })
    const error = fieldsOf(record.error)
    transcript.toolResult(undefined, { text: stringOf(error.message ?? fieldsOf(error.data).message), failed: true })
  },

  resume: (id) => ['opencode', '--session', id],
}
