/** Edits this checkout's list, now or, where the server is away, through the outbox. */
import { validate } from '../api/operation.ts'
import { editList } from '../api/operations/edit.ts'
import { asFallback } from '../brief/freshness.ts'
import { reconcile } from '../brief/reconcile.ts'
import { holdsWords, isItemNumber, selectItem } from '../brief/select.ts'
import { snoozeEnd } from '../brief/snooze.ts'
import type { Brief } from '../brief/types.ts'
import { headline } from '../brief/wording.ts'
import { messageOf, OndeckError, toOndeckError } from '../errors.ts'
import { type Edit, type Edited, likelyFor, requireComplete } from '../lists/revising/edits.ts'
import { iso } from '../text/phrases.ts'
import { callStore, currentBrief, requireTrust } from './calls.ts'
import { type Client, placeOf, within } from './client.ts'
import { followUp } from './follow-up.ts'
import { noteShown, outboxFiles, recallCheckout, type Shown, UNPUBLISHED } from './memory.ts'
import { editText, isEdit, isRefusal, keepForLater, type PlacedEdit, type WaitingEdit, waitingIn } from './outbox.ts'
import { redacted } from './outgoing.ts'
import { fallback } from './paint/fallback.ts'
import { upToDate } from './paint/first-paint.ts'
import { findLocal, type Local, markPublished } from './paint/local.ts'

/** Long enough for the store to ask GitHub about a reference in an added item. */
const SERVER_DEADLINE_MS = 5000

export type EditRequest = Pick<Edit, 'op' | 'item' | 'text' | 'until' | 'handoff' | 'idempotency_key'>

export interface EditResult {
  /** For a queued edit, the best list at hand, which does not show it yet. */
  brief: Brief & { edited: Edited & { queued?: true } }
  /** What became of the hand-off and the edits that had to be sent first. */
  notices: string[]
}

/** A number means the item that had it on the list last shown, even if another hand-off has come since. */
function selectorOf(item: string | undefined, shown: Shown | undefined): Pick<Edit, 'item' | 'handoff'> {
  if (!shown || !item || !isItemNumber(item)) return { item }
  if ('handoff' in shown) return { item, handoff: shown.handoff }
  const id = shown.ids[Number.parseInt(item, 10)]
  if (id) return { item: id }
  throw new OndeckError('invalid', `The list has no item number ${item}. \`ondeck\` shows the numbers.`)
}

interface Subject extends Pick<Edit, 'handoff'> {
  /** Empty where only the store can tell. */
  id: string
  about: string
}

/** The item that an edit is for. What the store would refuse is refused now, where that can be told. */
function subjectOf(client: Client, { freshness, items }: Brief, edit: PlacedEdit, now: number): Subject {
  const { item: selector, handoff } = edit
  if (selector === undefined) return { id: '', about: edit.text ?? '', handoff }
  if (edit.until) snoozeEnd(edit.until, now, edit.time_zone)
  const atHand = freshness.handoff?.id
  if (handoff && handoff !== atHand) return { id: '', about: `item ${selector}`, handoff }

  // Only the store can choose between an item whose adding still waits and those on the list.
  const addsMatch = ({ op, about }: WaitingEdit): boolean => op === 'add' && holdsWords(about, selector)
  if (!isItemNumber(selector) && waitingIn(client).filter(isEdit).some(addsMatch)) {
    return { id: '', about: selector, handoff }
  }

  const item = selectItem(items, selector, likelyFor(edit.op))
  // By the time that the edit is sent, the same words may fit another item of a newer hand-off.
  return { id: item.id, about: headline(item), handoff: atHand === UNPUBLISHED ? undefined : atHand }
}

async function queue(client: Client, local: Local, edit: PlacedEdit, error: unknown): Promise<EditResult> {
  const now = client.backend.now()
  const atHand = await fallback(client, local, error).catch(() => {
    if (edit.op !== 'add') throw error
    return asFallback(reconcile({ project: edit.project, handoff: null }), messageOf(error))
  })
  const { id, ...subject } = subjectOf(client, atHand, edit, now)
  const queued: WaitingEdit = redacted(client, { ...edit, ...subject, at: iso(now) })
  // The edit may be for an item that only the unpublished hand-off has.
  const wrapUp = local.changed ? await local.read().catch(() => undefined) : undefined
  try {
    if (wrapUp) keepForLater(client, wrapUp)
    keepForLater(client, queued)
  } catch {
    // The disk that the store is on cannot take it either, and the first error names the cause.
    throw error
  }
  if (wrapUp) markPublished(client, local)
  const message = `Queued: ${editText(queued)}. ${messageOf(error)} A later run will send it.`
  return { brief: { ...atHand, edited: { op: edit.op, item: id, changed: false, queued: true, message } }, notices: [] }
}

/** Sends the changed hand-off and what waits in the outbox, and gives the notices that this raised. */
export async function catchUp(client: Client, local: Local = findLocal(client)): Promise<string[]> {
  if (!local.changed && outboxFiles(client).length === 0) return []
  try {
    const painted = await upToDate(client, local)
    followUp(client, painted)
    return painted.brief.notices
  } catch (error) {
    if (!isRefusal(error)) throw error
    return [`The new hand-off was refused: ${toOndeckError(error).message}`]
  }
}

export async function makeEdit(client: Client, request: EditRequest): Promise<EditResult> {
  const hurried = within(client, SERVER_DEADLINE_MS)
  await requireTrust(hurried)
  const local = findLocal(client)
  const edit: PlacedEdit = {
    ...placeOf(client),
    ...request,
    ...(request.handoff ? {} : selectorOf(request.item, recallCheckout(client)?.shown)),
    time_zone: request.until && Intl.DateTimeFormat().resolvedOptions().timeZone,
    // An edit whose answer was lost is sent again, and must then apply once.
    idempotency_key: request.idempotency_key ?? `${Date.now()}-${Math.random()}`,
  }
  requireComplete(edit)
  validate(editList.input, edit)

  try {
    const raised = await catchUp(hurried, local)
    const brief = await callStore(hurried, editList, edit)
    return { brief, notices: raised.filter((notice) => !brief.notices.includes(notice)) }
  } catch (error) {
    const { code, details } = toOndeckError(error)
    if (code === 'unavailable' || code === 'quota') return queue(hurried, local, edit, error)
    // The refusal names the candidates by the numbers that they have now.
    if (details.candidates) noteShown(client, await currentBrief(hurried, { latest: true }))
    throw error
  }
}
