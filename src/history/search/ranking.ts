import type { IndexFindings } from './candidates.ts'
import { nearness, type Period } from './dates.ts'
import type { Family } from './families.ts'
import type { Postings } from './postings.ts'
import type { ReadPassage } from './reading.ts'
import { closeScore } from './score.ts'
import type { Candidate } from './tally.ts'
import type { Term } from './terms.ts'
import { closeReadings, rarityOf } from './weights.ts'

/** A candidate on its way through the ranking. */
interface Ranked {
  candidate: Candidate
  /** A higher tier comes first, whatever the scores. */
  tier: number
  score: number
}

/** A candidate of which some passages were read. */
export interface ReadCandidate extends Ranked {
  readings: ReadPassage[]
  /** Absent only where its passages are gone. */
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

const TIERS = { changedFile: 4, pasted: 2, verbatim: 1 }
/**
 * In a query of few words each is meant. So a session counts by the share of them that it holds, to this power, which
 * goes by the number of words.
 */
const STRICTNESS: Record<number, number> = { 2: 4, 3: 2 }
/** A session of the period that the query names gains so many times the rarity of being one. */
const PERIOD_SHARE = 2
/** Scores this close are a tie, which the current project wins. */
const TIE = 1.05

/** The passages of a candidate that are most worth reading: those that hold what was pasted, and then the best. */
function toRead(candidate: Candidate, count: number, { tally }: IndexFindings, { pasted }: Preferences): number[] {
  const holding = pasted?.passages.get(candidate.family)?.slice(0, count) ?? []
  return [...new Set([...holding, ...tally.bestPassages(candidate, count)])].slice(0, count)
}

/** How many passages each candidate gets, when each takes one in turn until the budget is spent. */
function sharesOf(close: Ranked[], budget: number): number[] {
  const shares = close.map(() => 0)
  for (let round = 0, left = budget; round < budget && left > 0; round++) {
    for (const [index, { candidate }] of close.entries()) {
      if (left === 0 || candidate.passages <= round) continue
      shares[index] = round + 1
      left--
    }
  }
  return shares
}

/**
 * Gives a function for the share of its score that a candidate keeps, by how much of a short query it holds.
 * Words that no session holds are left out of that.
 */
function coverageOf({ clues, worth, postings }: IndexFindings): (candidate: Candidate) => number {
  const words = [...clues.keys()].filter((clue) => clues[clue]?.kind !== 'part')
  const strictness = STRICTNESS[words.length]
  if (!strictness) return () => 1
  const all = words.reduce((sum, clue) => sum + (postings[clue]?.length ? (worth[clue] as number) : 0), 0)
  return ({ holders }) => {
    const held = words.reduce((sum, clue) => sum + (holders[clue] ? (worth[clue] as number) : 0), 0)
    return held === all ? 1 : (held / all) ** strictness
  }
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

/** The first so many in order. Thousands of sessions can match, and most of them need only one comparison. */
function leading(all: Ranked[], count: number): Ranked[] {
  let kept: Ranked[] = []
  let last: Ranked | undefined
  all.forEach((each) => {
    if (last && inOrder(each, last) > 0) return
    kept.push(each)
    if (kept.length < 2 * count) return
    kept = kept.sort(inOrder).slice(0, count)
    last = kept.at(-1)
  })
  return kept.sort(inOrder).slice(0, count)
}

/** Gives a function that turns a candidate's score for the words into its score in the order. */
function adjusterOf(
  findings: IndexFindings,
  preferences: Preferences,
): (candidate: Candidate, score: number) => number {
  const { candidates } = findings
  const { period, currentProject, byDate } = preferences
  const coverage = coverageOf(findings)
  const inPeriod = ({ family }: Candidate): number => (period ? nearness(period, family.started) : 0)
  const periodWorth = period ? PERIOD_SHARE * rarityOf(candidates.filter(inPeriod).length, candidates.length) : 0
  return (candidate, score) => {
    const tie = candidate.family.project === currentProject ? TIE : 1
    return byDate ? tie : tie * (score * coverage(candidate) + periodWorth * inPeriod(candidate))
  }
}

/**
 * One page of the candidates, in order. The best by the index are read and scored closely, and the rest follow them as
 * the index has them. How many are read does not depend on the page, so pages neither repeat nor skip a session.
 */
export function rankedPage(
  findings: IndexFindings,
  preferences: Preferences,
  read: Read,
  page: { offset: number; limit: number },
): ReadCandidate[] {
  const { pasted, changed } = preferences
  const adjusted = adjusterOf(findings, preferences)
  const budget = closeReadings(findings.clues.length)
  const end = page.offset + page.limit

  function rankedRoughly(candidate: Candidate): Ranked {
    const { family } = candidate
    const tier = (changed?.has(family) ? TIERS.changedFile : 0) + (pasted?.passages.has(family) ? TIERS.pasted : 0)
    return { candidate, tier, score: adjusted(candidate, findings.tally.roughScore(candidate)) }
  }

  function withReadings(ranked: Ranked, count: number): ReadCandidate {
    const readings = toRead(ranked.candidate, count, findings, preferences).flatMap((passage) => read(passage) ?? [])
    return { ...ranked, readings, shown: readings[0] }
  }

  function scoredClosely({ candidate, tier, readings }: ReadCandidate): ReadCandidate {
    const { score, best } = closeScore(readings, findings, candidate)
    // The passages that hold what was pasted were read first.
    const holding = readings.slice(0, pasted?.passages.get(candidate.family)?.length ?? 0)
    const verbatim = holding.find(({ folded }) => pasted?.term.find(folded, null).some(({ fit }) => fit === 1))
    return {
      candidate,
      tier: verbatim ? tier + TIERS.verbatim : tier,
      score: adjusted(candidate, score),
      readings,
      shown: verbatim ?? holding[0] ?? best,
    }
  }

  const leaders = leading(findings.candidates.map(rankedRoughly), Math.max(budget, end))
  const close = leaders.slice(0, budget)
  const shares = sharesOf(close, budget)
  const scored = close.map((ranked, index) => scoredClosely(withReadings(ranked, shares[index] as number)))
  const others = leaders.slice(Math.max(budget, page.offset), end).map((ranked) => withReadings(ranked, 1))
  return [...scored.sort(inOrder).slice(page.offset, end), ...others]
}
