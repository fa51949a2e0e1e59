import type { Sql } from '../../storage/sql.ts'
import { DAY } from '../../text/phrases.ts'
import { loadProgress, narrowed, type Part, type Progress, saveProgress } from '../progress.ts'
import { prune } from '../prune.ts'
import { openSubjectRows, type SubjectRows } from '../subject-rows.ts'
import { wantsOf } from '../wants.ts'
import type { Halt } from './failures.ts'
import { type Job, lastRead, type Plan } from './jobs.ts'

export interface Ending {
  sweep: number
  sweptAt: number
  signedIn: boolean
  halt?: Halt
}

/** Why the plan fell short, and whether its round goes on. */
function verdictOf({ jobs }: Plan, round: number, { sweep, halt }: Ending): Pick<Progress, 'error' | 'round'> {
  const needed = jobs.filter(({ spare }) => !spare)
  const unreadSince = (first: number) => needed.some((job) => lastRead(job) < first)
  // Running out of requests is no fault once the sweeps of this round have read everything between them.
  const stopped = halt && unreadSince(halt.kind === 'budget' ? round : sweep) ? halt.message : undefined
  const error = stopped ?? needed.find(({ failure }) => failure)?.failure ?? null
  return { error, round: unreadSince(round) ? round : null }
}

/** `job` is absent where this sweep did not have the want, or a later one has already read it. */
function partAfter(before: Part, job: Job | undefined, sweep: number, sameToken: boolean): Part {
  // Once a token has come or gone, an earlier reading keeps its time but cannot be continued.
  const kept = sameToken ? before.done : before.done && { ...before.done, cursor: undefined, etag: undefined }
  const { run } = job ?? before
  return { done: job?.done?.sweep === sweep ? job.done : kept, run: run?.cursor ? run : undefined }
}

/** Says whether it is time to prune: when the watch has changed, and once a day. */
function recordPlan(sql: Sql, rows: SubjectRows, plan: Plan, ending: Ending): boolean {
  const { watch, served } = plan
  const { sweep, sweptAt, signedIn } = ending
  const stored = loadProgress(sql, watch.project)
  const isOvertaken = ({ want }: Job) => (stored?.parts[want.key]?.done?.sweep ?? 0) > sweep
  for (const job of plan.jobs) {
    if ('ref' in job.want && isOvertaken(job)) continue
    for (const move of job.moves) rows.move(move)
    for (const observation of job.observations) rows.observe(observation)
  }

  const verdict = verdictOf(plan, stored?.round ?? sweep, ending)
  const own = { watch, signedIn, sweep, sweptAt, served, turn: (stored?.turn ?? 0) + 1, ...verdict }
  const latest = stored && stored.sweep > sweep ? stored : own
  const usable = plan.jobs.filter((job) => !job.spare && !isOvertaken(job) && signedIn === latest.signedIn)
  const jobs = new Map(usable.map((job) => [job.want.key, job]))
  const sameToken = stored?.signedIn === latest.signedIn
  const parts = wantsOf(latest.watch).map((want): [string, Part] => {
    const { done, run } = partAfter(stored?.parts[want.key] ?? {}, jobs.get(want.key), sweep, sameToken)
    return [want.key, { done: narrowed(done, want, latest.sweptAt), run: narrowed(run, want, latest.sweptAt) }]
  })
  saveProgress(sql, { ...latest, parts: Object.fromEntries(parts) })

  const dayOf = (time = 0) => Math.floor(time / DAY)
  return JSON.stringify(stored?.watch) !== JSON.stringify(latest.watch) || dayOf(stored?.sweptAt) !== dayOf(sweptAt)
}

/** Stores what a sweep read together with how far it got, so that neither is ever seen without the other. */
export function record(sql: Sql, plans: Plan[], ending: Ending): void {
  sql.transaction(() => {
    const rows = openSubjectRows(sql)
    const untidy = plans.map((plan) => recordPlan(sql, rows, plan, ending))
    if (untidy.includes(true)) prune(sql, ending.sweptAt)
  })
}
