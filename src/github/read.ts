import { iso } from '../text/phrases.ts'
import type { SubjectFacts } from './facts.ts'
import { canonicalName, isWithin, ownerOf, repositoryOf } from './names.ts'
import { noticeOf } from './notices.ts'
import { covers, type Progress, type SweepCoverage } from './progress.ts'
import { listedSubject, subjectWithSignals } from './subject.ts'
import type { SubjectRows } from './subject-rows.ts'
import { canonicalTime, inboxOf, listingKey, scopesOf, type Target, targetsOf } from './targets.ts'
import type { Delta, DeltaStatus, Idea, Subject, Watch } from './types.ts'

type PartsByKey = Progress['parts']

const lastEventAt = ({ createdAt, closedAt }: Subject): string => closedAt ?? createdAt

const newestFirst = (a: Subject, b: Subject): number =>
  Date.parse(lastEventAt(b)) - Date.parse(lastEventAt(a)) || (a.ref < b.ref ? -1 : 1)

/** Whether a subject belongs to the list that stands in for a missing hand-off. */
const isOpenWork = ({ about, state, assigned }: SubjectFacts): boolean =>
  state?.value.state === 'open' && (about?.value.kind === 'pull' || Boolean(assigned?.value))

/** The subjects of the watch's references. */
function namedSubjects(rows: SubjectRows, watch: Watch, parts: PartsByKey): Delta['refs'] {
  const entries = watch.refs.flatMap((given) => {
    const ref = rows.resolve(canonicalName(given))
    const subject = subjectWithSignals(ref, rows.factsOf(ref), parts[canonicalName(given)]?.done?.cursor)
    return subject ? [[given, subject]] : []
  })
  return Object.fromEntries(entries)
}

export function newsOf(rows: SubjectRows, watch: Watch): Subject[] {
  const since = watch.since && canonicalTime(watch.since)
  const mentioned = new Set(watch.refs.map((ref) => rows.resolve(canonicalName(ref))))
  const inbox = inboxOf(watch)
  const news = new Map<string, Subject>()
  for (const { ref, facts } of scopesOf(watch).flatMap((scope) => rows.within(rows.resolve(scope)))) {
    const isIdea = inbox && facts.category?.value === inbox.category && isWithin(ref, rows.resolve(inbox.scope))
    const subject = isIdea || mentioned.has(ref) ? undefined : listedSubject(ref, facts)
    if (!subject) continue
    const isNews = since ? lastEventAt(subject) > since : subject.state === 'open' && isOpenWork(facts)
    if (isNews) news.set(ref, subject)
  }
  return [...news.values()].sort(newestFirst)
}

/** The open threads of the inbox that came after the last triage. */
export function untriagedIdeas(rows: SubjectRows, watch: Watch): Subject[] {
  const inbox = inboxOf(watch)
  if (!inbox) return []
  return rows
    .within(rows.resolve(inbox.scope))
    .flatMap(({ ref, facts }) => (facts.category?.value === inbox.category && listedSubject(ref, facts)) || [])
    .filter(({ state, createdAt }) => state === 'open' && createdAt > (inbox.since ?? ''))
    .sort(newestFirst)
}

function ideasOf(rows: SubjectRows, watch: Watch, parts: PartsByKey): Idea[] | null {
  const inbox = inboxOf(watch)
  const done = inbox && parts[inbox.key]?.done
  if (!inbox || !covers(done, inbox) || done?.gaps) return null
  return untriagedIdeas(rows, watch).map(({ title, url, createdAt }) => ({ title, url, createdAt }))
}

/** When a target was last read; undefined if it never was. */
function readAt(rows: SubjectRows, target: Target, parts: PartsByKey): string | undefined {
  const done = parts[target.key]?.done
  if (covers(done, target)) return done?.at
  if (!('ref' in target)) return undefined
  // A reference that a new hand-off took from the news is as fresh as the listing that it came from.
  const facts = rows.factsOf(rows.resolve(target.ref))
  const { about } = facts
  if (!about) return undefined
  const heldIt = (reading?: SweepCoverage) =>
    reading?.from && (reading.from <= about.at || (reading.open && isOpenWork(facts)))
  return [repositoryOf(target.ref), ownerOf(target.ref)]
    .map((scope) => parts[listingKey(`${about.value.kind}s`, scope)]?.done)
    .find(heldIt)?.at
}

/** Reads no thread, unless a reference has not been looked up yet. */
export function deltaStatusOf(
  rows: SubjectRows,
  watch: Watch,
  progress: Progress | undefined,
  now: number,
): DeltaStatus {
  const parts = progress?.parts ?? {}
  const targets = targetsOf(watch)
  const times = targets.map((target) => readAt(rows, target, parts))
  const notices = targets.flatMap((target) => parts[target.key]?.done?.gaps?.map((gap) => noticeOf(gap, target)) ?? [])
  return {
    at: times.includes(undefined) ? null : (times.sort()[0] ?? iso(now)),
    error: progress?.error ?? null,
    notices: [...new Set(notices)],
  }
}

export function readDelta(rows: SubjectRows, watch: Watch, progress: Progress | undefined, now: number): Delta {
  const parts = progress?.parts ?? {}
  // The news comes first, since its few queries also bring the rows of most references.
  const news = newsOf(rows, watch)
  return {
    ...deltaStatusOf(rows, watch, progress, now),
    refs: namedSubjects(rows, watch, parts),
    news,
    ideas: ideasOf(rows, watch, parts),
  }
}
