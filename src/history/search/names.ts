const SLOT_BITS = 12

const isSmall = (code: number): boolean => code >= 97 && code <= 122
const isCapital = (code: number): boolean => code >= 65 && code <= 90
const isDigit = (code: number): boolean => code >= 48 && code <= 57
export const isLetterOrDigit = (code: number): boolean => isSmall(code) || isCapital(code) || isDigit(code)

/** Whether a capital starts a new part of a name: reset|Timer, utf8|Decode, HTTP|Server, but not U|RLs. */
function capitalStartsPart(before: number, next: number, afterNext: number): boolean {
  return isSmall(before) || isDigit(before) || (isCapital(before) && isSmall(next) && isSmall(afterNext))
}

export const startsPart = (text: string, at: number): boolean =>
  isCapital(text.charCodeAt(at)) &&
  capitalStartsPart(text.charCodeAt(at - 1), text.charCodeAt(at + 1), text.charCodeAt(at + 2))

/** `resetTimer` as `reset Timer`. */
export const inParts = (text: string): string =>
  text.replace(/[A-Z]/g, (capital, at: number) => (startsPart(text, at) ? ` ${capital}` : capital))

/** The hashes of the parts that were met in one text. A part that loses its slot is only given twice. */
const met = new Int32Array(2 ** SLOT_BITS)

/** A capital inside a word. Whether it starts a part is asked afterwards. */
const INNER_CAPITAL = /[a-z0-9][A-Z]|[A-Z][A-Z][a-z]/g

/** Adds the parts of the word around `inside` that were not met before. Gives the word's end. */
function addParts(text: string, inside: number, parts: string[]): number {
  let start = inside
  while (isLetterOrDigit(text.charCodeAt(start - 1))) start--
  let hash = 0
  for (let at = start; ; at++) {
    const code = text.charCodeAt(at)
    const ends = !isLetterOrDigit(code)
    if (ends || (at > start && isCapital(code) && startsPart(text, at))) {
      const slot = hash >>> (32 - SLOT_BITS)
      if (met[slot] !== hash) parts.push(text.slice(start, at))
      met[slot] = hash
      if (ends) return at
      start = at
      hash = 0
    }
    hash = Math.imul(hash ^ (hash >>> 15) ^ (code | 32), 0x9e3779b1)
  }
}

/**
 * The parts of all names in a text, nearly each once.
 * Every uploaded byte passes through here, so a part that was met before is known by its hash, and makes no string.
 */
export function partsOfNames(text: string): string[] {
  const padded = ` ${text}   `
  const parts: string[] = []
  met.fill(0)
  INNER_CAPITAL.lastIndex = 0
  while (INNER_CAPITAL.test(padded)) INNER_CAPITAL.lastIndex = addParts(padded, INNER_CAPITAL.lastIndex - 1, parts)
  return parts
}
