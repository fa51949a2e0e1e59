import { de } from './de.ts'
import { en } from './en.ts'
import { es } from './es.ts'
import { fr } from './fr.ts'
import { it } from './it.ts'
import { ja } from './ja.ts'
import { ko } from './ko.ts'
import { pt } from './pt.ts'
import { ru } from './ru.ts'
import type { Lexicon, Meaning } from './types.ts'
import { fold } from './words.ts'
import { zh } from './zh.ts'

const LEXICONS: Lexicon[] = [en, de, es, fr, it, pt, ru, ja, ko, zh]

/** Where in a text a phrase must stand. */
type Position = 'anywhere' | 'start' | 'end' | 'whole'

const listOf = (phrases = ''): string[] =>
  phrases
    .split(',')
    .map((phrase) => fold(phrase.trim()))
    .filter(Boolean)

/** A regular expression's source for any phrase with a meaning, in languages with or without spaces. */
function alternatives(meaning: Meaning, unspaced: boolean): string {
  const phrases = LEXICONS.filter((lexicon) => Boolean(lexicon.unspaced) === unspaced).flatMap((lexicon) =>
    listOf(lexicon.phrases[meaning]),
  )
  const source = phrases.join('|').replaceAll('*', '[^ ]*').replaceAll(' _ ', ' (?:[^ ]+ ){0,2}')
  return `(?:${(unspaced ? source.replaceAll(' ', ' ?') : source) || '(?!)'})`
}

function compile(meaning: Meaning, position: Position): RegExp {
  const start = position === 'start' || position === 'whole' ? '^' : ''
  const end = position === 'end' || position === 'whole' ? '$' : ''
  const spaced = `${start || '(?:^| )'}${alternatives(meaning, false)}${end || '(?= |$)'}`
  return new RegExp(`${spaced}|${start}${alternatives(meaning, true)}${end}`, 'g')
}

/** Each pattern is compiled when it is first needed. */
const patterns: Record<Position, Partial<Record<Meaning, RegExp>>> = { anywhere: {}, start: {}, end: {}, whole: {} }

function patternOf(meaning: Meaning, position: Position): RegExp {
  patterns[position][meaning] ??= compile(meaning, position)
  return patterns[position][meaning]
}

/**
 * Whether some words, as `wordsOf` gives them, hold a phrase with this meaning in any language.
 *
 * @example says('next', 'suggested next steps') // true
 */
export const says = (meaning: Meaning, words: string, position: Position = 'anywhere'): boolean =>
  words.search(patternOf(meaning, position)) >= 0

/** The words without the phrases that have this meaning. */
export const without = (meaning: Meaning, words: string, position: Position = 'anywhere'): string =>
  words.replace(patternOf(meaning, position), '').trim()

/** The number of the month that a folded word names, or 0. */
export function monthOf(word: string): number {
  const isMonth = (spellings: string): boolean => spellings.split('/').some((start) => word.startsWith(start))
  return LEXICONS.map(({ months }) => listOf(months).findIndex(isMonth) + 1).find(Boolean) ?? 0
}
