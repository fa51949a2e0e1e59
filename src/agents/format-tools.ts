/** Reads tool calls and blocks of content in the shapes that most agents share. */
import {
  type Fields,
  fieldsOf,
  lines,
  listOf,
  parseJson,
  stringOf,
  type ToolCall,
  type Transcript,
  textOf,
} from './format.ts'

const CHANGING_TOOL = /edit|write|create|replace|patch|delete/i
const READING_TOOL = /read|view/i
const TODO_TOOL = /todo_?write|write_todos/i
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm
/** Blocks of content that hold no text, and are left out without being counted as unknown. */
export const UNSEEN_BLOCKS = new Set(['image', 'document', 'redacted_thinking'])

/** The files that a patch in OpenAI's format changes. */
export const patchedFiles = (patch: string): string[] =>
  Array.from(patch.matchAll(PATCHED_FILE), ([, path = '']) => path.trim())

const SCRIPT_CALL =
  /\btools\.([\w.]{1,200})\s?\((?:\s*\{\s*"?(?:cmd|command)"?\s*:\s*("(?:[^"\\]|\\.){0,20000}"|'[^']*'|`[^`]*`))?/g

/** The calls in a script that a model wrote for its agent's code tool, such as `await tools.bash({ command: "ls" })`. */
export function callsInScript(script: string): ToolCall[] {
  return Array.from(script.matchAll(SCRIPT_CALL), ([, name = '', literal = '']) => {
    const command = stringOf(parseJson(literal)) || literal.slice(1, -1)
    return { id: undefined, name: name.replaceAll('.', '_'), input: undefined, command }
  })
}

/** The first line of a brief, of a relay, or of the report that ondeck has failed. */
const HOOK_MESSAGE =
  /^(?:\S+(?: \(an example\))? · (?:provisional|final)\n|Since the first paint: |ondeck failed, and )/

/** Whether a hook's message to the user is ondeck's. Unlike its copy for the model, it has no tags around it. */
export const isOwnHookMessage = (text: string): boolean => HOOK_MESSAGE.test(text)

function filesIn(input: Fields): string[] {
  const named = input.file_path ?? input.filePath ?? input.absolute_path ?? input.notebook_path ?? input.path
  const listed = listOf(input.files).map((file) => fieldsOf(file).path ?? file)
  return [named, ...listed].map(stringOf).filter(Boolean)
}

/** Some agents have one tool that calls all those of MCP servers. */
function mcpToolIn(input: Fields): string | undefined {
  const server = stringOf(input.server ?? input.server_name ?? input.namespace)
  const tool = stringOf(input.toolName ?? input.tool_name)
  return server && tool ? `mcp__${server}__${tool}` : undefined
}

const isOver = (status: unknown): boolean => status === 'completed' || status === 'cancelled'

/** Adds a call, with its command, its files and its to-do list, as the usual names of tools and fields give them. */
export function readCall(
  record: unknown,
  given: { id: unknown; name: unknown; input: unknown },
  transcript: Transcript,
): void {
  const input = fieldsOf(given.input)
  const name = mcpToolIn(input) ?? stringOf(given.name)
  const call: ToolCall = { ...given, name, command: lines(listOf(input.command ?? input.commands).map(stringOf)) }
  if (typeof input.code === 'string') call.inner = callsInScript(input.code)
  if (CHANGING_TOOL.test(name)) {
    call.changes = [...filesIn(input), ...patchedFiles(stringOf(input.patchText ?? input.input ?? given.input))]
  } else if (READING_TOOL.test(name)) call.reads = filesIn(input)
  transcript.toolCall(record, call)

  if (!TODO_TOOL.test(name) || !Array.isArray(input.todos)) return
  const todos = input.todos.map(fieldsOf)
  transcript.plan(
    todos.map((todo) => ({ text: stringOf(todo.content ?? todo.description), done: isOver(todo.status) })),
  )
}

/** Adds a message whose content is a string, or blocks like those of Anthropic's API. */
export function readBlocks(
  record: unknown,
  speaker: 'user' | 'assistant',
  content: unknown,
  transcript: Transcript,
): void {
  for (const item of listOf(content ?? [])) {
    const block = typeof item === 'string' ? { text: item } : fieldsOf(item)
    const type = stringOf(block.type)
    if (type === 'tool_use' || type === 'toolCall') {
      readCall(record, { id: block.id, name: block.name, input: block.input ?? block.arguments }, transcript)
    } else if (type === 'tool_result') {
      const failed = block.is_error === true
      transcript.toolResult(record, { callId: block.tool_use_id, text: textOf(block.content), failed })
    } else if (type === 'thinking') transcript.say('thinking', record, stringOf(block.thinking))
    else if (typeof block.text === 'string') transcript.say(speaker, record, block.text)
    else if (!UNSEEN_BLOCKS.has(type)) transcript.skip()
  }
}
