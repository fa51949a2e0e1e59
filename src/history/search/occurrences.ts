import { stemmer } from 'stemmer'
import type { Folded } from './folding.ts'
import { IN_NAME, startsPart } from './names.ts'
import { UNSPACED_CHARACTER } from './words.ts'

/** A place in a folded text. */
export interface Occurrence {
  start: number
  end: number
  /** How well it fits what was typed: 1 for the very same characters. */
  fit: number
}

/** One way in which a term can be written. */
export interface Spelling {
  /** In lower case. */
  words: string[]
  /** The last word may go on. */
  prefix?: boolean
}

const FIT = { otherForm: 0.7, partOfName: 0.6, prefix: 0.3 }

const LETTER = /[\p{L}\p{N}]/u

/** Rare Han characters take two UTF-16 units, of which this is the first. */
const startsRareHan = (code: number): boolean => code >= 0xd840 && code <= 0xd8bf

function isLetter(text: string, at: number): boolean {
  const code = text.charCodeAt(at)
  return code < 128 ? IN_NAME[code] === 1 : LETTER.test(text.charAt(at)) || startsRareHan(code)
}

/** Whether the character joins its neighbours in one word of the index. */
function joins(text: string, at: number): boolean {
  if (at < 0 || at >= text.length) return false
  const code = text.charCodeAt(at)
  if (code < 128) return IN_NAME[code] === 1
  return LETTER.test(text.charAt(at)) && !UNSPACED_CHARACTER.test(text.charAt(at))
}

export const isInsideWord = (text: string, at: number): boolean => joins(text, at - 1) && joins(text, at)

function endOfWord(plain: string, start: number): number {
  if (!joins(plain, start)) return start + ((plain.codePointAt(start) ?? 0) > 0xffff ? 2 : 1)
  let end = start + 1
  while (joins(plain, end)) end++
  return end
}

/** The end of the first part of the word from `start` to `wordEnd`. */
function endOfPart(plain: string, start: number, wordEnd: number): number {
  let end = start + 1
  while (end < wordEnd && !startsPart(plain, end)) end++
  return end
}

/** Gives a function that tells whether a word of a text is a form of this one, or with `prefix`, starts with one. */
function createWordTest(sought: string, prefix: boolean): (word: string) => boolean {
  const stem = stemmer(sought)
  const answers = new Map([[sought, true]])
  return (word) => {
    if (word[0] !== sought[0]) return false
    let answer = answers.get(word)
    if (answer === undefined) {
      answer = prefix ? stemmer(word).startsWith(stem) : stemmer(word) === stem
      answers.set(word, answer)
    }
    return answer
  }
}

/** Gives a function that finds where a spelling ends if it starts at a given place, or else 0. */
function createMatcher({ words, prefix = false }: Spelling): (text: Folded, start: number) => number {
  const tests = words.map((word, index) => createWordTest(word, prefix && index === words.length - 1))
  return ({ plain, lower }, start) => {
    let end = start
    for (let index = 0; index < tests.length; index++) {
      const isForm = tests[index] as (word: string) => boolean
      while (end < plain.length && !isLetter(plain, end)) end++
      const from = end
      end = endOfWord(plain, from)
      if (isForm(lower.slice(from, end))) continue
      end = endOfPart(plain, from, end)
      if (!isForm(lower.slice(from, end))) return 0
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
export function createFinder(typed: string, spellings: Spelling[], signs: string[]): (text: Folded) => Occurrence[] {
  /** How many characters were typed before the first word, as the `#` of `#41`. */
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
    return Array.from(found.values())
  }
}
