import type { Brief } from '../../brief/types.ts'
import type { Invocation } from '../../cli/command.ts'
import { currentBrief } from './current.ts'
import { type Candidates, findCandidates, fingerprintOf } from './discovery.ts'
import { pendingFiles, recall } from './memory.ts'

/** Leaves time, within 1.5 s of starting, to parse and paint the local hand-off. */
const SERVER_DEADLINE_MS = 1000

export interface Painted {
  brief: Brief
  /** A hand-off was published on the way. */
  published: boolean
}

export interface Wanted {
  /** A file to publish, in place of the project's own. */
  from?: string
  section?: string
}

export interface Local extends Wanted {
  candidates: Candidates
  fingerprint: string
  /** The project's own files differ from what was last published from here. */
  changed: boolean
}

export function lookAround(invocation: Invocation, wanted: Wanted = {}): Local {
  const checkout = invocation.checkout()
  const candidates = checkout.foreign ? { notes: [], others: [] } : findCandidates(checkout)
  const fingerprint = fingerprintOf(candidates, checkout)
  const changed =
    fingerprint !== '' &&
    (wanted.section !== undefined || recall(invocation).published?.[checkout.root] !== fingerprint)
  return { ...wanted, candidates, fingerprint, changed }
}

/** The brief, after publishing whatever is new here. When nothing is, this reads one snapshot and loads no more code. */
export async function upToDate(invocation: Invocation, local = lookAround(invocation)): Promise<Painted> {
  if (!local.from && !local.changed && !pendingFiles(invocation).length) {
    const brief = await currentBrief(invocation)
    // With files here and no hand-off there, the store is a new one.
    if (brief.freshness.handoff || !local.fingerprint) return { brief, published: false }
  }
  await invocation.client.prepare?.('store')
  return (await import('./sync.ts')).publishLocal(invocation, local)
}

/** {@link upToDate} within a deadline; where that fails, the best list that this machine has, marked as such. */
export async function firstPaint(invocation: Invocation, wanted?: Wanted): Promise<Painted> {
  const local = lookAround(invocation, wanted)
  invocation.client.deadline = Math.max(SERVER_DEADLINE_MS, process.uptime() * 1000 + SERVER_DEADLINE_MS / 2)
  try {
    return await upToDate(invocation, local)
  } catch (error) {
    return { brief: await (await import('./fallback.ts')).fallback(invocation, local, error), published: false }
  } finally {
    invocation.client.deadline = undefined
  }
}
