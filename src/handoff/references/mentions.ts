import { FILE_EXTENSIONS, NAMED_SERIES } from '../lexicon/references.ts'
import { enforce } from '../limits.ts'
import {
  followsSignOfThread,
  isAmount,
  isSomethingElse,
  leadsToReference,
  namesTracker,
  type TextAround,
} from './bare-numbers.ts'
import { continuationsOf } from './continuations.ts'
import { isSeriesName, mayBeSlug, type Names } from './names.ts'
import { followsOtherName } from './other-repositories.ts'
import type { Use } from './types.ts'

/** One reference as it was written. */
export interface WrittenReference extends Pick<Use, 'kind' | 'candidate'> {
  ref: string
  /** It had a `#` or a word before its number, but not both. */
  bare?: boolean
}

/** A stretch of a line that names one reference or, as a range, several. */
export interface Mention {
  start: number
  end: number
  found: WrittenReference[]
}

export interface MentionContext {
  names: Names
  /** Where bare numbers belong; null if that is in doubt. */
  repository: string | null
  /** Whether a bare number may count something of the hand-off's own, such as an item of its list. */
  isOwnNumber?(number: string): boolean
}

/** Where a number belongs. */
interface Place {
  /** Null if it cannot be told; undefined if the number turned out to be no reference. */
  repository: string | null | undefined
  /** For a number that may be no reference: the repository that it is in if it is one. */
  likely?: string | null
}

/** Stands for code and links in a line that is searched. */
export const HIDDEN = '\ufffc'

/** A quick test that every line with a spelled-out reference passes. */
export const MAY_HOLD_REFERENCE = /#[1-9]|(?:pr|gh|pull|request|issue|discussion)s?[^\n\d]{0,10}[1-9]/i

const LONGEST_RANGE = 20
const WORD = 'PRs?|pull[ -]requests?|pulls?|issues?|discussions?'
const NUMBER_WORD = String.raw`(?:numbers?|n[or]s?\.?|n[°º]|№) ?`
/** The ways to call a number an issue or a pull request: "PR #", "issue no. ", "GH-". */
const CALLED = [
  `(?:${WORD}) (?:${NUMBER_WORD})?#`,
  `(?:${WORD})#`,
  `(?:${WORD}) ${NUMBER_WORD}`,
  'gh #',
  '(?:PRs?|pull requests?|issues?) ',
  'PR-?',
  'GH[-#]',
].join('|')
const NAMED = String.raw`(?<name>(?:[\w-]{1,39}/)?[\w.-]{1,100})#`
const SIGN = String.raw`(?<![\w.-])(?:(?<word>${CALLED})|${NAMED})|(?<![\w&#])#|(?<=\d-?)#`
const RANGE = String.raw`(?:[-–]| through | ?(?:[-–]|\.{2,3}) ?(?=#))#?(?<last>[1-9]\d{0,8})`
const MENTION = new RegExp(String.raw`(?:${SIGN})(?<number>[1-9]\d{0,8})(?:${RANGE})?(?!\w|\.\d)`, 'gi')
/** What may stand between two numbers of one run. */
const JOINT = /^ ?(?:[/,&+、→]|->|,? ?(?:and|or|und|et|y|e)|) ?$/
const LONGEST_JOINT = 8
/** How many characters on each side of a number are looked at. */
const NEARBY = 60
const WORD_BEFORE = /(?<![\w./#-])([\w./-]+)(?:'s)?( repo(?:sitory)?)? $/
/** The name after a number that may be its repository's: "#41 in acme/web". */
export const PLACE_AFTER = /^(?: (?:in|on|of|at|from) (?:the )?| \((?=[\w./-]+\)))([\w./-]*\w)( repo(?:sitory)?\b)?/
const REST_OF_RUN = /^(?:(?:[/,]|,? and|,? or| &) ?#?\d+)+/

const isFile = (name: string): boolean => FILE_EXTENSIONS.has(/\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? '')

function kindCalled(word = ''): Use['kind'] {
  if (/^(?:pr|pull)/i.test(word)) return 'pull'
  return /^issue/i.test(word) ? 'issue' : undefined
}

/** The repository in `name#12`. */
function placeOfName(name: string, before: string, { names, repository }: MentionContext): Place {
  const lower = name.toLowerCase()
  if (name.includes('/')) return { repository: isFile(name) || /[a-z]\/$/i.test(before) ? undefined : lower }
  const known = names.get(name)
  if (known) return { repository: known.repository }
  if (isFile(name) || /^(?:[a-z]|[\d.-]+)$/.test(lower) || NAMED_SERIES.has(lower)) return { repository: undefined }
  if (isSeriesName(lower)) return { repository: null, likely: repository }
  return { repository: lower === 'upstream' ? null : names.sibling(name) }
}

/** What a word beside a bare number says of its repository: "web PR #41", "#41 in acme/web", "upstream #41". */
function placeBeside(
  beside: RegExpExecArray | null,
  firm: boolean,
  { names, repository }: MentionContext,
): Place | undefined {
  const [, word = '', calledRepository] = beside ?? []
  const lower = word.toLowerCase()
  if (mayBeSlug(word) && !isFile(word)) {
    const name = lower.split('/')[1] ?? ''
    const known = lower === names.get(name)?.repository || lower === names.sibling(name)
    return { repository: known || calledRepository ? lower : null }
  }
  const known = names.get(word)
  if (known) {
    const certain =
      known.sure ||
      calledRepository ||
      known.repository === repository ||
      (firm && known.repository?.endsWith(`/${lower}`))
    return { repository: certain ? known.repository : null }
  }
  const foreign = /^(?:upstream|their)$/.test(lower) || (calledRepository && !/^(?:this|our|the|same)$/.test(lower))
  return foreign ? { repository: null } : undefined
}

/** Where a number belongs that is not joined to a name. */
function placeOfBareNumber(
  number: string,
  word: string | undefined,
  around: TextAround,
  context: MentionContext,
): Place {
  const { before, after } = around
  if (word && !word.includes('#') && isAmount(after)) return { repository: undefined }
  const leading = placeBeside(WORD_BEFORE.exec(before), Boolean(word), context)
  if (leading) return leading
  if (!word && isSomethingElse(number, around)) return { repository: undefined }
  if (namesTracker(around, kindCalled(word) === 'pull')) return { repository: null }

  // In "#4 and #5 in acme/api", the place after the run holds for all of it.
  const following = placeBeside(PLACE_AFTER.exec(after.replace(REST_OF_RUN, '')), false, context)
  if (following) return following
  if (followsOtherName(before, context.names, context.repository)) return { repository: null }
  const isOwnNumber = context.isOwnNumber?.(number) && !followsSignOfThread(before)
  const isDoubtful = !word && (isOwnNumber || !leadsToReference(number, before))
  return isDoubtful ? { repository: null, likely: context.repository } : { repository: context.repository }
}

/** A mention's place, and what it passes on to the numbers that go on from it. */
interface PlacedNumber extends Place {
  name: string
  word: string | undefined
}

const placedNumber = ({ repository, likely }: Place, name: string, word: string | undefined): PlacedNumber => ({
  repository,
  likely,
  name,
  word,
})

function foundIn(
  { repository, likely, name, word }: PlacedNumber,
  first: number,
  last: number,
  names: Names,
): WrittenReference[] {
  if (repository === undefined) return []
  const shortName = name.split('/').at(-1)?.toLowerCase()
  // A range too long to look up stays unresolved, so that its two ends alone can never strike the item.
  if (last - first > LONGEST_RANGE) return [{ ref: `${shortName}#${first}-${last}` }]
  const prefix = names.onOtherHost ? shortName : (repository ?? shortName)
  const kind = kindCalled(word)
  const bare = !name && !(word && /#|gh/i.test(word))
  const found: WrittenReference[] = []
  for (let number = first; number <= Math.max(first, last); number++) {
    const candidate = likely && !names.onOtherHost ? `${likely}#${number}` : undefined
    found.push({ ref: `${prefix}#${number}`, kind, candidate, bare })
  }
  return found
}

/**
 * Finds the references that a line spells out.
 *
 * @param links The repositories of the line's links to issues, by where each ends: a run of numbers can start with one.
 */
export function mentionsIn(line: string, context: MentionContext, links = new Map<number, string>()): Mention[] {
  const isWorthSearching = MAY_HOLD_REFERENCE.test(line)
  if (!isWorthSearching && links.size === 0) return []
  const mentions: (Mention & { written: PlacedNumber })[] = []
  let total = 0
  const add = (start: number, end: number, written: PlacedNumber, first: number, last: number): void => {
    const found = foundIn(written, first, last, context.names)
    total += found.length
    enforce('references', total)
    mentions.push({ start, end, found, written })
  }
  const addContinuations = (from: number, written: PlacedNumber): void => {
    if (written.repository === undefined) return
    for (const { start, end, first, last, sure } of continuationsOf(line, from, /s\b/i.test(written.word ?? ''))) {
      const place = placeBeside(PLACE_AFTER.exec(line.slice(end, end + NEARBY)), false, context) ?? written
      const doubtful = { repository: null, likely: place.repository ?? place.likely }
      add(start, end, placedNumber(sure ? place : doubtful, written.name, written.word), first, last)
    }
  }

  const readMatch = (match: RegExpExecArray): PlacedNumber => {
    const { word, name = '', number = '' } = match.groups ?? {}
    const start = match.index
    const end = start + match[0].length
    const around = { before: line.slice(Math.max(0, start - NEARBY), start), after: line.slice(end, end + NEARBY) }
    if (name) return placedNumber(placeOfName(name, around.before, context), name, word)

    const last = mentions.at(-1)
    const isJoined = last && start - last.end < LONGEST_JOINT && JOINT.test(line.slice(last.end, start))
    const previous = isJoined ? last.written : undefined
    if (previous && !word) {
      return placedNumber(placeBeside(PLACE_AFTER.exec(around.after), false, context) ?? previous, name, previous.word)
    }
    const linkEnd = start - around.before.length + around.before.lastIndexOf(HIDDEN) + 1
    if (!word && links.has(linkEnd) && JOINT.test(line.slice(linkEnd, start))) {
      return placedNumber({ repository: links.get(linkEnd) }, name, word)
    }
    // In "api PR #12 and issue #13", the name may hold for both.
    const mayCarry =
      previous?.repository !== undefined && (previous.repository ?? previous.likely) !== context.repository
    const place = placeOfBareNumber(number, word, around, mayCarry ? { ...context, repository: null } : context)
    return placedNumber(place, name, word)
  }

  for (const match of isWorthSearching ? line.matchAll(MENTION) : []) {
    if (match.index < (mentions.at(-1)?.end ?? 0)) continue
    const { number, last = number } = match.groups ?? {}
    const end = match.index + match[0].length
    const written = readMatch(match)
    add(match.index, end, written, Number(number), Number(last))
    addContinuations(end, written)
  }
  for (const [end, repository] of links) addContinuations(end, placedNumber({ repository }, '', undefined))
  return mentions.filter(({ found }) => found.length > 0).sort((a, b) => a.start - b.start)
}
