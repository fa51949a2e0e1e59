import type { Sql } from '../storage/sql.ts'

/** Format 1's index keeps its passages searchable until the upgrade has put all of them into today's. */
export const hasOldIndex = (sql: Sql): boolean => Boolean(sql.get("SELECT 1 FROM sqlite_master WHERE name = 'words'"))

/** The ids of the passages that match an FTS5 expression, which must name no column. */
export function oldPassagesMatching(sql: Sql, expression: string): number[] {
  const query = 'SELECT json_group_array(rowid) AS ids FROM words WHERE words MATCH ?'
  return JSON.parse(sql.get<{ ids: string }>(query, expression)?.ids ?? '[]')
}

export function removeFromOldIndex(sql: Sql, passages: number[]): void {
  if (!passages.length || !hasOldIndex(sql)) return
  for (const id of passages) sql.run('DELETE FROM words WHERE rowid = CAST(? AS INTEGER)', id)
}

/** Drops the old index if no session needs it any longer. */
export function retireOldIndex(sql: Sql): void {
  if (!hasOldIndex(sql) || sql.get('SELECT 1 FROM sessions WHERE rules = 0')) return
  sql.script('DROP TABLE IF EXISTS words')
  sql.erase?.()
}
