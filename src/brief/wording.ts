import type { Line, Span } from '../handoff/types.ts'
import { count } from '../text/phrases.ts'
import type { Brief, Change, Item, Reference, Signal } from './types.ts'

export const NO_HANDOFF =
  'No hand-off yet. Write HANDOFF.md with a list under "## Next steps", then run `ondeck wrapup`. `ondeck init claude` (or `codex`) has your agent write it.'

export const CHANGE_WORDS: Record<Change['op'], string> = {
  note: 'note',
  move: 'moved',
  strike: 'struck',
  restore: 'restored',
  add: 'added',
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
export function shortName(ref: string, project: string): string {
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

export const isReferenceLink = (span: Span): boolean =>
  typeof span !== 'string' && /\/(issues|pull|discussions)\/\d+$/.test(span.href ?? '')

export const lineText = ({ spans }: Line): string =>
  spans.map((span) => (typeof span === 'string' ? span : span.text)).join('')

/** The start of an item, to name it in a sentence. */
export function headline(item: Pick<Item, 'lines'>): string {
  const characters = [...(item.lines[0] ? lineText(item.lines[0]) : '')]
  return characters.length > 60 ? `${characters.slice(0, 59).join('')}…` : characters.join('')
}

export const newsHeading = ({ freshness }: Brief): string =>
  freshness.handoff ? 'New since the hand-off' : 'Open pull requests and assigned issues, unranked'

/** The one-line remarks that stand under the header. */
export function remarksOf({ freshness, project, notices, ideas, dropped }: Brief): string[] {
  const names = dropped.map(({ ref }) => shortName(ref, project))
  return [
    freshness.handoff?.superseded && 'This is an earlier hand-off: a newer one is the current list.',
    freshness.handoff?.old && !freshness.handoff.superseded && 'The hand-off is more than three days old.',
    ...notices,
    ideas?.count && `${count(ideas.count, 'pending idea')} since the last triage.`,
    names.length && `Still open, but dropped from this hand-off: ${names.join(', ')}.`,
  ].filter((remark) => typeof remark === 'string')
}
