import { ago, DAY, MINUTE } from '../text/phrases.ts'
import { deadlineState } from './days.ts'
import type { Brief, Freshness, Item, Judgment } from './types.ts'

/** Two ticks of the cron, and a minute for KV's lag. */
export const WARM_MS = 11 * MINUTE
export const OVERDUE_MS = 2 * MINUTE
const OLD_MS = 3 * DAY

export const isJudged = ({ state, outdated }: Judgment): boolean =>
  (state === 'revised' || state === 'no_changes') && !outdated

function itemAsOf(item: Item, now: number): Item {
  const { snoozed_until, deadline } = item
  if (!snoozed_until && !deadline) return item
  return {
    ...item,
    snoozed_until: snoozed_until && Date.parse(snoozed_until) > now ? snoozed_until : null,
    deadline: deadline && { ...deadline, state: deadlineState(deadline.date, now) },
  }
}

/** Sets all that depends on the time, so that a snapshot is true whenever it is read. */
export function asOf(brief: Brief, now: number): Brief {
  const age = (at: string | null): number => (at ? now - Date.parse(at) : 0)
  const { handoff, delta, judgment, fallback } = brief.freshness
  const state = !delta.at ? 'cold' : age(delta.at) > WARM_MS ? 'stale' : 'warm'
  const overdue = judgment.state === 'running' && age(judgment.at) > OVERDUE_MS
  const final = state === 'warm' && !delta.error && isJudged(judgment) && !fallback && !handoff?.superseded
  const freshness: Freshness = {
    ...brief.freshness,
    provisional: !final,
    handoff: handoff && { ...handoff, old: age(handoff.at) > OLD_MS },
    delta: { ...delta, state },
    judgment: overdue ? { ...judgment, state: 'overdue' } : judgment,
  }
  return { ...brief, freshness, items: brief.items.map((item) => itemAsOf(item, now)) }
}

/** Marks a list that is shown in place of the store's. */
export const asFallback = (brief: Brief, fallback: string): Brief => ({
  ...brief,
  freshness: { ...brief.freshness, provisional: true, fallback },
})

/** One of the header's three facts, in the words that every surface uses. It reads `text`, the age of `at`, `after`. */
export interface HeaderFact {
  label: string
  text: string
  at: string | null
  after: string
  tone: 'good' | 'plain' | 'warn'
}

const JUDGMENT_WORDS: Record<Judgment['state'], string> = {
  none: 'none yet',
  running: 'running, started',
  overdue: 'overdue, started',
  failed: 'failed',
  revised: 'revised',
  no_changes: 'no changes,',
}

/** The `source` of a hand-off that came with no file name, as one from an agent's wrap-up does. */
export const NO_SOURCE = 'hand-off'

/** What stands before a hand-off's age: `HANDOFF.md on main,`, or `written` where it has no file. */
function originText({ source, branch }: NonNullable<Freshness['handoff']>, onBranch: boolean): string {
  const place = branch && onBranch ? ` on ${branch}` : ''
  return source === NO_SOURCE ? `written${place}` : `${source}${place},`
}

/** `onBranch` also names the hand-off's branch, which matters where there are several lists. */
export function factsOf(
  { handoff, delta, judgment }: Freshness,
  onBranch = false,
): [HeaderFact, HeaderFact, HeaderFact] {
  const judgmentFailed = judgment.state === 'failed' || judgment.state === 'overdue' || judgment.outdated
  return [
    {
      label: 'Hand-off',
      text: handoff ? originText(handoff, onBranch) : 'none',
      at: handoff?.at ?? null,
      after: '',
      tone: !handoff || handoff.old ? 'warn' : 'good',
    },
    {
      label: 'GitHub',
      text: { warm: 'checked', stale: 'stale, checked', cold: 'not checked yet, list unreconciled' }[delta.state],
      at: delta.at,
      after: delta.error ? `; ${delta.error}` : '',
      tone: delta.state === 'warm' && !delta.error ? 'good' : 'warn',
    },
    {
      label: 'Judgment',
      text: JUDGMENT_WORDS[judgment.state],
      at: judgment.at,
      after: judgment.error ? `: ${judgment.error}` : judgment.outdated ? '; outdated, GitHub changed since' : '',
      tone: judgmentFailed ? 'warn' : isJudged(judgment) ? 'good' : 'plain',
    },
  ]
}

export const factText = ({ label, text, at, after }: HeaderFact, now: number): string =>
  `${label}: ${text}${at ? ` ${ago(at, now)}` : ''}${after}`
