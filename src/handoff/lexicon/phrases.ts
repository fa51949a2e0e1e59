/**
 * Finds the lexicons' phrases among the words of a text. Regular expressions would be shorter, but a process that reads
 * one file spends longer compiling them than on everything else.
 */
import type { Lexicon, Meaning } from './types.ts'
import { plainOf, splitWords } from './words.ts'

interface Phrase {
  meaning: Meaning
  startsText: boolean
  endsText: boolean
}

/** A place in a tree of phrases: those that end here, and the ways on by a word, a stem (`fix*`) or a gap (`_`). */
interface Branch {
  phrases: Phrase[]
  words: Map<string, Branch> | undefined
  stems: { stem: string; branch: Branch }[]
  gap: Branch | undefined
}

interface ListedPhrase {
  meaning: Meaning
  written: string
}

/** Phrases by the first letters of their first word. They stay as written until a text has such a word. */
export type PhraseIndex = Map<string, { listed: ListedPhrase[]; tree: Branch | undefined }>

/** A phrase in a text: its first word's place, and the place after its last. */
export interface Match {
  meaning: Meaning
  from: number
  to: number
}

/** A stem has at least so many letters. */
const KEY_LENGTH = 3
/** A phrase in a list, and its key. */
const LISTED = new RegExp(`(?=\\^?([\\u3040-\\ud7af]|[^\\s,^$*]{1,${KEY_LENGTH}}))[^,]+`, 'g')
/** The most words that `_` stands for. */
const LONGEST_GAP = 2

export function indexOf(lexicons: Lexicon[]): PhraseIndex {
  const index: PhraseIndex = new Map()
  function addList(meaning: Meaning, list: string): void {
    for (let found = LISTED.exec(list); found; found = LISTED.exec(list)) {
      const key = found[1] as string
      const phrase = { meaning, written: found[0] }
      const entry = index.get(key)
      if (entry) entry.listed.push(phrase)
      else index.set(key, { listed: [phrase], tree: undefined })
    }
  }
  for (const { phrases } of lexicons) {
    for (const [meaning, list] of Object.entries(phrases)) addList(meaning as Meaning, plainOf(list))
  }
  return index
}

const newBranch = (): Branch => ({ phrases: [], words: undefined, stems: [], gap: undefined })

/** The branch that a word, stem or gap leads to. It is added if it is new. */
function grow(branch: Branch, part: string): Branch {
  if (part === '_') {
    branch.gap ??= newBranch()
    return branch.gap
  }
  if (part.endsWith('*')) {
    const next = newBranch()
    branch.stems.push({ stem: part.slice(0, -1), branch: next })
    return next
  }
  branch.words ??= new Map()
  const next = branch.words.get(part) ?? newBranch()
  branch.words.set(part, next)
  return next
}

function treeOf(listed: ListedPhrase[]): Branch {
  const tree = newBranch()
  for (const { meaning, written } of listed) {
    const startsText = written.startsWith('^')
    const endsText = written.endsWith('$')
    const parts = splitWords(written.slice(startsText ? 1 : 0, endsText ? -1 : undefined))
    parts.reduce(grow, tree).phrases.push({ meaning, startsText, endsText })
  }
  return tree
}

/** Adds the phrases that start at `from` and have reached `branch` with the words before `to`. */
function follow(branch: Branch, words: string[], from: number, to: number, matches: Match[]): void {
  if (to > words.length) return
  for (const { meaning, startsText, endsText } of branch.phrases) {
    if ((from === 0 || !startsText) && (to === words.length || !endsText)) matches.push({ meaning, from, to })
  }
  if (branch.gap) for (let gap = 0; gap <= LONGEST_GAP; gap++) follow(branch.gap, words, from, to + gap, matches)
  if (to === words.length) return
  const word = words[to] as string
  const next = branch.words?.get(word)
  if (next) follow(next, words, from, to + 1, matches)
  for (const way of branch.stems) if (word.startsWith(way.stem)) follow(way.branch, words, from, to + 1, matches)
}

/** Every phrase among some words. */
export function findPhrases(words: string[], indexFor: (word: string) => PhraseIndex): Match[] {
  const matches: Match[] = []
  words.forEach((word, at) => {
    const entry = indexFor(word).get(word.slice(0, KEY_LENGTH))
    if (!entry) return
    entry.tree ??= treeOf(entry.listed)
    follow(entry.tree, words, at, at, matches)
  })
  return matches
}
