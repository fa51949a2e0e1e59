/**
 * Finds a lexicon's phrases among the words of a text. Regular expressions would be shorter, but a process that reads
 * one file spends longer compiling them than on everything else.
 */

/** Where in a text a phrase must stand. */
export type Position = 'anywhere' | 'start' | 'end' | 'whole'

/** Phrases as a lexicon writes them, by the first letters of their first word. */
export type PhraseIndex = Map<string, string[]>

/** A stem, as in `fix*`, has at least so many letters. */
const KEY_LENGTH = 3
/** The most words that `_` stands for. */
const LONGEST_GAP = 2

export function indexOf(phrases: string[]): PhraseIndex {
  const index: PhraseIndex = new Map()
  for (const phrase of phrases) {
    const key = /[^^$* ]+/.exec(phrase)?.[0].slice(0, KEY_LENGTH) ?? ''
    const others = index.get(key)
    if (others) others.push(phrase)
    else index.set(key, [phrase])
  }
  return index
}

/** The place after the last word of a phrase that starts at `at`, or 0 if it does not stand there. */
function endOf(parts: string[], words: string[], at: number, mustEndText: boolean): number {
  const [part] = parts
  if (part === undefined) return mustEndText && at < words.length ? 0 : at
  if (part !== '_') {
    const fits = part.endsWith('*') ? words[at]?.startsWith(part.slice(0, -1)) : words[at] === part
    return fits ? endOf(parts.slice(1), words, at + 1, mustEndText) : 0
  }
  for (let gap = 0; gap <= LONGEST_GAP; gap++) {
    const end = endOf(parts.slice(1), words, at + gap, mustEndText)
    if (end > 0) return end
  }
  return 0
}

/** The first of the phrases among some words: its first word's place, and the place after its last. */
export function findPhrase(index: PhraseIndex, words: string[], position: Position): [number, number] | undefined {
  const starts = position === 'start' || position === 'whole' ? 1 : words.length
  for (let at = 0; at < starts; at++) {
    const phrases = index.get((words[at] as string).slice(0, KEY_LENGTH))
    if (!phrases) continue
    let longest = 0
    for (const phrase of phrases) {
      if (at > 0 && phrase.startsWith('^')) continue
      const mustEndText = position === 'end' || position === 'whole' || phrase.endsWith('$')
      longest = Math.max(longest, endOf(phrase.replace(/[$^]/g, '').split(' '), words, at, mustEndText))
    }
    if (longest > 0) return [at, longest]
  }
  return undefined
}
