/** An edit: one change that needs no reason, to an item named the way a person would. Pure. */
import { momentText } from '../../brief/days.ts'
import { offsetOf, snoozeEnd } from '../../brief/snooze.ts'
import { isOpen, isSnoozed, isStruckByHand } from '../../brief/state.ts'
import type { Item } from '../../brief/types.ts'
import { headline } from '../../brief/wording.ts'
import { OndeckError } from '../../errors.ts'
import { MINUTE, shortened } from '../../text/phrases.ts'
import { oneLine } from '../../text/terminal.ts'
import type { Viewer } from '../snapshot.ts'
import type { ProposedItemChange } from './proposal.ts'

export const EDIT_OPS = ['done', 'undo', 'add', 'note', 'snooze', 'top', 'keep'] as const

export type EditOp = (typeof EDIT_OPS)[number]

export interface Edit extends Viewer {
  op: EditOp
  /** A number, an id or words. */
  item?: string
  /** What to add or note; for the other ops, a reason. */
  text?: string
  until?: string
  time_zone?: string
  /** The hand-off that the user was looking at. */
  handoff?: string
  /** When the edit was made, if it waited in a queue. A snooze counts from then. */
  at?: string
  idempotency_key?: string
}

/** What an edit did. */
export interface Edited {
  op: EditOp
  item: string
  changed: boolean
  message: string
}

const REQUIRED_FIELDS: Record<EditOp, (keyof Edit)[]> = {
  done: ['item'],
  undo: ['item'],
  add: ['text'],
  note: ['item', 'text'],
  snooze: ['item', 'until'],
  top: ['item'],
  keep: ['item'],
}

export function requireComplete(edit: Edit): void {
  const missing = REQUIRED_FIELDS[edit.op].find((field) => !edit[field])
  if (missing) throw new OndeckError('invalid', `The edit "${edit.op}" needs "${missing}".`)
}

/** Of several items that the same words fit, the ones that this edit can be meant for. */
export const likelyFor = (op: EditOp): ((item: Item) => boolean) =>
  op === 'undo' ? (item) => !isOpen(item) || isSnoozed(item) : isOpen

const labelOf = (item: Item): string => `${item.position ? `${item.position}. ` : ''}${oneLine(headline(item, 100))}`

/** When the edit was made: never later than now. */
export const madeAt = ({ at }: Edit, now: number): number => Math.min(now, at ? Date.parse(at) : now)

/** The change that an edit makes to its item; undefined where the item is that way already. */
export function changeFor(edit: Edit, item: Item, items: Item[], now: number): ProposedItemChange | undefined {
  const { op, text = '' } = edit
  const about = { item: item.id, reason: text }
  if (op === 'note') {
    const repeats = item.notes.some((note) => note.op === 'note' && note.text === text)
    return repeats ? undefined : { op: 'note', item: item.id, text }
  }
  if (op === 'undo') return item.state === 'open' && !item.snoozed_until ? undefined : { op: 'restore', ...about }
  if (op === 'done') return item.state === 'done' || isStruckByHand(item) ? undefined : { op: 'strike', ...about }
  if (op === 'keep' && item.reason) return { op: 'restore', ...about }

  if (!isOpen(item)) throw new OndeckError('conflict', `"${labelOf(item)}" is not open. Undo that first.`)
  if (op === 'keep') return item.cue === 'check' ? { op: 'keep', ...about } : undefined
  if (op === 'top') return items.find(isOpen) === item ? undefined : { op: 'move', position: 1, ...about }

  const until = snoozeEnd(edit.until ?? '', madeAt(edit, now), edit.time_zone)
  // "3d", sent twice by a double tap, names two times that are moments apart.
  const repeats = item.snoozed_until && Math.abs(Date.parse(until) - Date.parse(item.snoozed_until)) < MINUTE
  return repeats ? undefined : { op: 'snooze', until, ...about }
}

const MESSAGES: Record<EditOp, [changed: string, unchanged: string]> = {
  done: ['Done', 'Already done'],
  undo: ['Open again', 'Already open'],
  add: ['Added', 'Already on the list'],
  note: ['Noted', 'Already noted'],
  snooze: ['Snoozed', 'Already snoozed'],
  top: ['Moved to the top', 'Already at the top'],
  keep: ['Kept open', 'Already open'],
}

/** `item` is as it stands after the edit. */
export function editedOf({ op, time_zone = 'UTC' }: Edit, item: Item, changed: boolean): Edited {
  const end = op === 'snooze' && item.snoozed_until ? Date.parse(item.snoozed_until) : undefined
  const until = end ? ` until ${momentText(end, offsetOf(time_zone, end))}` : ''
  const note = op === 'note' && changed ? item.notes.findLast((latest) => latest.op === 'note') : undefined
  const noted = note ? ` ${JSON.stringify(shortened(oneLine(note.text), 60))} on` : ''
  return { op, item: item.id, changed, message: `${MESSAGES[op][changed ? 0 : 1]}${until}${noted}: ${labelOf(item)}` }
}
