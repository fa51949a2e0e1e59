/** Reads an item in another language, if it says no more than "review and merge #41". */
import * as lexicon from '../lexicon/roles-other-languages.ts'
import { CODE, REFERENCE } from './clauses.ts'
import { isEnglishWord } from './vocabulary.ts'

type Part = 'ending' | 'step' | 'filler' | 'unlisted'

const PARTS: [Part, ReadonlySet<string>][] = [
  ['ending', lexicon.ENDINGS],
  ['step', lexicon.STEPS],
  ['filler', lexicon.FILLERS],
]
const LONGEST_ENTRY = 12

const partOf = (word: string): Part | undefined => PARTS.find(([, list]) => list.has(word))?.[0]

/** Cuts a word into listed ones, longest first, since Japanese and Chinese have no spaces. */
function partsOf(word: string): Part[] {
  const isUnspaced = /[\u3040-\ud7ff]/.test(word)
  const parts: Part[] = []
  for (let at = 0; at < word.length; ) {
    let end = isUnspaced ? Math.min(word.length, at + LONGEST_ENTRY) : word.length
    while (isUnspaced && end > at + 1 && !partOf(word.slice(at, end))) end--
    const part = partOf(word.slice(at, end))
    if (!part) return ['unlisted']
    parts.push(part)
    at = end
  }
  return parts
}

/**
 * Whether every word is listed and the last order ends the thread. What follows that order may be a check of its
 * result, so "PR #41 を確認してマージする" passes and "PR #41 をマージして確認する" does not.
 */
export function onlyOrdersClosing(words: string[]): boolean {
  const place = words.indexOf(REFERENCE)
  // Code right after the reference names its branches. Any other, and a second run of references, is not listed.
  const end = words.findIndex((word, at) => at > place && word !== CODE)
  const said = [...words.slice(0, place), ...(end < 0 ? words.slice(place + 1) : words.slice(end))]
  // Nearly every item ends here, at its first word.
  const hasUnlisted = said.some((word) => partsOf(word).includes('unlisted'))
  if (place < 0 || hasUnlisted || said.every(isEnglishWord)) return false
  const parts = said.flatMap(partsOf).filter((part) => part !== 'filler')
  return parts.at(-1) === 'ending' && parts.slice(0, -1).every((part) => part === 'step')
}
