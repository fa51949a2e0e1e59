import type { Postings } from './postings.ts'
import type { Clue } from './query.ts'
import type { SearchScope } from './scope.ts'
import type { Valued } from './score.ts'
import { type Candidate, createTally, type Tally } from './tally.ts'
import { PAIR_SHARE, rarityOf, SAID_COLUMNS } from './weights.ts'

export interface Candidates extends Valued {
  candidates: Candidate[]
  /** For each clue. */
  postings: Postings[]
  tally: Tally
}

const KIND_SHARE = { required: 1, telling: 1, part: 0.5 }
const ID_SHARE = 1.5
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

/**
 * Finds every family that matches, and scores it roughly by the index alone: by which clues its passages hold, and
 * where there are many passages, by whether the clues were said and stand side by side.
 *
 * @param clues With the parts last: they only add to passages that match without them.
 * @param many From how many matching passages on the further look-ups are worth their time.
 */
export function findCandidates(scope: SearchScope, clues: Clue[], many: number): Candidates {
  const postings = clues.map((clue) => clue.passages ?? scope.lookUp(clue.expression))
  const sizeOf = (clue: number): number => postings[clue]?.length ?? 0
  const matching = postings.reduce((sum, { length }) => sum + length, 0)
  const { passages, usualBytes } = matching ? scope.size() : { passages: 0, usualBytes: 1 }
  const worth = clues.map(
    ({ kind, id }, clue) => rarityOf(sizeOf(clue), passages) * KIND_SHARE[kind] * (id ? ID_SHARE : 1),
  )
  const tallied = clues.map(({ kind }, clue) => ({
    worth: worth[clue] as number,
    isPart: kind === 'part',
    postings: postings[clue] as Postings,
  }))
  const tally = createTally(scope, tallied, usualBytes)

  const further = matching > many ? [...clues.keys()].filter((clue) => sizeOf(clue) && !clues[clue]?.passages) : []
  const weighed = affordable(
    further.filter((clue) => !clues[clue]?.id),
    sizeOf,
  )
  for (const [clue, { expression }] of clues.entries()) {
    const said = weighed.includes(clue) ? scope.lookUp(expression, SAID_COLUMNS) : undefined
    tally.addClue(clue, said)
  }

  const areNeighbours = (one: number, other: number): boolean => clues[other]?.first === (clues[one] as Clue).last + 1
  const pairs = further.flatMap((one) =>
    further.filter((other) => areNeighbours(one, other)).map((other) => ({ one, other })),
  )
  for (const { one, other } of affordable(pairs, (pair) => sizeOf(pair.one) + sizeOf(pair.other))) {
    const near = scope.lookUp(`NEAR(${clues[one]?.phrase} ${clues[other]?.phrase}, ${PAIR_GAP})`)
    tally.raise(near, (PAIR_SHARE * ((worth[one] as number) + (worth[other] as number))) / 2)
  }

  const required = [...clues.keys()].filter((clue) => clues[clue]?.kind === 'required')
  const candidates = tally.finish().filter(({ holders }) => required.every((clue) => holders[clue]))
  return { clues, worth, postings, candidates, tally }
}
