import { MARKER } from '../text/marker.ts'
import { COMMANDS } from './commands.ts'
import { NAMED } from './named.ts'
import { outlineOf } from './outline.ts'
import { randomSpans } from './random.ts'
import { endOf, type Rule, raw, type Span, sticky } from './rule.ts'
import { KUBERNETES_SECRET } from './tables.ts'
import { TOKENS } from './tokens.ts'

/** Finds secrets in a text without escape codes. */
export type Finder = (text: string) => Span[]

/** The rest of a secret whose start was stored and redacted before the rest arrived. */
const CONTINUATION: Rule = {
  leads: [MARKER],
  find(text, at, spans) {
    if (text.startsWith(MARKER, at)) spans.push([at, at + MARKER.length])
    return at
  },
}
const REST_OF_TOKEN = sticky(raw`(?:[\w+/]|-(?!----))*=*`)

const RULES = [...TOKENS, ...COMMANDS, NAMED, KUBERNETES_SECRET, CONTINUATION]
/** For each rule, how far it has dealt with the text at hand. */
const READ_UP_TO = new Int32Array(RULES.length)

interface Lead {
  lead: string
  rule: Rule
  number: number
}

/** Five bits of each of the last three characters, which leaves out a letter's case. */
const roll = (trigram: number, unit: number): number => ((trigram << 5) | (unit & 31)) & 0x7fff

/** For each trigram, the place in `GROUPS` of the leads that start so, or 0: one pass serves all the rules. */
const GROUP_OF = new Uint16Array(0x8000)
const GROUPS: Lead[][] = [[]]
for (const [number, rule] of RULES.entries()) {
  for (const lead of rule.leads) {
    const pair = roll(roll(0, lead.charCodeAt(0)), lead.charCodeAt(1))
    const thirds = lead.length > 2 ? [lead.charCodeAt(2)] : Array(32).keys()
    for (const third of thirds) {
      const trigram = roll(pair, third)
      GROUP_OF[trigram] ||= GROUPS.push([]) - 1
      GROUPS[GROUP_OF[trigram] as number]?.push({ lead, rule, number })
    }
  }
}

function standsAt(lead: string, outline: Uint8Array, at: number): boolean {
  for (let place = lead.length - 1; place >= 0; place--) {
    const unit = lead.charCodeAt(place)
    const byte = outline[at + place] as number
    // The sixth bit is a letter's case.
    if ((byte | 32) !== ((unit < 128 ? unit : 128 | (unit & 63)) | 32)) return false
  }
  return true
}

/** Where the next trigram that begins a lead starts, or `to`. This loop is only fast while it calls nothing. */
function nextCandidate(outline: Uint8Array, from: number, to: number): number {
  let trigram = roll(roll(0, outline[from] as number), outline[from + 1] as number)
  for (let end = from + 2; end < to; end++) {
    trigram = roll(trigram, outline[end] as number)
    if (GROUP_OF[trigram] !== 0) return end - 2
  }
  return to
}

function ruleSpans(text: string, outline: Uint8Array, stretches: Span[]): Span[] {
  const spans: Span[] = []
  READ_UP_TO.fill(0)
  for (const [from, to] of stretches) {
    for (let at = nextCandidate(outline, from, to); at < to; at = nextCandidate(outline, at + 1, to)) {
      const trigram = roll(roll(roll(0, outline[at] as number), outline[at + 1] as number), outline[at + 2] as number)
      for (const { lead, rule, number } of GROUPS[GROUP_OF[trigram] as number] as Lead[]) {
        const applies = at >= (READ_UP_TO[number] as number) && at + lead.length <= text.length
        if (applies && standsAt(lead, outline, at)) READ_UP_TO[number] = rule.find(text, at, spans, lead)
      }
    }
  }
  return spans
}

/** In order and apart from each other. Each runs to the end of its token, so that no part of one is left. */
function merged(text: string, spans: Span[]): Span[] {
  const result: Span[] = []
  for (const [start, end] of spans.sort((one, other) => one[0] - other[0])) {
    const last = result.at(-1)
    if (!last || start > last[1]) result.push([start, endOf(REST_OF_TOKEN, text, end)])
    else if (end > last[1]) last[1] = endOf(REST_OF_TOKEN, text, end)
  }
  return result
}

/** The stretches of a text that lie within `reach` characters of a marker. */
export function aroundMarkers(text: string, reach: number): Span[] {
  const stretches: Span[] = []
  for (let at = text.indexOf(MARKER); at >= 0; at = text.indexOf(MARKER, at + 1)) {
    const last = stretches.at(-1)
    const end = Math.min(text.length, at + reach)
    if (last && at - reach <= last[1]) last[1] = end
    else stretches.push([Math.max(0, at - reach), end])
  }
  return stretches
}

/**
 * The secrets that are not yet redacted, in order and apart from each other.
 *
 * @param only Try the rules in these stretches alone, and look for no random strings.
 */
export function secretSpans(text: string, known: Finder, only?: Span[]): Span[] {
  const outline = outlineOf(text)
  const found = merged(text, [...ruleSpans(text, outline, only ?? [[0, text.length]]), ...known(text)])
  const random = only ? [] : randomSpans(text, outline, found)
  const all = random.length ? merged(text, [...found, ...random]) : found
  return all.filter(([start, end]) => text.slice(start, end) !== MARKER)
}
