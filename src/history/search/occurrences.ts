import { stemmer } from 'stemmer'
import type { Folded } from './folding.ts'
import { isLetterOrDigit, startsPart } from './names.ts'
import { UNSPACED_CHARACTER } from './words.ts'

/** A place in a folded text. */
export interface Occurrence {
  start: number
  end: number
  /** How well it fits what was typed: 1 for the very same characters. */
  fit: number
}

export type Finder = (text: Folded) => Occurrence[]

/** One way in which a term can be written. */
export interface Spelling {
  /** In lower case. */
  words: string[]
  /** The last word may go on. */
  prefix?: boolean
}

const FIT = { otherForm: 0.7, partOfName: 0.6, prefix: 0.3 }

const LETTER = /[\p{L}\p{N}]/u

const isLetter = (text: string, at: number): boolean => {
  const code = text.charCodeAt(at)
  return code > 127 ? LETTER.test(text.charAt(at)) || (code >= 0xd840 && code <= 0xd8bf) : isLetterOrDigit(code)
}

/** Whether the character joins its neighbours in one word of the index. */
function joins(text: string, at: number): boolean {
  const code = text.charCodeAt(at)
  return code > 127 ? LETTER.test(text.charAt(at)) && !UNSPACED_CHARACTER.test(text.charAt(at)) : isLetterOrDigit(code)
}

export const isInsideWord = (text: string, at: number): boolean => joins(text, at - 1) && joins(text, at)

/** The end of the word at `start`, or of its first part. */
function endOfWord(plain: string, start: number, partOnly: boolean): number {
  let end = start + ((plain.codePointAt(start) ?? 0) > 0xffff ? 2 : 1)
  while (isInsideWord(plain, end) && !(partOnly && startsPart(plain, end))) end++
  return end
}

/** Gives a function that finds where a spelling ends if it starts at a given place, or else 0. */
function createMatcher({ words, prefix }: Spelling): (text: Folded, start: number) => number {
  const stems = words.map((word) => stemmer(word))
  const known = new Map<string, string>()
  function hasStem(word: string, index: number): boolean {
    const stem = stems[index] as string
    if (word === words[index]) return true
    if (word[0] !== stem[0]) return false
    const own = known.get(word) ?? stemmer(word)
    known.set(word, own)
    return prefix && index === stems.length - 1 ? own.startsWith(stem) : own === stem
  }

  return ({ plain, lower }, start) => {
    let end = start
    for (let index = 0; index < stems.length; index++) {
      while (end < plain.length && !isLetter(plain, end)) end++
      const from = end
      end = endOfWord(plain, from, false)
      if (hasStem(lower.slice(from, end), index)) continue
      end = endOfWord(plain, from, true)
      if (!hasStem(lower.slice(from, end), index)) return 0
    }
    return end
  }
}

/** What every form of a word starts with. Stemming may have changed the last letter (happi), or added one (hope). */
function leadOf(word: string): string {
  const stem = stemmer(word)
  return stem.length > 2 ? stem.replace(/(?:l?e|[il])$/, '') : stem
}

/**
 * The index keeps no text, and so cannot say where it matched. This finds a term in a text by the same rules.
 *
 * @param typed The term as it was typed, folded and in lower case.
 * @param signs Such as `#41`: an occurrence counts only if it is spelled with them.
 */
export function createFinder(typed: string, spellings: Spelling[], signs: string[]): Finder {
  const before = Math.max(0, typed.indexOf(spellings[0]?.words[0] ?? ''))
  const searches = spellings.map((spelling) => ({
    lead: leadOf(spelling.words[0] ?? ''),
    endOf: createMatcher(spelling),
    fit: spelling.prefix ? FIT.prefix : FIT.otherForm,
  }))

  function occurrenceAt({ plain, lower }: Folded, at: number, end: number, fit: number): Occurrence | undefined {
    const start = at - before
    const asTyped = start >= 0 && start + typed.length >= end && lower.startsWith(typed, start)
    const share = isInsideWord(plain, at) || isInsideWord(plain, end) ? FIT.partOfName : 1
    if (asTyped) return { start, end: start + typed.length, fit: share }
    if (!signs.length) return { start: at, end, fit: fit * share }
    const around = lower.slice(Math.max(0, at - 1), end + 2)
    return signs.every((sign) => around.includes(sign)) ? { start: at, end, fit: fit * share } : undefined
  }

  return (text) => {
    const found = new Map<number, Occurrence>()
    for (const { lead, endOf, fit } of searches) {
      for (let at = text.lower.indexOf(lead); at >= 0; at = text.lower.indexOf(lead, at + 1)) {
        if (found.has(at) || (isInsideWord(text.plain, at) && !startsPart(text.plain, at))) continue
        const end = endOf(text, at)
        const occurrence = end && occurrenceAt(text, at, end, fit)
        if (occurrence) found.set(at, occurrence)
      }
    }
    return [...found.values()]
  }
}
