import { enforce } from '../limits.ts'
import { followsOtherName, mayBeForeign } from './elsewhere.ts'
import { mayBeSlug, type Names } from './names.ts'
import { isAmount, isOrdinal, mayBeIssue } from './ordinals.ts'
import { sequelsOf } from './sequels.ts'

/** A stretch of a line that names one reference or, as a range, several. */
export interface Mention {
  start: number
  end: number
  /** Null if it cannot be told; undefined if the number turned out to be no reference. */
  repository: string | null | undefined
  refs: string[]
}

export interface Scope {
  names: Names
  /** Where bare numbers belong; null if that is in doubt. */
  repository: string | null
  /** Numbers that, in parentheses, point into the hand-off itself. */
  pointers?: Set<string>
}

/** Stands for code and links in a line that is searched. */
export const HIDDEN = '\ufffc'

const LONGEST_RANGE = 20
const WORD = 'PRs?|pull[ -]requests?|pulls?|issues?|discussions?'
const MENTION = new RegExp(
  `(?:(?<![\\w.-])(?:(?<word>(?:${WORD}) (?:(?:numbers?|n[or]s?\\.?|n[°º]|№) ?)?#|(?:${WORD})#|(?:${WORD}) (?:numbers?|n[or]s?\\.?|n[°º]|№) ?|gh #|(?:PRs?|pull requests?|issues?) |PR-?|GH[-#])|(?<name>(?:[\\w-]{1,39}/)?[\\w.-]{1,100})#)|(?<![\\w&#])#|(?<=\\d-?)#)` +
    '(?<number>[1-9]\\d{0,8})(?:(?:[-–]| through | ?(?:[-–]|\\.{2,3}) ?(?=#))#?(?<last>[1-9]\\d{0,8}))?(?!\\w|\\.\\d)',
  'gi',
)
const JOINT = /^ ?(?:[/,&+、→]|->|,? ?(?:and|or|und|et|y|e)|) ?$/
const FILE = /\.(?:md|txt|html?|tsx?|jsx|py|rs|go|rb|java|json|ya?ml|toml|css|sh|pdf|cpp|[ch])$/i
const WORD_BEFORE = /(?<![\w./#-])([\w./-]+)(?:'s)?( repo(?:sitory)?)? $/
const PLACE_AFTER = /^(?: (?:in|on|of|at|from) (?:the )?| \((?=[\w./-]+\)))([\w./-]*\w)( repo(?:sitory)?\b)?/
const REST_OF_RUN = /^(?:(?:[/,]|,? and|,? or| &) ?#?\d+)+/
/** "awesome-claude-code #1726" is more likely another project's than not. */
const PROJECT_NAME = /^[a-z\d]+(?:(?:-[a-z\d]+){2,}|\.[a-z]{2,})$/

type Place = Pick<Mention, 'repository'>

/** The repository in `name#12`. */
function named(name: string, before: string, { names }: Scope): Place {
  if (name.includes('/')) {
    return { repository: FILE.test(name) || /[a-z]\/$/i.test(before) ? undefined : name.toLowerCase() }
  }
  const known = names.get(name)
  if (known) return { repository: known.repository }
  if (FILE.test(name) || /^(?:[a-z]|[\d.-]+|pkcs)$/i.test(name) || isOrdinal('', name, ''))
    return { repository: undefined }
  return { repository: /^upstream$/i.test(name) ? null : names.sibling(name) }
}

/** What a word beside a bare number says of its repository: "web PR #41", "#41 in acme/web", "upstream #41". */
function placed(beside: RegExpExecArray | null, firm: boolean, { names, repository }: Scope): Place | undefined {
  const [, word = '', calledRepository] = beside ?? []
  const lower = word.toLowerCase()
  if (mayBeSlug(word) && !FILE.test(word)) {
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

/** The repository of a number that is not joined to a name. */
function bare(number: string, word: string | undefined, before: string, after: string, scope: Scope): Place {
  if (word && !word.includes('#') && isAmount(after)) return { repository: undefined }
  const leading = WORD_BEFORE.exec(before)
  const place = placed(leading, Boolean(word), scope)
  if (place) return place
  if (!word) {
    const pointer = before.endsWith('(') && after.startsWith(')') && scope.pointers?.has(number)
    if (mayBeIssue(number, before)) return { repository: null }
    if (pointer || isOrdinal(number, before, after)) return { repository: undefined }
    if (PROJECT_NAME.test(leading?.[1] ?? '') && !FILE.test(leading?.[1] ?? '')) return { repository: null }
  }
  if (mayBeForeign(word, before, after)) return { repository: null }
  // In "#4 and #5 in acme/api", the place after the run holds for all of it.
  const following = placed(PLACE_AFTER.exec(after.replace(REST_OF_RUN, '')), false, scope)
  return following ?? { repository: followsOtherName(before, scope.names, scope.repository) ? null : scope.repository }
}

function refsOf(repository: Mention['repository'], name: string, first: number, last: number): string[] {
  if (repository === undefined) return []
  const prefix = repository ?? name.toLowerCase()
  if (last <= first) return [`${prefix}#${first}`]
  // A range too long to look up stays unresolved, so that its two ends alone can never strike the item.
  if (last - first > LONGEST_RANGE) return [`${name.split('/').at(-1)?.toLowerCase()}#${first}-${last}`]
  return Array.from({ length: last - first + 1 }, (_, step) => `${prefix}#${first + step}`)
}

/**
 * Finds the references that a line spells out.
 *
 * @param links The line's links to issues, by where they end: a run of numbers can start with one.
 */
export function mentionsIn(line: string, scope: Scope, links = new Map<number, string>()): Mention[] {
  const mentions: Mention[] = []
  let total = 0
  const add = (mention: Mention): void => {
    total += mention.refs.length
    enforce('references', total)
    mentions.push(mention)
  }
  const addSequels = (from: number, repository: Mention['repository'], name: string, plural: boolean): void => {
    if (repository === undefined) return
    for (const { start, end, first, last, sure } of sequelsOf(line, from, plural)) {
      const place = placed(PLACE_AFTER.exec(line.slice(end, end + 60)), false, scope) ?? { repository }
      const found = sure ? place.repository : null
      add({ start, end, repository: found, refs: refsOf(found, name, first, last) })
    }
  }

  for (const match of line.matchAll(MENTION)) {
    const { word, name = '', number = '', last = number } = match.groups ?? {}
    const start = match.index
    const end = start + match[0].length
    const before = line.slice(Math.max(0, start - 60), start)
    const after = line.slice(end, end + 60)
    const previous = mentions.at(-1)
    if (previous && start < previous.end) continue

    const linkEnd = start - before.length + before.lastIndexOf(HIDDEN) + 1
    const inRun = !word && !name
    const joined = previous && start - previous.end < 8 && JOINT.test(line.slice(previous.end, start))
    let place: Place
    if (name) place = named(name, before, scope)
    else if (inRun && joined) place = previous
    else if (inRun && links.has(linkEnd) && JOINT.test(line.slice(linkEnd, start)))
      place = { repository: links.get(linkEnd) }
    else {
      // In "api PR #12 and issue #13", the name may hold for both.
      const carried = joined && previous.repository !== undefined && previous.repository !== scope.repository
      place = bare(number, word, before, after, carried ? { ...scope, repository: null } : scope)
    }
    const { repository } = (inRun && place === previous && placed(PLACE_AFTER.exec(after), false, scope)) || place
    add({ start, end, repository, refs: refsOf(repository, name, Number(number), Number(last)) })
    addSequels(end, repository, name, /s\b/i.test(word ?? ''))
  }
  for (const [end, repository] of links) addSequels(end, repository, '', false)
  return mentions.filter(({ refs }) => refs.length > 0).sort((a, b) => a.start - b.start)
}
