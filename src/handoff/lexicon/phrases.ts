/**
 * Finds a lexicon's phrases among the words of a text. Regular expressions would be shorter, but a process that reads
 * one file spends longer compiling them than on everything else.
 */

/** Where in a text a phrase must stand. */
export type Position = 'anywhere' | 'start' | 'end' | 'whole'

interface Phrase {
  /** Each is a word, a stem with its `*`, or `_`. */
  parts: string[]
  startsText: boolean
  endsText: boolean
}

/** Phrases by the first letters of their first word. They stay as written until a text has such a word. */
export type PhraseIndex = Map<string, { written: string[]; parsed?: Phrase[] }>

/** A stem, as in `fix*`, has at least so many letters. */
const KEY_LENGTH = 3
const FIRST_LETTERS = new RegExp(`[^^$* ]{1,${KEY_LENGTH}}`)
/** The most words that `_` stands for. */
const LONGEST_GAP = 2

export function indexOf(phrases: string[]): PhraseIndex {
  const index: PhraseIndex = new Map()
  for (const phrase of phrases) {
    const key = FIRST_LETTERS.exec(phrase)?.[0] ?? ''
    const entry = index.get(key)
    if (entry) entry.written.push(phrase)
    else index.set(key, { written: [phrase] })
  }
  return index
}

const parsePhrase = (written: string): Phrase => ({
  parts: written.replace(/[$^]/g, '').split(' '),
  startsText: written.startsWith('^'),
  endsText: written.endsWith('$'),
})

/** The place after a phrase's last word, if its parts from `from` on stand at `at`. Otherwise 0. */
function endOf(parts: string[], from: number, words: string[], at: number, mustEndText: boolean): number {
  const part = parts[from]
  if (part === undefined) return mustEndText && at < words.length ? 0 : at
  if (part !== '_') {
    const fits = words[at] === part || (part.endsWith('*') && words[at]?.startsWith(part.slice(0, -1)))
    return fits ? endOf(parts, from + 1, words, at + 1, mustEndText) : 0
  }
  for (let gap = 0; gap <= LONGEST_GAP; gap++) {
    const end = endOf(parts, from + 1, words, at + gap, mustEndText)
    if (end > 0) return end
  }
  return 0
}

/** The first of the phrases among some words: its first word's place, and the place after its last. */
export function findPhrase(index: PhraseIndex, words: string[], position: Position): [number, number] | undefined {
  const starts = position === 'start' || position === 'whole' ? 1 : words.length
  const mustEndText = position === 'end' || position === 'whole'
  for (let at = 0; at < starts; at++) {
    const entry = index.get((words[at] as string).slice(0, KEY_LENGTH))
    if (!entry) continue
    entry.parsed ??= entry.written.map(parsePhrase)
    let longest = 0
    for (const { parts, startsText, endsText } of entry.parsed) {
      if (at === 0 || !startsText) longest = Math.max(longest, endOf(parts, 0, words, at, mustEndText || endsText))
    }
    if (longest > 0) return [at, longest]
  }
  return undefined
}
