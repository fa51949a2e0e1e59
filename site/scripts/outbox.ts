/** The edits made on this device, kept until the list that the server sends shows them. Tabs share them. */
import { serverNow } from './clock.ts'
import { fetchOrGiveUp, leaveRefused, openCache } from './device.ts'

const OUTBOX = 'ondeck-outbox'

/** The input of `POST /api/edits`. */
export interface EditInput {
  project: string
  op: string
  item?: string
  text?: string
  at: string
  idempotency_key: string
}

export interface QueuedEdit {
  edit: EditInput
  /** Orders the queue. */
  made: number
  /** The server has it. */
  sent?: boolean
  /** Why the server will never take it. */
  refusal?: string
}

const keyOf = ({ edit }: QueuedEdit): string => `/outbox/${edit.idempotency_key}`

async function save(queued: QueuedEdit): Promise<void> {
  await (await openCache(OUTBOX))?.put(keyOf(queued), Response.json(queued))
}

export async function removeFromOutbox(queued: QueuedEdit): Promise<void> {
  await (await openCache(OUTBOX))?.delete(keyOf(queued))
}

/** The oldest first. */
export async function readOutbox(): Promise<QueuedEdit[]> {
  const kept = (await (await openCache(OUTBOX))?.matchAll()) ?? []
  const all: QueuedEdit[] = await Promise.all(kept.map((response) => response.json()))
  return all.sort((a, b) => a.made - b.made)
}

export function enqueue(fields: Record<string, string>): Promise<void> {
  const edit = {
    ...fields,
    at: new Date(serverNow()).toISOString(),
    time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    idempotency_key: crypto.randomUUID(),
  }
  return save({ edit: edit as unknown as EditInput, made: Date.now() })
}

export const isWaiting = ({ sent, refusal }: QueuedEdit): boolean => !sent && !refusal

interface Answer {
  edited?: { message: string }
  error?: { code?: string; message: string }
}

/** Failures that trying again will not mend. */
const REFUSALS = ['invalid', 'forbidden', 'not_found', 'conflict', 'gone', 'too_large', 'internal']

/** Gives an empty answer where the server was not reached, or a proxy answered in its place. */
async function post(edit: EditInput): Promise<Answer> {
  try {
    const headers = { 'content-type': 'application/json' }
    const request = { method: 'POST', headers, body: JSON.stringify(edit), keepalive: true }
    const response = await fetchOrGiveUp('/api/edits', request)
    return await response.json()
  } catch {
    return {}
  }
}

/** Sends what waits, in order and from one tab at a time. It gives the server's words for the last edit that it took. */
export async function sendWaitingEdits(): Promise<string | undefined> {
  if (!(await readOutbox()).some(isWaiting)) return undefined
  return navigator.locks.request(OUTBOX, async () => {
    let message: string | undefined
    for (const queued of (await readOutbox()).filter(isWaiting)) {
      const { edited, error } = await post(queued.edit)
      if (error?.code === 'unauthorized') await leaveRefused()
      if (edited) await save({ ...queued, sent: true })
      else if (REFUSALS.includes(error?.code ?? '')) await save({ ...queued, refusal: error?.message })
      else break
      message = edited?.message ?? message
    }
    return message
  })
}
