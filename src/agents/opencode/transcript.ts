import { type Fields, type Format, fieldsOf, listOf, type Speaker, stringOf, type Transcript } from '../format.ts'
import { readCall } from '../format-tools.ts'

/** The type of the record that ondeck puts before a session's messages. */
export const OPENCODE_HEADER = 'opencode_session'

const UNSEEN_PARTS = new Set(['step-start', 'step-finish', 'snapshot', 'patch', 'file', 'agent', 'retry', 'compaction'])
/** A session has this title until a model has given it one. */
const NO_TITLE = /^(?:New|Child) session - \d{4}-/

function readTool(part: Fields, transcript: Transcript): void {
  const { status, input, output, error, metadata } = fieldsOf(part.state)
  readCall(undefined, { id: part.callID, name: part.tool, input }, transcript)
  const failed = status === 'error' || Boolean(fieldsOf(metadata).exit)
  transcript.toolResult(undefined, { callId: part.callID, text: stringOf(output ?? error), failed })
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
    const answerer = record.isSummary ? 'summary' : 'assistant'
    for (const part of listOf(record.parts))
      readPart(fieldsOf(part), record.role === 'user' ? 'user' : answerer, transcript)
    transcript.toolResult(undefined, { text: stringOf(fieldsOf(fieldsOf(record.error).data).message), failed: true })
  },

  resume: (id) => ['opencode', '--session', id],
}
