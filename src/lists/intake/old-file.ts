/**
 * A hand-off from elsewhere, such as an agent's wrap-up, does not change the file that it replaces as the list. When
 * that file is edited later, it is the list again, with items that nobody wrote again: they were never taken out.
 */
import type { StoredItem } from '../../brief/stored.ts'
import { sourcesIn } from '../../handoff/types.ts'
import type { Context } from '../context.ts'
import { allRevisionsOf, type HandoffRow, listHandoffs, loadList } from '../tables/handoffs.ts'
import type { Project } from '../tables/projects.ts'
import { isSameWriter } from './succession.ts'

/** How many hand-offs back a file's last version is looked for. */
const MOST_SEARCHED = 100

export interface OldItems {
  /** The items that the file had when it was last the list. */
  all: StoredItem[]
  /** Those of them that nobody had reopened or kept open. */
  untouched: StoredItem[]
}

/**
 * Which of a file's items stood in it before another hand-off replaced it. None did if it is the list already.
 *
 * @param row The hand-off that was just read from the file.
 * @param own The list that it replaces.
 */
export function oldItemsOf(
  { sql, now }: Context,
  project: Project,
  row: HandoffRow,
  own: HandoffRow,
  items: StoredItem[],
): OldItems {
  const files = sourcesIn(row.source)
  const sharesFile = ({ source }: HandoffRow): boolean => sourcesIn(source).some((file) => files.includes(file))
  const earlier = sharesFile(own) ? [] : listHandoffs(sql, project.project, MOST_SEARCHED)
  const lastVersion = earlier.find((other) => sharesFile(other) && isSameWriter(other, row))
  if (!lastVersion) return { all: [], untouched: [] }

  const list = loadList(sql, project, lastVersion, now())
  const changes = allRevisionsOf(list).flatMap((revision) => revision.changes)
  const reopened = new Set(
    changes.flatMap((change) => (change.op === 'restore' || change.op === 'keep' ? change.item : [])),
  )
  const keys = new Set(list.handoff.items.map(({ key }) => key))
  const reopenedKeys = new Set(list.handoff.items.filter(({ id }) => reopened.has(id)).map(({ key }) => key))
  const all = items.filter(({ key }) => keys.has(key))
  return { all, untouched: all.filter(({ key }) => !reopenedKeys.has(key)) }
}
