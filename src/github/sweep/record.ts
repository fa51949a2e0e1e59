import type { Sql } from '../../storage/sql.ts'
import { DAY } from '../../text/phrases.ts'
import { loadProgress, narrowed, type Part, type Progress, saveProgress } from '../progress.ts'
import { prune } from '../prune.ts'
import { openSubjectRows, type SubjectRows } from '../subject-rows.ts'
import { targetsOf } from '../targets.ts'
import type { Halt } from './failures.ts'
import { lastRead, type Plan, type Task } from './planner.ts'

export interface Ending {
  sweep: number
  sweptAt: number
  signedIn: boolean
  halt?: Halt
}

/** Why the plan fell short, and whether its round goes on. */
function shortfallOf({ tasks }: Plan, round: number, { sweep, halt }: Ending): Pick<Progress, 'error' | 'round'> {
  const needed = tasks.filter(({ spare }) => !spare)
  const unreadSince = (first: number) => needed.some((task) => lastRead(task) < first)
  // Running out of requests is no fault once the sweeps of this round have read everything between them.
  const stopped = halt && unreadSince(halt.kind === 'budget' ? round : sweep) ? halt.message : undefined
  const error = stopped ?? needed.find(({ failure }) => failure)?.failure ?? null
  return { error, round: unreadSince(round) ? round : null }
}

/** `task` is absent where this sweep did not have the target, or a later one has already read it. */
function partAfter(before: Part, task: Task | undefined, sweep: number, sameToken: boolean): Part {
  // Once a token has come or gone, an earlier reading keeps its time but cannot be continued.
  const kept = sameToken ? before.done : before.done && { ...before.done, cursor: undefined, etag: undefined }
  const { pending } = task ?? before
  return { done: task?.done?.sweep === sweep ? task.done : kept, pending: pending?.cursor ? pending : undefined }
}

/** Says whether it is time to prune: when the watch has changed, and once a day. */
function recordPlan(sql: Sql, rows: SubjectRows, plan: Plan, ending: Ending): boolean {
  const { watch, served } = plan
  const { sweep, sweptAt, signedIn } = ending
  const stored = loadProgress(sql, watch.project)
  const isOvertaken = ({ target }: Task) => (stored?.parts[target.key]?.done?.sweep ?? 0) > sweep
  for (const task of plan.tasks) {
    if ('ref' in task.target && isOvertaken(task)) continue
    for (const move of task.moves) rows.move(move)
    for (const observation of task.observations) rows.observe(observation)
  }

  const shortfall = shortfallOf(plan, stored?.round ?? sweep, ending)
  const own = { watch, signedIn, sweep, sweptAt, served, turn: (stored?.turn ?? 0) + 1, ...shortfall }
  const latest = stored && stored.sweep > sweep ? stored : own
  const usable = plan.tasks.filter((task) => !task.spare && !isOvertaken(task) && signedIn === latest.signedIn)
  const tasks = new Map(usable.map((task) => [task.target.key, task]))
  const sameToken = stored?.signedIn === latest.signedIn
  const parts = targetsOf(latest.watch).map((target): [string, Part] => {
    const { done, pending } = partAfter(stored?.parts[target.key] ?? {}, tasks.get(target.key), sweep, sameToken)
    return [
      target.key,
      { done: narrowed(done, target, latest.sweptAt), pending: narrowed(pending, target, latest.sweptAt) },
    ]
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
