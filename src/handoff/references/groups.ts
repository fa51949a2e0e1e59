import { kindOf } from '../lexicon/headings.ts'
import { QUALIFIERS } from '../lexicon/references.ts'
import { wordsOf } from '../lexicon/words.ts'
import { enforce } from '../limits.ts'
import { LABEL, type Section } from '../markdown/outline.ts'
import { runsOf } from '../markdown/spans.ts'
import { seriesLimitOf } from './bare-numbers.ts'
import { setsOtherWork } from './clause-shapes.ts'
import { sentencesOf } from './clauses.ts'
import { preconditionsIn } from './conditions.ts'
import { linkReferences } from './links.ts'
import type { WrittenReference } from './mentions.ts'
import { mayBeSlug, type Names } from './names.ts'

/** What the headings above an item give it. All of it can be read again from `name`, which a draft repeats. */
export interface Group {
  name: string
  /** Where its bare numbers belong; null if that is in doubt. */
  repository: string | null
  /** The references that each of its items carries. */
  found: WrittenReference[]
  /** Those of them that its items wait for. */
  preconditions: string[]
  /** It asks for something else than closing what is listed under it. */
  setsOtherWork: boolean
  /** It says that the numbers under it are issues or pull requests. */
  namesThreads: boolean
  /** Bare numbers up to this one may be a series of its own. */
  seriesLimit: number
}

const STEP = ' › '
/** "Prioritized", "P1", "long-term": words that rank by their form. */
const RANKING_FORM = /^(?:\w+(?:ed|ing|al|ly|able|ity)|[a-z]?[\d.-]+|\w+-(?:term|blocking|over|up))$/i
/** Such a heading tells what a session was about, and its references are not those of the items under it. */
const NAMES_SESSION = /\b(?:hand ?off|session)\b/

/** A heading as plain text that keeps what its links and code spans meant. */
function plainText(markdown: string, names: Names): string {
  const parts = runsOf(markdown).map(({ text, code, href = '' }) => {
    const { repository, number } = names.read(href) ?? {}
    if (!repository) return code && text.includes('#') ? `\`${text}\`` : text
    if (!number) return text.toLowerCase() === repository ? text : `${text} (${repository})`
    if (repository === names.own && new RegExp(`^(?:PR |issue )?#${number}$`, 'i').test(text)) return text
    return text.includes(number) ? `${repository}#${number}` : `${text} (${repository}#${number})`
  })
  return parts
    .join('')
    .trim()
    .replace(/ ?[:：]$/, '')
}

/** "Open issues (api)" */
const NAME_IN_BRACKETS = /\(([\w./-]+)\)/
/** "The api repo", "Repository: api" */
const NAME_CALLED_REPOSITORY = /([\w./-]+) repo(?:sitory)?\b|\brepo(?:sitory)?: ([\w./-]+)/i
/** "api", "api: open work", "api PRs", "Next for api" */
const NAME_ALONE = /^\W*([\w./-]+)(?:$|:| [—–-] | (?:issues|PRs)\b)|(?:\b(?:in|for)|[:—–-]) ([\w./-]+)$/i

const nameFoundBy = (pattern: RegExp, text: string): string | undefined => pattern.exec(text)?.slice(1).find(Boolean)

/** The repository that a heading names: undefined if none, and null if it may name one. */
function repositoryIn(heading: string, names: Names): string | null | undefined {
  const text = heading.slice(0, 200)
  const aside = NAME_IN_BRACKETS.exec(text)?.[1]
  const called = /repo/i.test(text) ? nameFoundBy(NAME_CALLED_REPOSITORY, text) : undefined
  const alone = nameFoundBy(NAME_ALONE, text)
  for (const word of [aside, called, alone]) {
    if (!word) continue
    if (mayBeSlug(word) && kindOf(word) === 'other') return word.toLowerCase()
    const known = names.get(word)
    // "Docs" may be a plain word, although some link goes to a repository of that name.
    if (known) return known.sure || word !== alone ? known.repository : null
  }
  if (called && !/^(?:this|our|the|same|main)$/i.test(called)) return null
  if (/\bupstream\b/i.test(text)) return null
  if (!aside || aside.includes('/') || QUALIFIERS.has(aside.toLowerCase()) || RANKING_FORM.test(aside)) return undefined
  if (/\b(?:issues|prs|pull requests)\b/.test(wordsOf(text))) return names.sibling(aside)
  return /^[a-z]/.test(aside) ? null : undefined
}

/** Adds to a group what a heading, or a sentence that leads into its items, says. */
function withStep(group: Group, step: string, names: Names, carriesAll: boolean): Group {
  const runs = step.split(/`([^`]*)`/).map((text, at) => (at % 2 ? { text, code: true as const } : { text }))
  const line = linkReferences(runs, { names, repository: group.repository })
  const sentences = sentencesOf(line.parts())
  const awaited = new Set(sentences.flatMap(preconditionsIn))
  const found = [...group.found, ...line.found.filter(({ ref }) => carriesAll || awaited.has(ref))]
  enforce('references', found.length)
  return {
    ...group,
    found,
    preconditions: [...group.preconditions, ...awaited],
    setsOtherWork: group.setsOtherWork || sentences.some(setsOtherWork),
    namesThreads: group.namesThreads || /\b(?:issues?|prs?|pull requests?|github)\b/i.test(step),
    seriesLimit: Math.max(group.seriesLimit, seriesLimitOf(step)),
  }
}

export function readGroup(name: string, names: Names): Group {
  let group: Group = {
    name,
    repository: names.own,
    found: [],
    preconditions: [],
    setsOtherWork: false,
    namesThreads: false,
    seriesLimit: 0,
  }
  for (const step of name.split(STEP)) {
    const repository = repositoryIn(step, names)
    if (repository !== undefined) group.repository = repository
    group = withStep(group, step, names, kindOf(step) !== 'next' && !NAMES_SESSION.test(wordsOf(step)))
  }
  return group
}

/** The group of the items after a paragraph such as "Once #41 lands:". */
export const withLeadIn = (group: Group, leadIn: string, names: Names): Group =>
  withStep(group, plainText(leadIn, names), names, false)

/** Gives the group for the headings above an item: the innermost, and those outside it that say more of it. */
export function createGrouper(names: Names): (path: Section[]) => Group {
  const byName = new Map<string, Group>()
  const named = (name: string): Group => {
    if (!byName.has(name)) byName.set(name, readGroup(name, names))
    return byName.get(name) as Group
  }
  const byHeading = new Map<Section, Group>()
  /** The group that a heading would make by itself. */
  const alone = (section: Section): Group => {
    if (!byHeading.has(section)) byHeading.set(section, named(plainText(section.title, names)))
    return byHeading.get(section) as Group
  }

  function groupUnder(path: Section[]): Group {
    const list = path.findIndex(({ kind }) => kind === 'next')
    const steps = path.filter((section, at) => {
      if (at === path.length - 1) return true
      const { repository, found, setsOtherWork, seriesLimit } = alone(section)
      const isElsewhere = repository !== names.own
      const isInList = list >= 0 && at >= list
      if (isInList) return isElsewhere || found.length > 0 || setsOtherWork || seriesLimit > 0
      // Above the list, a heading tells what the session was about, and only a plain repository carries down.
      return repository !== null && isElsewhere && found.length === 0 && section.level < LABEL
    })
    return named(steps.map((section) => alone(section).name).join(STEP))
  }

  const byInnermost = new Map<Section | undefined, Group>()
  return (path) => {
    const innermost = path.at(-1)
    if (!byInnermost.has(innermost)) byInnermost.set(innermost, groupUnder(path))
    return byInnermost.get(innermost) as Group
  }
}
