/** What a sweep needs to know of a project's threads, kept with its progress so that a quiet one reads none of them. */
import { digest } from '../../text/digest.ts'
import type { Observation } from '../facts.ts'
import type { Progress, Summary } from '../progress.ts'
import { newsOf, untriagedIdeas } from '../read.ts'
import type { Lookup } from '../steps.ts'
import type { Move, SubjectRows } from '../subject-rows.ts'
import { targetsOf } from '../targets.ts'
import type { Watch } from '../types.ts'

export function storedStateOf(rows: SubjectRows, ref: string): Pick<Lookup, 'known' | 'missing'> {
  const { about, missing } = rows.factsOf(rows.resolve(ref))
  return { known: about?.at ?? '', missing: typeof missing?.value === 'string' }
}

export function summarise(rows: SubjectRows, watch: Watch): Summary {
  const refs = targetsOf(watch).flatMap((target) => ('ref' in target ? target.ref : []))
  const shown = [...newsOf(rows, watch), ...untriagedIdeas(rows, watch)]
  return {
    refs: Object.fromEntries(refs.map((ref) => [ref, storedStateOf(rows, ref)])),
    // A pull request can be neither deleted nor transferred.
    news: shown.filter(({ kind }) => kind !== 'pull').map(({ ref }) => ref),
  }
}

export const isSameWatch = (a: Watch | undefined, b: Watch): boolean => JSON.stringify(a) === JSON.stringify(b)

/** The stored summary, if neither the watch nor any of its threads has changed since it was made. */
export const currentSummary = (progress: Progress | undefined, watch: Watch): Summary | undefined =>
  progress && !progress.stale && isSameWatch(progress.watch, watch) ? progress.summary : undefined

/** Equal for two sweeps to which GitHub said the same, in whatever order. */
export function digestOfAnswers(answers: { observations: Observation[]; moves: Move[] }[]): string {
  const observations = answers.flatMap((answer) => answer.observations)
  const said = observations.flatMap(({ ref, facts }) =>
    Object.entries(facts).map(([name, fact]) =>
      JSON.stringify([ref, name, fact?.value, fact?.at, Boolean(fact?.sweep)]),
    ),
  )
  const moved = answers.flatMap(({ moves }) => moves.map(({ name, target }) => `${name} ${target}`))
  return digest([...said, ...moved].sort().join('\n'), 16)
}
