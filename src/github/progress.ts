import { DAY, iso } from '../text/phrases.ts'
import type { Gap } from './notices.ts'
import type { Lookup, Step } from './steps.ts'
import type { ListTarget, Target } from './targets.ts'
import type { Watch } from './types.ts'

/** What one reading of a target covered. */
export interface SweepCoverage {
  /** This machine's time when the reading began. It is shown, and never sent to GitHub. */
  at: string
  /** GitHub's time when the reading began: the next one goes on from here. */
  cursor?: string
  /** Of a list: every change from this time on is stored. */
  from?: string
  /** Of a list: all that is open is stored. */
  open?: boolean
  etag?: string
  gaps?: Gap[]
}

/** A reading under way, with the requests that it still needs. */
export interface Pending extends SweepCoverage {
  steps: Step[]
}

export interface Part {
  /** The last reading that was finished, and the sweep that finished it. */
  done?: SweepCoverage & { sweep: number }
  pending?: Pending
}

/** What the store held for a project after its last sweep. */
export interface Summary {
  /** By reference. */
  refs: Record<string, Pick<Lookup, 'known' | 'missing'>>
  /** The news and ideas that may since have been deleted or transferred. */
  news: string[]
  /** A digest of what GitHub said to that sweep. The same answers need not be stored again. */
  answers?: string
}

/** How far one project's watch has been read. */
export interface Progress {
  watch: Watch
  /** By {@link Target} key. */
  parts: Record<string, Part>
  error: string | null
  signedIn: boolean
  sweep: number
  sweptAt: number
  /** GitHub's time when that sweep began. */
  seen?: string
  summary?: Summary
  /** One of its threads was written after the summary was made. */
  stale?: boolean
  /** When a webhook last concerned it. */
  deliveredAt?: number
  /** How many sweeps the project has had. */
  turn: number
  /** The last sweep that read anything for it. */
  served: number
  /** The first sweep of a round that is not over: parts that were last read before it go first. */
  round: number | null
}

/** GitHub can redeliver a webhook for three days, and it must still meet the later state. */
const REDELIVERY = 3 * DAY

export const startOfDay = (time: number): number => time - (time % DAY)

/** Nothing that last changed before this is kept for the list, unless it is open and that is wanted. */
export const horizonOf = ({ since }: ListTarget, sweptAt: number): string =>
  since ?? iso(startOfDay(sweptAt - REDELIVERY))

export function covers(coverage: SweepCoverage | undefined, target: Target): boolean {
  if (!coverage || 'ref' in target) return Boolean(coverage)
  // Only open threads are ideas, so all that is open covers any time of triage.
  if (target.category && coverage.open) return true
  return target.since === null ? Boolean(coverage.open) : coverage.from !== undefined && coverage.from <= target.since
}

/** Shortens a list's coverage to its horizon, because pruning removes the threads before that. */
export function narrowed<Kind extends SweepCoverage>(coverage: Kind | undefined, target: Target, sweptAt: number) {
  if (!coverage?.from || 'ref' in target) return coverage
  return {
    ...coverage,
    from: [coverage.from, horizonOf(target, sweptAt)].sort()[1],
    open: coverage.open && !target.since,
  }
}
