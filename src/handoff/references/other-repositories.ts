/** Words that put a bare number in doubt because it may be another repository's. */
import { NOT_REPOSITORIES, UPSTREAM_TRAFFIC } from '../lexicon/references.ts'
import type { Names } from './names.ts'

/** Whether a word is the short or full name of a repository other than `here`. */
function isOther(word: string, names: Names, here: string | null): boolean {
  const lower = word.toLowerCase()
  const short = lower.split('/').at(-1) ?? ''
  if (short === lower) return names.get(lower) !== undefined && names.get(lower)?.repository !== here
  return lower !== here && (lower === names.get(short)?.repository || lower === names.sibling(short))
}

/** A quick test that every text passes in which some word is such a name. */
const mayNameOther = (text: string, names: Names, here: string | null): boolean =>
  !names.knowsOnlyOwn || here !== names.own || text.includes('/')

const LAST_WORDS = /(?:(?<![\w./#'’-])[\w./-]+(?:['’]s)?:? \(?){1,3}$/
const NEW_PHRASE = /^(?:and|then|after|before|once|when|until|for|with|to|in|on|by|per|via)$/i

/** Whether another repository's name opens the phrase that a number ends: "api draft PR #12". */
export function followsOtherName(before: string, names: Names, here: string | null): boolean {
  if (!mayNameOther(before, names, here)) return false
  const words = LAST_WORDS.exec(before)?.[0].match(/[\w./-]+/g) ?? []
  const phrase = words.slice(words.findLastIndex((word) => NEW_PHRASE.test(word)) + 1)
  return phrase.some((word) => isOther(word, names, here))
}

const NAME = String.raw`(?<![\w./-])([\w./-]{0,139}\w)`
const REPO = String.raw`repo(?:sitory|sitories|s)?\b(?!-)`
const PLACE = '(?:in|on|at|of|for|from|to|into|against)'
const patternsOf = (...sources: string[]): RegExp[] => sources.map((source) => new RegExp(source, 'gi'))

/** Each says that its name is a repository's, known or not. */
const CALLED = patternsOf(
  `\\b(?:${PLACE}|the|their) ${NAME}(?:['’]s)? ${REPO}`,
  `${NAME} ${REPO}(?=[:,)\\]]| [—–-] |['’]s| (?:PR|issue|#))`,
  `\\b(?:in|on|at) (?:the )?${REPO} ${NAME}`,
  `(?<!\\w )\\b${REPO}: ${NAME}`,
  `\\b${REPO} ${NAME}[:,)]`,
)
/** These count only if the name is known as a repository's. */
const BESIDE_REPO = patternsOf(`${NAME} ${REPO}`, `\\b${REPO} ${NAME}`)
const AS_PLACE = new RegExp(`\\b(?:in|on|at) (?:the )?${NAME}(?=$|[^\\w#/-])`, 'gi')
const HAS_REPO = new RegExp(REPO, 'i')
const UPSTREAM = /(?<![\w/-])upstream\b(?![/#-]) ?([a-z]*)/g
const NUMBER_BEFORE = /#\d+ $|\b(?:PR|issue) \d+ $/i
const NUMBER_AFTER = /^(?: repo\w*)? (?:(?:PR|issue)s? #?|#)\d/i

/** Whether an item speaks of a repository other than `here`, so that its bare numbers may be that one's. */
export function namesOtherRepository(text: string, names: Names, here: string | null): boolean {
  const lower = text.toLowerCase()
  const namesUpstream = (match: RegExpExecArray): boolean => !UPSTREAM_TRAFFIC.has(match[1] ?? '')
  if (lower.includes('upstream') && [...lower.matchAll(UPSTREAM)].some(namesUpstream)) return true

  /** @param isCalledRepository The match says that its name is a repository's, so the name need not be known. */
  function namesOther({ 0: phrase, 1: name = '', index }: RegExpExecArray, isCalledRepository: boolean): boolean {
    if (!isOther(name, names, here)) {
      const isUnknown = !names.get(name) && name.toLowerCase() !== here
      return isCalledRepository && isUnknown && !NOT_REPOSITORIES.has(name.toLowerCase())
    }
    // Right beside a number, a known name places that one and says nothing of the others.
    const end = index + phrase.length
    const followsNumber = NUMBER_BEFORE.test(text.slice(Math.max(0, index - 20), index))
    return !followsNumber && !NUMBER_AFTER.test(text.slice(end, end + 30))
  }
  const foundBy = (patterns: RegExp[], isCalledRepository: boolean): boolean =>
    patterns.some((pattern) => [...text.matchAll(pattern)].some((match) => namesOther(match, isCalledRepository)))

  if (mayNameOther(text, names, here) && foundBy([AS_PLACE], false)) return true
  // Most items are spared the compiling of the other patterns.
  return HAS_REPO.test(text) && (foundBy(CALLED, true) || foundBy(BESIDE_REPO, false))
}
