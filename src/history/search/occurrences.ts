import { stemmer } from 'stemmer'
import type { Term } from './query.ts'
import { BEYOND_ASCII, UNSPACED_CHARACTER } from './words.ts'

export interface Occurrence {
  start: number
  end: number
  /** Spelled as it was typed, punctuation included. */
  exact: boolean
}

/** Enough to find where the terms stand closest, and a bound on the work for a common word. */
const MOST_OCCURRENCES = 200

const LETTER = /[\p{L}\p{N}]/u

/** Lower case and without accents, with every character still in its place. */
export function folded(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase()
  return text.replace(/[\u00c0-\u024f\u1e00-\u1eff]/g, (letter) => letter.normalize('NFD').charAt(0)).toLowerCase()
}

function isWordCharacter(character: string): boolean {
  if (character < '\x80') return (character >= 'a' && character <= 'z') || (character >= '0' && character <= '9')
  return LETTER.test(character) && !UNSPACED_CHARACTER.test(character)
}

/** The end of the word at `start`, by the index's idea of a word. */
function wordEnd(text: string, start: number): number {
  let end = start
  while (isWordCharacter(text.charAt(end))) end++
  return Math.max(end, start + 1)
}

/** The index keeps no text, and so cannot say where it matched. This finds a term in folded text by the same stems. */
export function createFinder(term: Term): (text: string) => Occurrence[] {
  const typed = folded(term.text.normalize('NFC'))
  const stems = term.words.map((word) => stemmer(folded(word)))
  const [first = ''] = stems
  // Stemming may have changed the last letter (happy, happi), or added one (hoping, hope).
  const lead = first.length > 2 ? first.replace(/(?:l?e|[il])$/, '') : first
  const typedLead = Math.max(0, typed.indexOf(lead))

  const known = new Map<string, string>()
  function stemOf(word: string): string {
    const stem = known.get(word) ?? stemmer(word)
    known.set(word, stem)
    return stem
  }

  /** The end of the term if it starts here, else 0. */
  function endOf(text: string, start: number): number {
    let end = start
    for (const stem of stems) {
      while (end < text.length && !LETTER.test(text.charAt(end))) end++
      const from = end
      end = wordEnd(text, from)
      const word = text.slice(from, end)
      if (word[0] !== stem[0] || stemOf(word) !== stem) return 0
    }
    return end
  }

  return (text) => {
    const found: Occurrence[] = []
    for (let at = text.indexOf(lead); at >= 0 && found.length < MOST_OCCURRENCES; at = text.indexOf(lead, at + 1)) {
      if (isWordCharacter(text.charAt(at - 1)) && isWordCharacter(text.charAt(at))) continue
      const end = endOf(text, at)
      const start = at - typedLead
      if (end && start >= 0 && start + typed.length >= end && text.startsWith(typed, start)) {
        found.push({ start, end: start + typed.length, exact: true })
      } else if (end && !term.signed) found.push({ start: at, end, exact: false })
    }
    return found
  }
}
