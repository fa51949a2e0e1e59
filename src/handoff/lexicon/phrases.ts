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
  words?: Map<string, Branch>
  stems?: [string, Branch][]
  gap?: Branch
}

/** Phrases by the first letters of their first word. They stay as written until a text has such a word. */
export type PhraseIndex = Map<string, { written: [Meaning, string][]; tree?: Branch }>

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
  for (const [meaning, list] of lexicons.flatMap(({ phrases }) => Object.entries(phrases) as [Meaning, string][])) {
    const plain = plainOf(list)
    for (let found = LISTED.exec(plain); found; found = LISTED.exec(plain)) {
      const key = found[1] as string
      const entry = index.get(key)
      if (entry) entry.written.push([meaning, found[0]])
      else index.set(key, { written: [[meaning, found[0]]] })
    }
  }
  return index
}

/** The branch that a word, stem or gap leads to. It is added if it is new. */
function grow(branch: Branch, part: string): Branch {
  const next = (part === '_' ? branch.gap : branch.words?.get(part)) ?? { phrases: [] }
  if (part === '_') branch.gap = next
  else if (part.endsWith('*')) branch.stems = [...(branch.stems ?? []), [part.slice(0, -1), next]]
  else branch.words = (branch.words ?? new Map()).set(part, next)
  return next
}

function treeOf(written: [Meaning, string][]): Branch {
  const tree: Branch = { phrases: [] }
  for (const [meaning, phrase] of written) {
    const end = splitWords(phrase.replace(/[$^]/g, '')).reduce(grow, tree)
    end.phrases.push({ meaning, startsText: phrase.startsWith('^'), endsText: phrase.endsWith('$') })
  }
  return tree
}

/** Every phrase among some words. */
export function findPhrases(words: string[], indexFor: (word: string) => PhraseIndex): Match[] {
  const matches: Match[] = []

  function follow(branch: Branch, from: number, to: number): void {
    if (to > words.length) return
    for (const { meaning, startsText, endsText } of branch.phrases) {
      if ((from === 0 || !startsText) && (to === words.length || !endsText)) matches.push({ meaning, from, to })
    }
    const word = words[to] ?? ''
    const next = branch.words?.get(word)
    if (next) follow(next, from, to + 1)
    if (branch.stems) for (const [stem, after] of branch.stems) if (word.startsWith(stem)) follow(after, from, to + 1)
    if (branch.gap) for (let gap = 0; gap <= LONGEST_GAP; gap++) follow(branch.gap, from, to + gap)
  }

  words.forEach((word, at) => {
    const entry = indexFor(word).get(word.slice(0, KEY_LENGTH))
    if (!entry) return
    entry.tree ??= treeOf(entry.written)
    follow(entry.tree, at, at)
  })
  return matches
}
