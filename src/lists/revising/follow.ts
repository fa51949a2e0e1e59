/** Finding, on today's list, the item that someone saw on an earlier one. */
import { matchItems } from '../../brief/inherit.ts'
import { isItemNumber, selectItem } from '../../brief/select.ts'
import type { Brief, Item } from '../../brief/types.ts'
import { headline } from '../../brief/wording.ts'
import { OndeckError } from '../../errors.ts'
import type { Sql } from '../../storage/sql.ts'
import { briefOf } from '../compose.ts'
import type { Context } from '../context.ts'
import { listFor } from '../snapshot.ts'
import {
  allItemsOf,
  currentHandoffs,
  findHandoff,
  type HandoffRow,
  type List,
  loadList,
  requireHandoff,
} from '../tables/handoffs.ts'
import type { Project } from '../tables/projects.ts'
import { type Edit, likelyFor } from './edits.ts'

/** Whether `row` replaced `ancestor`, directly or through hand-offs in between. */
function descendsFrom(sql: Sql, row: HandoffRow, ancestor: HandoffRow): boolean {
  // The loop also visits what it appends. Nothing older than the ancestor can have replaced it.
  const lineage = [row]
  for (const { project, at, standIn, replaces = [] } of lineage) {
    if (replaces.includes(ancestor.id)) return true
    if (at >= ancestor.at || standIn) lineage.push(...replaces.flatMap((id) => findHandoff(sql, project, id) ?? []))
  }
  return false
}

/** The current list that an edit is for: the one that grew out of the hand-off it names, else its viewer's. */
export function listEdited(sql: Sql, project: Project, edit: Edit): HandoffRow | undefined {
  const current = currentHandoffs(sql, project)
  if (!edit.handoff) return listFor(current, edit)
  const seen = findHandoff(sql, project.project, edit.handoff)
  const heir = seen && (current.find(({ id }) => id === seen.id) ?? current.find((row) => descendsFrom(sql, row, seen)))
  if (heir) return heir
  if (edit.op === 'add') return listFor(current, edit)
  const fate = seen ? 'has ended, and none replaced it' : `is not in ${project.project}, or was erased`
  const message = `The list that you saw, hand-off ${edit.handoff}, ${fate}. Nothing was changed; look at the list again.`
  throw new OndeckError(seen ? 'conflict' : 'not_found', message)
}

/** The item of `list`, whose brief is `brief`, that an edit means. */
export function itemEdited(context: Context, project: Project, list: List, brief: Brief, edit: Edit): Item {
  const { sql, now } = context
  const { item: selector = '', op, handoff } = edit
  if (!handoff || handoff === list.handoff.id) return selectItem(brief.items, selector, likelyFor(op))

  const earlier = loadList(sql, project, requireHandoff(sql, project.project, handoff), now())
  const seenItems = briefOf(context, project, earlier).items
  let seen: Item
  try {
    seen = selectItem(seenItems, selector, likelyFor(op))
  } catch (error) {
    // A number means what it meant to the user. Words may name an item that only the newer list has.
    const fitsSeveral = error instanceof OndeckError && error.details.candidates
    if (fitsSeveral || isItemNumber(selector)) throw error
    return selectItem(brief.items, selector, likelyFor(op))
  }

  const match = matchItems(allItemsOf(earlier), allItemsOf(list)).get(seen.id)
  const item = brief.items.find(({ id }) => id === match?.item.id)
  if (item && (match?.exact || op !== 'done')) return item
  const fate = item ? 'has changed in' : 'is not on'
  const message = `${JSON.stringify(headline(seen))} ${fate} the newer hand-off. Nothing was changed; look at the list again.`
  throw new OndeckError('conflict', message, { handoff: list.handoff.id })
}
