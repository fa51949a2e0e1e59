/** Settings in JSON, which several agents allow comments in. */
import { isDeepStrictEqual } from 'node:util'
import { applyEdits, type JSONPath, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser'
import { type Fields, isFields } from '../../agents/format.ts'
import { OndeckError } from '../../errors.ts'

export function parseJsonSettings(text: string, path: string): Fields {
  const errors: ParseError[] = []
  const settings = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {}
  const [first] = errors
  if (!first && isFields(settings)) return structuredClone(settings)
  const cause = first
    ? `${printParseErrorCode(first.error)} in line ${text.slice(0, first.offset).split('\n').length}`
    : 'it must be an object, in braces'
  throw new OndeckError('invalid', `${path} is not valid JSON: ${cause}.`)
}

interface Change {
  at: JSONPath
  /** Undefined removes the member. */
  value: unknown
}

/** The smallest changes that make one value into another. */
function changesBetween(before: unknown, after: unknown, at: JSONPath): Change[] {
  if (isDeepStrictEqual(before, after)) return []
  if (isFields(before) && isFields(after)) {
    const names = new Set([...Object.keys(after), ...Object.keys(before)])
    return [...names].flatMap((name) => changesBetween(before[name], after[name], [...at, name]))
  }
  if (Array.isArray(before) && Array.isArray(after) && after.length >= before.length) {
    return after.flatMap((item, index) => changesBetween(before[index], item, [...at, index]))
  }
  return [{ at, value: after }]
}

/** Rewrites only what differs, so that comments, order, indentation and line ends stay. */
export function editJsonSettings(text: string, before: Fields, after: Fields): string {
  if (!text.trim()) return `${JSON.stringify(after, null, 2)}\n`
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.includes('\t') ? 4 : indent.length }
  return changesBetween(before, after, []).reduce(
    (edited, { at, value }) => applyEdits(edited, modify(edited, at, value, { formattingOptions })),
    text,
  )
}
