import * as z from 'zod/mini'
import type { Operation } from './operation.ts'

export type JsonSchema = z.core.JSONSchema.JSONSchema

const inputs = new WeakMap<object, JsonSchema>()

export function jsonSchema(schema: z.ZodMiniType, io: 'input' | 'output'): JsonSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io,
    unrepresentable: 'any',
    override({ jsonSchema: part }) {
      // What `format` and `integer` already say, at great length.
      if (part.format) delete part.pattern
      if (part.maximum === Number.MAX_SAFE_INTEGER) delete part.maximum
      if (part.minimum === Number.MIN_SAFE_INTEGER) delete part.minimum
    },
  })
  return rest
}

export function inputSchema({ input }: Pick<Operation, 'input'>): JsonSchema {
  const schema = inputs.get(input) ?? jsonSchema(input, 'input')
  inputs.set(input, schema)
  return schema
}

export const inputFields = (operation: Pick<Operation, 'input'>): Record<string, JsonSchema> =>
  (inputSchema(operation).properties ?? {}) as Record<string, JsonSchema>

const BOOLEANS: Record<string, boolean> = { true: true, 1: true, '': true, false: false, 0: false }

/** Gives a query's or a command line's strings their types. One that does not fit is left for validation to name. */
export function fromStrings(
  operation: Pick<Operation, 'input'>,
  values: Record<string, string | undefined>,
): Record<string, unknown> {
  const fields = inputFields(operation)
  const input: Record<string, unknown> = {}
  for (const name in values) {
    const [text, type] = [values[name] ?? '', fields[name]?.type]
    if (type === 'boolean') input[name] = BOOLEANS[text.toLowerCase()] ?? text
    else if (type === 'array') input[name] = text.split(',').map((entry) => entry.trim())
    else input[name] = (type === 'integer' || type === 'number') && /^-?[\d.]+$/.test(text) ? Number(text) : text
  }
  return input
}
