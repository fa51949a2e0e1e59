/** Reading and changing a project's list from a checkout. */
import type * as z from 'zod/mini'
import type { Operation } from '../api/operation.ts'
import type { Brief } from '../brief/types.ts'
import { listFor } from '../lists/snapshot.ts'
import type { ListQuery } from './backend/backend.ts'
import { type Client, type Place, placeOf } from './client.ts'
import { recall, remember } from './memory.ts'

/** Refuses a project name that a cloned `.ondeck.json` may have taken from another repository. */
export async function requireTrust(client: Client): Promise<void> {
  if (client.checkout().borrowsName) await (await import('./trust.ts')).checkBorrowedName(client)
}

/** Whether this is the list that a checkout sees unless it asks for another. */
function isListOf(place: Place, { freshness: { handoff }, others }: Brief): boolean {
  return !handoff || (!handoff.superseded && listFor([handoff, ...others], place) === handoff)
}

/**
 * Notes a brief that the store has just given, unless another process has meanwhile seen a newer one.
 * An answer below the version that was `asked` for comes from a store that has started afresh.
 */
function noteBrief(client: Client, brief: Brief, asked = 0): void {
  const seen = recall(client).version ?? 0
  const isNewest = brief.version < asked || brief.version >= seen
  if (!isNewest || brief.freshness.fallback) return
  if (brief.version !== seen) remember(client, { version: brief.version })
  const place = placeOf(client)
  if (isListOf(place, brief)) client.backend.keepBrief(brief, place.checkout)
}

/** This checkout's list as it stands, or the hand-off that the query names. */
export async function currentBrief(
  client: Client,
  query: Pick<ListQuery, 'fresh' | 'latest' | 'handoff'> = {},
): Promise<Brief> {
  await requireTrust(client)
  const { version = 0 } = recall(client)
  const brief = await client.backend.brief({ ...placeOf(client), min_version: version, ...query }, client.deadline)
  noteBrief(client, brief, version)
  return brief
}

const isBrief = (output: unknown): output is Brief => Boolean((output as Partial<Brief> | null)?.freshness)

/** Calls an operation on lists. What the user wrote is redacted before it leaves, and a brief that comes back is noted. */
export async function callStore<Input extends z.ZodMiniObject, Output>(
  client: Client,
  operation: Operation<never, Input, Output>,
  input: z.input<Input>,
): Promise<Output> {
  const isHere = input.project === client.checkout().project
  if (isHere) await requireTrust(client)
  const sent = operation.route?.method === 'POST' ? (await import('./outgoing.ts')).redacted(client, input) : input
  const output = await client.backend.call(operation, sent, client.deadline)
  if (isHere && isBrief(output) && !input.unreconciled) noteBrief(client, output)
  return output
}
