/** The striking rule: what the state of an item's references means for the item. */
import type { Subject } from '../github/types.ts'
import type { ItemReferences } from '../handoff/references/types.ts'
import { isAfter, referenceOf } from './references.ts'
import type { Reference } from './types.ts'
import { shortName, stateWords } from './wording.ts'

export interface Verdict {
  /** The item's references as it shows them, in the order of its `refs`. */
  refs: Reference[]
  /** Why the item is finished. It is struck if, and only if, this is set. */
  reason?: string
  /** `ready`: what it waited for has happened. `check`: something closed, and a person must say what is left. */
  cue: 'ready' | 'check' | null
  /** Set with `cue`, and ready to show: "#41 merged; anything left?" */
  cue_reason?: string
  /** Its preconditions that are still open. */
  waiting_on: string[]
}

export interface Circumstances {
  project: string
  /** What GitHub last said, by reference: a delta's `refs`. */
  subjects: Record<string, Subject>
  /** When the item was first written. What had closed by then is background, and strikes nothing. */
  carried: string
  /** When the hand-off was written. Comments and board moves after that are news. */
  handoff: string
  /** When the item was restored or came back to the list. What had closed by then neither strikes nor cues. */
  renewed?: string | null
}

const isClosed = ({ state }: Reference): boolean => state === 'closed' || state === 'merged'

/**
 * Decides whether an item is finished, ready, or to be checked.
 *
 * @example verdictOf(item, { project, subjects: delta.refs, carried, handoff }).cue // 'ready'
 */
export function verdictOf(item: ItemReferences, circumstances: Circumstances): Verdict {
  const { project, subjects, carried, renewed } = circumstances
  const refs = item.refs.map((ref) => referenceOf(ref, subjects[ref], circumstances))
  const preconditions = refs.filter(({ ref }) => item.uses?.[ref]?.role === 'precondition')
  const waiting_on = preconditions.filter(({ state }) => state === 'open').map(({ ref }) => ref)
  const causes = refs.filter(({ closed_at }) => isAfter(closed_at, renewed ?? carried))
  if (causes.length === 0 || refs.some(({ state }) => state === 'open')) return { refs, cue: null, waiting_on }

  const told = (cause: Reference): string => `${shortName(cause.ref, project)} ${stateWords(cause)}`
  if (item.covered && refs.every(isClosed)) {
    const reason = causes.map((cause) => `${told(cause)}: ${JSON.stringify(cause.title)}`).join('; ')
    return { refs, reason, cue: null, waiting_on }
  }
  return { refs, cue: 'check', cue_reason: `${causes.map(told).join(', ')}; anything left?`, waiting_on }
}
