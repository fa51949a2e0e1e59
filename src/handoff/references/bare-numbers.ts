/** Whether a bare `#12` is a reference, doubtful, or certainly something else, by the words on each side of it. */
import * as lexicon from '../lexicon/references.ts'
import { CLOSING_VERBS } from '../lexicon/roles.ts'
import { isEnglishWord, isVerb } from './vocabulary.ts'

/** The text on each side of a number. */
export interface TextAround {
  before: string
  after: string
}

/** A list's own numbering starts at 1, and seldom goes past this. */
export const HIGHEST_OWN_NUMBER = 20

/** Whether a list has a word or its singular. */
export const isListed = (list: ReadonlySet<string>, word: string): boolean =>
  list.has(word) || list.has(word.replace(/ies$/, 'y').replace(/s$/, ''))

const englishWordsIn = (text: string): string[] => text.toLowerCase().match(/[a-z]+/g) ?? []

const lastPart = (text: string, separator: RegExp): string => text.split(separator).at(-1) ?? ''

/** The word that stands right before a number, if no punctuation does. */
const wordBefore = (before: string): string =>
  /(?<![\w'’-])([a-z][\w'’-]*)[ *]*$/i.exec(before)?.[1]?.toLowerCase() ?? ''

const wordAfter = (after: string): string => /^ ([a-z]+)\b/i.exec(after)?.[1]?.toLowerCase() ?? ''

/** Whether the number in "issue 3 refunds" or "PR 2 of 5" is an amount. */
export const isAmount = (after: string): boolean =>
  /^(?:[.,:]\d|%|-\d\d-| ?(?:of|out of) \d)/i.test(after) || isListed(lexicon.UNITS, wordAfter(after))

function isColour(digits: string, { before, after }: TextAround): boolean {
  const namesColour = (word: string): boolean => isListed(lexicon.COLOUR_WORDS, word) || /colou?rs?$/.test(word)
  if (digits.length === 6 || digits.length === 8) {
    return englishWordsIn(`${before} ${after}`).some(namesColour) || /^(\d\d)\1\1/.test(digits)
  }
  if (digits.length !== 3 && digits.length !== 4) return false
  const phrase = lastPart(before, /[^\w :=(→#-]/).replace(/#\w+/g, '')
  return namesColour(englishWordsIn(phrase).findLast((word) => !lexicon.COLOUR_LINKS.has(word)) ?? '')
}

/** A colour, a rank ("the #1 priority") or a number of a series that is never GitHub's ("ADR #12"). */
export function isSomethingElse(digits: string, around: TextAround): boolean {
  const isRank = digits.length === 1 && lexicon.RANKED_THINGS.has(wordAfter(around.after))
  return isRank || isListed(lexicon.NAMED_SERIES, wordBefore(around.before)) || isColour(digits, around)
}

const isInflected = (word: string): boolean => /(?:ed|ing)$/.test(word) || isVerb(word.replace(/s$/, ''))

/** Whether the word before a number is one that references follow. Any other may name a series: "forum reply #216". */
export function leadsToReference(digits: string, before: string): boolean {
  if ([...lexicon.COUNTING_CHARACTERS].some((character) => before.trimEnd().endsWith(character))) return false
  if (/\b(?:ticket|card|story|incident|alert|error)s?(?: id)?: $/i.test(before)) return false
  const word = wordBefore(before)
  if (!word || /\bfeature request $/i.test(before)) return true
  if (isListed(lexicon.COUNTED_THINGS, word)) {
    // At the start of a clause, "Test #412" is an order, and its number is too high for a count.
    const opensClause = /(?:^|[^\w ]|\b(?:and|then|to|or)\b)\W*\b\w+\W*$/i.test(before)
    return opensClause && digits.length > 1 && (isVerb(word) || lexicon.LEADS_TO_REFERENCE.has(word))
  }
  return lexicon.LEADS_TO_REFERENCE.has(word) || isEnglishWord(word) || isInflected(word)
}

/** "Merge #2" and "three PRs (#2, …" are pull requests even in a list that has a second item. */
export const followsSignOfThread = (before: string): boolean =>
  CLOSING_VERBS.has(wordBefore(before)) || /\bPRs?(?::| \() ?$/.test(before)

/**
 * Whether another tracker is named beside a number: "Jira issue 42", "#42 in Linear".
 *
 * @param isPull It was called a pull request, which only a forge has.
 */
export function namesTracker({ before, after }: TextAround, isPull: boolean): boolean {
  const isTracker = (word = ''): boolean => lexicon.FORGES.has(word) || (!isPull && lexicon.TRACKERS.has(word))
  const leading = lastPart(before.replace(/['’]s\b/g, ''), /[^\w :]/)
  const [last = '', earlier] = englishWordsIn(leading).reverse()
  const place = /^ (?:(?:in|on|at|from) (?:the |our )?|\()([a-z]+)/i.exec(after)?.[1]?.toLowerCase()
  return isTracker(isListed(lexicon.TRACKER_ENTRIES, last) ? earlier : last) || isTracker(place)
}

/** Up to which number a heading puts the numbers under it in doubt, because they may be a series of their own. */
export function seriesLimitOf(heading: string): number {
  if (/\b(?:github|prs?|pull requests?)\b/i.test(heading)) return 0
  const namesFile = /\b[A-Z]+_[A-Z_]+\b|\w\.md\b/.test(heading) && !/must_|next_|blocked_|in_progress/i.test(heading)
  const names = heading.match(/\b[A-Z][A-Za-z]+/g)?.map((name) => name.toLowerCase()) ?? []
  const hasTracker = names.some((name) => lexicon.TRACKERS.has(name) || lexicon.FORGES.has(name))
  if (namesFile || hasTracker || /\btickets?\b/i.test(heading)) return Number.POSITIVE_INFINITY
  return englishWordsIn(heading).some((word) => isListed(lexicon.SERIES_HEADINGS, word)) ? 99 : 0
}

/** The numbers of "all 14 issues: rename (#2), scale (#4), video (#6)", which count the item's own points. */
export function enumeratedIn(text: string): Set<string> {
  const numbers = text.match(/(?<=\(#)\d{1,2}(?=\))/g) ?? []
  if (numbers.length < 3) return new Set()
  const size = Number(/\b(\d\d?)[ -](?:issues|findings|items|points?|problems)\b/i.exec(text)?.[1] ?? 0)
  const counts = /\b(?:audit|findings)\b/i.test(text) || numbers.every((number) => Number(number) <= size)
  return new Set(counts ? numbers : [])
}
