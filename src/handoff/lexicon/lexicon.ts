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
import { findPhrase, indexOf, type PhraseIndex, type Position } from './phrases.ts'
import { pl } from './pl.ts'
import { pt } from './pt.ts'
import { ru } from './ru.ts'
import { tr } from './tr.ts'
import type { Lexicon, Meaning } from './types.ts'
import { uk } from './uk.ts'
import { vi } from './vi.ts'
import { plainOf } from './words.ts'
import { zh } from './zh.ts'

export const LEXICONS: Lexicon[] = [en, cs, de, es, fr, id, it, ja, ko, nl, pl, pt, ru, tr, uk, vi, zh]

const listOf = (phrases: string): string[] => plainOf(phrases).trim().split(/,\s*/).filter(Boolean)

function phrasesOf(meaning: Meaning, unspaced: boolean): string[] {
  const lexicons = LEXICONS.filter((lexicon) => Boolean(lexicon.unspaced) === unspaced)
  return listOf(lexicons.map(({ phrases }) => phrases[meaning] ?? '').join(','))
}

/** Each is built when it is first needed. */
const indexes = new Map<Meaning, PhraseIndex>()
const patterns = new Map<string, RegExp>()

function indexFor(meaning: Meaning): PhraseIndex {
  const index = indexes.get(meaning) ?? indexOf(phrasesOf(meaning, false))
  indexes.set(meaning, index)
  return index
}

/** A letter of Chinese, Japanese or Korean. */
const UNSPACED = /[\u3040-\ud7af]/

/** Matches the phrases of the languages that have no words to look up. */
function patternFor(meaning: Meaning, position: Position): RegExp {
  const key = `${meaning} ${position}`
  let pattern = patterns.get(key)
  if (!pattern) {
    const start = position === 'start' || position === 'whole' ? '^' : ''
    const end = position === 'end' || position === 'whole' ? '$' : ''
    const phrases = phrasesOf(meaning, true).join('|').replaceAll(' ', ' ?')
    pattern = new RegExp(`${start}(?:${phrases || '(?!)'})${end}`, 'g')
    patterns.set(key, pattern)
  }
  return pattern
}

/** Most questions are about the same words as the one before. */
let last = { words: '', split: [''], isUnspaced: false }

/**
 * Whether some words, as `wordsOf` gives them, hold a phrase with this meaning in any language.
 *
 * @example says('next', 'suggested next steps') // true
 */
export function says(meaning: Meaning, words: string, position: Position = 'anywhere'): boolean {
  if (words === '') return false
  if (words !== last.words) last = { words, split: words.split(' '), isUnspaced: UNSPACED.test(words) }
  if (findPhrase(indexFor(meaning), last.split, position)) return true
  return last.isUnspaced && words.search(patternFor(meaning, position)) >= 0
}

/** The words without the phrases that have this meaning. */
export function without(meaning: Meaning, words: string, position: Position = 'anywhere'): string {
  if (!says(meaning, words, position)) return words
  const left = (UNSPACED.test(words) ? words.replace(patternFor(meaning, position), '').trim() : words).split(' ')
  const found = findPhrase(indexFor(meaning), left, position)
  if (!found) return left.join(' ')
  const shorter = [...left.slice(0, found[0]), ...left.slice(found[1])].join(' ')
  return position === 'anywhere' ? without(meaning, shorter) : shorter
}

/** The number of the month that a folded word names, or 0. */
export function monthOf(word: string): number {
  const isMonth = (spellings: string): boolean => spellings.split('/').some((start) => word.startsWith(start))
  return LEXICONS.map(({ months = '' }) => listOf(months).findIndex(isMonth) + 1).find(Boolean) ?? 0
}
