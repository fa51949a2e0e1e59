/** Redacts hand-offs, edits and revisions before they leave this machine or wait in its outbox. */
import type { Redact } from '../redaction/redact.ts'
import type { Client } from './client.ts'
import { localRedactor } from './known-secrets.ts'

/** The fields, at any depth of an operation's input, that hold what a person or a model wrote. */
const WRITTEN_FIELDS = new Set(['markdown', 'text', 'reason', 'summary', 'error', 'last_answer', 'todos', 'about'])

const redactors = new Map<string, Redact>()

export function redactorOf(client: Client): Redact {
  const { root } = client.checkout()
  const redact = redactors.get(root) ?? localRedactor(process.env, [root])
  redactors.set(root, redact)
  return redact
}

export function redacted<Input>(client: Client, input: Input): Input {
  function clean(value: unknown, field: string): unknown {
    if (typeof value === 'string') return WRITTEN_FIELDS.has(field) ? redactorOf(client)(value) : value
    if (Array.isArray(value)) return value.map((entry) => clean(entry, field))
    if (value === null || typeof value !== 'object') return value
    return Object.fromEntries(Object.entries(value).map(([name, entry]) => [name, clean(entry, name)]))
  }
  return clean(input, '') as Input
}
