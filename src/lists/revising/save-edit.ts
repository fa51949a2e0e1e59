/** Keeping one edit, as a revision that is no judgment. All of this runs inside a transaction. */
import { wordingOf } from '../../brief/inherit.ts'
import { isOpen } from '../../brief/state.ts'
import type { StoredItem, StoredRevision } from '../../brief/stored.ts'
import type { Context } from '../context.ts'
import { saveStandIn } from '../intake/save-handoff.ts'
import { noHandoff } from '../tables/handoffs.ts'
import { loadProject } from '../tables/projects.ts'
import { attemptOf, madeBefore } from '../tables/revisions.ts'
import type { Reader } from '../wrap-up.ts'
import { changeFor, type Edit, madeAt } from './edits.ts'
import { itemEdited, listEdited } from './follow.ts'
import type { ProposedChange } from './proposal.ts'
import { openList, saveRevision } from './save-revision.ts'

export interface SavedEdit {
  /** The ids of the list and the item that it was applied to. */
  handoff: string
  item: string
  /** False where the item was that way already. */
  changed: boolean
  /** The item that it added just now, if it did. */
  added: StoredItem[]
}

export function saveEdit(context: Context, reader: Reader, project: string, edit: Edit, author: string): SavedEdit {
  const { sql, now } = context
  const { idempotency_key, op, item: selector, until } = edit
  const text = reader.redact(edit.text ?? '')
  const attempt = attemptOf(project, author, idempotency_key, { op, selector, text, until })
  const earlier = madeBefore(sql, attempt)
  if (earlier) {
    const [change] = earlier.revision.changes
    return { handoff: earlier.handoff, item: change && 'item' in change ? change.item : '', changed: true, added: [] }
  }

  if (op === 'add' && loadProject(sql, project).lists.length === 0) saveStandIn(context, reader, project, 'added')
  const row = listEdited(sql, loadProject(sql, project), edit)
  if (!row) throw noHandoff(project)
  const handoff = row.id
  const open = openList(context, project, row)
  function save(change: ProposedChange): StoredRevision {
    const proposal = { handoff, changes: [change], judgment: false }
    return saveRevision(context, reader, open, attempt, proposal, author, madeAt(edit, now()))
  }

  if (op === 'add') {
    const wording = wordingOf(reader.readAdded('', text, open.reading))
    const same = open.brief.items.find((item) => isOpen(item) && wordingOf(item) === wording)
    if (same) return { handoff, item: same.id, changed: false, added: [] }
    const { added } = save({ op: 'add', text, reason: '' })
    return { handoff, item: added[0]?.id ?? '', changed: true, added }
  }

  const item = itemEdited(context, open.project, open.list, open.brief, edit)
  const change = changeFor({ ...edit, text }, item, open.brief.items, now())
  if (change) save(change)
  return { handoff, item: item.id, changed: change !== undefined, added: [] }
}
