import { readableLine, steers } from '../../text/escapes.ts'
import { inert } from '../../text/terminal.ts'
import { characterStart, decode, encode } from '../../text/utf8.ts'
import type { Passage } from '../passages.ts'
import type { Excerpt } from '../types.ts'
import { createFinder, folded, type Occurrence } from './occurrences.ts'
import type { Term } from './query.ts'

const SNIPPET_CHARS = 200
const CHARS_BEFORE = 60

type Found = Occurrence & { term: number }

/** The occurrences that fit one snippet and show the most terms, exact spellings counting for a little more. */
function bestCluster(found: Found[]): Found[] {
  let best: Found[] = []
  let bestScore = 0
  for (const [index, first] of found.entries()) {
    const worth = new Map<number, number>()
    let next = index
    for (
      let each = found[next];
      each && each.start - first.start < SNIPPET_CHARS - CHARS_BEFORE;
      each = found[++next]
    ) {
      const distance = (each.start - first.start) / SNIPPET_CHARS
      worth.set(each.term, Math.max(worth.get(each.term) ?? 0, (each.exact ? 11 : 10) - distance))
    }
    const score = [...worth.values()].reduce((sum, value) => sum + value, 0)
    if (score > bestScore) [best, bestScore] = [found.slice(index, next), score]
  }
  return best
}

/** What a person saw of a passage, and the way back from a place in that to one in the stored text. */
function viewOf(stored: string): { text: string; storedIndex(index: number): number } {
  if (!steers(stored) && stored === stored.normalize('NFC')) return { text: stored, storedIndex: (index) => index }
  const lines = stored.split('\n')
  const seen = lines.map((line) => readableLine(line).normalize('NFC'))
  return {
    text: seen.join('\n'),
    storedIndex(index) {
      let start = 0
      let left = index
      for (const [number, line] of seen.entries()) {
        left -= line.length + 1
        if (left < 0) break
        start += (lines[number]?.length ?? 0) + 1
      }
      return start
    },
  }
}

/** The snippet starts with the hit's line, unless that is too far back. */
function startOf(text: string, hit: number): number {
  const earliest = Math.max(0, hit - CHARS_BEFORE)
  const before = text.slice(earliest, hit)
  const boundary = before.lastIndexOf('\n') + 1 || (earliest && before.indexOf(' ') + 1)
  return characterStart(text, earliest + boundary)
}

/** Gives a function that cuts the snippet of a hit out of its passage. */
export function createExcerpter(terms: Term[]): (passage: Passage) => Excerpt {
  const finders = terms.map(createFinder)
  return (passage) => {
    const stored = decode(passage.withOverlap)
    const { text, storedIndex } = viewOf(stored)
    const searched = folded(text)
    const found = finders.flatMap((find, term) => find(searched).map((occurrence) => ({ ...occurrence, term })))
    const cluster = bestCluster(found.sort((one, other) => one.start - other.start))
    const start = startOf(text, cluster[0]?.start ?? 0)

    let snippet = start > 0 && text[start - 1] !== '\n' ? '…' : ''
    let from = start
    function takeUpTo(end: number): void {
      const part = inert(text.slice(from, end).replace(/\s+/g, ' '))
      snippet += snippet ? part : part.trimStart()
      from = end
    }
    const highlights: [number, number][] = []
    for (const occurrence of cluster) {
      if (occurrence.start < from) continue
      takeUpTo(occurrence.start)
      const begins = snippet.length
      takeUpTo(occurrence.end)
      highlights.push([begins, snippet.length])
    }
    takeUpTo(Math.max(from, characterStart(text, start + SNIPPET_CHARS)))
    return {
      match_snippet: snippet.trimEnd() + (from < text.length && text[from] !== '\n' ? '…' : ''),
      highlights,
      offset: passage.start + encode(stored.slice(0, storedIndex(start))).length,
    }
  }
}
