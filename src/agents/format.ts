import type { Source } from '../history/types.ts'
import { redactField } from '../redaction/redact.ts'

/** A JSON object of no known shape: agents change their formats without notice. */
export type Fields = Record<string, unknown>

/** Where a session's name can come from. A later one in this list displaces an earlier one. */
export const NAME_RANKS = { prompt: 1, summary: 2, title: 3, chosen: 4 } as const

/** Receives what a format finds in its records. */
export interface Transcript {
  /** Adds a paragraph. The same text under the same `id` is a repeated record, and is added once. */
  say(id: unknown, text: string): void
  prompt(id: unknown, text: string): void
  toolCall(id: unknown, call: { id: unknown; name: string; input: unknown }): void
  toolResult(id: unknown, callId: unknown, text: string): void
  /** Adds terminal output as it is. */
  print(text: string): void
  name(rank: keyof typeof NAME_RANKS, text: unknown): void
  /** The first time given is the session's start. */
  date(time: unknown): void
  /** Counts a record or block of an unknown type. */
  skip(): void
}

export interface Format {
  source: Source
  /** Whether a log that opens with this record is in this format. */
  opens(record: Fields): boolean
  read(record: unknown, transcript: Transcript): void
}

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {})
export const stringOf = (value: unknown): string => (typeof value === 'string' ? value : '')
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value])
export const lines = (parts: string[]): string => parts.filter(Boolean).join('\n')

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
