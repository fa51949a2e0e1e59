/** Keeping one edit, as a revision that is no judgment. All of this runs inside a transaction. */
import { wordingOf } from '../../brief/inherit.ts'
import type { Placed } from '../../brief/revise.ts'
import { isOpen } from '../../brief/state.ts'
import type { StoredItem } from '../../brief/stored.ts'
import { iso } from '../../text/phrases.ts'
import { type Context, readSettingsOf } from '../context.ts'
import { saveStandIn } from '../intake/save-handoff.ts'
import { noHandoff } from '../tables/handoffs.ts'
import { loadProject } from '../tables/projects.ts'
import { type Attempt, attemptOf, madeBefore } from '../tables/revisions.ts'
import type { Reader } from '../wrap-up.ts'
import { changeFor, type Edit, madeAt } from './edits.ts'
import { itemEdited, listEdited } from './follow.ts'
import { orderOf, type Proposal, resolveItemChange } from './proposal.ts'
import { appendRevision, type OpenList, openList, saveRevision } from './save-revision.ts'

export interface SavedEdit {
  /** The ids of the list and the item that it was applied to. */
  handoff: string
  item: string
  /** False where the item was that way already. */
  changed: boolean
  /** The item that it added just now, if it did. */
  added: StoredItem[]
}

function requireList(context: Context, project: string, edit: Edit): OpenList {
  const row = listEdited(context.sql, loadProject(context.sql, project), edit)
  if (!row) throw noHandoff(project)
  return openList(context, project, row)
}

/** An edit whose text is redacted, with who made it. */
interface EditRequest {
  project: string
  edit: Edit
  attempt: Attempt
  author: string
}

function addItem(context: Context, reader: Reader, { project, edit, attempt, author }: EditRequest): SavedEdit {
  const { text = '' } = edit
  if (loadProject(context.sql, project).lists.length === 0) saveStandIn(context, reader, project, 'added')
  const open = requireList(context, project, edit)
  const handoff = open.row.id
  const wording = wordingOf(reader.readAdded('', text, readSettingsOf(context, open.project)))
  const same = open.brief.items.find((item) => isOpen(item) && wordingOf(item) === wording)
  if (same) return { handoff, item: same.id, changed: false, added: [] }

  const proposal: Proposal = { handoff, changes: [{ op: 'add', text, reason: '' }], judgment: false }
  const { added } = saveRevision(context, reader, open, attempt, proposal, author)
  return { handoff, item: added[0]?.id ?? '', changed: true, added }
}

function changeItem(context: Context, { project, edit, attempt, author }: EditRequest): SavedEdit {
  const now = context.now()
  const open = requireList(context, project, edit)
  const { list, brief } = open
  const item = itemEdited(context, open.project, list, brief, edit)
  const change = changeFor(edit, item, brief.items, now)
  if (change) {
    const order = orderOf(brief)
    const placed = order[brief.items.indexOf(item)] as Placed
    const changes = [resolveItemChange(change, placed, order, madeAt(edit, now))]
    const { basis } = brief.freshness.judgment
    const revision = { summary: '', author, at: iso(now), judgment: false, changes, basis, added: [] }
    appendRevision(context, list, attempt, revision)
  }
  return { handoff: open.row.id, item: item.id, changed: change !== undefined, added: [] }
}

/** @param reader Needed only for an edit that has text. */
export function saveEdit(
  context: Context,
  reader: Reader | undefined,
  project: string,
  edit: Edit,
  author: string,
): SavedEdit {
  const { idempotency_key, op, item: selector, until } = edit
  const text = reader?.redact(edit.text ?? '') ?? ''
  const attempt = attemptOf(project, author, idempotency_key, { op, selector, text, until })
  const earlier = madeBefore(context.sql, attempt)
  if (earlier) {
    const [change] = earlier.revision.changes
    return { handoff: earlier.handoff, item: change && 'item' in change ? change.item : '', changed: true, added: [] }
  }
  const request = { project, edit: { ...edit, text }, attempt, author }
  return reader && op === 'add' ? addItem(context, reader, request) : changeItem(context, request)
}
