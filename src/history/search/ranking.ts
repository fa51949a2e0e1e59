import type { Candidate, Candidates } from './candidates.ts'
import { nearness, type Period } from './dates.ts'
import type { Reading } from './reading.ts'
import type { Family } from './scope.ts'
import { scoreSession } from './score.ts'
import type { Term } from './terms.ts'
import { rarityOf } from './weights.ts'

/** A candidate on its way through the ranking. */
export interface Ranked {
  candidate: Candidate
  /** A higher tier comes first, whatever the scores. */
  tier: number
  score: number
  /** Its passages that were read, and the one to show. */
  readings: Reading[]
  shown?: Reading
}

export interface Preferences {
  /** The query as one phrase, and the passages that hold it. */
  pasted?: { term: Term; passages: Set<number> }
  /** The families that changed the file which was asked for. */
  changed?: Set<Family>
  period?: Period
  currentProject?: string
  /** Without words to score, the newest come first. */
  byDate: boolean
}

type Read = (passage: number) => Reading | undefined

/** How many of the best candidates are read and scored closely: for one clue, and for several. */
const CLOSE_SESSIONS = { one: 24, several: 48 }
/** They are read a passage each in turn, until there are twice as many passages as that. */
export const closePassages = (clues: number): number => 2 * CLOSE_SESSIONS[clues > 1 ? 'several' : 'one']

const TIERS = { changedFile: 4, pasted: 2, verbatim: 1 }
const PERIOD_SHARE = 2
/** Scores this close are a tie, which the current project wins. */
const TIE = 1.05

/** A candidate's passages, the most promising first. */
function bestPassages({ passages }: Candidate, count: number, { pasted }: Preferences): number[] {
  const best: [passage: number, value: number][] = []
  for (const [passage, worth] of passages) {
    const value = worth + (pasted?.passages.has(passage) ? 1000 : 0)
    const place = best.findLastIndex(([, other]) => other >= value) + 1
    if (place < count) best.splice(place, 0, [passage, value])
    if (best.length > count) best.pop()
  }
  return best.map(([passage]) => passage)
}

/** Reads the passage to show of a candidate that was not read closely. */
export function readBest(ranked: Ranked, preferences: Preferences, read: Read): void {
  const [passage = 0] = bestPassages(ranked.candidate, 1, preferences)
  ranked.shown = read(passage)
  ranked.readings = ranked.shown ? [ranked.shown] : []
}

function readInTurns(close: Ranked[], budget: number, preferences: Preferences, read: Read): void {
  const most = budget - close.length + 1
  const queues = close.map(({ candidate }) => bestPassages(candidate, most, preferences))
  let left = budget
  for (let round = 0; left > 0 && round < most; round++) {
    for (const [index, { readings }] of close.entries()) {
      const passage = queues[index]?.[round]
      const reading = passage !== undefined && left-- > 0 ? read(passage) : undefined
      if (reading) readings.push(reading)
    }
  }
}

const inOrder = (one: Ranked, other: Ranked): number => {
  const [first, second] = [one.candidate.family, other.candidate.family]
  return (
    other.tier - one.tier ||
    other.score - one.score ||
    Number(second.live) - Number(first.live) ||
    second.started - first.started ||
    second.number - first.number
  )
}

/**
 * Orders all candidates. The best by the index are read and scored closely, and the rest follow them as the index has
 * them. How many are read does not depend on the page that is asked for, so pages neither repeat nor skip a session.
 */
export function rank(found: Candidates, preferences: Preferences, read: Read): Ranked[] {
  const { pasted, changed, period, currentProject, byDate } = preferences
  const inPeriod = ({ family }: Candidate): number => (period ? nearness(period, family.started) : 0)
  const periodWorth = PERIOD_SHARE * rarityOf(found.candidates.filter(inPeriod).length, found.candidates.length)
  function adjusted(candidate: Candidate, score: number): number {
    const tie = candidate.family.project === currentProject ? TIE : 1
    return tie * (byDate ? 1 : score + periodWorth * inPeriod(candidate))
  }
  function tierOf({ family, passages }: Candidate): number {
    const holdsPasted = pasted?.passages.size && [...passages.keys()].some((passage) => pasted.passages.has(passage))
    return (changed?.has(family) ? TIERS.changedFile : 0) + (holdsPasted ? TIERS.pasted : 0)
  }

  const ranked = found.candidates
    .map(
      (candidate): Ranked => ({
        candidate,
        tier: tierOf(candidate),
        score: adjusted(candidate, candidate.score),
        readings: [],
      }),
    )
    .sort(inOrder)
  const budget = closePassages(found.clues.length)
  const close = ranked.slice(0, budget / 2)
  readInTurns(close, budget, preferences, read)
  for (const each of close) {
    const { score, best } = scoreSession(each.readings, found, each.candidate)
    const holding = each.readings.filter(({ passage }) => pasted?.passages.has(passage.id))
    const verbatim = holding.find(({ folded }) => pasted?.term.find(folded, null).some(({ fit }) => fit === 1))
    if (verbatim) each.tier += TIERS.verbatim
    each.score = adjusted(each.candidate, score)
    each.shown = verbatim ?? holding[0] ?? best
  }
  return [...close.sort(inOrder), ...ranked.slice(close.length)]
}
