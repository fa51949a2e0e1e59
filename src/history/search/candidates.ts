import { firstIdOf } from '../passages.ts'
import { forEachLog, type Postings } from './postings.ts'
import type { Clue } from './query.ts'
import type { Family, Scope } from './scope.ts'
import type { Valued } from './score.ts'
import { dilutionOf, PAIR_SHARE, PRINTED_SHARE, rarityOf, SAID_COLUMNS, saturated } from './weights.ts'

/** The passages of one log that match. Both arrays go by a passage's place in the log, and have holes. */
interface MatchingLog {
  candidate: Candidate
  firstId: number
  /** What the clues in each passage are worth, and how many they are, not counting parts. */
  worth: number[]
  clues: number[]
}

/** A family that matches, with what the index alone knows of it. */
export interface Candidate {
  family: Family
  logs: MatchingLog[]
  /** How many of its passages match, and for each clue, how many hold it. */
  passages: number
  holders: number[]
  /** Its length, in usual sessions. */
  lengths: number
  score: number
  /** What its best passage is worth, and the most clues that one passage holds. */
  best: number
  mostClues: number
}

export interface Candidates extends Valued {
  candidates: Candidate[]
  /** For each clue. */
  postings: Postings[]
}

const KIND_SHARE = { required: 1, telling: 1, part: 0.5 }
const ID_SHARE = 1.5
const PATIENCE = 1.2
const LENGTH_SHARE = 0.5
/** Words between two neighbours. */
const PAIR_GAP = 2
/** Each kind of further look-up goes on, rarest words first, until it has passed so many passages. */
const LOOK_UP_PASSAGES = 15_000

/** The items that fit the budget, cheapest first. The cheapest always does. */
function affordable<Item>(items: Item[], costOf: (item: Item) => number): Item[] {
  let spent = 0
  return items
    .toSorted((one, other) => costOf(one) - costOf(other))
    .filter((item, index) => {
      spent += costOf(item)
      return index === 0 || spent <= LOOK_UP_PASSAGES
    })
}

/** Adds up, family by family and passage by passage, what the index says. */
function createTally(scope: Scope, clues: Clue[], usualBytes: number) {
  const candidates = new Map<Family, Candidate>()
  const logs = new Map<number, MatchingLog>()

  function startLog(number: number): MatchingLog {
    const firstId = firstIdOf(number)
    const family = scope.familyOf(firstId)
    const candidate = candidates.get(family) ?? {
      family,
      logs: [],
      passages: 0,
      holders: clues.map(() => 0),
      lengths: family.bytes / usualBytes,
      score: 0,
      best: 0,
      mostClues: 0,
    }
    const log = { candidate, firstId, worth: [], clues: [] }
    candidate.logs.push(log)
    candidates.set(family, candidate)
    logs.set(number, log)
    return log
  }

  function raise(log: MatchingLog, place: number, by: number): void {
    const worth = (log.worth[place] ?? 0) + by
    log.worth[place] = worth
    if (worth > log.candidate.best) log.candidate.best = worth
  }

  function countClue({ candidate, clues: counts }: MatchingLog, place: number): void {
    const count = (counts[place] ?? 0) + 1
    counts[place] = count
    if (count === 1) candidate.passages++
    if (count > candidate.mostClues) candidate.mostClues = count
  }

  /** @param said Those of the postings in which it was not only printed, where that is known. */
  function addClue(clue: number, worth: number, postings: Postings, said = postings): void {
    const isPart = clues[clue]?.kind === 'part'
    const strengths = new Map<Candidate, number>()
    let nextSaid = 0
    forEachLog(postings, (number, from, to) => {
      const log = logs.get(number) ?? (isPart ? undefined : startLog(number))
      if (!log) return
      let strongest = strengths.get(log.candidate) ?? 0
      for (let index = from; index < to; index++) {
        const passage = postings[index] as number
        while (nextSaid < said.length && (said[nextSaid] as number) < passage) nextSaid++
        const strength = said[nextSaid] === passage ? 1 : PRINTED_SHARE
        const place = passage - log.firstId
        if (!isPart) countClue(log, place)
        if (log.clues[place]) raise(log, place, worth * strength)
        if (strength > strongest) strongest = strength
      }
      strengths.set(log.candidate, strongest)
      log.candidate.holders[clue] = (log.candidate.holders[clue] as number) + to - from
    })
    for (const [candidate, strength] of strengths) {
      const dilution = dilutionOf(candidate.lengths, LENGTH_SHARE)
      candidate.score += worth * strength * saturated(candidate.holders[clue] as number, PATIENCE, dilution)
    }
  }

  function addPair(worth: number, postings: Postings): void {
    forEachLog(postings, (number, from, to) => {
      const log = logs.get(number)
      for (let index = from; log && index < to; index++) {
        const place = (postings[index] as number) - log.firstId
        if (log.clues[place]) raise(log, place, worth)
      }
    })
  }

  return { addClue, addPair, candidates }
}

/**
 * Finds every family that matches, and scores it roughly by the index alone: by which clues its passages hold, and
 * where there are many passages, by whether the clues were said and stand side by side.
 *
 * @param clues With the parts last: they only add to passages that match without them.
 * @param many From how many matching passages on the further look-ups are worth their time.
 */
export function findCandidates(scope: Scope, clues: Clue[], many: number): Candidates {
  const postings = clues.map((clue) => clue.passages ?? scope.lookUp(clue.expression))
  const sizeOf = (clue: number): number => postings[clue]?.length ?? 0
  const matching = postings.reduce((sum, { length }) => sum + length, 0)
  if (!matching) return { clues, worth: clues.map(() => 0), postings, candidates: [] }
  const { passages, usualBytes } = scope.size()
  const worth = clues.map(
    ({ kind, id }, clue) => rarityOf(sizeOf(clue), passages) * KIND_SHARE[kind] * (id ? ID_SHARE : 1),
  )
  const tally = createTally(scope, clues, usualBytes)

  const further = matching > many ? [...clues.keys()].filter((clue) => sizeOf(clue) && !clues[clue]?.passages) : []
  const weighed = affordable(
    further.filter((clue) => !clues[clue]?.id),
    sizeOf,
  )
  for (const [clue, { expression }] of clues.entries()) {
    const said = weighed.includes(clue) ? scope.lookUp(expression, SAID_COLUMNS) : undefined
    tally.addClue(clue, worth[clue] as number, postings[clue] as Postings, said)
  }

  const areNeighbours = (one: number, other: number): boolean => clues[other]?.first === (clues[one] as Clue).last + 1
  const pairs = further.flatMap((one) =>
    further.filter((other) => areNeighbours(one, other)).map((other) => ({ one, other })),
  )
  for (const { one, other } of affordable(pairs, (pair) => sizeOf(pair.one) + sizeOf(pair.other))) {
    const near = scope.lookUp(`NEAR(${clues[one]?.phrase} ${clues[other]?.phrase}, ${PAIR_GAP})`)
    tally.addPair((PAIR_SHARE * ((worth[one] as number) + (worth[other] as number))) / 2, near)
  }

  const required = [...clues.keys()].filter((clue) => clues[clue]?.kind === 'required')
  const candidates = [...tally.candidates.values()].filter(({ holders }) => required.every((clue) => holders[clue]))
  for (const candidate of candidates) candidate.score += candidate.best
  return { clues, worth, postings, candidates }
}

/** A candidate's passages that are worth most, the best first, and among equals the earliest. */
export function bestPassages({ logs }: Candidate, count: number): number[] {
  const best: { passage: number; worth: number }[] = []
  for (const log of logs) {
    log.worth.forEach((worth, place) => {
      if (best.length === count && worth <= (best.at(-1)?.worth ?? 0)) return
      best.splice(best.findLastIndex((other) => other.worth >= worth) + 1, 0, { passage: log.firstId + place, worth })
      if (best.length > count) best.pop()
    })
  }
  return best.map(({ passage }) => passage)
}
