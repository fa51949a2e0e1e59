/** Cuts a line into sentences and clauses, in which each run of references is one word. */
import { THREAD_WORDS } from '../lexicon/roles.ts'

/** In a clause's words: a run of references, such as "PRs #7 and #8". */
export const REFERENCE = '#'
/** In a clause's words: a name set as code. */
export const CODE = '`'

/** A line, before it is cut: its text, its code spans and its references, in order. */
export type Piece = { text: string } | { code: string } | { refs: string[]; called?: boolean }

/** What sets a clause off from the one before. */
export type Joint = 'start' | 'colon' | 'dash' | 'comma' | 'and' | 'semicolon' | 'arrow' | 'aside' | 'resumed'

export interface Clause {
  joint: Joint
  /** In lower case. */
  words: string[]
  /** The references that each {@link REFERENCE} among the words stands for. */
  runs: string[][]
  /** What the code spans say, which `words` leaves out. */
  code: string[]
  /** A reference in it is called an issue or a pull request. */
  called?: boolean
}

export type Sentence = Clause[]

const TOKEN = /[\p{L}\p{N}](?:[\p{L}\p{N}_%]|[-–'’.](?=[\p{L}\p{N}]))*|[-=]>|(?<!\S)--?(?!\S)|[.!?](?!\w)|[^\s\w]/gu

const JOINTS = new Map<string, Joint>([
  [':', 'colon'],
  ['-', 'dash'],
  ['--', 'dash'],
  ['–', 'dash'],
  ['—', 'dash'],
  ['|', 'dash'],
  ['·', 'dash'],
  [',', 'comma'],
  ['and', 'and'],
  ['&', 'and'],
  ['+', 'and'],
  [';', 'semicolon'],
  ['→', 'arrow'],
  ['⇒', 'arrow'],
  ['->', 'arrow'],
  ['=>', 'arrow'],
  ['(', 'aside'],
  ['[', 'aside'],
  [')', 'resumed'],
  [']', 'resumed'],
])

export function sentencesOf(pieces: Piece[]): Sentence[] {
  const sentences: Sentence[] = []
  /** The joint of the next word, if that starts a clause. */
  let pending: Joint | undefined = 'start'
  let asides = 0

  const clauseForWord = (): Clause => {
    if (pending === 'start') sentences.push([])
    const sentence = sentences.at(-1) as Sentence
    if (pending) sentence.push({ joint: asides > 0 ? 'aside' : pending, words: [], runs: [], code: [] })
    pending = undefined
    return sentence.at(-1) as Clause
  }

  const addRun = ({ refs, called }: Extract<Piece, { refs: string[] }>): void => {
    const last = sentences.at(-1)?.at(-1)
    const continuesRun = last?.words.at(-1) === REFERENCE && (!pending || pending === 'comma' || pending === 'and')
    if (continuesRun) {
      last.runs.at(-1)?.push(...refs)
      pending = undefined
      return
    }
    const clause = clauseForWord()
    while (THREAD_WORDS.has(clause.words.at(-1) ?? '')) clause.words.pop()
    clause.words.push(REFERENCE)
    clause.runs.push([...refs])
    clause.called ||= called
  }

  const addToken = (token: string): void => {
    const joint = JOINTS.get(token)
    if (joint === 'aside') asides++
    if (joint === 'resumed') asides = Math.max(0, asides - 1)
    if (/^[.!?]$/.test(token)) pending = asides > 0 ? 'aside' : 'start'
    else if (joint) pending = pending === 'start' ? pending : joint
    else if (/^[\p{L}\p{N}]/u.test(token)) clauseForWord().words.push(token.replaceAll('’', "'"))
  }

  for (const piece of pieces) {
    if ('refs' in piece) addRun(piece)
    else if ('text' in piece) piece.text.toLowerCase().match(TOKEN)?.forEach(addToken)
    else {
      const clause = clauseForWord()
      // A command such as `npm publish` may be work, so its words are read like any others.
      const commandWords = /^[a-z]+ /.test(piece.code) ? (piece.code.match(/[a-z]+/g) ?? []) : []
      clause.words.push(CODE, ...commandWords.slice(0, 20))
      clause.code.push(piece.code)
    }
  }
  return sentences
}
