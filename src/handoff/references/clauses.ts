/** Cuts a line into sentences and clauses, in which each run of references is one word. */
import { THREAD_WORDS } from '../lexicon/roles.ts'
import { LETTERS } from './stems.ts'
import type { Use } from './types.ts'

/** In a clause's words: a run of references, such as "PRs #7 and #8". */
export const REFERENCE = '#'
/** In a clause's words: a name set as code. */
export const CODE = '`'

/** A line, before it is cut: its text, its code spans and its references, in order. */
export type LinePart = { text: string } | { code: string } | { refs: string[]; kind?: Use['kind'] }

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
  /** What its first reference is called, if anything. */
  kind: Use['kind']
  /** The stems of its words, once they have been worked out. */
  stems: string[] | undefined
}

export type Sentence = Clause[]

/** The words of some sentences, in order. */
export function wordsIn(sentences: Sentence[]): string[] {
  const words: string[] = []
  for (const sentence of sentences) for (const clause of sentence) for (const word of clause.words) words.push(word)
  return words
}

/** The references that a sentence names, in order. */
export function refsIn(sentence: Sentence): string[] {
  const refs: string[] = []
  for (const { runs } of sentence) for (const run of runs) for (const ref of run) refs.push(ref)
  return refs
}

const WORD = `[${LETTERS}](?:[${LETTERS}_%]|[-–'.](?=[${LETTERS}]))*`
const MARK = String.raw`[-=]>|\.{3}|(?<!\S)--?(?!\S)|[.!?](?!\w)|[^\s\w]`
const TOKEN = new RegExp(`${WORD}|${MARK}`, 'g')
const STARTS_WORD = new RegExp(`^[${LETTERS}]`)

const COMMAND = /^(?:[a-z]+ |\.\/)|\.sh$/

/** A command that only looks at a thread or closes it, and so adds no work. */
const THREAD_COMMAND = /^gh (?:pr|issue) (?:merge|close|view|checks|diff|ready)\b[^;&|]*$/

/** Marks that leave a clause open, as "etc" does. */
const LEAVES_OPEN = new Set(['?', '…', '...'])
const ENDS_SENTENCE = new Set(['.', '!', '?'])

const JOINT_MARKS: [Joint, string][] = [
  ['colon', ':'],
  ['dash', '- -- – — | ·'],
  ['comma', ','],
  ['and', 'and & +'],
  ['semicolon', '; •'],
  ['arrow', '-> => > → ⇒ ⟶ ➔ ➜ ➡ ▶ »'],
  ['aside', '( ['],
  ['resumed', ') ]'],
]
const JOINTS = new Map(JOINT_MARKS.flatMap(([joint, marks]) => marks.split(' ').map((mark) => [mark, joint] as const)))

const newClause = (joint: Joint): Clause => ({
  joint,
  words: [],
  runs: [],
  code: [],
  kind: undefined,
  stems: undefined,
})

/** A clause that is a part of another, and has only these of its words. */
export const withWords = (clause: Clause, words: string[]): Clause => ({ ...clause, words, stems: undefined })

export function sentencesOf(parts: LinePart[]): Sentence[] {
  const sentences: Sentence[] = []
  /** The joint of the next word, if that starts a clause. */
  let pending: Joint | undefined = 'start'
  let asides = 0

  const clauseForWord = (): Clause => {
    if (pending === 'start') sentences.push([])
    const sentence = sentences.at(-1) as Sentence
    if (pending) sentence.push(newClause(asides > 0 ? 'aside' : pending))
    pending = undefined
    return sentence.at(-1) as Clause
  }

  const addRun = ({ refs, kind }: Extract<LinePart, { refs: string[] }>): void => {
    const last = sentences.at(-1)?.at(-1)
    // Once both of "#7 or #8" have closed, either has.
    if (last?.words.at(-1) === 'or' && last.words.at(-2) === REFERENCE) last.words.pop()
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
    clause.kind ??= kind
  }

  const addWord = (word: string): void => {
    if (word === 'then') pending ??= 'comma'
    clauseForWord().words.push(word)
  }

  const addJoint = (joint: Joint): void => {
    // "(and docs)" adds to the item, where "(docs)" describes it.
    if (pending === 'aside' && joint === 'and') addWord('plus')
    else if (pending !== 'start') pending = joint
    if (joint === 'aside') asides++
    if (joint === 'resumed') asides = Math.max(0, asides - 1)
  }

  const addMark = (mark: string): void => {
    if (LEAVES_OPEN.has(mark)) addWord('etc')
    if (ENDS_SENTENCE.has(mark) && pending !== 'start') pending = asides > 0 ? 'aside' : 'start'
  }

  const addText = (text: string): void => {
    const plain = text.toLowerCase().replaceAll('’', "'").replaceAll(' / ', ' + ')
    for (const token of plain.match(TOKEN) ?? []) {
      const joint = JOINTS.get(token)
      if (joint) addJoint(joint)
      else if (STARTS_WORD.test(token)) addWord(token)
      else addMark(token)
    }
  }

  for (const part of parts) {
    if ('refs' in part) addRun(part)
    else if ('text' in part) addText(part.text)
    else if (!THREAD_COMMAND.test(part.code)) {
      const clause = clauseForWord()
      // A command such as `npm publish` may be work, so its words are read like any others.
      const commandWords = COMMAND.test(part.code) ? (part.code.match(/[a-z]+/g) ?? []) : []
      clause.words.push(CODE, ...commandWords.slice(0, 20))
      clause.code.push(part.code)
    }
  }
  return sentences
}
