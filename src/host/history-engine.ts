import { join } from 'node:path'
import * as zlib from 'node:zlib'
import { createHistory, type History } from '../history/history.ts'
import { openSqlite } from './sqlite.ts'

/** Opens the history under `home`, on Node or Deno. */
export function openHistory(home: string, retentionDays: number): History & { close(): void } {
  const sql = openSqlite(join(home, 'history.db'))
  // Freed pages are zeroed, or a forgotten session could still be read from the file.
  sql.script('PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 16777216')
  try {
    const history = createHistory({ sql, now: Date.now, retentionDays, zlib })
    return {
      ...history,
      forget(id) {
        const erased = history.forget(id)
        // The write-ahead log still holds the pages as they were.
        sql.script('PRAGMA wal_checkpoint(TRUNCATE)')
        return erased
      },
      close: sql.close,
    }
  } catch (error) {
    sql.close()
    throw error
  }
}
