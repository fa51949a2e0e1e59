import type { Sql } from '../../storage/sql.ts'
import { firstIdOf, PASSAGES_PER_SESSION } from '../passages.ts'
import { countLeading } from './bisect.ts'
import { type Column, NO_TURNS } from './word-index.ts'

/** The ids of the passages that hold something, in order. Those of one log therefore follow each other. */
export type Postings = number[]

/** The number of the session in whose own log a passage lies. */
export const logOf = (passage: number): number => Math.floor(passage / PASSAGES_PER_SESSION)

/** Visits each log once, with the indexes from which and up to which its passages stand. */
export function forEachLog(postings: Postings, visit: (log: number, from: number, to: number) => void): void {
  for (let from = 0, to = 0; from < postings.length; from = to) {
    const log = logOf(postings[from] as number)
    const end = firstIdOf(log + 1)
    // Most postings lie in a few long logs, so the steps grow until they pass the log's end, and then shrink.
    for (let step = 1; step > 0; ) {
      const isInLog = to + step <= postings.length && (postings[to + step - 1] as number) < end
      if (isInLog) to += step
      step = isInLog ? step * 2 : step >> 1
    }
    visit(log, from, to)
  }
}

export const holds = (postings: Postings, passage: number): boolean =>
  postings[countLeading(postings, (other) => other < passage)] === passage

export const union = (...all: Postings[]): Postings => [...new Set(all.flat())].sort((one, other) => one - other)

function inColumns(expression: string, columns: Column[] | undefined): string {
  if (!columns) return expression
  const placed = `{${columns.join(' ')}}: (${expression})`
  // That column also has the text of logs without turns.
  return columns.includes('tool_result') ? `(${placed}) NOT ${NO_TURNS}` : placed
}

/** The passages that match an FTS5 expression, in any column or in these. */
export function passagesMatching(sql: Sql, expression: string, columns?: Column[]): Postings {
  // One row of JSON crosses from SQLite several times faster than a row a passage.
  const query = 'SELECT json_group_array(rowid) AS ids FROM terms WHERE terms MATCH ?'
  return JSON.parse(sql.get<{ ids: string }>(query, inColumns(expression, columns))?.ids ?? '[]')
}
