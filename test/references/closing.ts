/** Gives an item's verdict in a world where its references have closed. */
import { type Verdict, verdictOf } from '../../src/brief/verdict.ts'
import type { Subject } from '../../src/github/types.ts'
import type { ItemReferences } from '../../src/handoff/references/types.ts'

const WRITTEN = '2026-07-01T09:00:00.000Z'
const LATER = '2026-07-02T09:00:00.000Z'

/** By number, how a thread differs from one that was completed after the item was written; null if there is none. */
export type World = Record<number, Partial<Subject> | null>

/** Each thread is of the kind that the item calls it, and its title says nothing about the item. */
export function verdictIn(item: ItemReferences, world: World = {}, renewed?: string): Verdict {
  const subjects: Record<string, Subject> = {}
  for (const written of item.refs) {
    const { candidate: ref = written, kind = 'issue' } = item.uses?.[written] ?? {}
    const fields = world[Number(ref.split('#')[1])]
    if (!ref.includes('/') || fields === null) continue
    const state = kind === 'pull' ? 'merged' : 'closed'
    subjects[ref] = { ref, kind, state, title: 'Unrelated', url: '', createdAt: WRITTEN, closedAt: LATER, ...fields }
  }
  return verdictOf(item, { project: 'acme/web', subjects, carried: WRITTEN, handoff: WRITTEN, renewed })
}

export function outcomeOf(item: ItemReferences, world?: World): 'struck' | Verdict['cue'] {
  const { reason, cue } = verdictIn(item, world)
  return reason ? 'struck' : cue
}
