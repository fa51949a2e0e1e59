import { messageOf, OndeckError } from '../errors.ts'

/** Parses a JSON object that someone else wrote; `origin` names it in the error. */
export function parseJsonObject(text: string, origin: string): Record<string, unknown> {
  try {
    const value = JSON.parse(text)
    if (!value || typeof value !== 'object' || Array.isArray(value)) throw new Error('it must be an object, in braces')
    return value
  } catch (error) {
    // The parser quotes the text around the fault, and that may be a token.
    const cause = messageOf(error).replace(/, (\.\.\.)?".*/s, '')
    throw new OndeckError('invalid', `${origin} is not valid UTF-8 JSON: ${cause}`)
  }
}
