/** Hand-offs and edits that wait for the server, in the order in which they were made. */
import { rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { editList } from '../api/operations/edit.ts'
import { publishHandoff } from '../api/operations/list.ts'
import { toOndeckError } from '../errors.ts'
import type { Published } from '../lists/lists.ts'
import type { Edit } from '../lists/revising/edits.ts'
import type { WrapUp } from '../lists/wrap-up.ts'
import { readCache, writeWhole } from '../system/files.ts'
import { digest } from '../text/digest.ts'
import { iso, shortened } from '../text/phrases.ts'
import { deadlineIn } from './backend/backend.ts'
import { callStore } from './calls.ts'
import { type Client, type Place, within } from './client.ts'
import { outboxFiles, outboxFolder, type Refusal, refusalAt } from './memory.ts'
import { redacted } from './outgoing.ts'
import { hasUsedName, isUntrusted } from './trust.ts'

const ANSWER_MS = 1000

export type PlacedEdit = Omit<Edit, keyof Place> & Place

/** `about` is the item's first line, for telling the user what waits. */
export type WaitingEdit = PlacedEdit & { about: string }

export type Waiting = WrapUp | WaitingEdit

export const isEdit = (waiting: Waiting): waiting is WaitingEdit => 'op' in waiting

export const editText = ({ op, about }: WaitingEdit): string => `${op} ${JSON.stringify(shortened(about, 60))}`

/** What was sent is at fault, so sending it again cannot help. */
export function isRefusal(error: unknown): boolean {
  const { code } = toOndeckError(error)
  return ['invalid', 'too_large', 'conflict', 'not_found', 'gone'].includes(code) && !isUntrusted(error)
}

function waitingAt(file: string): Waiting | undefined {
  const entry = readCache<Waiting | Refusal>(file)
  return entry && !('notice' in entry) ? entry : undefined
}

export const waitingIn = (client: Client): Waiting[] =>
  hasUsedName(client) ? outboxFiles(client).flatMap((file) => waitingAt(file) ?? []) : []

export function keepForLater(client: Client, waiting: Waiting): void {
  const text = JSON.stringify(redacted(client, waiting))
  // The names sort in the order of making, even within a millisecond or after the clock was set back.
  const last = Number.parseInt(basename(outboxFiles(client).at(-1) ?? ''), 10) || 0
  writeWhole(join(outboxFolder(client), `${Math.max(Date.now(), last + 1)}-${digest(text, 8)}.json`), text)
}

export const sendWrapUp = (client: Client, wrapUp: WrapUp): Promise<Published> =>
  callStore(client, publishHandoff, { ...wrapUp, clock: wrapUp.clock && iso(Date.now()) })

/** A server that has just answered is not away, so the next call gets its own time however long the queue was. */
export const afterAnAnswer = (client: Client): Client =>
  client.deadline !== undefined && client.deadline < deadlineIn(ANSWER_MS) ? within(client, ANSWER_MS) : client

/** Sends one file of the outbox. What the store refuses is set aside, and a `Refusal` takes its place. */
async function send(client: Client, file: string, waiting: Waiting): Promise<void> {
  try {
    await (isEdit(waiting) ? callStore(client, editList, waiting) : sendWrapUp(client, waiting))
    rmSync(file, { force: true })
  } catch (error) {
    if (!isRefusal(error)) throw error
    writeWhole(`${file}.refused`, JSON.stringify(waiting))
    const what = isEdit(waiting) ? `edit, ${editText(waiting)},` : 'hand-off'
    const notice = `A waiting ${what} was refused: ${toOndeckError(error).message} It is kept in ${file}.refused.`
    writeWhole(file, JSON.stringify({ notice } satisfies Refusal))
  }
}

/** Sends all that waits, and gives the notices of refusals that the user has not been shown yet. */
export async function sendOutbox(client: Client): Promise<string[]> {
  let sender = client
  for (const file of outboxFiles(client)) {
    const waiting = waitingAt(file)
    if (!waiting) continue
    await send(sender, file, waiting)
    sender = afterAnAnswer(client)
  }
  return outboxFiles(client).flatMap((file) => refusalAt(file) ?? [])
}
