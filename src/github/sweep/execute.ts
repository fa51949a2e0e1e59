import type { Step, StepResult } from '../steps.ts'
import type { GitHubConnection } from './connection.ts'
import { Halt } from './failures.ts'
import { createGraphqlReader } from './graphql-reader.ts'
import type { Plan, Planner, TargetTask } from './planner.ts'
import { weightOf } from './queries.ts'
import { createRestReader } from './rest-reader.ts'

/** The size of a query, counted in look-ups. The smaller query is tried once GitHub has failed to finish a full one. */
const FULL_QUERY = 100
const SMALL_QUERY = 20

interface QueuedStep {
  plan: Plan
  task: TargetTask
  step: Step
}

/** Every step that waits, with the projects taking turns. */
function* inTurns(plans: Plan[]): Generator<QueuedStep> {
  const queues = plans.map((plan) =>
    plan.tasks.flatMap((task) => task.pending?.steps.map((step) => ({ plan, task, step })) ?? []),
  )
  for (let place = 0; queues.some((queue) => place < queue.length); place++) {
    for (const queue of queues) yield* queue.slice(place, place + 1)
  }
}

/** Works through the plans until they are done; throws a {@link Halt} where it cannot go on. */
export async function execute(
  connection: GitHubConnection,
  planner: Planner,
  given: Plan[],
  sweep: number,
): Promise<undefined> {
  const plans = given.toSorted((a, b) => a.served - b.served)
  const readGraphql = createGraphqlReader(connection, sweep)
  const readRest = createRestReader(connection, sweep)
  const isRest = (step: Step) => !connection.signedIn || step.kind === 'trace'
  /** Projects that want the same thing share one answer. */
  const results = new Map<string, StepResult>()
  let capacity = FULL_QUERY

  /** The steps of one request, by key, and all that wait for them. A REST request takes a single step. */
  function nextBatch(): { queued: QueuedStep[]; steps: Map<string, Step> } {
    const queued: QueuedStep[] = []
    const steps = new Map<string, Step>()
    let room = capacity
    for (const entry of inTurns(plans)) {
      const key = JSON.stringify(entry.step)
      if (!results.has(key) && !steps.has(key)) {
        if (isRest(entry.step) && steps.size > 0) continue
        room -= isRest(entry.step) ? capacity : weightOf(entry.step)
        steps.set(key, entry.step)
      }
      queued.push(entry)
      if (room <= 0) break
    }
    return { queued, steps }
  }

  async function read(steps: Step[]): Promise<StepResult[]> {
    const [first] = steps
    if (!first) return []
    return isRest(first) ? [await readRest(first)] : readGraphql(steps)
  }

  for (let { queued, steps } = nextBatch(); queued.length > 0; { queued, steps } = nextBatch()) {
    try {
      const answers = await read([...steps.values()])
      for (const [index, key] of [...steps.keys()].entries()) results.set(key, answers[index] ?? {})
    } catch (error) {
      const wasTooHeavy = error instanceof Halt && error.kind === 'heavy'
      const canShrink = capacity === FULL_QUERY && steps.size > 1
      if (!wasTooHeavy || !canShrink) throw error
      capacity = SMALL_QUERY
      continue
    }
    for (const { plan, task, step } of queued) {
      task.pending?.steps.splice(task.pending.steps.indexOf(step), 1)
      planner.advance(task, results.get(JSON.stringify(step)) ?? {}, connection.began())
      plan.served = sweep
    }
    // The next batch starts with the next project.
    plans.push(...plans.splice(0, 1))
  }
}
