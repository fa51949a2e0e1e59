/** Works out what has happened in a checkout since its hand-off, so that the next first paint can say so at no cost. */
import { reportSince as since } from '../api/operations/list.ts'
import type { Brief } from '../brief/types.ts'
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

export async function reportSince(client: Client): Promise<void> {
  const checkout = client.checkout()
  if (checkout.foreign) return
  const brief = await currentBrief(client, { latest: true })
  if (isNowhere(client, brief)) return
  const { handoff } = brief.freshness
  const commits = checkout.git && handoff ? await commitsSince(checkout, handoff) : 0
  if (commits === brief.since.commits) return
  await callStore(client, since, { ...placeOf(client), handoff: handoff?.id ?? null, commits, sessions: [] })
}
