import type { Caller } from '../access/scopes.ts'
import { migrate } from '../storage/migrate.ts'
import { exportSessions, importSessions } from './backup.ts'
import type { Database } from './database.ts'
import { append } from './ingest/append.ts'
import { statusOf, storePieces } from './ingest/store.ts'
import { filterChoices, listSessions } from './listing.ts'
import { logWindow } from './log.ts'
import { retireOldIndex } from './old-index.ts'
import { recentSessions, runningSessions } from './recent.ts'
import { expire, forget, forgetProject } from './removal.ts'
import { HISTORY_MIGRATIONS } from './schema.ts'
import { search } from './search/search.ts'
import type { SearchRequest, SearchResult } from './search/types.ts'
import { turnsWindow } from './turns.ts'
import type {
  Appended,
  AppendRequest,
  ExportRecord,
  FilterChoices,
  ListedSession,
  ListRequest,
  LogRequest,
  LogWindow,
  Piece,
  PieceOutcome,
  Recent,
  RecentRequest,
  SessionStatus,
  TurnsRequest,
  TurnsWindow,
} from './types.ts'
import { upgrade } from './upgrade.ts'

/** The logs of past and running sessions. Each write is one transaction, and each read sees one state. */
export interface History {
  search(request: SearchRequest): SearchResult
  log(request: LogRequest, caller: Caller): LogWindow
  turns(request: TurnsRequest, caller: Caller): TurnsWindow
  list(request: ListRequest): { sessions: ListedSession[]; more: boolean }
  choices(caller: Caller): FilterChoices
  recent(request: RecentRequest): Recent
  running(caller: Caller): Record<string, number>
  append(request: AppendRequest, caller: Caller): Appended
  status(ids: string[], resume: boolean, caller: Caller): SessionStatus[]
  upload(pieces: Piece[], caller: Caller): PieceOutcome[]
  /** Each gives the ids of the sessions erased. */
  forget(id: string, caller: Caller): string[]
  forgetProject(project: string): string[]
  /** Gives whether there is more to do. */
  expire(thorough: boolean): boolean
  upgrade(measure: boolean): { more: boolean; bytes_left: number | null }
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
  const { sql } = database
  migrate(sql, HISTORY_MIGRATIONS)
  // Dropping an index that holds text takes long, and a read must not wait for it. The upgrade and the sweep do that.
  if (!sql.get('SELECT 1 FROM sessions LIMIT 1')) retireOldIndex(sql)
  return {
    search: (request) => sql.snapshot(() => search(database, request)),
    log: (request, { projects }) => sql.snapshot(() => logWindow(database, request, projects)),
    turns: (request, { projects }) => sql.snapshot(() => turnsWindow(database, request, projects)),
    list: (request) => sql.snapshot(() => listSessions(database, request)),
    choices: ({ projects }) => filterChoices(database, projects),
    recent: (request) => sql.snapshot(() => recentSessions(database, request)),
    running: ({ projects }) => runningSessions(database, projects),
    append: (request, caller) => append(database, request, caller),
    status: (ids, resume, caller) => sql.snapshot(() => ids.flatMap((id) => statusOf(database, id, resume, caller))),
    upload: (pieces, caller) => storePieces(database, pieces, caller),
    forget: (id, caller) => forget(database, id, caller),
    forgetProject: (project) => forgetProject(database, project),
    expire: (thorough) => expire(database, thorough),
    upgrade: (measure) => upgrade(database, measure),
    export: (cursor) => sql.snapshot(() => exportSessions(database, cursor)),
    import: (records) => importSessions(database, records),
  }
}
