import { DAY, iso, MINUTE } from '../../text/phrases.ts'
import type { Observation } from '../facts.ts'
import { repositoryOf } from '../names.ts'
import { type Coverage, covers, type Part, type Progress, type Run } from '../progress.ts'
import { newsOf, pendingIdeas } from '../read.ts'
import type { Move, SubjectRows } from '../subject-rows.ts'
import type { Watch } from '../types.ts'
import { type ListWant, listKey, type Want, wantsOf } from '../wants.ts'
import type { Lookup, Outcome } from './steps.ts'

/** A change may reach GitHub's lists a little after its own time, so each reading overlaps the last. */
const OVERLAP = MINUTE
const RECHECKS = 10

/** One want during a sweep. */
export interface Job extends Part {
  want: Want
  /** A look at something in the news, which nothing waits for. */
  spare: boolean
  /** Its run was begun by an earlier sweep. */
  resumed: boolean
  failure?: string
  observations: Observation[]
  moves: Move[]
}

export interface Plan {
  watch: Watch
  jobs: Job[]
  served: number
}

export type Planner = ReturnType<typeof createPlanner>

function listRun({ list, scope, since, category }: ListWant, done: Coverage | undefined): Omit<Run, 'at'> {
  const page = { kind: 'page', list, scope, category } as const
  // After a long pause, all that happened before the hand-off is not worth catching up on.
  if (!done?.cursor || (since && Date.parse(done.cursor) < Date.parse(since) - DAY)) {
    return { from: since ?? undefined, open: since === null, steps: [{ ...page, floor: since }] }
  }
  const floor = iso(Date.parse(done.cursor) - OVERLAP)
  return { from: done.from, open: done.open, steps: [{ ...page, floor, etag: done.etag }] }
}

/** The sweep that last finished the job's want; 0 if none has. */
export const lastRead = ({ done, want }: Job): number => (done && covers(done, want) ? done.sweep : 0)

/** With no token, a repository's issues also go ahead of its references, for which they answer at no cost. */
function stalestFirst(jobs: Job[], signedIn: boolean): Job[] {
  const ranks = new Map(jobs.map((job) => [job.want.key, lastRead(job)]))
  const rankOf = (key: string) => ranks.get(key) ?? 0
  for (const { want } of signedIn ? [] : jobs) {
    const key = 'ref' in want ? listKey('issues', repositoryOf(want.ref)) : want.key
    ranks.set(key, Math.min(rankOf(key), rankOf(want.key)))
  }
  return jobs.toSorted((a, b) => rankOf(a.want.key) - rankOf(b.want.key))
}

/** Makes a sweep's jobs and moves them on. `at` is this machine's time when the sweep began. */
export function createPlanner(rows: SubjectRows, sweep: number, at: string, signedIn: boolean) {
  function lookupOf(given: string, signals: boolean, done?: Coverage): Lookup {
    const { about, missing } = rows.factsOf(rows.resolve(given))
    return {
      kind: 'lookup',
      ref: signedIn ? rows.afterTransfers(given) : rows.resolve(given),
      known: about?.at ?? '',
      missing: typeof missing?.value === 'string',
      signals,
      ...(!signedIn && { cursor: done?.cursor, etag: done?.etag }),
    }
  }

  function runOf(want: Want, done: Coverage | undefined): Run {
    if ('ref' in want) return { at, steps: [lookupOf(want.ref, true, done)] }
    // In REST a former name costs a redirect.
    const scope = signedIn ? want.scope : rows.resolve(want.scope)
    return { at, ...listRun({ ...want, scope }, covers(done, want) ? done : undefined) }
  }

  /** No list shows that something was deleted or transferred away, so the news is looked up too, a few at a time. */
  function rechecks(watch: Watch, turn: number): Job[] {
    const shown = [...newsOf(rows, watch), ...pendingIdeas(rows, watch)].filter(({ kind }) => kind !== 'pull')
    const start = (turn % Math.ceil(shown.length / RECHECKS)) * RECHECKS
    return shown.slice(start, start + RECHECKS).map(({ ref }) => ({
      want: { key: ref, ref },
      run: { at, steps: [lookupOf(ref, false)] },
      spare: true,
      resumed: false,
      observations: [],
      moves: [],
    }))
  }

  function plan(watch: Watch, progress: Progress | undefined): Plan {
    const jobs = wantsOf(watch).map((want): Job => {
      const { done, run } = progress?.parts[want.key] ?? {}
      // A token sees more than none does, and pages differently.
      const same = progress?.signedIn === signedIn
      const resumed = same && covers(run, want)
      const start = resumed ? run : runOf(want, same ? done : undefined)
      return { want, done, run: start, resumed, spare: false, observations: [], moves: [] }
    })
    const spare = signedIn ? rechecks(watch, progress?.turn ?? 0) : []
    return { watch, jobs: [...stalestFirst(jobs, signedIn), ...spare], served: progress?.served ?? 0 }
  }

  /** Takes the outcome of one of the job's steps, which the caller has removed. `seen` is GitHub's time. */
  function advance(job: Job, outcome: Outcome, seen: string): void {
    const { run, want } = job
    if (!run) return
    if (outcome.failure) {
      job.failure = outcome.failure
      job.run = undefined
      return
    }
    job.observations.push(...(outcome.observations ?? []))
    job.moves.push(...(outcome.moves ?? []))
    run.cursor ??= seen
    run.etag ??= outcome.etag
    if (outcome.gaps?.length) run.gaps = [...new Set([...(run.gaps ?? []), ...outcome.gaps])]
    run.steps.push(...(outcome.next ?? []))
    if (run.steps.length > 0) return
    const { steps: _, ...coverage } = run
    job.done = { ...coverage, sweep }
    if ('list' in want) {
      job.done.from ??= run.cursor
      // What could not be seen must be read from the start once it can be.
      if (run.gaps?.some((gap) => gap !== 'category')) job.done.cursor = undefined
    }
    // A resumed run is as old as its first page, so bring it up to date if there are requests left.
    job.run = job.resumed && 'list' in want ? runOf(want, job.done) : undefined
    job.resumed = false
  }

  return { plan, advance }
}
