/** How long each item has been carried. Rows are replaced and never updated, so that an export under way meets them. */
import type { StoredHandoff } from '../../brief/stored.ts'
import { memoised } from '../../handoff/memo.ts'
import type { ParsedItem } from '../../handoff/types.ts'
import type { Sql } from '../../storage/sql.ts'
import { digest } from '../../text/digest.ts'

/** The table holds a digest of each item's key. One change asks for it several times. */
const storedKey = memoised((key) => digest(key, 16))
const keyOf = ({ key }: ParsedItem): string => storedKey(key)
const keysOf = (items: ParsedItem[]): string => JSON.stringify(items.map(keyOf))

const OF_THESE_ITEMS = 'project = ? AND key IN (SELECT value FROM json_each(?))'

/** When each of these items was first carried, and last renewed. */
export function timesOf(sql: Sql, project: string, items: ParsedItem[]): Pick<StoredHandoff, 'carried' | 'renewed'> {
  const query = `SELECT key, since, renewed FROM carried WHERE ${OF_THESE_ITEMS}`
  const rows = sql.all<{ key: string; since: string; renewed: string | null }>(query, project, keysOf(items))
  const byKey = new Map(rows.map((row) => [row.key, row]))
  const carried: Record<string, string> = {}
  const renewed: Record<string, string | null> = {}
  for (const item of items) {
    const row = byKey.get(keyOf(item))
    if (!row) continue
    carried[item.key] = row.since
    renewed[item.key] = row.renewed
  }
  return { carried, renewed }
}

/** Notes that a hand-off of this time carries these items. Each keeps its earliest time. */
export function carry(sql: Sql, project: string, items: ParsedItem[], at: string): void {
  sql.run(
    `REPLACE INTO carried
     SELECT ?, given.value, ?, kept.renewed FROM json_each(?) AS given
     LEFT JOIN carried AS kept ON kept.project = ? AND kept.key = given.value
     WHERE kept.since IS NULL OR kept.since > ?`,
    project,
    at,
    keysOf(items),
    project,
    at,
  )
}

/** Notes that these items came back to the list, so that what had closed by then does not strike them. */
export function renew(sql: Sql, project: string, items: ParsedItem[], at: string): void {
  const rows = `SELECT project, key, since, max(coalesce(renewed, ''), ?) FROM carried WHERE ${OF_THESE_ITEMS}`
  if (items.length > 0) sql.run(`REPLACE INTO carried ${rows}`, at, project, keysOf(items))
}

/** Gives an item that is now read differently the times of the one that it was. */
export function copyTimes(sql: Sql, project: string, from: ParsedItem, to: ParsedItem): void {
  const row = 'SELECT project, ?, since, renewed FROM carried WHERE project = ? AND key = ?'
  if (from.key !== to.key) sql.run(`INSERT OR IGNORE INTO carried ${row}`, keyOf(to), project, keyOf(from))
}
