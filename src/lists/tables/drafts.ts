/** The drafts that were made lately. The wrap-up that follows one finishes what it began. */
import type { Sql } from '../../storage/sql.ts'
import { readState, writeState } from '../../storage/state.ts'
import { HOUR, iso } from '../../text/phrases.ts'
import { hasPlace } from '../intake/succession.ts'
import { isOwn, type Viewer } from '../snapshot.ts'

/** A draft that no wrap-up has followed by then was given up. */
const KEPT_MS = 6 * HOUR
const MOST_DRAFTS = 20

export interface DraftRecord extends Viewer {
  at: string
  /** The hand-offs whose open items it took over. */
  takesOver: string[]
}

export const draftsKey = (project: string): string => `drafts:${project}`

const isFrom = (draft: DraftRecord, writer: Viewer): boolean =>
  isOwn(draft, writer) || (!hasPlace(draft) && !hasPlace(writer))

const recentDrafts = (sql: Sql, project: string, now: number): DraftRecord[] =>
  (readState<DraftRecord[]>(sql, draftsKey(project)) ?? []).filter(({ at }) => at > iso(now - KEPT_MS))

export function recordDraft(sql: Sql, project: string, draft: DraftRecord): void {
  const others = recentDrafts(sql, project, Date.parse(draft.at)).filter((other) => !isFrom(other, draft))
  writeState(sql, draftsKey(project), [draft, ...others].slice(0, MOST_DRAFTS))
}

/** The writer's last draft, which is then used up. */
export function takeDraft(sql: Sql, project: string, writer: Viewer, now: number): DraftRecord | undefined {
  const drafts = recentDrafts(sql, project, now)
  const draft = drafts.find((candidate) => isFrom(candidate, writer))
  if (draft)
    writeState(
      sql,
      draftsKey(project),
      drafts.filter((other) => other !== draft),
    )
  return draft
}
