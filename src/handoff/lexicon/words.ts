import { memoised } from '../memo.ts'

/** A letter that is not English, or a symbol that stands for one. Dashes, arrows and marks are neither. */
const NOT_PLAIN = /[^\n -~\u2012-\u2016\u2018-\u2022\u2192\u2600-\u27bf]/

/** Lower case and without accents. */
export function plainOf(text: string): string {
  if (!NOT_PLAIN.test(text)) return text.toLowerCase()
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
}

/** The start of a text, made plain. A line's meaning is there, and the time stays linear. */
export const fold = (text: string): string => plainOf(text.slice(0, 200))

/**
 * For a character class: what is no letter or digit, which is punctuation, spaces, symbols and emoji, but not `*`, `_`
 * or a backtick. Unicode's own classes take half a millisecond to compile, each time that they are written.
 */
export const SYMBOLS =
  '\\t -)+-/:-@[-^{-\\xbf\\xd7\\xf7\\u2000-\\u2bff\\u3000-\\u3004\\u3008-\\u303f\\u30fb\\ud83c-\\ud83e\\udc00-\\udfff\\ufe0f\\uff01-\\uff0f\\uff1a-\\uff20'

const BETWEEN_WORDS = new RegExp(`[${SYMBOLS}*_\`\\n]+`, 'g')

/** Folded, with one space for each run of anything but letters and digits. */
export const wordsOf = memoised((text): string => fold(text).replace(/['’]/g, '').replace(BETWEEN_WORDS, ' ').trim())

/** A letter of Chinese, Japanese or Korean, which put no spaces between words or join endings to them. */
const UNSPACED = /[\u3040-\ud7af]/
const LETTER_OR_WORD = /[\u3040-\ud7af]|[^ \u3040-\ud7af]+/g

/** What a lexicon looks up: each word, or in those languages each letter. */
export const splitWords = (words: string): string[] =>
  UNSPACED.test(words) ? (words.match(LETTER_OR_WORD) ?? []) : words.split(' ')

/** Two letters of those languages count as one word. */
export function countWords(text: string): number {
  const words = splitWords(text)
  if (!UNSPACED.test(text)) return words.length
  const letters = words.filter((word) => UNSPACED.test(word)).length
  return Math.ceil(words.length - letters / 2)
}

/** Equal for two spellings of a heading. Case, emoji and punctuation do not count, unless it has nothing else. */
export const headingKey = (heading: string): string => wordsOf(heading) || heading.trim()
