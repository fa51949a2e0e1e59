import { MARKER } from '../text/marker.ts'
import type { Rule } from './rule.ts'

/** Values are looked up by this many characters from their start, and none may be shorter. */
export const KNOWN_CHARS = 6

/** Finds these exact texts. */
export function knownRule(values: string[]): Rule {
  const byStart = new Map<string, string[]>()
  for (const value of new Set(values)) {
    if (value.length < KNOWN_CHARS || MARKER.includes(value)) continue
    const start = value.slice(0, KNOWN_CHARS)
    byStart.set(start, [...(byStart.get(start) ?? []), value])
  }
  return {
    leads: [...byStart.keys()],
    find(text, at, spans, lead) {
      for (const value of byStart.get(lead) ?? []) {
        if (text.startsWith(value, at)) spans.push([at, at + value.length])
      }
      return at
    },
  }
}
