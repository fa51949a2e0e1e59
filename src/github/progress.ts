import { DAY, iso } from '../text/phrases.ts'
import type { Gap } from './notices.ts'
import type { Lookup, Step } from './steps.ts'
import type { ListingTarget, Target } from './targets.ts'
import type { Watch } from './types.ts'

/** What one reading of a target covered. */
export interface SweepCoverage {
  /** This machine's time when the reading began. It is shown, and never sent to GitHub. */
  at: string
  /** GitHub's time when the reading began: the next one goes on from here. */
  cursor?: string
  /** Of a listing: every change from this time on is stored. */
  from?: string
  /** Of a listing: all that is open is stored. */
  open?: boolean
  etag?: string
  gaps?: Gap[]
}

/** A reading under way, with the requests that it still needs. */
export interface PendingReading extends SweepCoverage {
  steps: Step[]
}

/** How far one target has been read. */
export interface TargetProgress {
  /** The last reading that was finished, and the sweep that finished it. */
  done?: SweepCoverage & { sweep: number }
  pending?: PendingReading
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
  parts: Record<string, TargetProgress>
  error: string | null
  /** The last sweep had a token. */
  signedIn: boolean
  /** The last sweep's number, and this machine's time when it began. */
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
  /** Where one sweep cannot read every target, several make a round. This is its first sweep, until all are read. */
  round: number | null
}

/** GitHub can redeliver a webhook for three days, and it must still meet the later state. */
const REDELIVERY_MS = 3 * DAY

export const startOfDay = (time: number): number => time - (time % DAY)

/** Nothing that last changed before this is kept for the listing, unless it is open and that is wanted. */
export const horizonOf = ({ since }: ListingTarget, sweptAt: number): string =>
  since ?? iso(startOfDay(sweptAt - REDELIVERY_MS))

/** Whether a reading went back far enough for what the target asks now. */
export function covers(coverage: SweepCoverage | undefined, target: Target): boolean {
  if (!coverage) return false
  if ('ref' in target) return true
  // Only open threads are ideas, so all that is open covers any time of triage.
  if (target.category && coverage.open) return true
  return target.since === null ? Boolean(coverage.open) : coverage.from !== undefined && coverage.from <= target.since
}

/** Shortens a listing's coverage to its horizon, because pruning removes the threads before that. */
export function cutToHorizon<Kind extends SweepCoverage>(
  coverage: Kind | undefined,
  target: Target,
  sweptAt: number,
): Kind | undefined {
  if (!coverage?.from || 'ref' in target) return coverage
  const horizon = horizonOf(target, sweptAt)
  const open = coverage.open && !target.since
  return coverage.from > horizon ? { ...coverage, open } : { ...coverage, from: horizon, open }
}
