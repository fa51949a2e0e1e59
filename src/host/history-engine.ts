import { join } from 'node:path'
import { createHistory, type History } from '../history/history.ts'
import { openSqlite } from './sqlite.ts'
import { loadZstd } from './zstd.ts'

/** Opens the history under `home`, on Node or Deno. */
export async function openHistory(home: string, retentionDays: number): Promise<History & { close(): void }> {
  const zlib = await loadZstd()
  const sql = openSqlite(join(home, 'history.db'))
  try {
    // An upload writes the same pages of the index over and over, and a rarer checkpoint copies them once.
    sql.script('PRAGMA wal_autocheckpoint = 4000')
    const history = sql.withTables(() => createHistory({ sql, now: () => Date.now(), retentionDays, zlib }))
    return { ...history, close: sql.close }
  } catch (error) {
    sql.close()
    throw error
  }
}
