import { stemmer } from 'stemmer'
import { type Folded, fold } from './folding.ts'
import { inParts } from './names.ts'
import { createFinder, type Occurrence, type Spelling } from './occurrences.ts'
import { ENDINGS, IRREGULAR_FORMS } from './vocabulary.ts'
import { signedWords, spaced } from './words.ts'

/** Something to look for: a word, a phrase, a file or a reference. */
export interface Term {
  /** As it was typed. */
  text: string
  /** For FTS5. Its phrases hold only letters and digits, so it cannot be a syntax error. */
  expression: string
  /** Its first spelling alone, where FTS5 takes no more than a phrase. */
  phrase?: string
  /** For a name such as `resetTimer` or `reset_timer`: the part of `expression` that finds it written as one word. */
  joinedName?: string
  /** For a long phrase: an expression for its first words, which is much quicker to look up. */
  opening?: string
  /** @param project That of the session which the text is from. */
  find(text: Folded, project: string | null): Occurrence[]
}

const SHORTEST_PREFIX = 4
const OPENING_WORDS = 4

/** The words that the index makes of a text. */
export const wordsOf = (text: string): string[] => spaced(text).match(/[\p{L}\p{N}]+/gu) ?? []

const spellingOf = (plain: string): Spelling => ({ words: wordsOf(plain.toLowerCase()) })

/** `resetTimer` is also found as `reset_timer`, and the other way round. */
function spellingsOf(plain: string): Spelling[] {
  const other = /^[a-z]+(?:[_-][a-z]+)+$/i.test(plain) ? plain.replace(/[_-]/g, '') : inParts(plain)
  return other === plain ? [spellingOf(plain)] : [spellingOf(plain), spellingOf(other)]
}

function irregularForms(word: string): Spelling[] {
  const stem = stemmer(word)
  const forms = IRREGULAR_FORMS.find((group) => group.includes(word) || group[0] === stem) ?? []
  return forms.filter((form) => form !== word && form !== stem).map((form) => ({ words: [form] }))
}

/** The words that go on from a spelling's last one. `migrati` has to be completed, since the index holds `migrat`. */
function completions({ words }: Spelling): Spelling[] {
  const last = words.at(-1) ?? ''
  const completed: Spelling[] = []
  for (const ending of ENDINGS) {
    for (let typed = 1; typed < ending.length; typed++) {
      if (last.endsWith(ending.slice(0, typed))) completed.push({ words: words.with(-1, last + ending.slice(typed)) })
    }
  }
  return [{ words, prefix: true }, ...completed]
}

/** A number is never the start of a longer one, and neither is a word that stemming leaves little of. */
export function canBePrefix(text: string): boolean {
  const last = wordsOf(text.toLowerCase()).at(-1) ?? ''
  const leastStem = stemmer(last) === last ? SHORTEST_PREFIX : SHORTEST_PREFIX + 1
  return stemmer(last).length >= leastStem && /\p{L}/u.test(last) && /[\p{L}\p{N}]$/u.test(text)
}

const phraseOf = ({ words, prefix }: Spelling): string => `"${words.join(' ')}"${prefix ? '*' : ''}`

const anyOf = (spellings: Spelling[]): string => `(${[...new Set(spellings.map(phraseOf))].join(' OR ')})`

function openingOf(spellings: Spelling[]): string | undefined {
  const isLong = spellings.every(({ words }) => words.length >= 2 * OPENING_WORDS)
  return isLong ? anyOf(spellings.map(({ words }) => ({ words: words.slice(0, OPENING_WORDS) }))) : undefined
}

/**
 * @param options.irregular Also finds `wrote` for `write`.
 * @param options.prefix Also finds words that start with it.
 */
export function termOf(text: string, options: { irregular?: boolean; prefix?: boolean } = {}): Term {
  const { plain, lower } = fold(text)
  const spellings = spellingsOf(plain)
  const joined = spellings.length > 1 ? spellings.find(({ words }) => words.length === 1) : undefined
  if (options.irregular) spellings.push(...irregularForms(lower))
  if (options.prefix) spellings.push(...completions(spellingOf(plain)))

  const signed = signedWords(lower)
  // The index has a signed word such as `#41` a second time, in letters alone. A term that is nothing else needs only that.
  const unsigned = signed[0]?.word === lower ? [] : [anyOf(spellings)]
  const signs = signed.map(({ word }) => word)
  return {
    text,
    expression: [...unsigned, ...signed.map(({ spelled }) => `"${spelled}"`)].join(' AND '),
    phrase: phraseOf(spellings[0] as Spelling),
    joinedName: joined && phraseOf(joined),
    opening: openingOf(spellings),
    find: createFinder(lower, spellings, signs),
  }
}
