export { kindOf } from '../lexicon/headings.ts'
export { fold, wordsOf } from '../lexicon/words.ts'
