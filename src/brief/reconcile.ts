import type { Delta, Subject } from '../github/types.ts'
import type { ParsedHandoff, ParsedItem } from '../handoff/types.ts'
import { digest } from '../text/digest.ts'
import { hasOpenStep, isAfter, referenceOf, strikeReason } from './references.ts'
import type { Brief, Item, Judgment, News, Reference, Revision } from './types.ts'

export interface Handoff extends ParsedHandoff {
  id: string
  source: string
  at: string
  /** By item key, the time of the first hand-off that carried it, where that is an earlier one. */
  carried?: Record<string, string>
  /** By item key, when it was restored or came back to the list. What closed before that does not strike it. */
  renewed?: Record<string, string | null>
  /** The references of the previous hand-off's unfinished items. */
  previousRefs?: string[]
  superseded?: boolean
}

export interface StoredRevision extends Revision {
  /** The state of the carried references that it judged. */
  basis: string
  /** The items that it adds, parsed. */
  added: ParsedItem[]
}

/** A judgment pass that has begun and has posted nothing. */
export interface Run {
  at: string
  error: string | null
}

export interface Reconciling {
  project: string
  version?: number
  handoff: Handoff | null
  delta?: Delta
  revisions?: StoredRevision[]
  run?: Run
}

const COLD: Delta = { at: null, error: null, notices: [], refs: {}, news: [], ideas: null }

function newsOf({ ref, kind, state, title, url, createdAt, closedAt }: Subject): News {
  if (kind === 'release') return { ref, event: 'released', title, url, at: createdAt }
  return { ref, event: state === 'open' ? 'opened' : state, title, url, at: closedAt ?? createdAt }
}

function judgmentOf(basis: string, last: StoredRevision | undefined, run: Run | undefined): Judgment {
  const none: Judgment = { state: 'none', at: null, error: null, outdated: false, basis }
  if (run) return { ...none, state: run.error === null ? 'running' : 'failed', at: run.at, error: run.error }
  if (!last) return none
  return { ...none, state: last.changes.length ? 'revised' : 'no_changes', at: last.at, outdated: last.basis !== basis }
}

const basisOf = (refs: Reference[]): string =>
  digest(JSON.stringify(refs.map((at) => [at.ref, at.state, at.signals, at.closed_at, at.commented_at, at.board])), 12)

/** Applies revisions in order. `itemOf` reconciles an item that one of them adds. */
function revise(
  items: Item[],
  revisions: StoredRevision[],
  project: string,
  itemOf: (parsed: ParsedItem, since: string) => Item,
): void {
  const byId = new Map(items.map((item) => [item.id, item]))
  for (const { changes, added, author, at } of revisions) {
    for (const item of added.map((parsed) => itemOf(parsed, at))) {
      items.push(item)
      byId.set(item.id, item)
    }
    for (const change of changes) {
      const item = byId.get(change.item)
      if (!item) continue
      item.notes.push({ op: change.op, text: change.op === 'note' ? change.text : change.reason, author })
      if (change.op === 'strike') item.state = 'struck'
      if (change.op === 'restore') {
        // Only what closes after the restore can strike it again.
        item.reason &&= strikeReason(item.refs, at, project)
        item.state = item.reason ? 'struck' : 'open'
        item.checked &&= false
      }
      if (change.op === 'move') {
        items.splice(items.indexOf(item), 1)
        const displaced = items.filter(({ state }) => state === 'open')[change.position - 1]
        items.splice(displaced ? items.indexOf(displaced) : items.length, 0, item)
      }
    }
  }
}

/** Hand-off + delta + revisions → brief. Pass the result through `asOf` before showing it. */
export function reconcile({ project, version = 0, handoff, delta = COLD, revisions = [], run }: Reconciling): Brief {
  const handoffAt = handoff?.at ?? ''
  const lookUp = (ref: string, carried: string): Reference =>
    referenceOf(ref, delta.refs[ref], { carried, handoff: handoffAt })

  function itemOf(
    { id, key, group, number, checked, prose, text, lines, done, refs }: ParsedItem,
    since: string,
  ): Item {
    const references = refs.map((ref) => lookUp(ref, since))
    const reason =
      done || hasOpenStep(lines) ? undefined : strikeReason(references, handoff?.renewed?.[key] ?? since, project)
    const state = done ? 'done' : reason ? 'struck' : 'open'
    return {
      id,
      group,
      number,
      checked,
      prose,
      text,
      lines,
      state,
      carried_since: since,
      refs: references,
      reason,
      notes: [],
    }
  }

  const items = (handoff?.items ?? []).map((item) => itemOf(item, handoff?.carried?.[item.key] ?? handoffAt))
  const basis = basisOf(items.flatMap(({ refs }) => refs))
  revise(items, revisions, project, itemOf)

  const nameNow = (ref: string): string => delta.refs[ref]?.ref ?? ref
  const mentioned = new Set(items.flatMap(({ refs }) => refs.map(({ ref }) => nameNow(ref))))
  const unmentioned = (handoff?.previousRefs ?? []).filter((ref) => !mentioned.has(nameNow(ref)))
  // A dropped reference is looked up directly, so its closing is not among the delta's news.
  const closedSince = unmentioned
    .flatMap((ref) => delta.refs[ref] ?? [])
    .filter((at) => isAfter(at.closedAt, handoffAt))
  const news = new Map([...delta.news, ...closedSince].map((subject) => [subject.ref, newsOf(subject)]))

  return {
    project,
    version,
    freshness: {
      provisional: true,
      handoff: handoff && {
        id: handoff.id,
        source: handoff.source,
        at: handoff.at,
        old: false,
        superseded: Boolean(handoff.superseded),
      },
      delta: { state: 'cold', at: delta.at, error: delta.error },
      judgment: judgmentOf(basis, revisions.at(-1), run),
    },
    items: [...items.filter(({ state }) => state !== 'struck'), ...items.filter(({ state }) => state === 'struck')],
    new: [...news.values()]
      .filter(({ ref }) => !mentioned.has(ref))
      .sort((a, b) => Date.parse(b.at) - Date.parse(a.at) || (a.ref < b.ref ? -1 : 1)),
    ideas: delta.ideas && { count: delta.ideas.length, threads: delta.ideas },
    dropped: unmentioned.map((ref) => lookUp(ref, handoffAt)).filter(({ state }) => state === 'open'),
    notices: [...(handoff?.notices ?? []), ...delta.notices],
    revisions: revisions.map(({ summary, author, at, changes }) => ({ summary, author, at, changes })),
  }
}
