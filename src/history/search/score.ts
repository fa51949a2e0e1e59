import type { Clue } from './query.ts'
import type { Found, ReadPassage } from './reading.ts'
import { dilutionOf, PAIR_SHARE, PRINTED_SHARE, saturated, strengthOf } from './weights.ts'

/** A query's clues, with what each is worth: the rarer, the more. */
export interface Valued {
  clues: Clue[]
  worth: number[]
}

/** How soon one more occurrence stops adding much: in a whole session, and in a few lines. */
const SESSION_PATIENCE = 1.5
const WINDOW_PATIENCE = 0.5
const LENGTH_SHARE = 0.9
const WINDOW_CHARS = 350
/** Characters between two neighbours. */
const PAIR_GAP = 20
/** So many words of the query in a row were quoted from here, and count in full even if they were only printed. */
const QUOTED_WORDS = 4

/** Gives the earlier occurrence that `found[index]` follows, as it does in the query. */
function predecessor(found: Found[], index: number, clues: Clue[]): Found | undefined {
  const { start, clue } = found[index] as Found
  const wanted = (clues[clue] as Clue).first - 1
  for (let before = index - 1; before >= 0 && before >= index - 4; before--) {
    const other = found[before] as Found
    if (clues[other.clue]?.last === wanted && start >= other.end && start - other.end <= PAIR_GAP) return other
  }
  return undefined
}

/** The pairs of neighbours in a passage. Raises the weight of ids, and of what the query quotes. */
function pairsIn(found: Found[], clues: Clue[]): [Found, Found][] {
  const pairs: [Found, Found][] = []
  const runs = new Map<Found, Found[]>()
  for (const [index, each] of found.entries()) {
    if (clues[each.clue]?.id) each.weight = Math.max(each.weight, 1)
    const before = clues.length > 1 ? predecessor(found, index, clues) : undefined
    if (!before) continue
    pairs.push([before, each])
    const run = [...(runs.get(before) ?? [before]), each]
    runs.set(each, run)
    if (run.length >= QUOTED_WORDS) for (const member of run) member.weight = Math.max(member.weight, 1)
  }
  return pairs
}

/** The stretch of at most `chars` that holds the most of a query, and its score. */
export function bestWindow(found: Found[], worth: number[], chars: number): { score: number; found: Found[] } {
  const counts = worth.map(() => 0)
  const said = worth.map(() => 0)
  let score = 0
  function count({ clue, weight, fit }: Found, sign: 1 | -1): void {
    const ownScore = (): number =>
      (worth[clue] as number) * saturated(counts[clue] as number, WINDOW_PATIENCE) * (said[clue] ? 1 : PRINTED_SHARE)
    score -= ownScore()
    counts[clue] = (counts[clue] as number) + sign * weight * fit
    if (weight > PRINTED_SHARE) said[clue] = (said[clue] as number) + sign
    score += ownScore()
  }

  let best = { score: 0, from: 0, to: 0 }
  let from = 0
  for (const [index, each] of found.entries()) {
    count(each, 1)
    while (each.start - (found[from] as Found).start > chars) count(found[from++] as Found, -1)
    // The margin is for rounding, so that the first of two equal windows wins.
    if (score > best.score + 1e-9) best = { score, from, to: index + 1 }
  }
  return { score: best.score, found: found.slice(best.from, best.to) }
}

/**
 * Scores a session by the passages of it that were read: BM25 of the whole, of its best few lines, and of pairs of
 * neighbouring words.
 *
 * @param session.holders For each clue, how many of the session's passages hold it, read or not.
 * @param session.lengths Its length, in usual sessions.
 * @returns The score, and the reading with the best few lines.
 */
export function scoreSession(
  readings: ReadPassage[],
  { clues, worth }: Valued,
  session: { holders: number[]; lengths: number },
): { score: number; best: ReadPassage | undefined } {
  const tallies = clues.map(() => ({ count: 0, heaviest: 0, passages: new Set<ReadPassage>() }))
  const pairs = new Map<number, { count: number; heaviest: number; worth: number }>()
  let best: { score: number; reading?: ReadPassage } = { score: -1 }
  for (const reading of readings) {
    for (const [one, other] of pairsIn(reading.found, clues)) {
      const key = one.clue * clues.length + other.clue
      const pair = pairs.get(key) ?? {
        count: 0,
        heaviest: 0,
        worth: ((worth[one.clue] ?? 0) + (worth[other.clue] ?? 0)) / 2,
      }
      pair.count += Math.min(one.weight * one.fit, other.weight * other.fit)
      pair.heaviest = Math.max(pair.heaviest, Math.min(one.weight, other.weight))
      pairs.set(key, pair)
    }
    for (const { clue, weight, fit } of reading.found) {
      const tally = tallies[clue] as (typeof tallies)[number]
      tally.count += weight * fit
      tally.heaviest = Math.max(tally.heaviest, weight)
      tally.passages.add(reading)
    }
    const { score } = bestWindow(reading.found, worth, WINDOW_CHARS)
    if (score > best.score) best = { score, reading }
  }

  const dilution = dilutionOf(session.lengths, LENGTH_SHARE)
  let score = Math.max(0, best.score)
  for (const [clue, { count, heaviest, passages }] of tallies.entries()) {
    const unread = Math.max(0, (session.holders[clue] ?? 0) - passages.size)
    const all = count + unread * PRINTED_SHARE
    score += (worth[clue] ?? 0) * saturated(all, SESSION_PATIENCE, dilution) * strengthOf(heaviest)
  }
  for (const pair of pairs.values()) {
    score += PAIR_SHARE * pair.worth * saturated(pair.count, WINDOW_PATIENCE, dilution) * strengthOf(pair.heaviest)
  }
  return { score, best: best.reading }
}
