/** The drafts that were made lately. The wrap-up that follows one finishes what it began. */
import type { Sql } from '../../storage/sql.ts'
import { readState, writeState } from '../../storage/state.ts'
import { HOUR, iso } from '../../text/phrases.ts'
import { isSameWriter } from '../intake/succession.ts'
import type { Viewer } from '../snapshot.ts'

/** A draft that no wrap-up has followed by then was given up. */
const KEPT_MS = 6 * HOUR
const MOST_DRAFTS = 20

export interface DraftRecord extends Viewer {
  at: string
  /** The hand-offs whose open items it took over. */
  takesOver: string[]
}

export const draftsKey = (project: string): string => `drafts:${project}`

const recentDrafts = (sql: Sql, project: string, now: number): DraftRecord[] =>
  (readState<DraftRecord[]>(sql, draftsKey(project)) ?? []).filter(({ at }) => at > iso(now - KEPT_MS))

export function recordDraft(sql: Sql, project: string, draft: DraftRecord): void {
  const others = recentDrafts(sql, project, Date.parse(draft.at)).filter((other) => !isSameWriter(other, draft))
  writeState(sql, draftsKey(project), [draft, ...others].slice(0, MOST_DRAFTS))
}

/** The writer's last draft, which is then used up. */
export function takeDraft(sql: Sql, project: string, writer: Viewer, now: number): DraftRecord | undefined {
  const drafts = recentDrafts(sql, project, now)
  const draft = drafts.find((candidate) => isSameWriter(candidate, writer))
  const others = drafts.filter((other) => other !== draft)
  if (draft) writeState(sql, draftsKey(project), others)
  return draft
}
