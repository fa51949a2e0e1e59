/**
 * The body of a character class for the lower-case letters and digits of all scripts. It leaves out punctuation and
 * symbols by range, since a Unicode property takes a millisecond to compile, and every first paint would wait for it.
 */
export const LETTERS =
  'a-z0-9\\u00df-\\u1fff\\u2c00-\\u2dff\\u3040-\\ud7ff\\uf900-\\ufdff\\uff41-\\uff5a\\uff66-\\uffdc'

const WORD = new RegExp(`[${LETTERS}]+`, 'g')

const ENDINGS = ['ing', 'ed', 'es', 'e', 's']
const SHORTEST_STEM = 3

function stemOf(word: string): string {
  const ending = ENDINGS.find((letters) => word.endsWith(letters) && word.length - letters.length >= SHORTEST_STEM)
  return ending ? word.slice(0, -ending.length) : word
}

/**
 * A text's words without their endings, to compare an item with a title.
 *
 * @example stemsOf('Caching fails') // ['cach', 'fail']
 */
export const stemsOf = (text: string): string[] => text.toLowerCase().match(WORD)?.map(stemOf) ?? []
