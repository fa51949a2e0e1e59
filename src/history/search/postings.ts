import { firstIdOf, PASSAGES_PER_SESSION } from '../passages.ts'
import { countLeading } from './bisect.ts'

/** The ids of the passages that hold something, in order. Those of one log therefore follow each other. */
export type Postings = number[]

/** The number of the session in whose own log a passage lies. */
export const logOf = (passage: number): number => Math.floor(passage / PASSAGES_PER_SESSION)

/** Visits each log once, with the indexes from which and up to which its passages stand. */
export function forEachLog(postings: Postings, visit: (log: number, from: number, to: number) => void): void {
  for (let from = 0, to = 0; from < postings.length; from = to) {
    const log = logOf(postings[from] as number)
    const end = firstIdOf(log + 1)
    while (to < postings.length && (postings[to] as number) < end) to++
    visit(log, from, to)
  }
}

export const holds = (postings: Postings, passage: number): boolean =>
  postings[countLeading(postings, (other) => other < passage)] === passage

export const union = (...all: Postings[]): Postings => [...new Set(all.flat())].sort((one, other) => one - other)
