import { type Fields, type Format, fieldsOf, lines, listOf, stringOf, type Transcript, textOf } from '../format.ts'

/** Bookkeeping that nobody saw, or that another record repeats. */
const UNSEEN = new Set([
  'agent-name',
  'file-history-snapshot',
  'last-prompt',
  'mode',
  'permission-mode',
  'progress',
  'queue-operation',
  'worktree-state',
])
const UNSEEN_BLOCKS = new Set(['image', 'document', 'redacted_thinking'])

/** The model may get a shortened result, while the terminal showed the command's own output. */
function withOutput(result: string, record: Fields): string {
  const { stdout, stderr } = fieldsOf(record.toolUseResult)
  const more = [stdout, stderr].map((output) => stringOf(output).trim()).filter((output) => !result.includes(output))
  return lines([result, ...more])
}

function readMessage(record: Fields, transcript: Transcript): void {
  const { uuid } = record
  const typed = record.type === 'user' && !record.isMeta && !record.isCompactSummary
  for (const item of listOf(fieldsOf(record.message).content ?? record.message ?? [])) {
    const block = typeof item === 'string' ? { text: item } : fieldsOf(item)
    const type = stringOf(block.type)
    if (type.endsWith('tool_use')) {
      transcript.toolCall(uuid, { id: block.id, name: stringOf(block.name), input: block.input })
    } else if (type.endsWith('tool_result')) {
      transcript.toolResult(uuid, block.tool_use_id, withOutput(textOf(block.content), record))
    } else if (type === 'thinking') transcript.say(uuid, stringOf(block.thinking))
    else if (typeof block.text === 'string') transcript[typed ? 'prompt' : 'say'](uuid, block.text)
    else if (!UNSEEN_BLOCKS.has(type)) transcript.skip()
  }
}

/** Most attachments are context for the model alone. */
function readAttachment({ uuid, attachment }: Fields, transcript: Transcript): void {
  const { type, prompt, stderr, blockingError, content } = fieldsOf(attachment)
  if (type === 'queued_command') transcript.prompt(uuid, textOf(prompt))
  else if (type === 'hook_system_message') transcript.say(uuid, textOf(content))
  else if (stringOf(type).endsWith('_error')) transcript.say(uuid, textOf([stderr, blockingError]))
}

export const claude: Format = {
  source: 'claude',

  opens(record) {
    if (typeof record.type !== 'string') return false
    if ('parentUuid' in record || 'leafUuid' in record || UNSEEN.has(record.type)) return record.type !== 'progress'
    if (record.type === 'summary') return typeof record.summary === 'string'
    if (record.type === 'user' || record.type === 'assistant') return 'content' in fieldsOf(record.message)
    // An application's own JSON log can have a type and a session too.
    return 'sessionId' in record && !('msg' in record || 'message' in record)
  },

  read(value, transcript) {
    const record = fieldsOf(value)
    const type = stringOf(record.type)
    transcript.date(record.timestamp)
    if (type === 'user' || type === 'assistant') readMessage(record, transcript)
    else if (type === 'attachment') readAttachment(record, transcript)
    else if (type === 'system') {
      transcript.say(record.uuid, lines([textOf(record.content), stringOf(fieldsOf(record.error).message)]))
    } else if (type === 'summary' || type === 'ai-title' || type === 'custom-title') {
      const title = stringOf(record.summary ?? record.aiTitle ?? record.customTitle)
      transcript.name(type === 'summary' ? 'summary' : type === 'ai-title' ? 'title' : 'chosen', title)
      transcript.say(type, title)
    } else if (type === 'pr-link') transcript.say(type, stringOf(record.prUrl))
    else if (!UNSEEN.has(type)) transcript.skip()
  },
}
