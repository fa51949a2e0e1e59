import { OndeckError } from '../../errors.ts'
import { isInsideWord, type Occurrence } from './occurrences.ts'
import { type Term, termOf, wordsOf } from './terms.ts'
import { BUILD_STEP_WORDS, COUNTED_THINGS, GH_COMMANDS, GH_NUMBER_FLAGS } from './vocabulary.ts'

/** An issue or pull request. Its `expression` only narrows the search: `find` decides. */
export interface ReferenceTerm extends Term {
  /** `owner/repo`, in lower case. */
  repository: string
  /** What can mean the reference only in a session of that repository. */
  expressionAtHome: string
}

/** The text around a number. `before` may start in an earlier line. */
interface Surroundings {
  before: string
  after: string
}

/** How a number is written as a reference: how much of the text before belongs to it, and the repository named. */
interface Mention {
  lead: string
  /** `owner/repo`, or only `repo`. Absent for the session's own. */
  repository?: string
}

const MOST_REFERENCES = 20
const AROUND_CHARS = 200
const NAME = String.raw`[\w.-]{1,100}`
const REPOSITORY = `${NAME}/${NAME}`

// Each of these matches the end of the text before a number, but for NAMED_AFTER and GH_REPOSITORY.
const ADDRESS = new RegExp(`(?<![\\w.-])(${REPOSITORY})/(?:pulls?|issues|discussions)/$`)
const FETCHED_BRANCH = /(?:^|\s|refs\/)(pull\/)$/
const NAMED_HASH = new RegExp(`(?<![\\w.-])((?:${NAME}/)?${NAME})#$`)
const KIND = /\b(?:gh-|(?:pr|issue|pull request|pull)(?: ?#| ))$/
const NAMED_AFTER = new RegExp(`^ (?:in|of|on|from) (${REPOSITORY})(?![\\w/])`)
const GH_COMMAND = /\bgh (?:pr|issue) ([a-z-]+) (?:[^\n;&|]* )?["']?#?$/
const GH_REPOSITORY = new RegExp(`(?:--repo[ =]|-r )["']?(?:${NAME}/)??(${REPOSITORY})(?![\\w/])`)
/** A call to GitHub's MCP server, as the log has it: the tool, the owner and the repository, each on a line. */
const TOOL_ARGUMENTS = new RegExp(`(?:pull_request|issue)\\w*\\n(?:\\w+\\n)?(${NAME})\\n(${NAME})\\n$`)

const lastWord = (text: string): string => /(?<![\w-])[\w-]+(?=[ :=]*$)/.exec(text)?.[0] ?? ''

/** `gh pr checkout 41`, in the repository of `--repo` if there is one. */
function inCommand({ before, after }: Surroundings): Mention | undefined {
  const [lead, command = ''] = GH_COMMAND.exec(before) ?? []
  if (!lead || !GH_COMMANDS.has(command) || GH_NUMBER_FLAGS.has(lastWord(before))) return undefined
  // A number inside a quoted message is not the command's argument.
  if (lead.replace(/["']?#?$/, '').split('"').length % 2 === 0) return undefined
  const [rest = ''] = after.split(/[\n;&|]/)
  return { lead, repository: GH_REPOSITORY.exec(lead + rest)?.[1] }
}

/** Docker's `#7 [2/5] RUN`, `#7 0.41 …` and `#7 DONE`, and a debugger's `#7  0x55d0`. */
function isStep({ before, after }: Surroundings): boolean {
  const startsLine = /(?:^|\n|\dz )[ >]*#$/.test(before)
  const [, next = ''] = /^ +([a-z\d]+)/.exec(after) ?? []
  return startsLine && (/^(?: +[[\d./]| {2}| *\n)/.test(after) || BUILD_STEP_WORDS.has(next))
}

/** `#41`, `PR 41` and `GH-41`, which name no repository before the number. */
function bareMention(around: Surroundings): Mention | undefined {
  const { before, after } = around
  const named = NAMED_AFTER.exec(after)?.[1]
  // "#41 in src/main.py" names a file.
  const repository = named && !/^(?:src|lib|docs|tests?)\/|\.\w+$/.test(named) ? named.replace(/\.$/, '') : undefined
  const kind = KIND.exec(before)?.[0]
  if (kind) return { lead: kind, repository }
  if (!/(?<![\w&/#])#$/.test(before)) return undefined
  const countsOtherThing = isStep(around) || COUNTED_THINGS.has(lastWord(before.slice(0, -1)))
  return countsOtherThing ? undefined : { lead: '#', repository }
}

function mentionOf(around: Surroundings): Mention | undefined {
  const { before, after } = around
  const address = ADDRESS.exec(before)
  if (address) return { lead: address[0], repository: address[1] }
  const fetched = FETCHED_BRANCH.exec(before)?.[1]
  if (fetched && /^\/(?:head|merge)/.test(after)) return { lead: fetched }
  const tool = TOOL_ARGUMENTS.exec(before)
  if (tool) return { lead: '', repository: `${tool[1]}/${tool[2]}` }
  const mention = inCommand(around) ?? bareMention(around)
  const named = NAMED_HASH.exec(before)
  return mention ?? (named ? { lead: named[0], repository: named[1] } : undefined)
}

/** The last two names of a project, which may have a host before them. */
export const repositoryOf = (project: string): string => project.toLowerCase().split('/').slice(-2).join('/')

/** A mention without an owner is resolved in the session's own repository. */
function resolve({ repository }: Mention, project: string | null): string | undefined {
  if (repository?.includes('/')) return repository
  if (!project) return undefined
  const own = repositoryOf(project)
  return repository ? `${own.split('/')[0]}/${repository}` : own
}

function parse(ref: string, currentProject: string | undefined): { repository: string; number: string } {
  const url = /^https?:\/\/[^/]+\/([^/]+\/[^/]+)\/(?:pull|issues|discussions)\/(\d{1,9})\b/.exec(ref.trim())
  const [, named, number] = url ?? /^([\w.:/-]*)#(\d{1,9})$/.exec(ref.trim()) ?? []
  const repository = resolve({ lead: '', repository: named && repositoryOf(named) }, currentProject ?? null)
  if (!number || !repository || !wordsOf(repository).length) {
    throw new OndeckError('invalid', 'ref: give an issue or pull request as owner/repo#41, or as its URL.')
  }
  return { repository, number }
}

function referenceTerm(ref: string, currentProject: string | undefined): ReferenceTerm {
  const { repository, number } = parse(ref, currentProject)
  const hash = termOf(`#${number}`).expression
  const name = wordsOf(repository.split('/')[1] ?? '').join(' ')
  const kinds = ['pr', 'issue', 'pull', 'pull request'].map((kind) => `"${kind} ${number}"`)
  return {
    text: `${repository}#${number}`,
    repository,
    expression: `NEAR("${wordsOf(repository).join(' ')}" "${number}", 12) OR "${name} ${number}"`,
    expressionAtHome: [hash, `NEAR("gh" "${number}", 12)`, ...kinds].join(' OR '),
    find({ lower }, project) {
      const found: Occurrence[] = []
      for (let at = lower.indexOf(number); at >= 0; at = lower.indexOf(number, at + 1)) {
        const end = at + number.length
        const hasDecimals = /^\.\d/.test(lower.slice(end, end + 2))
        if (isInsideWord(lower, at) || isInsideWord(lower, end) || hasDecimals) continue
        const before = lower.slice(Math.max(0, at - AROUND_CHARS), at)
        const mention = mentionOf({ before, after: lower.slice(end, end + AROUND_CHARS) })
        if (!mention || resolve(mention, project) !== repository) continue
        found.push({ start: at - mention.lead.length, end, fit: 1 })
      }
      return found
    },
  }
}

/** @param refs With commas between them: `acme/api#41` or a URL; with a current project, also `#41` and `api#41`. */
export function referenceTerms(refs: string, currentProject: string | undefined): ReferenceTerm[] {
  const each = refs.split(',')
  if (each.length > MOST_REFERENCES) {
    throw new OndeckError('too_large', `ref: give at most ${MOST_REFERENCES} issues or pull requests.`)
  }
  return each.map((ref) => referenceTerm(ref, currentProject))
}
