import { MARKER } from '../text/marker.ts'
import { CHOSEN_PASSWORD_RULES } from './chosen.ts'
import { COMMAND_RULES } from './commands.ts'
import { DECLARED_SECRET, NAMED_VALUE } from './named.ts'
import { randomSpans } from './random.ts'
import { endOf, type Rule, raw, sticky, type TextSpan } from './rule.ts'
import type { LeadPlace, Survey } from './survey.ts'
import { KUBERNETES_SECRET } from './tables.ts'
import { TOKEN_RULES } from './tokens.ts'

/** The rest of a secret whose start was stored and redacted before the rest arrived. */
const CONTINUATION: Rule = {
  leads: [MARKER],
  find(text, at, spans) {
    if (text.startsWith(MARKER, at)) spans.push([at, at + MARKER.length])
    return at
  },
}
const REST_OF_TOKEN = sticky(raw`(?:[\w+/]|-(?!----))*=*`)

export const RULES = [
  ...TOKEN_RULES,
  ...COMMAND_RULES,
  ...CHOSEN_PASSWORD_RULES,
  NAMED_VALUE,
  DECLARED_SECRET,
  KUBERNETES_SECRET,
  CONTINUATION,
]

function ruleSpans(text: string, places: LeadPlace[]): TextSpan[] {
  const spans: TextSpan[] = []
  const readUpTo = new Map<Rule, number>()
  for (const { at, lead, rule } of places) {
    if (at < (readUpTo.get(rule) ?? 0)) continue
    const reached = rule.find(text, at, spans, lead)
    if (reached > at) readUpTo.set(rule, reached)
  }
  return spans
}

/** In order and apart from each other. Each runs to the end of its token, so that no part of one is left. */
function merged(text: string, spans: TextSpan[]): TextSpan[] {
  const result: TextSpan[] = []
  for (const [start, end] of spans.sort((one, other) => one[0] - other[0])) {
    const last = result.at(-1)
    if (!last || start > last[1]) result.push([start, endOf(REST_OF_TOKEN, text, end)])
    else if (end > last[1]) last[1] = endOf(REST_OF_TOKEN, text, end)
  }
  return result
}

/** The stretches of a text that lie within `reach` characters of a marker. */
export function aroundMarkers(text: string, reach: number): TextSpan[] {
  const stretches: TextSpan[] = []
  for (let at = text.indexOf(MARKER); at >= 0; at = text.indexOf(MARKER, at + MARKER.length)) {
    const last = stretches.at(-1)
    const end = Math.min(text.length, at + reach)
    if (last && at - reach <= last[1]) last[1] = end
    else stretches.push([Math.max(0, at - reach), end])
  }
  return stretches
}

/** The secrets of a text without escape codes that are not yet redacted, in order and apart from each other. */
export function secretSpans(text: string, { places, runs }: Pick<Survey, 'places' | 'runs'>): TextSpan[] {
  if (places.length + runs.length === 0) return []
  const found = merged(text, ruleSpans(text, places))
  const random = randomSpans(text, runs, found)
  const all = random.length ? merged(text, [...found, ...random]) : found
  return all.filter(([start, end]) => text.slice(start, end) !== MARKER)
}
