import { DAY, iso, MINUTE } from '../../text/phrases.ts'
import type { Observation } from '../facts.ts'
import { repositoryOf } from '../names.ts'
import { covers, type Part, type Pending, type Progress, type Summary, type SweepCoverage } from '../progress.ts'
import type { Lookup, StepResult } from '../steps.ts'
import type { Move, SubjectRows } from '../subject-rows.ts'
import { type ListTarget, listKey, type Target, targetsOf } from '../targets.ts'
import type { Watch } from '../types.ts'
import { currentSummary, storedStateOf, summarise } from './summary.ts'

/** A change may reach GitHub's lists a little after its own time, so each reading overlaps the last. */
const OVERLAP = MINUTE
const RECHECKS = 10

/** One target during a sweep. */
export interface Task extends Part {
  target: Target
  /** It looks up something in the news again. The delta is complete without it. */
  spare: boolean
  /** Its reading was begun by an earlier sweep. */
  resumed: boolean
  failure?: string
  observations: Observation[]
  moves: Move[]
}

export interface Plan {
  watch: Watch
  tasks: Task[]
  served: number
}

export type Planner = ReturnType<typeof createPlanner>

function startList({ list, scope, since, category }: ListTarget, done: SweepCoverage | undefined): Omit<Pending, 'at'> {
  const page = { kind: 'page', list, scope, category } as const
  // After a long pause, all that happened before the hand-off is not worth catching up on.
  if (!done?.cursor || (since && Date.parse(done.cursor) < Date.parse(since) - DAY)) {
    return { from: since ?? undefined, open: since === null, steps: [{ ...page, floor: since }] }
  }
  const floor = iso(Date.parse(done.cursor) - OVERLAP)
  return { from: done.from, open: done.open, steps: [{ ...page, floor, etag: done.etag }] }
}

/** The sweep that last finished the task's target; 0 if none has. */
export const lastRead = ({ done, target }: Task): number => (done && covers(done, target) ? done.sweep : 0)

/** With no token, a repository's issues also go ahead of its references, for which they answer at no cost. */
function stalestFirst(tasks: Task[], signedIn: boolean): Task[] {
  const ranks = new Map(tasks.map((task) => [task.target.key, lastRead(task)]))
  const rankOf = (key: string) => ranks.get(key) ?? 0
  for (const { target } of signedIn ? [] : tasks) {
    const key = 'ref' in target ? listKey('issues', repositoryOf(target.ref)) : target.key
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

  function startReading(target: Target, done: SweepCoverage | undefined): Pending {
    if ('ref' in target) return { at, steps: [lookupOf(target.ref, true, done)] }
    // In REST a former name costs a redirect.
    const scope = signedIn ? target.scope : rows.resolve(target.scope)
    return { at, ...startList({ ...target, scope }, covers(done, target) ? done : undefined) }
  }

  /** No list shows that something was deleted or transferred away, so the news is looked up too, a few at a time. */
  function rechecks({ news }: Summary, turn: number): Task[] {
    const start = (turn % Math.ceil(news.length / RECHECKS)) * RECHECKS
    return news.slice(start, start + RECHECKS).map((ref) => ({
      target: { key: ref, ref },
      pending: { at, steps: [lookupOf(ref, false)] },
      spare: true,
      resumed: false,
      observations: [],
      moves: [],
    }))
  }

  function plan(watch: Watch, progress: Progress | undefined): Plan {
    const summary = currentSummary(progress, watch) ?? summarise(rows, watch)
    for (const [ref, state] of Object.entries(summary.refs)) summarised.set(ref, state)
    const tasks = targetsOf(watch).map((target): Task => {
      const { done, pending } = progress?.parts[target.key] ?? {}
      // A token sees more than none does, and pages differently.
      const same = progress?.signedIn === signedIn
      const resumed = same && covers(pending, target)
      const start = resumed ? pending : startReading(target, same ? done : undefined)
      return { target, done, pending: start, resumed, spare: false, observations: [], moves: [] }
    })
    const spare = signedIn ? rechecks(summary, progress?.turn ?? 0) : []
    return { watch, tasks: [...stalestFirst(tasks, signedIn), ...spare], served: progress?.served ?? 0 }
  }

  /** Takes the result of one of the task's steps, which the caller has removed. `seen` is GitHub's time. */
  function advance(task: Task, result: StepResult, seen: string): void {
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
