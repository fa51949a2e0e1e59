import { MARKER } from '../text/marker.ts'
import { either, type Finder, type Span } from './rule.ts'

/** Values are looked up by this many characters from their start, and none may be shorter. */
export const KNOWN_CHARS = 6

/** Finds these exact texts. One pass serves all of them. */
export function knownFinder(values: string[]): Finder {
  const byStart = new Map<string, string[]>()
  for (const value of new Set(values)) {
    if (value.length < KNOWN_CHARS || MARKER.includes(value)) continue
    const start = value.slice(0, KNOWN_CHARS)
    byStart.set(start, [...(byStart.get(start) ?? []), value])
  }
  if (!byStart.size) return () => []
  const starts = new RegExp(either([...byStart.keys()]), 'g')

  return (text) => {
    const spans: Span[] = []
    for (let match = starts.exec(text); match; match = starts.exec(text)) {
      const { index } = match
      for (const value of byStart.get(match[0]) ?? []) {
        if (text.startsWith(value, index)) spans.push([index, index + value.length])
      }
      starts.lastIndex = index + 1
    }
    return spans
  }
}
