import {
  between,
  type Fields,
  type Format,
  fieldsOf,
  lines,
  listOf,
  stringOf,
  type TITLE_RANKS,
  type ToolCall,
  type Transcript,
  textOf,
} from '../format.ts'
import { isOwnHookMessage, UNSEEN_BLOCKS } from '../format-tools.ts'

/** Bookkeeping that nobody saw, or that another record repeats. */
const UNSEEN = new Set([
  'agent-color',
  'agent-name',
  'agent-setting',
  'api-request',
  'api-request-blob',
  'api-request-route',
  'api-request-shape',
  'atis-latch',
  'attribution-snapshot',
  'bridge-session',
  'call-started',
  'content-replacement',
  'cost-state',
  'file-history-delta',
  'file-history-snapshot',
  'frame-link',
  'last-prompt',
  'mode',
  'permission-mode',
  'progress',
  'queue-operation',
  'relocated',
  'tag',
  'tools-used',
  'worktree-state',
])
const TITLE_RECORDS = new Map<string, keyof typeof TITLE_RANKS>([
  ['summary', 'summary'],
  ['ai-title', 'generated'],
  ['custom-title', 'chosen'],
])
/** Types of record that no other program's log has. */
const DISTINCT_TYPE = /^(?:file-history-|queue-operation$|permission-mode$)/

/** The model may get a shortened result, while the terminal showed the command's own output. */
function withOutput(result: string, record: Fields): string {
  const { stdout, stderr } = fieldsOf(record.toolUseResult)
  const more = [stdout, stderr].map((output) => stringOf(output).trim()).filter((output) => !result.includes(output))
  return lines([result, ...more])
}

const CHANGING_TOOLS = new Set(['Edit', 'MultiEdit', 'NotebookEdit', 'Write'])

function callOf(block: Fields): ToolCall {
  const name = stringOf(block.name)
  const input = fieldsOf(block.input)
  const files = [stringOf(input.file_path ?? input.notebook_path)].filter(Boolean)
  const call = { id: block.id, name, input: block.input, command: stringOf(input.command) }
  return CHANGING_TOOLS.has(name) ? { ...call, changes: files } : { ...call, reads: files }
}

function readPlan({ name, input }: Fields, transcript: Transcript): void {
  const { todos, taskId, subject, status } = fieldsOf(input)
  if (name === 'TodoWrite' && Array.isArray(todos)) {
    transcript.plan(
      todos.map(fieldsOf).map((todo) => ({ text: stringOf(todo.content), done: todo.status === 'completed' })),
    )
  } else if (name === 'TaskUpdate') {
    const done = status === undefined ? undefined : status === 'completed' || status === 'deleted'
    transcript.updatePlan({ id: String(taskId), text: stringOf(subject) || undefined, done })
  }
}

function readResult(block: Fields, record: Fields, transcript: Transcript): void {
  const text = withOutput(textOf(block.content), record)
  transcript.toolResult(record.uuid, { callId: block.tool_use_id, text, failed: block.is_error === true })
  // TaskCreate learns its task's id only from its result.
  const { id, subject } = fieldsOf(fieldsOf(record.toolUseResult).task)
  if (id && subject) transcript.updatePlan({ id: String(id), text: stringOf(subject) })
}

/** The output of a command that the user ran, with `!` or as a slash command. */
const COMMAND_OUTPUT = /^<(?:bash|local-command)-std(?:out|err)>/
const OUTPUT_TAG = /<\/?(?:bash|local-command)-std(?:out|err)>/g

/** Claude Code also writes the user's own commands, and their output, as prompts. */
function readPrompt(text: string, { uuid, parentUuid }: Fields, transcript: Transcript): void {
  const command = text.startsWith('<bash-input>') && between(text, '<bash-input>', '</bash-input>')
  if (command) transcript.toolCall(uuid, { id: uuid, name: 'Shell', input: command, command })
  else if (!COMMAND_OUTPUT.test(text)) transcript.say('user', uuid, text)
  else transcript.toolResult(uuid, { callId: parentUuid, text: lines(text.split(OUTPUT_TAG)) })
}

function readText(text: string, record: Fields, transcript: Transcript): void {
  if (record.isCompactSummary) transcript.say('summary', record.uuid, text)
  else if (record.isMeta) transcript.toolResult(record.uuid, { text })
  else if (record.type === 'user') readPrompt(text, record, transcript)
  else transcript.say('assistant', record.uuid, text)
}

function readMessage(record: Fields, transcript: Transcript): void {
  for (const item of listOf(fieldsOf(record.message).content ?? record.message ?? [])) {
    const block = typeof item === 'string' ? { text: item } : fieldsOf(item)
    const type = stringOf(block.type)
    if (type.endsWith('tool_use')) {
      transcript.toolCall(record.uuid, callOf(block))
      readPlan(block, transcript)
    } else if (type.endsWith('tool_result')) readResult(block, record, transcript)
    else if (type === 'thinking') transcript.say('thinking', record.uuid, stringOf(block.thinking))
    else if (typeof block.text === 'string') readText(block.text, record, transcript)
    else if (!UNSEEN_BLOCKS.has(type)) transcript.skip()
  }
}

/**
 * A prompt that was typed during a turn and taken into it has no message. It can be in the queue's record, in an
 * attachment or in both, so these share one id.
 */
const readQueued = (prompt: unknown, transcript: Transcript): void => transcript.say('user', 'queued', textOf(prompt))

/** Most attachments are context for the model alone. */
function readAttachment({ uuid, attachment }: Fields, transcript: Transcript): void {
  const { type, prompt, stderr, blockingError, content } = fieldsOf(attachment)
  if (type === 'queued_command') readQueued(prompt, transcript)
  else if (type === 'hook_system_message' && !isOwnHookMessage(textOf(content))) {
    transcript.toolResult(uuid, { text: textOf(content) })
  } else if (stringOf(type).endsWith('_error')) {
    transcript.toolResult(uuid, { text: textOf([stderr, blockingError]), failed: true })
  }
}

export const claudeFormat: Format = {
  source: 'claude',

  opens(record) {
    if (typeof record.type !== 'string' || record.type === 'progress') return false
    if ('parentUuid' in record || 'leafUuid' in record || DISTINCT_TYPE.test(record.type)) return true
    if (record.type === 'summary') return typeof record.summary === 'string'
    if (record.type === 'user' || record.type === 'assistant') return 'content' in fieldsOf(record.message)
    // An application's own JSON log can have a type and a session too.
    return 'sessionId' in record && !('msg' in record || 'message' in record)
  },

  read(value, transcript) {
    const record = fieldsOf(value)
    const type = stringOf(record.type)
    const titleRank = TITLE_RECORDS.get(type)
    transcript.at(record.timestamp)
    transcript.describe({ cwd: record.cwd, branch: record.gitBranch, agentId: record.sessionId })
    if (type === 'user' || type === 'assistant') readMessage(record, transcript)
    else if (type === 'attachment') readAttachment(record, transcript)
    else if (type === 'queue-operation' && record.operation === 'remove') readQueued(record.content, transcript)
    else if (type === 'system') {
      const text = lines([textOf(record.content), stringOf(fieldsOf(record.error).message)])
      transcript.toolResult(record.uuid, { text, failed: record.level === 'error' })
    } else if (titleRank) {
      const title = stringOf(record.summary ?? record.aiTitle ?? record.customTitle)
      transcript.title(titleRank, title)
      transcript.say('summary', type, title)
    } else if (type === 'pr-link') transcript.toolResult(type, { text: stringOf(record.prUrl) })
    else if (!UNSEEN.has(type)) transcript.skip()
  },

  resume: (id) => ['claude', '--resume', id],
}
