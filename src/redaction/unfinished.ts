import { redact, redactField } from './redact.ts'

const QUOTES_AND_ESCAPES = /\\(?:u[0-9a-fA-F]{4}|[^u])|\\(?:u[0-9a-fA-F]{0,3})?$|"/g
const ID_FIELD = /(?:^id|_id|Id|ID)$/

/** @param literal What stands between the quotes of a JSON string. */
function redactLiteral(literal: string, field: string): string {
  let value: string
  try {
    value = JSON.parse(`"${literal}"`)
  } catch {
    return redact(literal)
  }
  // With its label, an id is not taken for a random secret, and so still joins a call to its result.
  const label = ID_FIELD.test(field) ? 'id: ' : ''
  const redacted = redact(label + redactField(field, value)).slice(label.length)
  return redacted === value ? literal : JSON.stringify(redacted).slice(1, -1)
}

/** Redacts the start of a JSON record string by string, so that it still parses once its rest has arrived. */
export function redactUnfinished(json: string): string {
  let result = ''
  let from = 0
  let inString = false
  let previous = ''
  let field = ''
  function takeUpTo(end: number): void {
    const part = json.slice(from, end)
    from = end
    if (inString) previous = part
    else field = /^"\s*:\s*$/.test(part) ? previous : ''
    result += inString ? redactLiteral(part, field) : redact(part)
  }

  for (const { 0: token, index } of json.matchAll(QUOTES_AND_ESCAPES)) {
    if (token === '"') {
      takeUpTo(index)
      inString = !inString
      if (inString) result += json[from++]
    } else if (/^\\(?:u.{0,3})?$/.test(token)) {
      takeUpTo(index)
      return result + token
    }
  }
  takeUpTo(json.length)
  return result
}
