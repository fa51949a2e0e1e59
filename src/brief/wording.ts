import { OWNER } from '../access/scopes.ts'
import type { Line, Span } from '../handoff/types.ts'
import { ago, count, shortened } from '../text/phrases.ts'
import { oneLine } from '../text/terminal.ts'
import type { Brief, Change, Item, OtherList, Reference, Signal } from './types.ts'

export const NO_HANDOFF =
  'No hand-off yet. Write HANDOFF.md with a list under "## Next steps" and run `ondeck`, or start with `ondeck add TEXT`. `ondeck init` has your agent write it.'

export const CHANGE_WORDS: Record<Change['op'], string> = {
  note: 'note',
  move: 'moved',
  strike: 'struck',
  restore: 'restored',
  keep: 'kept open',
  snooze: 'snoozed',
  add: 'added',
  section: 'corrected',
}

const SIGNAL_WORDS: Record<Signal, string> = {
  ci_failed: 'CI failed',
  changes_requested: 'changes requested',
  approved: 'approved',
  conflicts: 'conflicts',
  draft: 'draft',
  new_comments: 'new comments',
  reopened: 'reopened',
  not_planned: 'not planned',
  duplicate: 'duplicate',
  board_moved: 'moved on the board',
}

export const needsAttention = ({ signals }: Reference): boolean =>
  signals.some((signal) => ['ci_failed', 'changes_requested', 'conflicts', 'reopened'].includes(signal))

/** A reference as its own project would write it: `#12`, `api#7`, `other/repo#3`, `v1.2`. */
export function shortName(ref: string, projectName: string): string {
  // A project that is not on github.com has its host in front; its references do not.
  const project = projectName.split('/').slice(-2).join('/')
  if (ref.startsWith(`${project}#`)) return ref.slice(project.length)
  if (ref.startsWith(`${project}@`)) return ref.slice(project.length + 1)
  const owner = `${project.split('/')[0]}/`
  return ref.startsWith(owner) ? ref.slice(owner.length) : ref
}

/** @example 'open, CI failed, new comments' */
export function stateWords({ state, signals, background, board }: Reference): string {
  const words = signals.map((signal) => (signal === 'board_moved' ? `moved to ${board}` : SIGNAL_WORDS[signal]))
  if (board && state === 'open' && !signals.includes('board_moved')) words.push(board)
  return [background ? `${state} earlier` : state, ...words].join(', ')
}

/** @example '#43 open, CI failed' */
export const referenceText = (reference: Reference, project: string): string =>
  `${shortName(reference.ref, project)} ${stateWords(reference)}`

/** What stands before and after a reference's name under its item: "waiting on #41, CI failed", or "#43 open". */
export function wordsAround(reference: Reference, { waiting_on }: Item): [before: string, after: string] {
  const words = stateWords(reference)
  return waiting_on.includes(reference.ref) ? ['waiting on ', words.replace(/^open/, '')] : ['', ` ${words}`]
}

export const isReferenceLink = (span: Span): boolean =>
  typeof span !== 'string' && /\/(issues|pull|discussions)\/\d+$/.test(span.href ?? '')

export const lineText = ({ spans }: Line): string =>
  spans.map((span) => (typeof span === 'string' ? span : span.text)).join('')

export const firstLine = ({ lines }: Pick<Item, 'lines'>): string => (lines[0] ? lineText(lines[0]) : '')

/** The start of an item, to name it in a sentence. */
export const headline = (item: Pick<Item, 'lines'>, most = 60): string => shortened(firstLine(item), most)

/** An item no longer than this, such as "Land #15", says little about what its reference is. */
const TERSE_ITEM = 30
const LONGEST_TITLE = 80

/** The title of a terse item's only reference, while that is open. A stranger may have written it, so it is quoted. */
export function titleOfReference(item: Item): string | undefined {
  const [only, ...others] = item.refs
  const isNeeded = only?.state === 'open' && others.length === 0 && firstLine(item).length <= TERSE_ITEM
  return isNeeded && only.title ? JSON.stringify(shortened(oneLine(only.title), LONGEST_TITLE)) : undefined
}

/** An item's notes, but for the bare fact that you added it yourself. */
export const shownNotes = ({ notes }: Item): Item['notes'] =>
  notes.filter(({ op, text, author }) => !(op === 'add' && !text && author === OWNER.name))

/** @example noteText({ op: 'note', author: 'owner', text: 'Needs staging' }) // 'note by owner: Needs staging' */
export const noteText = ({ op, author, text }: Item['notes'][number]): string =>
  `${CHANGE_WORDS[op]} by ${author}${text && `: ${text}`}`

/** @example 'ready: #41 merged'. Empty where the item has no cue. */
export const cueText = ({ cue, cue_reason }: Item): string => (cue ? `${cue}: ${cue_reason}` : '')

/** Empty until the deadline is near. */
export function deadlineText(deadline: Item['deadline']): string {
  if (!deadline || deadline.state === 'later') return ''
  return deadline.state === 'past' ? `overdue, was due ${deadline.date}` : `due soon, ${deadline.date}`
}

/** @example 'Another list on feat/export: 3 open items, 2 h ago' */
export const otherListText = ({ branch, open, at }: OtherList, now: number): string =>
  `Another list${branch ? ` on ${branch}` : ''}: ${count(open, 'open item')}, ${ago(at, now)}`

/** @example 'Since the hand-off: 3 commits, 1 session that did not wrap up.' */
export function sinceText({ since: { commits, sessions }, freshness: { handoff } }: Brief): string {
  const unwrapped = `${count(sessions.length, 'session')} that did not wrap up`
  const events = [commits > 0 && count(commits, 'commit'), sessions.length > 0 && unwrapped].filter(Boolean)
  if (events.length === 0) return ''
  return `${handoff && !handoff.stand_in ? 'Since the hand-off' : 'Lately'}: ${events.join(', ')}.`
}

/** @example 'This hand-off left out 2 open items' */
export function leftOutText({ left_out, freshness }: Brief): string {
  const items = count(left_out.length, 'open item')
  const wasReadAgain = left_out.every(({ handoff }) => handoff === freshness.handoff?.id)
  return wasReadAgain ? `An upgrade moved ${items} to the rest of the hand-off` : `This hand-off left out ${items}`
}

export const newsHeading = ({ freshness }: Brief): string =>
  freshness.handoff ? 'New since the hand-off' : 'Open pull requests and assigned issues, unranked'

const LEFT_OUT_NOTES_SHOWN = 5

function leftOutNotes(leftOut: Brief['left_out']): string[] {
  const lines = leftOut.flatMap(({ text, note }) =>
    note ? `${JSON.stringify(shortened(text, 40))} was left out with its note: ${note}` : [],
  )
  const more = lines.length - LEFT_OUT_NOTES_SHOWN
  return more > 0 ? [...lines.slice(0, LEFT_OUT_NOTES_SHOWN), `${count(more, 'more left-out item')} had notes.`] : lines
}

/** The one-line remarks that stand under the header. */
export function remarksOf({ freshness, project, notices, ideas, dropped, left_out }: Brief): string[] {
  const { handoff, delta } = freshness
  const unchecked = delta.state !== 'warm'
  const names = dropped.map(({ ref }) => shortName(ref, project))
  return [
    handoff?.superseded && 'This is an earlier hand-off: a newer one is the current list.',
    handoff?.superseded && unchecked && 'It is not reconciled: GitHub is no longer asked about its references.',
    handoff?.old && !handoff.superseded && 'The hand-off is more than three days old.',
    handoff?.stand_in === 'todos' && "No hand-off yet. This is what the last session's own to-do list left open.",
    ...notices,
    ideas?.count && `${count(ideas.count, 'pending idea')} since the last triage.`,
    names.length && `Still open, but dropped from this hand-off: ${names.join(', ')}.`,
    ...leftOutNotes(left_out),
  ].filter((remark) => typeof remark === 'string')
}
