import { type Fields, type Format, fieldsOf, stringOf, type Transcript, textOf } from '../format.ts'
import { readBlocks, readCall } from '../format-tools.ts'

const UNSEEN = new Set(['model_change', 'thinking_level_change', 'usage', 'context_edit', 'custom', 'label'])

function readMessage(id: unknown, message: Fields, transcript: Transcript): void {
  const { role, content } = message
  if (role === 'user' || role === 'assistant') {
    readBlocks(id, role, content, transcript)
    transcript.toolResult(id, { text: stringOf(message.errorMessage), failed: true })
  } else if (role === 'toolResult' || role === 'custom') {
    transcript.toolResult(id, { callId: message.toolCallId, text: textOf(content), failed: message.isError === true })
  } else if (role === 'bashExecution') {
    readCall(id, { id, name: 'bash', input: { command: message.command } }, transcript)
    transcript.toolResult(id, { callId: id, text: stringOf(message.output), failed: Boolean(message.exitCode) })
  } else if (role !== 'system') transcript.skip()
}

/** Its entries form a tree. Every branch was seen, so all are read, in the order in which they were written. */
export const piFormat: Format = {
  source: 'pi',

  opens: (record) => record.type === 'session' && 'id' in record && 'cwd' in record && 'timestamp' in record,

  read(value, transcript) {
    const record = fieldsOf(value)
    const { type, id } = record
    transcript.at(record.timestamp)
    if (type === 'session') transcript.describe({ cwd: record.cwd, agentId: id })
    else if (type === 'message') readMessage(id, fieldsOf(record.message), transcript)
    else if (type === 'custom_message') transcript.toolResult(id, { text: textOf(record.content) })
    else if (type === 'compaction' || type === 'branch_summary') transcript.say('summary', id, stringOf(record.summary))
    else if (type === 'session_info') transcript.title('chosen', record.name)
    else if (!UNSEEN.has(stringOf(type))) transcript.skip()
  },

  resume: (id) => ['pi', '--session', id],
}
