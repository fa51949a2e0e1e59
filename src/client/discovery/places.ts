/**
 * How a file stands to the others.
 *
 * - `part`: one of the files that a wrap-up may write side by side. They are merged.
 * - `todo`: as a part, but only where there is no `HANDOFF.md` or the like.
 * - `whole`: a hand-off by itself.
 * - `log`: kept up during a session, so a hand-off written at about the same time comes first.
 */
export type FileRole = 'part' | 'todo' | 'whole' | 'log'

export interface FileLocation {
  folders: string[]
  names: string[]
  role: FileRole
}

const USUAL = ['', 'docs', '.claude']

/** The files that come before `TODO.md`, in the order in which they are merged. */
export const MAIN_NAMES = ['HANDOFF.md', 'SESSION_HANDOFF.md', 'NEXT_SESSION.md', 'NEXT.md']

/** Where people keep a hand-off. Of two that were written at one time, the earlier here wins. */
export const PLACES: FileLocation[] = [
  { folders: USUAL, names: MAIN_NAMES, role: 'part' },
  { folders: USUAL, names: ['HANDOVER.md', 'SESSION_HANDOVER.md', 'NEXT_STEPS.md', 'whats-next.md'], role: 'whole' },
  { folders: ['', '.planning'], names: ['.continue-here.md'], role: 'whole' },
  { folders: ['.remember'], names: ['remember.md'], role: 'whole' },
  { folders: USUAL, names: ['TODO.md'], role: 'todo' },
  { folders: ['tasks'], names: ['todo.md'], role: 'log' },
  { folders: ['memory-bank'], names: ['activeContext.md'], role: 'log' },
  { folders: ['.planning'], names: ['STATE.md'], role: 'log' },
  { folders: USUAL, names: ['PROGRESS.md'], role: 'log' },
]

/** Folders of hand-offs, of which the newest counts. */
export const ARCHIVES = ['handoffs', '.handoffs', 'docs/handoffs', '.claude/handoffs']

/** Equal for names that differ only in hyphens, underscores, spaces and case. */
export const nameKey = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '')
