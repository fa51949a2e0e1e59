import type { Candidates } from './candidates.ts'
import { nearness, type Period } from './dates.ts'
import type { Postings } from './postings.ts'
import type { ReadPassage } from './reading.ts'
import type { Family } from './scope.ts'
import { scoreSession } from './score.ts'
import type { Candidate } from './tally.ts'
import type { Term } from './terms.ts'
import { rarityOf } from './weights.ts'

/** A candidate on its way through the ranking. */
export interface Ranked {
  candidate: Candidate
  /** A higher tier comes first, whatever the scores. */
  tier: number
  score: number
  /** Its passages that were read, and the one to show. */
  readings: ReadPassage[]
  shown?: ReadPassage
}

export interface Preferences {
  /** The query as one phrase, and each family's passages that hold it. */
  pasted?: { term: Term; passages: Map<Family, Postings> }
  /** The families that changed the file which was asked for. */
  changed?: Set<Family>
  period?: Period
  currentProject?: string
  /** Without words to score, the newest come first. */
  byDate: boolean
}

type Read = (passage: number) => ReadPassage | undefined

/** How many of the best candidates are read and scored closely, and how many passages of them in all. */
export const closeReading = (clues: number): { sessions: number; passages: number } =>
  clues > 2 ? { sessions: 48, passages: 64 } : { sessions: 24, passages: 32 }

const TIERS = { changedFile: 4, pasted: 2, verbatim: 1 }
/**
 * In a query of few words each is meant. So a session counts by the share of them that it holds, to this power, which
 * goes by the number of words.
 */
const STRICTNESS: Record<number, number> = { 2: 4, 3: 2 }
const PERIOD_SHARE = 2
/** Scores this close are a tie, which the current project wins. */
const TIE = 1.05

/** Reads so many passages of a candidate, the most promising first. */
export function readBest(
  ranked: Ranked,
  count: number,
  { tally }: Candidates,
  { pasted }: Preferences,
  read: Read,
): void {
  const holding = pasted?.passages.get(ranked.candidate.family)?.slice(0, count) ?? []
  const passages = [...new Set([...holding, ...tally.bestPassages(ranked.candidate, count)])].slice(0, count)
  ranked.readings = passages.flatMap((passage) => read(passage) ?? [])
  ranked.shown = ranked.readings[0]
}

/** How many passages each candidate gets, when each takes one in turn until the budget is spent. */
function sharesOf(close: Ranked[], budget: number): number[] {
  const shares = close.map(() => 0)
  for (let round = 0, left = budget; round < budget && left > 0; round++) {
    for (const [index, { candidate }] of close.entries()) {
      if (candidate.passages > round && left-- > 0) shares[index] = round + 1
    }
  }
  return shares
}

/** The share of the query's worth that a candidate holds. Words that no session holds are left out of it. */
function coverage({ holders }: Candidate, { clues, worth, postings }: Candidates): number {
  let held = 0
  let all = 0
  for (const [clue, { kind }] of clues.entries()) {
    if (kind === 'part' || !postings[clue]?.length) continue
    all += worth[clue] as number
    if (holders[clue]) held += worth[clue] as number
  }
  return held / all
}

function inOrder(one: Ranked, other: Ranked): number {
  const first = one.candidate.family
  const second = other.candidate.family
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
  const strictness = STRICTNESS[found.clues.filter(({ kind }) => kind !== 'part').length]
  function adjusted(candidate: Candidate, score: number): number {
    const tie = candidate.family.project === currentProject ? TIE : 1
    if (byDate) return tie
    const held = strictness ? coverage(candidate, found) ** strictness : 1
    return tie * (score * held + periodWorth * inPeriod(candidate))
  }
  const tierOf = ({ family }: Candidate): number =>
    (changed?.has(family) ? TIERS.changedFile : 0) + (pasted?.passages.has(family) ? TIERS.pasted : 0)

  const ranked = found.candidates.map(
    (candidate): Ranked => ({
      candidate,
      tier: tierOf(candidate),
      score: adjusted(candidate, candidate.score),
      readings: [],
    }),
  )
  ranked.sort(inOrder)
  const { sessions, passages } = closeReading(found.clues.length)
  const close = ranked.slice(0, sessions)
  const shares = sharesOf(close, passages)
  for (const [index, each] of close.entries()) {
    readBest(each, shares[index] as number, found, preferences, read)
    const { score, best } = scoreSession(each.readings, found, each.candidate)
    const holding = each.readings.slice(0, pasted?.passages.get(each.candidate.family)?.length ?? 0)
    const verbatim = holding.find(({ folded }) => pasted?.term.find(folded, null).some(({ fit }) => fit === 1))
    if (verbatim) each.tier += TIERS.verbatim
    each.score = adjusted(each.candidate, score)
    each.shown = verbatim ?? holding[0] ?? best
  }
  return [...close.sort(inOrder), ...ranked.slice(close.length)]
}
