import { redactField } from '../redaction/redact.ts'

/** A JSON object of no known shape: agents change their formats without notice. */
export type Fields = Record<string, unknown>

/** Where a session's title can come from. A later one in this list displaces an earlier one. */
export const TITLE_RANKS = { prompt: 1, summary: 2, generated: 3, chosen: 4 } as const

/** Who said a text. `summary` is what an agent wrote to compact its context. */
export type Speaker = 'user' | 'assistant' | 'thinking' | 'summary'

export interface ToolCall {
  /** What the call's result refers to. */
  id: unknown
  name: string
  /** Its values become the text of the turn. */
  input: unknown
  /** The command line, where the tool runs one. */
  command?: string
  /** Paths as the agent gave them. A relative one is taken from the session's folder. */
  reads?: string[]
  changes?: string[]
  /** Where the tool runs a script, the calls that the script makes. */
  inner?: ToolCall[]
}

export interface ToolResult {
  /** Absent for what the agent's program itself reported, such as an API error. */
  callId?: unknown
  text: string
  failed?: boolean
}

/** An item of the agent's own to-do or plan tool. */
export interface Todo {
  /** Needed only by a tool that changes one item at a time. */
  id?: string
  text: string
  done: boolean
}

/** What records say of their session. A value that is no string, or is empty, is passed over. */
export interface SessionDetails {
  /** The folder that the session ran in. The first one given stays. */
  cwd?: unknown
  /** The last one given stays. */
  branch?: unknown
  /** The id by which the agent resumes the session. The first one given stays. */
  agentId?: unknown
  /** The agent's id of the session that started this one as a subagent. */
  parent?: unknown
}

/**
 * Receives what a format finds in its records, and makes turns of it.
 * `record` is a record's id: the same text under the same id is a repeated record, and is added once.
 */
export interface Transcript {
  /** Sets the time of the turns that follow. The first time given is the session's start. */
  at(time: unknown): void
  say(speaker: Speaker, record: unknown, text: string): void
  toolCall(record: unknown, call: ToolCall): void
  toolResult(record: unknown, result: ToolResult): void
  /** Adds terminal output as it is, outside any turn. */
  print(text: string): void
  /** Replaces the agent's to-do list. */
  plan(todos: Todo[]): void
  /** Adds one item to the to-do list, or changes the one with this id. */
  updatePlan(todo: Partial<Todo> & { id: string }): void
  /** The first prompt is the title until a better one is given. */
  title(rank: keyof typeof TITLE_RANKS, text: unknown): void
  describe(details: SessionDetails): void
  /** Keeps the whole session out of history, because it is ondeck's own. */
  exclude(): void
  /** Counts a record or block that is damaged or of an unknown type. */
  skip(): void
}

/** One kind of log made of JSON records. Reading is pure, because the server does it too. */
export interface Format {
  /** The `source` of its sessions: one lower-case word. */
  source: string
  /** Whether a log that opens with this record is in this format. */
  opens(record: Fields): boolean
  read(record: unknown, transcript: Transcript): void
  /** The words of the command that reopens a session, to be run in the session's folder. */
  resume?(agentId: string): string[]
}

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {})
export const stringOf = (value: unknown): string => (typeof value === 'string' ? value : '')
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value])
export const lines = (parts: string[]): string => parts.filter(Boolean).join('\n')

export const jsonLines = (records: unknown[]): string => records.map((record) => `${JSON.stringify(record)}\n`).join('')

/** The source of a regular expression. */
export const UUID = '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}'

/** The text from the first `opening` to the last `closing`, trimmed. */
export function between(text: string, opening: string, closing: string): string | undefined {
  const from = text.indexOf(opening)
  const to = text.lastIndexOf(closing)
  return from >= 0 && to > from ? text.slice(from + opening.length, to).trim() : undefined
}

/** Undefined for anything that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** How deeply a tool's input or output may be nested. */
const MAX_DEPTH = 32
const BINARY_TYPES = /^(?:base64|(?:input_|output_)?(?:image|audio)|encrypted_content|redacted_thinking)$/
const OPAQUE_FIELDS = /^(?:signature|thoughtSignature|encrypted_content|inlineData|blob)$/

/** The values of a tool's input or output, one a line, without their JSON keys. */
export function valuesOf(value: unknown, depth = 0): string {
  if (typeof value === 'string' || typeof value === 'number') return String(value)
  if (typeof value !== 'object' || value === null) return ''
  if (depth === MAX_DEPTH) return '[nested too deeply]'
  if (Array.isArray(value)) return lines(value.map((item) => valuesOf(item, depth + 1)))
  return lines(
    Object.entries(value).map(([name, member]) =>
      OPAQUE_FIELDS.test(name) ? '' : redactField(name, valuesOf(member, depth + 1)),
    ),
  )
}

/** The text of a message's content: a string, a block or a list of them. */
export function textOf(content: unknown): string {
  return lines(
    listOf(content).map((block) => {
      if (!isFields(block)) return valuesOf(block)
      if (typeof block.text === 'string') return block.text
      const binary = BINARY_TYPES.test(stringOf(block.type)) || fieldsOf(block.source).type === 'base64'
      return binary ? '' : valuesOf({ ...block, type: null })
    }),
  )
}
