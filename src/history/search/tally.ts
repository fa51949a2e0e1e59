import { firstIdOf } from '../passages.ts'
import type { Family } from './families.ts'
import { forEachLog, type Postings } from './postings.ts'
import type { SearchScope } from './scope.ts'
import { dilutionOf, PRINTED_SHARE, saturated } from './weights.ts'

/** BM25's k1 and b, for the rough score. */
const PATIENCE = 1.2
const LENGTH_SHARE = 0.5

/** A log that matches. Its passages, up to the last that matches, have the slots from `firstSlot` on. */
interface MatchingLog {
  candidate: Candidate
  number: number
  firstId: number
  firstSlot: number
  slots: number
}

/** A family that matches, with what the index alone knows of it. */
export interface Candidate {
  family: Family
  logs: MatchingLog[]
  /** How many of its passages match. */
  passages: number
  /** For each clue, how many of its passages hold it. */
  holders: number[]
  /** For each clue, whether it was said somewhere, and not only printed. */
  said: boolean[]
  /** What its best passage is worth. */
  bestWorth: number
  /** Its length, in usual sessions. */
  lengths: number
}

/** Adds up, family by family and passage by passage, what the index says. */
export interface Tally {
  candidates: Candidate[]
  /** @param said The passages in which it was said and not only printed. Without them, it counts as said in all. */
  addClue(clue: number, said?: Postings): void
  /** Adds to the worth of those of these passages that match. */
  raise(postings: Postings, by: number): void
  /** By what was added: BM25 of the whole family, counted in passages, and the worth of its best passage. */
  roughScore(candidate: Candidate): number
  /** A candidate's passages that are worth most, the best first, and among equals the earliest. */
  bestPassages(candidate: Candidate, count: number): number[]
  /** The passages that hold at least so many clues, not counting parts. Undefined if there are more than `most`. */
  passagesWith(clues: number, most: number): Postings | undefined
}

interface TalliedClue {
  worth: number
  /** A part only adds to passages that match without it, so parts are added last. */
  isPart: boolean
  postings: Postings
}

interface MatchingLogs {
  logs: MatchingLog[]
  /** The same by their number. It has gaps, for all sessions that ever were, so it is never walked through. */
  byNumber: MatchingLog[]
  candidates: Candidate[]
}

/** The logs that hold a clue which is no part, and their families as candidates. */
function findMatchingLogs(scope: SearchScope, clues: TalliedClue[], usualBytes: number): MatchingLogs {
  const logs: MatchingLog[] = []
  const byNumber: MatchingLog[] = []
  const candidates: Candidate[] = []
  const byHead: Candidate[] = []
  const noHolders = clues.map(() => 0)
  const notSaid = clues.map(() => false)

  function startLog(number: number): MatchingLog {
    const firstId = firstIdOf(number)
    const family = scope.familyOf(firstId)
    const known = byHead[family.number]
    const candidate = known ?? {
      family,
      logs: [],
      passages: 0,
      holders: noHolders.slice(),
      said: notSaid.slice(),
      bestWorth: 0,
      lengths: family.bytes / usualBytes,
    }
    const log = { candidate, number, firstId, firstSlot: 0, slots: 0 }
    // A list that is pushed to takes room for many, and most families have one log.
    if (known) known.logs.push(log)
    else {
      candidate.logs = [log]
      candidates.push(candidate)
    }
    byHead[family.number] = candidate
    byNumber[number] = log
    logs.push(log)
    return log
  }

  for (const { postings } of clues.filter(({ isPart }) => !isPart)) {
    forEachLog(postings, (number, _from, to) => {
      const log = byNumber[number] ?? startLog(number)
      // `| 0` keeps it a small integer for V8, which passage ids are too large to be.
      log.slots = Math.max(log.slots, (postings[to - 1] as number) - log.firstId + 1) | 0
    })
  }
  return { logs, byNumber, candidates }
}

/** A question can have a million postings, so each passage has a slot in two flat arrays, and no object. */
export function createTally(scope: SearchScope, clues: TalliedClue[], usualBytes: number): Tally {
  const { logs, byNumber, candidates } = findMatchingLogs(scope, clues, usualBytes)
  let slots = 0
  for (const log of logs) {
    log.firstSlot = slots
    slots += log.slots
  }
  const worthAt = new Float32Array(slots)
  const cluesAt = new Uint8Array(slots)

  /** Visits each matching log once, with the indexes from which and up to which the postings are its own. */
  function byLog(postings: Postings, visit: (log: MatchingLog, from: number, to: number) => void): void {
    forEachLog(postings, (number, from, to) => {
      const log = byNumber[number]
      if (log) visit(log, from, to)
    })
  }

  /** @param newClues 1 where these passages hold one more clue; 0 where only those that match already are raised. */
  function raiseIn(log: MatchingLog, postings: Postings, from: number, to: number, by: number, newClues: number): void {
    const { candidate, firstId, firstSlot, slots } = log
    let { passages, bestWorth } = candidate
    for (let index = from; index < to; index++) {
      const place = ((postings[index] as number) - firstId) | 0
      if (place >= slots) break
      const slot = firstSlot + place
      const held = cluesAt[slot] as number
      if (held + newClues === 0) continue
      if (held === 0) passages++
      cluesAt[slot] = held + newClues
      const worth = (worthAt[slot] as number) + by
      worthAt[slot] = worth
      if (worth > bestWorth) bestWorth = worth
    }
    candidate.passages = passages
    candidate.bestWorth = bestWorth
  }

  function addClue(clue: number, said?: Postings): void {
    const { worth, isPart, postings } = clues[clue] as TalliedClue
    byLog(postings, (log, from, to) => {
      const { candidate } = log
      raiseIn(log, postings, from, to, said ? worth * PRINTED_SHARE : worth, isPart ? 0 : 1)
      candidate.holders[clue] = (candidate.holders[clue] as number) + to - from
      if (!said) candidate.said[clue] = true
    })
    if (!said) return
    byLog(said, (log, from, to) => {
      raiseIn(log, said, from, to, worth * (1 - PRINTED_SHARE), 0)
      log.candidate.said[clue] = true
    })
  }

  function roughScore({ holders, said, lengths, bestWorth }: Candidate): number {
    const dilution = dilutionOf(lengths, LENGTH_SHARE)
    let score = bestWorth
    for (let clue = 0; clue < clues.length; clue++) {
      const strength = said[clue] ? 1 : PRINTED_SHARE
      score += (clues[clue] as TalliedClue).worth * strength * saturated(holders[clue] as number, PATIENCE, dilution)
    }
    return score
  }

  function bestPassages(candidate: Candidate, count: number): number[] {
    const best: { passage: number; worth: number }[] = []
    let toBeat = 0
    for (const { firstId, firstSlot, slots } of candidate.logs) {
      for (let place = 0; place < slots; place++) {
        const worth = worthAt[firstSlot + place] as number
        if (worth <= toBeat) continue
        let rank = best.length
        while (rank > 0 && (best[rank - 1]?.worth as number) < worth) rank--
        best.splice(rank, 0, { passage: firstId + place, worth })
        if (best.length > count) best.pop()
        toBeat = best[count - 1]?.worth ?? 0
      }
    }
    return best.map(({ passage }) => passage)
  }

  function passagesWith(least: number, most: number): Postings | undefined {
    const passages: Postings = []
    for (const { firstId, firstSlot, slots } of logs) {
      for (let place = 0; place < slots; place++) {
        if ((cluesAt[firstSlot + place] as number) >= least) passages.push(firstId + place)
      }
      if (passages.length > most) return undefined
    }
    return passages.sort((one, other) => one - other)
  }

  return {
    candidates,
    addClue,
    raise: (postings, by) => byLog(postings, (log, from, to) => raiseIn(log, postings, from, to, by, 0)),
    roughScore,
    bestPassages,
    passagesWith,
  }
}
