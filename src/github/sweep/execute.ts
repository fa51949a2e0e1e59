import type { Connection } from './connection.ts'
import { Halt } from './failures.ts'
import { createGraphqlReader } from './graphql-reader.ts'
import type { Job, Plan, Planner } from './jobs.ts'
import { weightOf } from './queries.ts'
import { createRestReader } from './rest-reader.ts'
import type { Outcome, Step } from './steps.ts'

/** In look-ups. The smaller query is tried once GitHub has failed to finish a full one. */
const FULL_QUERY = 100
const SMALL_QUERY = 20

interface Task {
  plan: Plan
  job: Job
  step: Step
}

/** Every step that waits, with the projects taking turns. */
function* inTurns(plans: Plan[]): Generator<Task> {
  const queues = plans.map((plan) =>
    plan.jobs.flatMap((job) => job.run?.steps.map((step) => ({ plan, job, step })) ?? []),
  )
  for (let place = 0; queues.some((queue) => place < queue.length); place++) {
    for (const queue of queues) yield* queue.slice(place, place + 1)
  }
}

/** Works through the plans until they are done; throws a {@link Halt} where it cannot go on. */
export async function execute(connection: Connection, planner: Planner, given: Plan[], sweep: number): Promise<void> {
  const plans = given.toSorted((a, b) => a.served - b.served)
  const readGraphql = createGraphqlReader(connection, sweep)
  const readRest = createRestReader(connection, sweep)
  const isRest = (step: Step) => !connection.signedIn || step.kind === 'trace'
  /** Projects that want the same thing share one answer. */
  const outcomes = new Map<string, Outcome>()
  let capacity = FULL_QUERY

  function nextBatch(): { tasks: Task[]; steps: Map<string, Step> } {
    const tasks: Task[] = []
    const steps = new Map<string, Step>()
    let room = capacity
    for (const task of inTurns(plans)) {
      const key = JSON.stringify(task.step)
      if (!outcomes.has(key) && !steps.has(key)) {
        if (isRest(task.step) && steps.size > 0) continue
        room -= isRest(task.step) ? capacity : weightOf(task.step)
        steps.set(key, task.step)
      }
      tasks.push(task)
      if (room <= 0) break
    }
    return { tasks, steps }
  }

  async function read(steps: Step[]): Promise<Outcome[]> {
    const [first] = steps
    if (!first) return []
    return isRest(first) ? [await readRest(first)] : readGraphql(steps)
  }

  for (let { tasks, steps } = nextBatch(); tasks.length > 0; { tasks, steps } = nextBatch()) {
    try {
      const keys = [...steps.keys()]
      for (const [index, outcome] of (await read([...steps.values()])).entries())
        outcomes.set(keys[index] ?? '', outcome)
    } catch (error) {
      if (!(error instanceof Halt && error.kind === 'heavy' && capacity === FULL_QUERY && steps.size > 1)) throw error
      capacity = SMALL_QUERY
      continue
    }
    for (const { plan, job, step } of tasks) {
      job.run?.steps.splice(job.run.steps.indexOf(step), 1)
      planner.advance(job, outcomes.get(JSON.stringify(step)) ?? {}, connection.began())
      plan.served = sweep
    }
    plans.push(...plans.splice(0, 1))
  }
}
