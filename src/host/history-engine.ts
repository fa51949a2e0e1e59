import { join } from 'node:path'
import { createHistory, type History } from '../history/history.ts'
import { openSqlite } from './sqlite.ts'
import { loadZstd } from './zstd.ts'

/** Passages leave a twentieth of such a page unused, and a fifth of SQLite's usual one. */
const PAGE_BYTES = 32 * 1024
/** Merging the index and removing sessions leave pages unused, which the sweep then gives back. */
const LAYOUT = `PRAGMA page_size = ${PAGE_BYTES}; PRAGMA auto_vacuum = INCREMENTAL`
/** An upload writes the same pages of the index over and over, and a rarer checkpoint copies them once. */
const CHECKPOINT_BYTES = 32 * 2 ** 20
/** The write-ahead log is not cut back below this, since a write that makes a file longer takes longer to sync. */
const KEPT_LOG_BYTES = 2 * CHECKPOINT_BYTES
/** Holds the pages that one batch of an upload changes. They would otherwise be written before its end, and again. */
const CACHE_KIB = 4 * 1024

/** Opens the history under `home`, on Node or Deno. */
export async function openHistory(home: string, retentionDays: number): Promise<History & { close(): void }> {
  const zlib = await loadZstd()
  const sql = openSqlite(join(home, 'history.db'), LAYOUT)
  try {
    const pageBytes = sql.get<{ page_size: number }>('PRAGMA page_size')?.page_size ?? PAGE_BYTES
    sql.script(`PRAGMA wal_autocheckpoint = ${CHECKPOINT_BYTES / pageBytes};
      PRAGMA journal_size_limit = ${KEPT_LOG_BYTES}; PRAGMA cache_size = -${CACHE_KIB}`)
    const history = sql.withTables(() => createHistory({ sql, now: () => Date.now(), retentionDays, zlib }))
    const expire: History['expire'] = (thorough) => history.expire(thorough) || (thorough && sql.shrink())
    return { ...history, expire, close: sql.close }
  } catch (error) {
    sql.close()
    throw error
  }
}
