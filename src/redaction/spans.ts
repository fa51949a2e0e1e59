import { MARKER } from '../text/marker.ts'
import { MARKED, RULES } from './rules.ts'

/** Start and end, as UTF-16 indexes. */
export type Span = [number, number]

/** Finds secrets in a text without escape codes. Its spans may overlap, and come in any order. */
export type Finder = (text: string) => Span[]

/** Five bits of each of the last three characters, which leaves out a letter's case. */
const roll = (trigram: number, unit: number): number => ((trigram << 5) | (unit & 31)) & 0x7fff

/** For each trigram, a bit for each rule (32 at most) with a lead that starts so: one pass serves all the rules. */
const CANDIDATES = new Int32Array(0x8000)
for (const [index, { leads }] of RULES.entries()) {
  for (const lead of leads) {
    const trigram = [0, 1, 2].reduce((rolled, place) => roll(rolled, lead.charCodeAt(place)), 0)
    CANDIDATES[trigram] = (CANDIDATES[trigram] ?? 0) | (1 << index)
  }
}

/** Where a rule may match. This loop sees every character, and is only fast while it calls nothing. */
function candidatesIn(text: string): { index: number; rules: number }[] {
  const found = []
  let trigram = 0
  for (let end = 0, { length } = text; end < length; end++) {
    // V8 has many kinds of string, and looking the method up on each would take most of the time.
    trigram = roll(trigram, String.prototype.charCodeAt.call(text, end))
    const rules = CANDIDATES[trigram] as number
    if (rules !== 0) found.push({ index: end - 2, rules })
  }
  return found
}

function ruleSpans(text: string): Span[] {
  const spans: Span[] = []
  const matchedUpTo = new Int32Array(RULES.length)
  for (const { index, rules } of candidatesIn(text)) {
    for (let bits = rules; bits; bits &= bits - 1) {
      const number = 31 - Math.clz32(bits & -bits)
      const pattern = RULES[number]?.pattern
      if (!pattern || index < (matchedUpTo[number] ?? 0)) continue
      pattern.lastIndex = index
      const secret = pattern.exec(text)?.findLast((group) => group !== undefined)
      if (secret === undefined) continue
      matchedUpTo[number] = pattern.lastIndex
      spans.push([pattern.lastIndex - secret.length, pattern.lastIndex])
    }
  }
  return spans
}

const KEY_HEADER = /-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----/g
// Between the lines of a key stand line numbers, diff signs, timestamps, quotes or escaped line ends.
const KEY_LINE = new RegExp(
  String.raw`((?:(?!-----)[\s\S]){0,160}?)(?:${MARKED}|(?<!\\)[A-Za-z0-9+/]{24})[A-Za-z0-9+/=]*`,
  'y',
)
const KEY_REST = /(?:(?!-----)[\s\S]){0,160}?(?=(?:\s|\\[nr]){0,8}-----END)/y

/** A private key's whole body is one secret. */
function privateKeySpans(text: string): Span[] {
  const spans: Span[] = []
  for (const header of text.matchAll(KEY_HEADER)) {
    const body = header.index + header[0].length
    KEY_LINE.lastIndex = body
    const first = KEY_LINE.exec(text)
    if (!first) continue
    let end = KEY_LINE.lastIndex
    while (KEY_LINE.test(text)) end = KEY_LINE.lastIndex
    KEY_REST.lastIndex = end
    spans.push([body + (first[1]?.length ?? 0), KEY_REST.test(text) ? KEY_REST.lastIndex : end])
  }
  return spans
}

/** The secrets of a text without escape codes that are not yet redacted: in order, and apart from each other. */
export function secretSpans(text: string, known: Finder): Span[] {
  const merged: Span[] = []
  for (const span of [...ruleSpans(text), ...privateKeySpans(text), ...known(text)].sort(
    (one, other) => one[0] - other[0],
  )) {
    const last = merged.at(-1)
    if (last && span[0] <= last[1]) last[1] = Math.max(last[1], span[1])
    else merged.push(span)
  }
  return merged.filter(([start, end]) => text.slice(start, end) !== MARKER)
}
