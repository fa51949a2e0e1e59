/** The striking rule: what the state of an item's references means for the item. */
import type { Subject } from '../github/types.ts'
import { stemsOf } from '../handoff/references/stems.ts'
import type { ItemReferences, ReferenceRole, Use } from '../handoff/references/types.ts'
import { isAfter, referenceOf } from './references.ts'
import type { Reference } from './types.ts'
import { referenceText, shortName } from './wording.ts'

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
  /** When the item was restored or came back to the list. What had closed by then strikes nothing and asks nothing. */
  renewed?: string | null
}

/** A reference, with what it is to its item. */
interface Weighed {
  reference: Reference
  role: ReferenceRole
  /** What GitHub has under its number, even where that is in doubt. */
  subject: Subject | undefined
}

/** This many words in common show that an item and a title speak of one thing. */
const SHARED_STEMS = 2

function sharesTitle({ stems = [] }: Use, { title }: Subject): boolean {
  const titleStems = new Set(stemsOf(title))
  return stems.filter((stem) => titleStems.has(stem)).length >= SHARED_STEMS
}

/** A doubtful number, and a "PR 5" that is an issue, stay unknown unless the title agrees with the item. */
function weigh(ref: string, use: Use, circumstances: Circumstances): Weighed {
  const name = use.candidate ?? ref
  const subject = circumstances.subjects[name]
  const isDoubtful = use.candidate !== undefined || (use.kind !== undefined && use.kind !== subject?.kind)
  const isSettled = subject !== undefined && (!isDoubtful || sharesTitle(use, subject))
  const reference = isSettled ? referenceOf(name, subject, circumstances) : referenceOf(ref, undefined, circumstances)
  return { reference, role: use.role, subject }
}

const isClosed = ({ state }: Reference): boolean => state === 'closed' || state === 'merged'

/** A precondition that was given up is not met. */
const isMet = ({ reference, subject }: Weighed): boolean =>
  reference.state === 'merged' || (reference.state === 'closed' && subject?.kind !== 'pull' && !subject?.reason)

function isCovered({ covered, titleStems = [], detailStems = [] }: ItemReferences, work: Weighed[]): boolean {
  const hasPull = work.some(({ subject }) => subject?.kind === 'pull')
  const wanted = hasPull ? [...titleStems, ...detailStems] : titleStems
  const titled = new Set(wanted.length > 0 ? work.flatMap(({ subject }) => stemsOf(subject?.title ?? '')) : [])
  return covered === true && wanted.every((stem) => titled.has(stem))
}

/** "#41 merged". A bare "closed" could be taken for that, so a pull request that was given up says so. */
function toldOf({ reference, subject }: Weighed, project: string): string {
  const isUnmerged = reference.state === 'closed' && subject?.kind === 'pull'
  return `${referenceText(reference, project)}${isUnmerged ? ', not merged' : ''}`
}

/**
 * Decides whether an item is finished, ready, or to be checked.
 *
 * @example verdictOf(item, { project, subjects: delta.refs, carried, handoff }).cue // 'ready'
 */
export function verdictOf(item: ItemReferences, circumstances: Circumstances): Verdict {
  const { project, carried, renewed } = circumstances
  const since = renewed ?? carried
  const all = item.refs.map((ref) => weigh(ref, item.uses?.[ref] ?? { role: 'context' }, circumstances))
  const work = all.filter(({ role }) => role === 'work')
  const preconditions = all.filter(({ role }) => role === 'precondition')
  const isNews = ({ reference }: Weighed): boolean => isAfter(reference.closed_at, since)
  const isOpen = ({ subject }: Weighed): boolean => subject?.state === 'open'

  const verdict: Verdict = {
    refs: all.map(({ reference }) => reference),
    cue: null,
    waiting_on: preconditions.flatMap(({ reference }) => (reference.state === 'open' ? reference.ref : [])),
  }
  const told = (weighed: Weighed): string => toldOf(weighed, project)
  const check = (causes: Weighed[], question = 'anything left?'): Verdict => ({
    ...verdict,
    cue: 'check',
    cue_reason: `${causes.map(told).join(', ')}; ${question}`,
  })

  const givenUp = preconditions.filter((weighed) => isClosed(weighed.reference) && !isMet(weighed))
  const closed = all.filter(isNews)
  const isWorkOver = work.some(isNews) && !all.some(isOpen)
  if (isWorkOver && givenUp.length === 0 && verdict.refs.every(isClosed) && isCovered(item, work)) {
    const reasons = closed.map((cause) => `${told(cause)}: ${JSON.stringify(cause.reference.title)}`)
    return { ...verdict, reason: reasons.join('; ') }
  }
  if (givenUp.some(isNews)) return check(givenUp, 'is this still wanted?')
  if (preconditions.length > 0 && preconditions.every(isMet) && !isWorkOver) {
    return { ...verdict, cue: 'ready', cue_reason: preconditions.map(told).join(', ') }
  }
  // While a reference is open, even a doubtful one, something is plainly left.
  if (all.some(isOpen)) return verdict
  if (closed.length > 0) return check(closed)

  const doubtful = all.flatMap(({ subject }) => (subject && isAfter(subject.closedAt, since) ? subject : []))
  if (doubtful.length === 0) return verdict
  const events = doubtful.map(
    ({ ref, state, title }) => `${shortName(ref, project)} ${state}: ${JSON.stringify(title)}`,
  )
  return { ...verdict, cue: 'check', cue_reason: `${events.join(', ')}; is that the one meant?` }
}
