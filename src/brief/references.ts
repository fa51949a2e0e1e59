import type { Subject } from '../github/types.ts'
import { type Reference, SIGNALS, type Signal } from './types.ts'

export const isAfter = (time: string | null | undefined, other: string): boolean =>
  Boolean(time) && Date.parse(time as string) > Date.parse(other)

/** A reference as an item shows it. No subject means unknown: absence never means closed. */
export function referenceOf(
  ref: string,
  subject: Subject | undefined,
  since: { carried: string; handoff: string },
): Reference {
  if (!subject) return { ref, state: 'unknown', signals: [] }
  const open = subject.state === 'open'
  const raised: Record<Signal, boolean | undefined> = {
    ci_failed: open && subject.ciFailed,
    changes_requested: open && subject.review === 'changes_requested',
    approved: open && subject.review === 'approved',
    conflicts: open && subject.conflicts,
    draft: open && subject.draft,
    new_comments: isAfter(subject.commentedAt, since.handoff),
    reopened: open && isAfter(subject.reopenedAt, since.carried),
    not_planned: !open && subject.reason === 'not_planned',
    duplicate: !open && subject.reason === 'duplicate',
    board_moved: isAfter(subject.board?.at, since.handoff),
  }
  return {
    ref,
    state: subject.state,
    signals: SIGNALS.filter((signal) => raised[signal]),
    title: subject.title,
    url: subject.url,
    ...(subject.board && { board: subject.board.status }),
    ...(raised.new_comments && { commented_at: subject.commentedAt }),
    ...(!open && subject.closedAt && { closed_at: subject.closedAt }),
    ...(!open && !isAfter(subject.closedAt, since.carried) && { background: true }),
  }
}
