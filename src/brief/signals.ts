/** What can be said of a reference besides its state. */
export const SIGNALS = [
  'ci_failed',
  'changes_requested',
  'approved',
  'conflicts',
  'draft',
  'new_comments',
  'reopened',
  'not_planned',
  'duplicate',
  'board_moved',
] as const

export type Signal = (typeof SIGNALS)[number]
