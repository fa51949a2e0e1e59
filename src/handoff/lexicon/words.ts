const NOT_ASCII = /[^\n -~]/

/** Lower case and without accents. */
export function plainOf(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase()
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
export const wordsOf = (text: string): string => fold(text).replace(/['’]/g, '').replace(BETWEEN_WORDS, ' ').trim()

/** Chinese and Japanese put no spaces between words, which are about two letters long. */
export const countWords = (words: string): number => words.replace(/[\u3040-\u9fff]{2}(?=\S)/g, 'x ').split(' ').length

/** Equal for two spellings of a heading. Case, emoji and punctuation do not count, unless it has nothing else. */
export const headingKey = (heading: string): string => wordsOf(heading) || heading.trim()
