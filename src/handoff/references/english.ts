/** Whether free text is in the lexicon's language. Other work cannot be seen in text that is not. */
import * as lexicon from '../lexicon/roles.ts'
import { EVERYDAY_WORDS } from '../lexicon/roles-everyday.ts'
import { isEnglishWord } from './vocabulary.ts'

const ENGLISH_ENDING = /..(?:ing|ed|[st]ions?|ments?|[ae]nc[ey]|ness|ity|ics?|ous|ly|ful|less|[ai]ble|ive|ize)$/
/** How an order ends that German or Dutch puts last, and one that a Romance language puts first. */
const FOREIGN_LAST_VERB = /e[lr]?n$/
const FOREIGN_FIRST_VERB = /[aei]re?$/

const NOUNS = [EVERYDAY_WORDS, lexicon.BY_PRODUCTS, lexicon.LABEL_WORDS, lexicon.FIELD_NAMES]

const isListed = (word: string): boolean => isEnglishWord(word) || NOUNS.some((list) => list.has(word))

/** "Parsers" is known by "parse". */
function isKnown(word: string): boolean {
  const singular = word.replace(/ies$/, 'y').replace(/'?s$/, '')
  const forms = [word, singular, singular.replace(/er?$/, ''), singular.replace(/er$/, 'e')]
  return forms.some(isListed) || ENGLISH_ENDING.test(word)
}

/** How many of some words are English, and how many are not known. Abbreviations and names from code are neither. */
function tallyOf(words: string[]): { known: number; unknown: number } {
  const parts = words.flatMap((word) => word.split('-'))
  const plain = parts.filter((word) => /^[a-z']{4,}$/.test(word) || (word.length === 3 && isListed(word)))
  const known = plain.filter(isKnown).length
  return { known, unknown: plain.length - known }
}

/** "Server neu starten", "avisar clientes" */
function hasForeignOrder(words: string[]): boolean {
  const [first = '', last = ''] = [words[0], words.at(-1)]
  const orders = [FOREIGN_FIRST_VERB.test(first) ? first : '', FOREIGN_LAST_VERB.test(last) ? last : '']
  return tallyOf(orders).unknown > 0
}

export function isMostlyEnglish(words: string[]): boolean {
  const { known, unknown } = tallyOf(words)
  return (unknown === 0 || known > unknown || (known === unknown && known > 1)) && !hasForeignOrder(words)
}

/** A title is often full of names. So a third of English words is enough, and `names` others may stand with none. */
export function mayBeEnglish(words: string[], names = 0): boolean {
  const { known, unknown } = tallyOf(words)
  return unknown <= Math.max(2 * known, names) && !hasForeignOrder(words)
}

export const isForeignWord = (word: string): boolean => lexicon.FOREIGN_WORDS.has(word) || /[^ -~–]/.test(word)
