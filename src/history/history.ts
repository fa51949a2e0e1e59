import { migrate } from '../storage/migrate.ts'
import type { Database } from './database.ts'
import { append } from './ingest/append.ts'
import { statusesOf, storePieces } from './ingest/upload.ts'
import { logWindow } from './log.ts'
import { expire, forget } from './removal.ts'
import { HISTORY_MIGRATIONS } from './schema.ts'
import { search } from './search/search.ts'
import { listSessions } from './sessions.ts'
import { exportPage, importRecords } from './transfer.ts'
import type {
  Appended,
  AppendRequest,
  ExportRecord,
  Filters,
  Hit,
  ListedSession,
  LogRequest,
  LogWindow,
  Outcome,
  Piece,
  SearchRequest,
  SessionStatus,
} from './types.ts'

/** The logs of past and running sessions. Each write is one transaction. */
export interface History {
  search(request: SearchRequest): Hit[]
  log(request: LogRequest): LogWindow
  list(request: Filters & { limit: number; offset: number }): { sessions: ListedSession[]; more: boolean }
  append(request: AppendRequest): Appended
  status(ids: string[], resume: boolean): SessionStatus[]
  upload(pieces: Piece[]): Outcome[]
  /** Gives the ids of the sessions erased. */
  forget(id: string): string[]
  /** Gives whether there is more to remove. */
  expire(): boolean
  export(cursor?: string): { records: ExportRecord[]; next: string | null }
  import(records: ExportRecord[]): { imported: number; skipped: number }
}

/**
 * Opens history on a database, which it brings to the current format.
 *
 * @example
 * const history = createHistory({ sql, now: Date.now, retentionDays: 30, zlib })
 */
export function createHistory(database: Database): History {
  migrate(database.sql, HISTORY_MIGRATIONS)
  return {
    search: (request) => search(database, request),
    log: (request) => logWindow(database, request),
    list: (request) => listSessions(database, request),
    append: (request) => append(database, request),
    status: (ids, resume) => statusesOf(database, ids, resume),
    upload: (pieces) => storePieces(database, pieces),
    forget: (id) => forget(database, id),
    expire: () => expire(database),
    export: (cursor) => exportPage(database, cursor),
    import: (records) => importRecords(database, records),
  }
}
