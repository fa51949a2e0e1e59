import { DAY, iso, MINUTE } from '../../text/phrases.ts'
import type { Observation } from '../facts.ts'
import { repositoryOf } from '../names.ts'
import {
  covers,
  type PendingReading,
  type Progress,
  type Summary,
  type SweepCoverage,
  type TargetProgress,
} from '../progress.ts'
import type { Lookup, StepResult } from '../steps.ts'
import type { Move, SubjectRows } from '../subject-rows.ts'
import { type ListingTarget, listingKey, type Target, targetsOf } from '../targets.ts'
import type { Watch } from '../types.ts'
import { currentSummary, storedStateOf, summarise } from './summary.ts'

/** A change may reach GitHub's listings a little after its own time, so each reading overlaps the last. */
const OVERLAP_MS = MINUTE
const RECHECKS_A_SWEEP = 10

/** One target during a sweep. */
export interface TargetTask extends TargetProgress {
  target: Target
  /** It looks up something in the news again. The delta is complete without it. */
  isRecheck: boolean
  /** Its reading was begun by an earlier sweep. */
  resumed: boolean
  failure?: string
  observations: Observation[]
  moves: Move[]
}

/** What one sweep does for one project. */
export interface Plan {
  watch: Watch
  tasks: TargetTask[]
  /** The last sweep that read anything for it. The project that has waited longest goes first. */
  served: number
}

export type Planner = ReturnType<typeof createPlanner>

function startListing(
  { list, scope, since, category }: ListingTarget,
  done: SweepCoverage | undefined,
): Omit<PendingReading, 'at'> {
  const page = { kind: 'page', list, scope, category } as const
  // After a long pause, all that happened before the hand-off is not worth catching up on.
  if (!done?.cursor || (since && Date.parse(done.cursor) < Date.parse(since) - DAY)) {
    return { from: since ?? undefined, open: since === null, steps: [{ ...page, floor: since }] }
  }
  const floor = iso(Date.parse(done.cursor) - OVERLAP_MS)
  return { from: done.from, open: done.open, steps: [{ ...page, floor, etag: done.etag }] }
}

/** The sweep that last finished the task's target; 0 if none has. */
export const lastRead = ({ done, target }: TargetTask): number => (done && covers(done, target) ? done.sweep : 0)

/**
 * The tasks that were read longest ago come first. With no token, a repository's listing of issues goes ahead of its
 * references too, since that one request can answer for them all.
 */
function stalestFirst(tasks: TargetTask[], signedIn: boolean): TargetTask[] {
  const ranks = new Map(tasks.map((task) => [task.target.key, lastRead(task)]))
  const rankOf = (key: string) => ranks.get(key) ?? 0
  for (const { target } of signedIn ? [] : tasks) {
    const key = 'ref' in target ? listingKey('issues', repositoryOf(target.ref)) : target.key
    ranks.set(key, Math.min(rankOf(key), rankOf(target.key)))
  }
  return tasks.toSorted((a, b) => rankOf(a.target.key) - rankOf(b.target.key))
}

/** Makes a sweep's tasks and moves them on. `at` is this machine's time when the sweep began. */
export function createPlanner(rows: SubjectRows, sweep: number, at: string, signedIn: boolean) {
  const summarised = new Map<string, Summary['refs'][string]>()

  function lookupOf(given: string, signals: boolean, done?: SweepCoverage): Lookup {
    return {
      kind: 'lookup',
      ref: signedIn ? rows.afterTransfers(given) : rows.resolve(given),
      ...(summarised.get(given) ?? storedStateOf(rows, given)),
      signals,
      ...(!signedIn && { cursor: done?.cursor, etag: done?.etag }),
    }
  }

  function startReading(target: Target, done: SweepCoverage | undefined): PendingReading {
    if ('ref' in target) return { at, steps: [lookupOf(target.ref, true, done)] }
    // In REST a former name costs a redirect.
    const scope = signedIn ? target.scope : rows.resolve(target.scope)
    return { at, ...startListing({ ...target, scope }, covers(done, target) ? done : undefined) }
  }

  /** No listing shows that something was deleted or transferred away, so the news is looked up too, a few at a time. */
  function rechecks({ news }: Summary, turn: number): TargetTask[] {
    const start = (turn % Math.ceil(news.length / RECHECKS_A_SWEEP)) * RECHECKS_A_SWEEP
    return news.slice(start, start + RECHECKS_A_SWEEP).map((ref) => ({
      target: { key: ref, ref },
      pending: { at, steps: [lookupOf(ref, false)] },
      isRecheck: true,
      resumed: false,
      observations: [],
      moves: [],
    }))
  }

  function plan(watch: Watch, progress: Progress | undefined): Plan {
    const summary = currentSummary(progress, watch) ?? summarise(rows, watch)
    for (const [ref, state] of Object.entries(summary.refs)) summarised.set(ref, state)
    const tasks = targetsOf(watch).map((target): TargetTask => {
      const { done, pending } = progress?.parts[target.key] ?? {}
      // A token sees more than none does, and pages differently.
      const sameToken = progress?.signedIn === signedIn
      const resumed = sameToken && covers(pending, target)
      const start = resumed ? pending : startReading(target, sameToken ? done : undefined)
      return { target, done, pending: start, resumed, isRecheck: false, observations: [], moves: [] }
    })
    const recheckTasks = signedIn ? rechecks(summary, progress?.turn ?? 0) : []
    return { watch, tasks: [...stalestFirst(tasks, signedIn), ...recheckTasks], served: progress?.served ?? 0 }
  }

  /** Takes the result of one of the task's steps, which the caller has removed. `seen` is GitHub's time. */
  function advance(task: TargetTask, result: StepResult, seen: string): void {
    const { pending, target } = task
    if (!pending) return
    if (result.failure) {
      task.failure = result.failure
      task.pending = undefined
      return
    }
    task.observations.push(...(result.observations ?? []))
    task.moves.push(...(result.moves ?? []))
    pending.cursor ??= seen
    pending.etag ??= result.etag
    if (result.gaps?.length) pending.gaps = [...new Set([...(pending.gaps ?? []), ...result.gaps])]
    pending.steps.push(...(result.next ?? []))
    if (pending.steps.length > 0) return
    const { steps: _, ...coverage } = pending
    task.done = { ...coverage, sweep }
    if ('list' in target) {
      task.done.from ??= pending.cursor
      // What could not be seen must be read from the start once it can be.
      if (pending.gaps?.some((gap) => gap !== 'category')) task.done.cursor = undefined
    }
    // A resumed reading is as old as its first page, so bring it up to date if there are requests left.
    task.pending = task.resumed && 'list' in target ? startReading(target, task.done) : undefined
    task.resumed = false
  }

  return { plan, advance }
}
