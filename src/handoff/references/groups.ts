import { enforce } from '../limits.ts'
import { LABEL, type Section } from '../markdown/outline.ts'
import { runsOf } from '../markdown/spans.ts'
import { kindOf, wordsOf } from '../sections/headings.ts'
import { mentionsIn } from './mentions.ts'
import { mayBeSlug, type Names } from './names.ts'

/** What the headings above an item give it. All of it can be read again from `name`, which a draft repeats. */
export interface Group {
  name: string
  /** Where its bare numbers belong; null if that is in doubt. */
  repository: string | null
  refs: string[]
}

const STEP = ' › '
const QUALIFIER =
  /^(?:\w+(?:ed|ing|al|ly|able|ity)|[a-z]?[\d.-]+|high|medium|low|urgent|now|next|later|soon|today|tomorrow|new|old|open|active|current|backlog|todo|draft|wip|minor|major|short|summary|github|mine|ours|all|user|owner|human|agent|\w+-(?:term|blocking|over|up))$/i
/** Closing what such a heading names starts its work, and does not end it. */
const NOT_ITS_WORK = /\b(?:after|once|when|until|since|post|depends|hand ?off|session|nach|apres|despues|depois)\b/

/** A heading as plain text that keeps what its links and code spans meant. */
function plainTitle({ title }: Section, names: Names): string {
  const parts = runsOf(title).map(({ text, code, href = '' }) => {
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

/** The repository that a heading names: undefined if none, and null if it may name one. */
function repositoryIn(heading: string, names: Names): string | null | undefined {
  const text = heading.slice(0, 200)
  const aside = /\(([\w./-]+)\)/.exec(text)?.[1]
  const called = /([\w./-]+) repo(?:sitory)?\b|\brepo(?:sitory)?: ([\w./-]+)/i.exec(text)?.slice(1).find(Boolean)
  const alone = /^\W*([\w./-]+)(?:$|:| [—–-] | (?:issues|PRs)\b)|(?:\b(?:in|for)|[:—–-]) ([\w./-]+)$/i
    .exec(text)
    ?.slice(1)
    .find(Boolean)
  for (const word of [aside, called, alone]) {
    if (!word) continue
    if (mayBeSlug(word) && kindOf(word) === 'other') return word.toLowerCase()
    const known = names.get(word)
    // "Docs" may be a plain word, although some link goes to a repository of that name.
    if (known) return known.sure || word !== alone ? known.repository : null
  }
  if (called && !/^(?:this|our|the|same|main)$/i.test(called)) return null
  if (/\bupstream\b/i.test(text)) return null
  if (!aside || aside.includes('/') || QUALIFIER.test(aside)) return undefined
  if (/\b(?:issues|prs|pull requests)\b/.test(wordsOf(text))) return names.sibling(aside)
  return /^[a-z]/.test(aside) ? null : undefined
}

export function readGroup(name: string, names: Names): Group {
  const group: Group = { name, repository: names.own, refs: [] }
  for (const step of name.split(STEP)) {
    const repository = repositoryIn(step, names)
    if (repository !== undefined) group.repository = repository
    if (kindOf(step) === 'next' || NOT_ITS_WORK.test(wordsOf(step))) continue
    const mentions = mentionsIn(step.replace(/`[^`]*`/g, '`'), { names, repository: group.repository })
    for (const { refs } of mentions) enforce('references', group.refs.push(...refs))
  }
  return group
}

/** Gives the group for the headings above an item: the innermost, and those outside it that say more of it. */
export function createGrouper(names: Names): (path: Section[]) => Group {
  const headings = new Map<Section, Group>()
  const groups = new Map<Section | undefined, Group>()
  const alone = (section: Section): Group => {
    if (!headings.has(section)) headings.set(section, readGroup(plainTitle(section, names), names))
    return headings.get(section) as Group
  }

  return (path) => {
    const innermost = path.at(-1)
    if (!groups.has(innermost)) {
      const list = path.findIndex(({ kind }) => kind === 'next')
      const steps = path.filter((section, at) => {
        if (section === innermost) return true
        const { repository, refs } = alone(section)
        // Above the list, a heading tells what the session was about, and only a plain repository carries down.
        if (list < 0 || at < list)
          return repository !== null && repository !== names.own && refs.length === 0 && section.level < LABEL
        return repository !== names.own || refs.length > 0
      })
      groups.set(innermost, readGroup(steps.map((section) => alone(section).name).join(STEP), names))
    }
    return groups.get(innermost) as Group
  }
}
