import type { Sought } from './clues.ts'
import type { Postings } from './postings.ts'
import type { Clue } from './query.ts'
import type { SearchScope } from './scope.ts'
import type { ValuedClues } from './score.ts'
import { type Candidate, createTally, type Tally } from './tally.ts'
import { closeReadings, PAIR_SHARE, rarityOf, SAID_COLUMNS } from './weights.ts'

/** What the index says of a query. */
export interface IndexFindings extends ValuedClues {
  candidates: Candidate[]
  /** For each clue. */
  postings: Postings[]
  tally: Tally
}

/** A query whose clues have been looked up, and are to be added to its tally. */
type Tallying = Omit<IndexFindings, 'candidates'> & { scope: SearchScope }

/** A clue's rarity is multiplied by these to give its worth. */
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

function whereSaid(scope: SearchScope, { expression, joinedName }: Clue): Postings {
  // A name's parts are often common words, and so a slow phrase. As a rule, that phrase found no further passage.
  const isAlwaysJoined = joinedName && scope.lookUp(joinedName).length === scope.lookUp(expression).length
  return scope.lookUp(isAlwaysJoined ? joinedName : expression, SAID_COLUMNS)
}

/** Looks up where the rarer of these clues were said, and adds all clues. The others count as said. */
function addClues({ scope, clues, postings, tally }: Tallying, among: number[]): void {
  const weighable = among.filter((clue) => !clues[clue]?.id)
  const weighed = affordable(weighable, (clue) => (postings[clue] as Postings).length)
  for (const [index, clue] of clues.entries()) {
    tally.addClue(index, weighed.includes(index) ? whereSaid(scope, clue) : undefined)
  }
}

/** Raises the passages in which two of these clues stand side by side, as they do in the query. */
function addPairs({ scope, clues, worth, postings, tally }: Tallying, among: number[]): void {
  const follows = (one: number, other: number): boolean => clues[other]?.first === (clues[one] as Clue).last + 1
  const pairs = among.flatMap((one) => among.filter((other) => follows(one, other)).map((other) => ({ one, other })))
  const sizeOf = (clue: number): number => (postings[clue] as Postings).length
  for (const { one, other } of affordable(pairs, (pair) => sizeOf(pair.one) + sizeOf(pair.other))) {
    const near = scope.lookUp(`NEAR(${clues[one]?.phrase} ${clues[other]?.phrase}, ${PAIR_GAP})`)
    tally.raise(near, (PAIR_SHARE * ((worth[one] as number) + (worth[other] as number))) / 2)
  }
}

/**
 * Finds every family that matches, and scores it roughly by the index alone: by which clues its passages hold, and
 * by whether the clues were said and stand side by side.
 *
 * @param looksFurther False leaves out those last two, which take further look-ups.
 */
export function findCandidates(scope: SearchScope, { clues, file }: Sought, looksFurther: boolean): IndexFindings {
  const postings = clues.map((clue) => clue.passages ?? scope.lookUp(clue.expression))
  const matching = postings.reduce((sum, { length }) => sum + length, 0)
  const { passages, usualBytes } = matching ? scope.size() : { passages: 0, usualBytes: 1 }
  const tallied = clues.map(({ kind, id }, clue) => {
    const own = postings[clue] as Postings
    const worth = rarityOf(own.length, passages) * KIND_SHARE[kind] * (id ? ID_SHARE : 1)
    return { worth, isPart: kind === 'part', postings: own }
  })
  const worth = tallied.map((clue) => clue.worth)
  const tally = createTally(scope, tallied, usualBytes)

  // Where all matching passages will be read, further look-ups have nothing to add.
  const areMany = looksFurther && matching > closeReadings(clues.length)
  const further = areMany ? [...clues.keys()].filter((clue) => postings[clue]?.length && !clues[clue]?.passages) : []
  addClues({ scope, clues, worth, postings, tally }, further)
  addPairs({ scope, clues, worth, postings, tally }, further)

  const required = [...clues.keys()].filter((clue) => clues[clue]?.kind === 'required')
  const candidates = tally.candidates.filter(
    ({ family, holders }) => (!file || file.used.has(family)) && required.every((clue) => holders[clue]),
  )
  return { clues, worth, postings, candidates, tally }
}
