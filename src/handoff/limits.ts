import { OndeckError } from '../errors.ts'
import { size } from '../text/phrases.ts'

/** UTF-8 bytes of all sources together. */
export const MAX_BYTES = 1024 * 1024
export const MAX_ITEMS = 50_000
/** Over all items: a reference counts once for each item that carries it. */
export const MAX_REFERENCES = 50_000
/** Lists and quotes inside one another. */
export const MAX_DEPTH = 32
/** Characters of all items, once each has its own copy of its heading and of the link definitions that it uses. */
const MAX_EXPANDED = 8 * MAX_BYTES

const LIMITS = {
  bytes: [MAX_BYTES, `is larger than the limit of ${size(MAX_BYTES)}`],
  items: [MAX_ITEMS, `has more than the limit of ${MAX_ITEMS} items`],
  references: [MAX_REFERENCES, `has more than the limit of ${MAX_REFERENCES} references`],
  depth: [MAX_DEPTH, `nests lists or quotes deeper than the limit of ${MAX_DEPTH} levels`],
  expanded: [MAX_EXPANDED, `repeats its headings and link definitions past the limit of ${size(MAX_EXPANDED)}`],
} as const

type Limit = keyof typeof LIMITS

export function enforce(limit: Limit, amount: number): void {
  const [most, excess] = LIMITS[limit]
  if (amount > most) throw new OndeckError('too_large', `The hand-off ${excess}. Shorten it, and try again.`)
}

/** Adds to a running total, and refuses as soon as that passes its limit. */
export type Spend = (limit: Limit, amount: number) => void

export function createBudget(): Spend {
  const totals = { bytes: 0, items: 0, references: 0, depth: 0, expanded: 0 }
  return (limit, amount) => {
    totals[limit] += amount
    enforce(limit, totals[limit])
  }
}
