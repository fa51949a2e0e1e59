/** Works out what has happened in a checkout since its hand-off, so that the next first paint can say so at no cost. */
import { isDeepStrictEqual } from 'node:util'
import { recentSessions } from '../api/operations/history-reads.ts'
import { reportSince as since } from '../api/operations/list.ts'
import type { Brief } from '../brief/types.ts'
import { toOndeckError } from '../errors.ts'
import type { Recent } from '../history/types.ts'
import { callStore, currentBrief } from './calls.ts'
import type { Checkout } from './checkout.ts'
import { type Client, placeOf } from './client.ts'
import { isNowhere } from './follow-up.ts'
import { git } from './git.ts'

type Handoff = NonNullable<Brief['freshness']['handoff']>

/** A commit that holds the hand-off itself is a part of the wrap-up, and is not counted. */
async function commitsSince({ root }: Checkout, { at, source }: Handoff): Promise<number> {
  const counting = ['rev-list', '--count', `--max-age=${Math.floor(Date.parse(at) / 1000) + 1}`, 'HEAD']
  const [all, ofHandoff] = await Promise.all([
    git(root, ...counting),
    git(root, ...counting, '--', ...source.split(' + ')),
  ])
  return Number(all ?? 0) - Number(ofHandoff ?? 0)
}

/** Undefined where history cannot be read: now, or with a token for lists only. */
async function recentIn(client: Client, at: string | undefined): Promise<Recent | undefined> {
  try {
    const { engine, ...recent } = await client.backend.call(recentSessions, {
      project: client.checkout().project,
      since: at,
    })
    return engine ? undefined : recent
  } catch (error) {
    if (toOndeckError(error).code !== 'forbidden') throw error
    return undefined
  }
}

export async function reportSince(client: Client): Promise<void> {
  const checkout = client.checkout()
  if (checkout.foreign) return
  const brief = await currentBrief(client, { latest: true })
  if (isNowhere(client, brief)) return
  const { handoff } = brief.freshness
  const written = handoff?.stand_in ? null : handoff
  const [commits, recent] = await Promise.all([
    checkout.git && written ? commitsSince(checkout, written) : 0,
    recentIn(client, written?.at),
  ])
  const sessions = recent?.sessions ?? brief.since.sessions
  // With no hand-off, they become the list.
  const todos = !written && (handoff || recent?.todos.length) ? recent?.todos : undefined
  if (!todos && isDeepStrictEqual({ commits, sessions }, brief.since)) return
  await callStore(client, since, { ...placeOf(client), handoff: handoff?.id ?? null, commits, sessions, todos })
}
