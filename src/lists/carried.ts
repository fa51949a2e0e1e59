import type { Handoff } from '../brief/reconcile.ts'
import type { ParsedItem } from '../handoff/types.ts'
import type { Sql } from '../storage/sql.ts'
import { digest } from '../text/digest.ts'

const keyOf = ({ key }: ParsedItem): string => digest(key, 16)
const keysOf = (items: ParsedItem[]): string => JSON.stringify(items.map(keyOf))

const THESE = 'project = ? AND key IN (SELECT value FROM json_each(?))'

/** When each of these items was first carried, and last renewed. */
export function timesOf(sql: Sql, project: string, items: ParsedItem[]): Pick<Handoff, 'carried' | 'renewed'> {
  const keys = new Map(items.map((item) => [keyOf(item), item.key]))
  const query = `SELECT key, since, renewed FROM carried WHERE ${THESE}`
  const rows = sql.all<{ key: string; since: string; renewed: string | null }>(
    query,
    project,
    JSON.stringify([...keys.keys()]),
  )
  return {
    carried: Object.fromEntries(rows.map(({ key, since }) => [keys.get(key), since])),
    renewed: Object.fromEntries(rows.map(({ key, renewed }) => [keys.get(key), renewed])),
  }
}

/** Notes that a hand-off of this time carries these items. Each keeps its earliest time. */
export function carry(sql: Sql, project: string, items: ParsedItem[], at: string): void {
  sql.run(
    `INSERT INTO carried SELECT ?, value, ?, NULL FROM json_each(?) WHERE true
     ON CONFLICT DO UPDATE SET since = excluded.since WHERE excluded.since < since`,
    project,
    at,
    keysOf(items),
  )
}

/** Notes that someone says these items are still to do. It outlasts the hand-off, as `carried_since` does. */
export function renew(sql: Sql, project: string, items: ParsedItem[], at: string): void {
  sql.run(`UPDATE carried SET renewed = max(coalesce(renewed, ''), ?) WHERE ${THESE}`, at, project, keysOf(items))
}
