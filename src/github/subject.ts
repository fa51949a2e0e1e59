import type { Fact, OnCommit, ReviewState, SubjectFacts } from './facts.ts'
import { repositoryOf, suffixOf } from './names.ts'
import type { Subject } from './types.ts'

/** A sweep does not rewrite what it finds unchanged, so the last look-up may be later than the fact says. */
const lastSeen = ({ seen = '' }: Fact, lookedUp: string): string => (seen > lookedUp ? seen : lookedUp)

/** One that GitHub denied having is back only if it was updated after what was known then, and after the last denial. */
function stillExists({ about, deleted, missing }: SubjectFacts, lookedUp: string): boolean {
  if (!about || (deleted && deleted.at >= about.value.createdAt)) return false
  if (!missing || missing.value === false) return true
  return about.at > missing.value && about.at >= lastSeen(missing, lookedUp)
}

/** The address under the subject's present name. */
function addressOf(ref: string, url: string): string {
  const { origin, pathname } = new URL(url)
  const [, owner, name, ...rest] = pathname.split('/')
  if (`${owner}/${name}`.toLowerCase() === repositoryOf(ref) || rest.length < 2) return url
  const tail = suffixOf(ref).startsWith('#') ? [rest[0], suffixOf(ref).slice(1)] : rest
  return [origin, repositoryOf(ref), ...tail].join('/')
}

/** What webhooks said of a signal since it was last polled, by source. */
function amendments<Value>(
  facts: SubjectFacts,
  signal: 'ci' | 'conflicts' | 'review',
  lookedUp: string,
): [string, Value][] {
  const poll = facts[signal]
  const since = poll?.value ? lastSeen(poll, lookedUp) : ''
  return Object.entries(facts as Record<string, Fact<Value>>)
    .filter(([name, { at }]) => name.startsWith(`${signal}:`) && at >= since)
    .map(([name, { value }]) => [name.slice(signal.length + 1), value])
}

function reviewOf(facts: SubjectFacts, lookedUp: string): Subject['review'] {
  const poll = facts.review?.value
  const later = amendments<ReviewState>(facts, 'review', lookedUp)
  const states =
    poll?.decision && later.length === 0
      ? [poll.decision]
      : Object.values({ ...poll?.by, ...Object.fromEntries(later) })
  return (['changes_requested', 'approved'] as const).find((verdict) => states.includes(verdict))
}

function pullSignals(facts: SubjectFacts, lookedUp: string): Partial<Subject> {
  const isOnHead = (signal: OnCommit | null | undefined) => !facts.head || signal?.head === facts.head.value
  const later = (signal: 'ci' | 'conflicts') =>
    amendments<OnCommit>(facts, signal, lookedUp)
      .map(([, value]) => value)
      .filter(isOnHead)
  // One check that passes says nothing of the others, so only a push or a sweep clears a polled failure.
  const ciFailed = [facts.ci?.value, ...later('ci')].some((check) => isOnHead(check) && check?.holds)
  const conflict = later('conflicts')[0] ?? facts.conflicts?.value
  const review = reviewOf(facts, lookedUp)
  return {
    ...(ciFailed && { ciFailed }),
    ...(isOnHead(conflict) && conflict?.holds && { conflicts: true }),
    ...(review && { review }),
  }
}

/**
 * A subject as listings give it, without the signals that only a look-up reads. Undefined if it is unknown or gone.
 * `lookedUp` is GitHub's time at the last look-up.
 */
export function listedSubject(ref: string, facts: SubjectFacts, lookedUp = ''): Subject | undefined {
  const { about, merge, draft } = facts
  const openSince = facts.state?.value.state === 'open' ? facts.state.at : ''
  const state = merge && merge.at >= openSince ? merge : facts.state
  if (!about || !state || !stillExists(facts, lookedUp)) return undefined
  return {
    ref,
    ...about.value,
    url: addressOf(ref, about.value.url),
    ...state.value,
    ...(state.value.state === 'open' && draft?.value && { draft: true }),
  }
}

export function subjectWithSignals(ref: string, facts: SubjectFacts, lookedUp = ''): Subject | undefined {
  const subject = listedSubject(ref, facts, lookedUp)
  if (!subject) return undefined
  const { reopened, commented, board } = facts
  return {
    ...subject,
    ...(reopened && { reopenedAt: reopened.at }),
    ...(commented && { commentedAt: commented.at }),
    ...(board?.value && { board: board.value }),
    ...(subject.kind === 'pull' && subject.state === 'open' && pullSignals(facts, lookedUp)),
  }
}
