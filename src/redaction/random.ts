import { either, endOf, lineBefore, matchesAt, raw, sticky, type TextSpan } from './rule.ts'
import { ID_PREFIXES } from './vocabulary.ts'

/** A shorter string cannot be told from a name. */
export const RANDOM_CHARS = 20
/** A string's start is enough to judge it by. */
const JUDGED_CHARS = 256

const [LOWER, UPPER, DIGIT, SIGN] = [1, 2, 3, 4]
/** The class of each character of base64 and base64url, and 0 for any other. */
export const CLASSES = new Uint8Array(256).fill(LOWER, 0x61, 0x7b).fill(UPPER, 0x41, 0x5b).fill(DIGIT, 0x30, 0x3a)
for (const sign of '+/_-') CLASSES[sign.charCodeAt(0)] = SIGN

/** Roughly how many of 1,000 letters in English words and names are a, b, c and so on. */
const LETTER_SHARES = [
  75, 17, 42, 40, 120, 22, 21, 25, 70, 3, 8, 46, 30, 68, 68, 31, 3, 68, 70, 88, 32, 12, 12, 7, 14, 3,
]
const LETTER_WEIGHTS = LETTER_SHARES.map((share) => Math.log(1000 / 26 / share))
/** How often each class follows each other one: in names and paths, and in random text. */
const IN_NAMES = {
  [LOWER]: [0.8, 0.1, 0.02, 0.08],
  [UPPER]: [0.45, 0.43, 0.04, 0.08],
  [DIGIT]: [0.14, 0.14, 0.5, 0.22],
  [SIGN]: [0.5, 0.3, 0.12, 0.08],
}
const IN_RANDOM = [0.41, 0.41, 0.16, 0.02]
const STEP_WEIGHTS = [0, LOWER, UPPER, DIGIT, SIGN].flatMap((from) => [
  0,
  ...IN_RANDOM.map((share, to) => Math.log(share / (IN_NAMES[from]?.[to] ?? share))),
])
/** `abcdef` and `AAAAAA` are no more random for their rare letters. */
const SEQUENCE_WEIGHT = -0.5

/** The logarithm of how much likelier these characters are to be random than to be a name. */
function randomness(text: string, start: number, end: number): number {
  let score = 0
  let previous = 0
  let previousUnit = 0
  for (let at = start; at < end; at++) {
    const unit = text.charCodeAt(at)
    const kind = CLASSES[unit] ?? 0
    const letter = kind === LOWER || kind === UPPER ? (LETTER_WEIGHTS[(unit & 31) - 1] as number) : 0
    const inSequence = unit === previousUnit || unit === previousUnit + 1
    score += inSequence ? SEQUENCE_WEIGHT : letter + (STEP_WEIGHTS[previous * 5 + kind] as number)
    previous = kind
    previousUnit = unit
  }
  return score
}

function scoresAsRandom(text: string, start: number, end: number): boolean {
  const length = Math.min(end - start, JUDGED_CHARS)
  return randomness(text, start, start + length) >= 3 + length / 8
}

export const looksRandom = (value: string): boolean => scoresAsRandom(value, 0, value.length)

/** Commit ids, checksums, UUIDs and ULIDs, alone or as parts of a name. */
const PUBLIC_PARTS =
  /[\da-f]{8}(?:[-_][\da-f]{4}){3}[-_][\da-f]{12}|(?<![a-z\d])(?:0x|g)?[\da-f]{4,}[ul]{0,3}(?![a-z\d])|(?<![a-z\d])0[\dA-HJKMNP-TV-Z]{25}(?![a-z\d])/gi
/** An id by its prefix, an integrity hash, a mangled C++ or Rust symbol, or a GitHub node id. */
const PUBLIC_START = new RegExp(raw`^(?:${either(ID_PREFIXES)}[_-]|sha\d+-|_+[ZR][A-Z\d]|[A-Z]{1,6}_[kl][wA])`)
/** What stands before an id, a checksum, a public key or embedded data. */
const PUBLIC_LABEL = new RegExp(
  raw`(?:(?:(?:\b|_)(?:id|ID)|Id|[Hh]ash|[Cc]hecksum|[Dd]igest|integrity|[?&]list|[Ee][Tt]ag|[Cc]ursor|(?:sha|SHA|md|MD)\d+|h1)` +
    raw`[\\"'\x60 ]{0,3}[:= ][\\"'\x60 ]{0,4}|base64,|(?:ssh-|ecdsa-sha2-)\w+ |--resume[ =]|@)$`,
)
const PATH = /^(?:\/\/|\/?(?:[a-z][a-z_-]{2,}|Users|\d{2,5})\/)/
const FILE_EXTENSION = sticky(raw`\.[a-z]{1,5}\b`)
/** A random part of an address is usually a document's id, but here it is the key. */
const KEYED_PATH = /(?:hook|token|secret|key|\/v\d\/)(?:.*\/)?(?=[^/]{20,}$)/
/** Kept in front of the marker, since it tells whose token it was. */
const VENDOR_PREFIX = /^(?:[a-z]{2,12}[_-]){1,3}/
const PUBLIC_BLOCK = sticky(
  raw`(?<=BEGIN [A-Z ]{0,8}(?:CERTIFICATE|PUBLIC KEY|SIGNATURE)[A-Z ]{0,8}-----\s{1,16})[A-Za-z\d+/=\s]*`,
)
const FULL_LINE_CHARS = 60
const NEXT_LINE = sticky(raw`(?:\r?\n|\\n)[ \t]{0,32}(?:[A-Za-z\d+/]{60,}=*|[A-Za-z\d+/]+=+(?![^\s\\"']))`)

/** Where the secret in a run of token characters starts, or -1 if it holds none. */
function secretStart(text: string, start: number, end: number): number {
  // Nearly every long run is a name or a path, and its end is enough to show that.
  if (randomness(text, end - RANDOM_CHARS, end) < -3 && end - start < FULL_LINE_CHARS) return -1
  const run = text.slice(start, Math.min(end, start + JUDGED_CHARS))
  const isPath = PATH.test(run) || (text[start - 1] === '.' && /^[a-z]{2,}\//.test(run))
  const lead = (isPath ? KEYED_PATH : VENDOR_PREFIX).exec(run)
  if (isPath && !lead) return -1
  const skipped = lead ? lead.index + lead[0].length : 0
  if (run.length - skipped < RANDOM_CHARS || !scoresAsRandom(text, start + skipped, end)) return -1

  const unexplained = run.slice(skipped).replace(PUBLIC_PARTS, '')
  if (unexplained.length < RANDOM_CHARS || !looksRandom(unexplained)) return -1
  const isPublic = PUBLIC_START.test(run) || PUBLIC_LABEL.test(lineBefore(text, start, 32))
  return isPublic || matchesAt(FILE_EXTENSION, text, end) ? -1 : start + skipped
}

/** Base64 that is wrapped over lines, such as a key without its header, is one secret. */
function wrappedEnd(text: string, lineEnd: number): number {
  let end = lineEnd
  while (matchesAt(NEXT_LINE, text, end)) end = NEXT_LINE.lastIndex
  return end
}

/**
 * Strings that look generated, whatever stands around them.
 *
 * @param found What the rules found, in order. A token keeps the prefix that a rule has left to it.
 */
export function randomSpans(text: string, runs: TextSpan[], found: TextSpan[]): TextSpan[] {
  const spans: TextSpan[] = []
  let next = 0
  let readUpTo = 0
  for (const [runStart, end] of runs) {
    if (runStart < readUpTo) continue
    // The letter of an escaped line end belongs to no word.
    const start = text[runStart - 1] === '\\' ? runStart + 1 : runStart
    while ((found[next]?.[1] ?? Infinity) <= start) next++
    const unclaimedEnd = Math.min(end, found[next]?.[0] ?? end)
    const secret = unclaimedEnd - start >= RANDOM_CHARS ? secretStart(text, start, unclaimedEnd) : -1
    if (secret < 0) continue
    const blockEnd = endOf(PUBLIC_BLOCK, text, start)
    readUpTo = Math.max(blockEnd, end - start >= FULL_LINE_CHARS ? wrappedEnd(text, end) : end)
    if (blockEnd < 0) spans.push([secret, readUpTo])
  }
  return spans
}
