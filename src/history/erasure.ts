import type { Sql } from '../storage/sql.ts'
import { choreOf, type Database, endChore } from './database.ts'
import { hasOldIndex } from './old-index.ts'

/** Pages of an index that one step rewrites. */
const STEP_PAGES = 500

/** Gives whether there was anything to rewrite. */
function rewriteSome(sql: Sql, index: string): boolean {
  const changes = (): number => sql.get<{ count: number }>('SELECT total_changes() AS count')?.count ?? 0
  const before = changes()
  sql.run(`INSERT INTO ${index} (${index}, rank) VALUES ('merge', -${STEP_PAGES})`)
  return changes() - before > 1
}

/**
 * A removed passage is only marked as such in the index, and its words stay until the index is rewritten.
 * This does one bounded step of that, and gives whether to call again.
 */
export function eraseSomeWords(database: Database): boolean {
  if (choreOf(database, 'erase') === undefined) return false
  const { sql } = database
  if (rewriteSome(sql, 'terms') || (hasOldIndex(sql) && rewriteSome(sql, 'words'))) return true
  endChore(database, 'erase')
  return false
}
