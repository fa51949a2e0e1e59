import type { Clue } from './query.ts'
import type { Family, Scope } from './scope.ts'
import type { Valued } from './score.ts'
import { dilutionOf, PAIR_SHARE, PRINTED_SHARE, rarityOf, SAID_COLUMNS, saturated } from './weights.ts'

/** A family that matches, with what the index alone knows of it. */
export interface Candidate {
  family: Family
  /** For each clue, how many of its passages hold it. */
  holders: number[]
  /** Its passages that match, each with what the clues in it are worth. */
  passages: Map<number, number>
  /** Its length, in usual sessions. */
  lengths: number
  score: number
}

export interface Candidates extends Valued {
  candidates: Candidate[]
  /** How many passages there are in scope. */
  passages: number
}

const KIND_SHARE = { required: 1, telling: 1, part: 0.5 }
const ID_SHARE = 1.5
const PATIENCE = 1.2
const LENGTH_SHARE = 0.5
/** Words between two neighbours. */
const PAIR_GAP = 2
/** Each kind of further look-up goes on, rarest first, until it has passed so many passages. */
const LOOK_UP_PASSAGES = 20_000

/** The items that fit the budget, cheapest first. The cheapest always does. */
function affordable<Item>(items: Item[], costOf: (item: Item) => number): Item[] {
  let spent = 0
  return items
    .filter((item) => costOf(item) > 0)
    .sort((one, other) => costOf(one) - costOf(other))
    .filter((item, index) => {
      spent += costOf(item)
      return index === 0 || spent <= LOOK_UP_PASSAGES
    })
}

function qualifies({ holders }: Candidate, clues: Clue[]): boolean {
  return clues.every(({ kind }, clue) => kind !== 'required' || holders[clue])
}

/**
 * Finds every family that matches, and scores it roughly by the index alone: which clues its passages hold, and
 * where there are many passages, whether they were said and stand side by side.
 *
 * @param thorough Above this many matching passages, the further look-ups are worth their time.
 */
export function findCandidates(scope: Scope, clues: Clue[], thorough: number): Candidates {
  const postings = clues.map((clue) => clue.passages ?? scope.lookUp(clue.expression))
  const sizeOf = (clue: number): number => postings[clue]?.length ?? 0
  const all = postings.reduce((sum, { length }) => sum + length, 0)
  if (!all) return { clues, worth: clues.map(() => 0), candidates: [], passages: 0 }
  const { passages, usualBytes } = scope.size()
  const worth = clues.map(
    ({ kind, id }, clue) => rarityOf(sizeOf(clue), passages) * KIND_SHARE[kind] * (id ? ID_SHARE : 1),
  )

  const further = all > thorough ? [...clues.keys()].filter((clue) => !clues[clue]?.passages) : []
  const weighed = affordable(
    further.filter((clue) => !clues[clue]?.id),
    sizeOf,
  )
  const byFamily = new Map<Family, Candidate>()

  // Parts come last among the clues, so they find the candidates and their passages in place.
  for (const [clue, { kind, expression }] of clues.entries()) {
    const said = weighed.includes(clue) ? new Set(scope.lookUp(expression, SAID_COLUMNS)) : undefined
    const strengths = new Map<Candidate, number>()
    let candidate: Candidate | undefined
    for (const passage of postings[clue] ?? []) {
      const family = scope.familyOf(passage)
      if (candidate?.family !== family) candidate = byFamily.get(family)
      if (!candidate && kind === 'part') continue
      if (!candidate) {
        candidate = {
          family,
          holders: clues.map(() => 0),
          passages: new Map(),
          lengths: family.bytes / usualBytes,
          score: 0,
        }
        byFamily.set(family, candidate)
      }
      const strength = !said || said.has(passage) ? 1 : PRINTED_SHARE
      const before = candidate.passages.get(passage)
      if (before !== undefined || kind !== 'part')
        candidate.passages.set(passage, (before ?? 0) + (worth[clue] as number) * strength)
      if (!candidate.holders[clue] || strength === 1) strengths.set(candidate, strength)
      candidate.holders[clue] = (candidate.holders[clue] as number) + 1
    }
    for (const [each, strength] of strengths) {
      const count = saturated(each.holders[clue] as number, PATIENCE, dilutionOf(each.lengths, LENGTH_SHARE))
      each.score += (worth[clue] as number) * count * strength
    }
  }

  const neighbours = further.flatMap((one) =>
    further
      .filter((other) => clues[other]?.first === (clues[one] as Clue).last + 1)
      .map((other) => [one, other] as const),
  )
  for (const [one, other] of affordable(neighbours, ([first, second]) => Math.min(sizeOf(first), sizeOf(second)) * 2)) {
    const bonus = (PAIR_SHARE * ((worth[one] as number) + (worth[other] as number))) / 2
    for (const passage of scope.lookUp(`NEAR(${clues[one]?.phrase} ${clues[other]?.phrase}, ${PAIR_GAP})`)) {
      const own = byFamily.get(scope.familyOf(passage))?.passages
      const before = own?.get(passage)
      if (before !== undefined) own?.set(passage, before + bonus)
    }
  }

  const candidates = [...byFamily.values()].filter((candidate) => qualifies(candidate, clues))
  for (const candidate of candidates) {
    let best = 0
    for (const value of candidate.passages.values()) best = Math.max(best, value)
    candidate.score += best
  }
  return { clues, worth, candidates, passages }
}
