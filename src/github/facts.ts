import { compare } from '../text/phrases.ts'
import type { Subject } from './types.ts'

export type ReviewState = 'approved' | 'changes_requested' | 'dismissed'

/** Something that holds for one commit of a pull request, and lapses with the next push. */
export interface OnCommit {
  head: string
  holds: boolean
}

/** Fields whose changes move a subject's update time, which therefore orders them. */
export interface DatedFields {
  about: Pick<Subject, 'kind' | 'title' | 'url' | 'createdAt'>
  state: Pick<Subject, 'state' | 'closedAt' | 'reason'>
  draft?: boolean
  head?: string
  assigned?: boolean
  category?: string
}

/** What has no time of its own on GitHub, so that only a sweep's order tells old from new. Null: not readable. */
export interface Polled {
  /** False if GitHub has the subject; else the update time that was known of it before GitHub denied it. */
  missing?: string | false
  ci?: OnCommit | null
  conflicts?: OnCommit | null
  review?: { decision: ReviewState | null; by: Record<string, ReviewState> } | null
  board?: Subject['board'] | null
}

/** Things that happened at a time. One named `signal:source` amends the polled signal until a later sweep. */
interface Events {
  /** Kept apart from `state`, since a later payload may call a merged pull request merely closed. */
  merge?: DatedFields['state']
  reopened?: true
  commented?: true
  deleted?: true
  [check: `ci:${string}`]: OnCommit
  [source: `conflicts:${string}`]: OnCommit
  [reviewer: `review:${string}`]: ReviewState
}

export interface Fact<Value = unknown> {
  value: Value
  /** GitHub's time for the value; empty for what is polled. */
  at: string
  /** The sweep that first found this value, and GitHub's time when that sweep began. */
  sweep?: number
  seen?: string
}

type FactValues = DatedFields & Polled & Events

/** All that is known of a subject. Each fact is merged alone, so the order of arrival cannot matter. */
export type SubjectFacts = { [Name in keyof FactValues]?: Fact<Exclude<FactValues[Name], undefined>> }

/** What one answer or delivery says about one subject. */
export interface Observation {
  ref: string
  facts: SubjectFacts
}

/** Names one sweep. Numbers rise in the order in which sweeps begin, whatever any clock says. */
export interface SweepStamp {
  sweep: number
  /** GitHub's time when it began. */
  seen: string
}

/** How many `signal:source` events are kept for a subject. The oldest go first. */
const MAX_AMENDMENTS = 100

/** Makes a fact of each value that is given. */
function stamped(values: object, stamp: Omit<Fact, 'value'>): SubjectFacts {
  const given = Object.entries(values).filter(([, value]) => value !== undefined)
  return Object.fromEntries(given.map(([name, value]) => [name, { value, ...stamp }]))
}

export const polledFacts = (values: Polled, stamp: SweepStamp): SubjectFacts => stamped(values, { at: '', ...stamp })

export const eventFact = <Name extends keyof Events>(
  name: Name,
  value: Events[Name],
  at?: string | null,
): SubjectFacts => (at ? stamped({ [name]: value }, { at }) : {})

/**
 * The facts of a subject as it was at its update time, `at`. That time is in whole seconds, so two states can share
 * it. The sweep's stamp, which wins such a tie, is added only if the sweep began after that second was over.
 */
export function datedFacts(fields: DatedFields, at: string, stamp?: SweepStamp): SubjectFacts {
  const settled = stamp && Date.parse(stamp.seen) >= Date.parse(at) + 1000
  const facts = stamped(fields, settled ? { at, ...stamp } : { at })
  if (fields.state.state === 'merged') facts.merge = { value: fields.state, at }
  return stamp ? { ...facts, ...polledFacts({ missing: false }, stamp) } : facts
}

export function stateField(
  state: Subject['state'],
  closedAt: string | null,
  reason: string | null | undefined,
): DatedFields['state'] {
  if (state === 'open') return { state, closedAt: null }
  const why = reason?.toLowerCase()
  return { state, closedAt, ...((why === 'not_planned' || why === 'duplicate') && { reason: why }) }
}

export function releaseObservation(
  repository: string,
  release: { tag: string; title: string | null | undefined; url: string; at: string },
  stamp?: SweepStamp,
): Observation {
  const { tag, title, url, at } = release
  const about = { kind: 'release', title: title || tag, url, createdAt: at } as const
  return { ref: `${repository}@${tag}`, facts: datedFacts({ about, state: stateField('closed', at, null) }, at, stamp) }
}

function supersedes(next: Fact, known: Fact): boolean {
  if (next.at !== known.at) return next.at > known.at
  const [nextText, knownText] = [JSON.stringify(next.value), JSON.stringify(known.value)]
  // A sweep that finds no change must cost no write.
  if (next.sweep && known.sweep && nextText === knownText) return false
  if (next.sweep !== known.sweep) return (next.sweep ?? 0) > (known.sweep ?? 0)
  // Any fixed order would converge. In this one "open" beats "closed", so that a tie never strikes an item.
  return nextText > knownText
}

/** The later of each fact; undefined where `news` adds nothing. */
export function mergeFacts(known: SubjectFacts, news: SubjectFacts): SubjectFacts | undefined {
  const facts: Record<string, Fact> = { ...(known as Record<string, Fact>) }
  const later = Object.entries(news as Record<string, Fact>).filter(
    ([name, fact]) => !facts[name] || supersedes(fact, facts[name]),
  )
  if (later.length === 0) return undefined
  Object.assign(facts, Object.fromEntries(later))
  const amendments = Object.entries(facts).filter(([name]) => name.includes(':'))
  amendments.sort(([nameA, a], [nameB, b]) => compare(a.at, b.at) || compare(nameA, nameB))
  for (const [name] of amendments.slice(0, -MAX_AMENDMENTS)) delete facts[name]
  return facts as SubjectFacts
}
