const SLOT_BITS = 12

const isSmall = (code: number): boolean => code >= 97 && code <= 122
const isCapital = (code: number): boolean => code >= 65 && code <= 90
const isDigit = (code: number): boolean => code >= 48 && code <= 57
const isLetterOrDigit = (code: number): boolean => isSmall(code) || isCapital(code) || isDigit(code)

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

/** For each byte, whether it is an ASCII letter or digit, and so belongs to a name. A look is cheaper than a call. */
export const IN_NAME = Uint8Array.from({ length: 256 }, (_, byte) => Number(isLetterOrDigit(byte)))

const startsPartAt = (bytes: Uint8Array, at: number): boolean =>
  isCapital(bytes[at] as number) &&
  capitalStartsPart(bytes[at - 1] as number, bytes[at + 1] as number, bytes[at + 2] as number)

/** The top bit of each of four bytes that are read as one number. */
export const TOP_BITS = 0x80808080 | 0

/** Of four bytes, sets the top bit of each that is at least `least` without that bit. The other bits mean nothing. */
export const atLeast = (four: number, least: number): number => (four & 0x7f7f7f7f) + (0x80 - least) * 0x01010101

/** The next place behind `after` where a part starts inside a name, or `length`. It reads four bytes at a time. */
function nextPartStart(bytes: Uint8Array, view: DataView, after: number, length: number): number {
  for (let at = after + 1; at < length; ) {
    const four = view.getInt32(at, true)
    const capitals = atLeast(four, 0x41) & ~atLeast(four, 0x5b) & TOP_BITS
    // Spaces and most signs come before the digits.
    const inner = capitals & atLeast(view.getInt32(at - 1, true), 0x30)
    if (inner === 0) {
      at += 4
      continue
    }
    const first = at + ((31 - Math.clz32(inner & -inner)) >> 3)
    if (first < length && startsPartAt(bytes, first)) return first
    at = first + 1
  }
  return length
}

/**
 * Writes the parts of all names in a text behind it, nearly each once. Every uploaded byte passes through here, so it
 * reads UTF-8 and makes no strings: a part that was met before is known by its hash.
 *
 * @param bytes Holds the text, which is `length` long and ends in a space, and has room for the parts.
 * @param separator Is written behind each part.
 * @returns Where the parts end.
 */
export function writePartsOfNames(bytes: Uint8Array, length: number, separator: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset)
  let end = length
  met.fill(0)
  for (let at = nextPartStart(bytes, view, 0, length); at < length; at = nextPartStart(bytes, view, at, length)) {
    while (at > 0 && IN_NAME[bytes[at - 1] as number]) at--
    while (IN_NAME[bytes[at] as number]) {
      const start = at
      let hash = 0
      do {
        hash = Math.imul(hash ^ (hash >>> 15) ^ ((bytes[at] as number) | 32), 0x9e3779b1)
        at++
      } while (IN_NAME[bytes[at] as number] && !startsPartAt(bytes, at))
      const slot = hash >>> (32 - SLOT_BITS)
      if (met[slot] === hash) continue
      met[slot] = hash
      for (let from = start; from < at; from++) bytes[end++] = bytes[from] as number
      bytes.set(separator, end)
      end += separator.length
    }
  }
  return end
}
