import type { Delta, Subject } from '../github/types.ts'
import { digest } from '../text/digest.ts'
import { isAfter, referenceOf } from './references.ts'
import { revisedItems } from './revise.ts'
import type { JudgeRun, StoredHandoff, StoredRevision } from './stored.ts'
import type { Brief, Freshness, Item, Judgment, News, Revision } from './types.ts'

export interface ReconcileInput {
  project: string
  version?: number
  handoff: StoredHandoff | null
  delta?: Delta
  revisions?: StoredRevision[]
  run?: JudgeRun
}

const COLD: Delta = { at: null, error: null, notices: [], refs: {}, news: [], ideas: null }

function newsOf({ ref, kind, state, title, url, createdAt, closedAt }: Subject): News {
  if (kind === 'release') return { ref, event: 'released', title, url, at: createdAt }
  return { ref, event: state === 'open' ? 'opened' : state, title, url, at: closedAt ?? createdAt }
}

const newestFirst = (a: News, b: News): number => Date.parse(b.at) - Date.parse(a.at) || (a.ref < b.ref ? -1 : 1)

/** A digest of the state of these items' references. */
export function basisOf(items: Item[]): string {
  const references = items.flatMap(({ refs }) => refs)
  const states = references.map(({ ref, state, signals, closed_at, commented_at, board }) => [
    ref,
    state,
    signals,
    closed_at,
    commented_at,
    board,
  ])
  return digest(JSON.stringify(states), 12)
}

function judgmentOf(basis: string, revisions: StoredRevision[], run: JudgeRun | undefined): Judgment {
  const none: Judgment = { state: 'none', at: null, error: null, outdated: false, basis }
  if (run) return { ...none, state: run.error === null ? 'running' : 'failed', at: run.at, error: run.error }
  const last = revisions.findLast(({ judgment }) => judgment)
  if (!last) return none
  return { ...none, state: last.changes.length ? 'revised' : 'no_changes', at: last.at, outdated: last.basis !== basis }
}

function headerOf(handoff: StoredHandoff): Freshness['handoff'] {
  const { id, source, at, branch = null, checkout = null, standIn, superseded = false } = handoff
  return { id, source, at, branch, checkout, stand_in: standIn, old: false, superseded }
}

function shownRevision({ summary, author, at, judgment, changes }: StoredRevision): Revision {
  return { summary, author, at, judgment, changes: changes.map(({ after: _anchor, ...change }) => change) }
}

/** Hand-off + delta + revisions → brief. Pass the result through `asOf` before showing it. */
export function reconcile({ project, version = 0, handoff, delta = COLD, revisions = [], run }: ReconcileInput): Brief {
  const { written, shown } = handoff
    ? revisedItems(handoff, revisions, { project, subjects: delta.refs })
    : { written: [], shown: [] }

  const at = handoff?.at ?? ''
  const nameNow = (ref: string): string => delta.refs[ref]?.ref ?? ref
  const mentioned = new Set(written.flatMap(({ refs }) => refs.map(({ ref }) => nameNow(ref))))
  const unmentioned = (handoff?.previousRefs ?? []).filter((ref) => !mentioned.has(nameNow(ref)))
  const dropped = unmentioned.map((ref) => referenceOf(ref, delta.refs[ref], { carried: at, handoff: at }))
  // A dropped reference is looked up directly, so its closing is not among the delta's news.
  const closedSince = unmentioned
    .flatMap((ref) => delta.refs[ref] ?? [])
    .filter(({ closedAt }) => isAfter(closedAt, at))
  const news = new Map([...delta.news, ...closedSince].map((subject) => [subject.ref, newsOf(subject)]))

  return {
    project,
    version,
    freshness: {
      provisional: true,
      handoff: handoff && headerOf(handoff),
      delta: { state: 'cold', at: delta.at, error: delta.error },
      judgment: judgmentOf(basisOf(written), revisions, run),
    },
    items: shown,
    others: [],
    since: { commits: 0, sessions: [] },
    left_out: handoff?.leftOut ?? [],
    rest: handoff?.restCounts ?? { parts: 0, may_hold_work: 0 },
    new: [...news.values()].filter(({ ref }) => !mentioned.has(ref)).sort(newestFirst),
    ideas: delta.ideas && { count: delta.ideas.length, threads: delta.ideas },
    dropped: dropped.filter(({ state }) => state === 'open'),
    notices: [...(handoff?.notices ?? []), ...delta.notices],
    revisions: revisions.map(shownRevision),
  }
}
