import type { Sql } from '../../storage/sql.ts'
import { MINUTE } from '../../text/phrases.ts'
import { ownerOf, repositoryOf } from '../names.ts'
import { cutToHorizon, type Progress, startOfDay, type TargetProgress } from '../progress.ts'
import { openProgressRows } from '../progress-rows.ts'
import { prune } from '../prune.ts'
import { deltaStatusOf } from '../read.ts'
import { openSubjectRows, type SubjectRows } from '../subject-rows.ts'
import { placesOf, targetsOf } from '../targets.ts'
import type { Watch } from '../types.ts'
import type { Halt } from './failures.ts'
import { lastRead, type Plan, type TargetTask } from './planner.ts'
import { currentSummary, digestOfAnswers, isSameWatch, summarise } from './summary.ts'

export interface SweepEnding {
  sweep: number
  sweptAt: number
  /** GitHub's time when the sweep began, if it answered. */
  seen?: string
  signedIn: boolean
  halt?: Halt
}

/** Why the plan fell short, and whether its round goes on. */
function shortfallOf({ tasks }: Plan, round: number, { sweep, halt }: SweepEnding): Pick<Progress, 'error' | 'round'> {
  const needed = tasks.filter(({ isRecheck }) => !isRecheck)
  const unreadSince = (first: number) => needed.some((task) => lastRead(task) < first)
  // Running out of requests is no fault once the sweeps of this round have read everything between them.
  const stopped = halt && unreadSince(halt.kind === 'budget' ? round : sweep) ? halt.message : undefined
  const error = stopped ?? needed.find(({ failure }) => failure)?.failure ?? null
  return { error, round: unreadSince(round) ? round : null }
}

/** `task` is absent where this sweep did not have the target, or a later one has already read it. */
function targetProgressAfter(
  before: TargetProgress,
  task: TargetTask | undefined,
  sweep: number,
  sameToken: boolean,
): TargetProgress {
  // Once a token has come or gone, an earlier reading keeps its time but cannot be continued.
  const kept = sameToken ? before.done : before.done && { ...before.done, cursor: undefined, etag: undefined }
  const { pending } = task ?? before
  return { done: task?.done?.sweep === sweep ? task.done : kept, pending: pending?.cursor ? pending : undefined }
}

/** A later sweep has already read the task's target. */
const isOvertaken = ({ target }: TargetTask, stored: Progress | undefined, sweep: number): boolean =>
  (stored?.parts[target.key]?.done?.sweep ?? 0) > sweep

function storeAnswers(rows: SubjectRows, tasks: TargetTask[], stored: Progress | undefined, sweep: number): void {
  for (const task of tasks) {
    if ('ref' in task.target && isOvertaken(task, stored, sweep)) continue
    for (const move of task.moves) rows.move(move)
    for (const observation of task.observations) rows.observe(observation)
  }
}

/** Sweeps can overlap. Where a later one is recorded already, its progress stands, and this one fills it in. */
function progressAfter(plan: Plan, stored: Progress | undefined, ending: SweepEnding): Progress {
  const { watch, served } = plan
  const { sweep, sweptAt, seen, signedIn } = ending
  const shortfall = shortfallOf(plan, stored?.round ?? sweep, ending)
  const own = { watch, signedIn, sweep, sweptAt, seen, served, turn: (stored?.turn ?? 0) + 1, ...shortfall }
  const latest = stored && stored.sweep > sweep ? stored : own
  const isUsable = (task: TargetTask) =>
    !task.isRecheck && !isOvertaken(task, stored, sweep) && signedIn === latest.signedIn
  const tasks = new Map(plan.tasks.filter(isUsable).map((task) => [task.target.key, task]))
  const sameToken = stored?.signedIn === latest.signedIn
  const parts = targetsOf(latest.watch).map((target): [string, TargetProgress] => {
    const { done, pending } = targetProgressAfter(
      stored?.parts[target.key] ?? {},
      tasks.get(target.key),
      sweep,
      sameToken,
    )
    const kept = {
      done: cutToHorizon(done, target, latest.sweptAt),
      pending: cutToHorizon(pending, target, latest.sweptAt),
    }
    return [target.key, kept]
  })
  return { ...latest, parts: Object.fromEntries(parts) }
}

/** Tells whether anything was written in a repository that a watch draws on. */
function createWriteCheck(rows: SubjectRows): (watch: Watch) => boolean {
  const written = new Set([...rows.written].flatMap((name) => [repositoryOf(name), ownerOf(name)]))
  const isWritten = (name: string) => written.has(repositoryOf(name)) || written.has(repositoryOf(rows.resolve(name)))
  return (watch) => written.size > 0 && placesOf(watch).some(isWritten)
}

/** All of a status but its time. */
function statusWithoutTime(rows: SubjectRows, progress: Progress): string {
  const { at, error, notices } = deltaStatusOf(rows, progress.watch, progress, progress.sweptAt)
  return JSON.stringify([at === null, error, notices])
}

/** A signal that a webhook raised lapses with the first sweep that began after it, by GitHub's clock. */
const CLOCK_SLACK_MS = MINUTE

/**
 * Stores what a sweep read together with how far it got, so that neither is ever seen without the other.
 *
 * @returns The projects whose delta may have changed in anything but its time.
 */
export function recordSweep(sql: Sql, plans: Plan[], ending: SweepEnding): string[] {
  const { sweep, sweptAt } = ending
  const rows = openSubjectRows(sql)
  const progressRows = openProgressRows(sql)
  // A project that was forgotten meanwhile must not come back.
  const projects = plans
    .filter(({ watch }) => progressRows.knows(watch.project))
    .map((plan) => {
      const stored = progressRows.load(plan.watch.project)
      const rechecks = plan.tasks.filter(({ isRecheck }) => isRecheck)
      const answers = digestOfAnswers(plan.tasks.filter(({ isRecheck }) => !isRecheck))
      // Answers that equal the last sweep's are stored already.
      const isRepeat = currentSummary(stored, plan.watch)?.answers === answers
      storeAnswers(rows, isRepeat ? rechecks : plan.tasks, stored, sweep)
      return { stored, answers, isRepeat, progress: progressAfter(plan, stored, ending) }
    })

  const wasWritten = createWriteCheck(rows)
  if (rows.written.size > 0) {
    // Projects outside this sweep may watch the same repositories.
    for (const { watch } of progressRows.all()) if (wasWritten(watch)) progressRows.note(watch.project, { stale: true })
  }

  // Where a later sweep has begun, its facts may have won over these. The digest of the answers is then not kept.
  const isNewest = sql.get<{ latest: number }>('SELECT latest FROM delta_sweeps')?.latest === sweep
  const changed: string[] = []
  for (const { stored, answers, isRepeat, progress } of projects) {
    const { watch } = progress
    const kept = wasWritten(watch) ? undefined : currentSummary(stored, watch)
    const summary = { ...(kept ?? summarise(rows, watch)), answers: isNewest ? answers : undefined }
    const delivered = stored?.deliveredAt
    const deliveredAt = delivered && delivered + CLOCK_SLACK_MS > sweptAt ? delivered : undefined
    progressRows.save({ ...progress, summary, stale: undefined, deliveredAt })
    const hasSameSubjects = isRepeat && kept && !delivered
    const isQuiet = hasSameSubjects && stored && statusWithoutTime(rows, stored) === statusWithoutTime(rows, progress)
    if (!isQuiet) changed.push(watch.project)
  }

  const isNewDay = projects.some(({ stored }) => stored && startOfDay(stored.sweptAt) !== startOfDay(sweptAt))
  const replaced = projects.flatMap(({ stored, progress }) =>
    stored && !isSameWatch(stored.watch, progress.watch) ? stored.watch : [],
  )
  if (isNewDay) prune(rows, progressRows, sweptAt)
  else if (replaced.length > 0) prune(rows, progressRows, sweptAt, replaced)
  progressRows.commit()
  return changed
}
