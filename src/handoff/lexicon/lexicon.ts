import { memoised } from '../memo.ts'
import { cs } from './cs.ts'
import { de } from './de.ts'
import { en } from './en.ts'
import { es } from './es.ts'
import { fr } from './fr.ts'
import { id } from './id.ts'
import { it } from './it.ts'
import { ja } from './ja.ts'
import { ko } from './ko.ts'
import { nl } from './nl.ts'
import { findPhrases, indexOf, type Match, type PhraseIndex } from './phrases.ts'
import { pl } from './pl.ts'
import { pt } from './pt.ts'
import { ru } from './ru.ts'
import { tr } from './tr.ts'
import type { Lexicon, Meaning } from './types.ts'
import { uk } from './uk.ts'
import { vi } from './vi.ts'
import { plainOf, splitWords } from './words.ts'
import { zh } from './zh.ts'

/** The languages of one script. Its index is built when a text first has a word in that script. */
interface Script {
  lexicons: Lexicon[]
  index?: PhraseIndex
}

const LATIN: Script = { lexicons: [en, cs, de, es, fr, id, it, nl, pl, pt, tr, vi] }
const CYRILLIC: Script = { lexicons: [ru, uk] }
const EAST_ASIAN: Script = { lexicons: [ja, ko, zh] }

export const LEXICONS: Lexicon[] = [LATIN, CYRILLIC, EAST_ASIAN].flatMap(({ lexicons }) => lexicons)

function scriptOf(word: string): Script {
  const letter = word.charCodeAt(0)
  if (letter >= 0x3040) return EAST_ASIAN
  return letter >= 0x400 && letter < 0x500 ? CYRILLIC : LATIN
}

function indexFor(word: string): PhraseIndex {
  const script = scriptOf(word)
  script.index ??= indexOf(script.lexicons)
  return script.index
}

const analyse = memoised((text): { words: string[]; matches: Match[] } => {
  const words = splitWords(text)
  return { words, matches: findPhrases(words, indexFor) }
})

/** Where in a text a phrase must stand. */
type Position = 'anywhere' | 'start' | 'end' | 'whole'

function standsAt(position: Position, { from, to }: Match, length: number): boolean {
  if (position === 'start') return from === 0
  if (position === 'end') return to === length
  return position === 'anywhere' || (from === 0 && to === length)
}

/**
 * Whether a text, as `wordsOf` gives it, holds a phrase with this meaning in any language.
 *
 * @example says('next', 'suggested next steps') // true
 */
export function says(meaning: Meaning, text: string, position: Position = 'anywhere'): boolean {
  if (text === '') return false
  const { words, matches } = analyse(text)
  return matches.some((match) => match.meaning === meaning && standsAt(position, match, words.length))
}

/** The text without the phrases that have this meaning. */
export function without(meaning: Meaning, text: string, position: Position = 'anywhere'): string {
  if (!says(meaning, text, position)) return text
  const { words, matches } = analyse(text)
  const found = matches.filter((match) => match.meaning === meaning && standsAt(position, match, words.length))
  return words.filter((_word, at) => !found.some(({ from, to }) => from <= at && at < to)).join(' ')
}

/** For each language, how each of its twelve months may start. */
let calendars: string[][][] | undefined

function calendarOf(months: string): string[][] {
  const names = plainOf(months).split(', ')
  return names.map((spellings) => spellings.split('/'))
}

/** The number of the month that a folded word names, or 0. */
export function monthOf(word: string): number {
  calendars ??= LEXICONS.flatMap(({ months }) => months ?? []).map(calendarOf)
  const isMonth = (spellings: string[]): boolean => spellings.some((start) => word.startsWith(start))
  return calendars.map((calendar) => calendar.findIndex(isMonth) + 1).find(Boolean) ?? 0
}
