import { firstIdOf } from '../passages.ts'
import { forEachLog, type Postings } from './postings.ts'
import type { Family, SearchScope } from './scope.ts'
import { dilutionOf, PRINTED_SHARE, saturated } from './weights.ts'

const PATIENCE = 1.2
const LENGTH_SHARE = 0.5

/** A log that matches. Its passages, up to the last that matches, have the slots from `firstSlot` on. */
interface MatchingLog {
  candidate: Candidate
  firstId: number
  firstSlot: number
  slots: number
}

/** A family that matches, with what the index alone knows of it. */
export interface Candidate {
  family: Family
  logs: MatchingLog[]
  /** How many of its passages match, and for each clue, how many hold it. */
  passages: number
  holders: number[]
  /** For each clue, whether it was said somewhere, and not only printed. */
  said: boolean[]
  /** Its length, in usual sessions. */
  lengths: number
  score: number
}

/** Adds up, family by family and passage by passage, what the index says. */
export interface Tally {
  /** @param said Those of its postings in which the clue was not only printed, where that is known. */
  addClue(clue: number, said?: Postings): void
  /** Adds to the worth of those of these passages that match. */
  raise(postings: Postings, by: number): void
  /** Scores the candidates by what was added, and gives them. */
  finish(): Candidate[]
  /** A candidate's passages that are worth most, the best first, and among equals the earliest. */
  bestPassages(candidate: Candidate, count: number): number[]
  /** The passages that hold at least so many clues, not counting parts. */
  passagesWith(clues: number): Postings
}

interface Tallied {
  worth: number
  /** A part only adds to passages that match without it, so parts are added last. */
  isPart: boolean
  postings: Postings
}

function matchingLogs(scope: SearchScope, clues: Tallied[], usualBytes: number): Map<number, MatchingLog> {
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
      said: clues.map(() => false),
      lengths: family.bytes / usualBytes,
      score: 0,
    }
    const log = { candidate, firstId, firstSlot: 0, slots: 0 }
    candidate.logs.push(log)
    candidates.set(family, candidate)
    logs.set(number, log)
    return log
  }
  for (const { postings } of clues.filter(({ isPart }) => !isPart)) {
    forEachLog(postings, (number, _from, to) => {
      const log = logs.get(number) ?? startLog(number)
      log.slots = Math.max(log.slots, (postings[to - 1] as number) - log.firstId + 1) | 0
    })
  }
  return logs
}

/** A question can have a million postings, so each passage has a slot in two flat arrays, and no object. */
export function createTally(scope: SearchScope, clues: Tallied[], usualBytes: number): Tally {
  const logs = matchingLogs(scope, clues, usualBytes)
  let slots = 0
  for (const log of logs.values()) {
    log.firstSlot = slots
    slots += log.slots
  }
  const worthAt = new Float64Array(slots)
  const cluesAt = new Uint16Array(slots)

  /** Visits each matching log once, with the indexes from which and up to which the postings are its own. */
  function byLog(postings: Postings, visit: (log: MatchingLog, from: number, to: number) => void): void {
    forEachLog(postings, (number, from, to) => {
      const log = logs.get(number)
      if (log) visit(log, from, to)
    })
  }

  function raiseIn(log: MatchingLog, postings: Postings, from: number, to: number, by: number, count: number): void {
    for (let index = from; index < to; index++) {
      const place = ((postings[index] as number) - log.firstId) | 0
      if (place >= log.slots) return
      const slot = log.firstSlot + place
      cluesAt[slot] = (cluesAt[slot] as number) + count
      if (cluesAt[slot]) worthAt[slot] = (worthAt[slot] as number) + by
    }
  }

  function score(candidate: Candidate): void {
    const dilution = dilutionOf(candidate.lengths, LENGTH_SHARE)
    let sum = 0
    for (let clue = 0; clue < clues.length; clue++) {
      const strength = candidate.said[clue] ? 1 : PRINTED_SHARE
      sum +=
        (clues[clue] as Tallied).worth * strength * saturated(candidate.holders[clue] as number, PATIENCE, dilution)
    }
    let best = 0
    for (const { firstSlot, slots } of candidate.logs) {
      for (let slot = firstSlot; slot < firstSlot + slots; slot++) {
        if (cluesAt[slot]) candidate.passages++
        best = Math.max(best, worthAt[slot] as number)
      }
    }
    candidate.score = sum + best
  }

  return {
    addClue(clue, said) {
      const { worth, isPart, postings } = clues[clue] as Tallied
      byLog(postings, (log, from, to) => {
        const { candidate } = log
        raiseIn(log, postings, from, to, said ? worth * PRINTED_SHARE : worth, isPart ? 0 : 1)
        candidate.holders[clue] = (candidate.holders[clue] as number) + to - from
        candidate.said[clue] = !said
      })
      if (!said) return
      byLog(said, (log, from, to) => {
        raiseIn(log, said, from, to, worth * (1 - PRINTED_SHARE), 0)
        log.candidate.said[clue] = true
      })
    },
    raise: (postings, by) => byLog(postings, (log, from, to) => raiseIn(log, postings, from, to, by, 0)),
    finish() {
      const candidates = [...new Set(Array.from(logs.values(), ({ candidate }) => candidate))]
      candidates.forEach(score)
      return candidates
    },
    bestPassages(candidate, count) {
      const best: { passage: number; worth: number }[] = []
      for (const { firstId, firstSlot, slots } of candidate.logs) {
        for (let place = 0; place < slots; place++) {
          const worth = worthAt[firstSlot + place] as number
          if (worth <= (best[count - 1]?.worth ?? 0)) continue
          best.splice(best.findLastIndex((other) => other.worth >= worth) + 1, 0, { passage: firstId + place, worth })
          if (best.length > count) best.pop()
        }
      }
      return best.map(({ passage }) => passage)
    },
    passagesWith(least) {
      const passages: Postings = []
      for (const { firstId, firstSlot, slots } of logs.values()) {
        for (let place = 0; place < slots; place++) {
          if ((cluesAt[firstSlot + place] as number) >= least) passages.push(firstId + place)
        }
      }
      return passages.sort((one, other) => one - other)
    },
  }
}
