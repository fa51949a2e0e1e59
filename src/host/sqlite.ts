import { OndeckError } from '../errors.ts'
import { sqliteFault } from '../storage/faults.ts'
import type { Sql, SqlValue } from '../storage/sql.ts'
import { type Connection, connectSqlite, type Row } from './sqlite-drivers.ts'
import { copyInMemory, explained, type OpenFile, openFile } from './sqlite-file.ts'

/** A database that could only be read is opened anew after this long: the disk may have room again. */
const REOPEN_MS = 2000
/** Pages that one step of shrinking moves. Other writers wait meanwhile. */
const SHRINK_PAGES = 200

export interface SqliteFile extends Required<Sql> {
  /**
   * Runs what makes the tables and gives its result. Where the file cannot be written, it works on a stand-in in
   * memory, which can afterwards only be read; and it is run again whenever the file is opened anew.
   */
  withTables<Result>(make: () => Result): Result
  /** Gives some unused pages back to the disk, if the file's layout allows that. Gives whether it did. */
  shrink(): boolean
  close(): void
}

/**
 * Opens a database that only the user can read and that many processes can share; `:memory:` for none.
 *
 * @param layout The pragmas that lay out a new file. One that exists stays as it is.
 */
export function openSqlite(path: string, layout = ''): SqliteFile {
  const statements = new Map<string, ReturnType<Connection['prepare']>>()
  let file: OpenFile = path === ':memory:' ? { connection: connectSqlite(path) } : openFile(path, layout)
  let reopenAt = Date.now() + REOPEN_MS
  let inTransaction = false
  let makeTables = (): unknown => undefined

  function reopen(): void {
    const previous = file
    reopenAt = Date.now() + REOPEN_MS
    file = openFile(path, layout)
    statements.clear()
    previous.connection.close()
    makeTables()
  }

  /** Runs work on the connection, and names the cause of a fault. */
  function using<Result>(work: (connection: Connection) => Result): Result {
    if (file.readOnly && !inTransaction && Date.now() > reopenAt) reopen()
    try {
      return work(file.connection)
    } catch (error) {
      throw file.readOnly && sqliteFault(error) === 'unwritable' ? file.readOnly : explained(error, path)
    }
  }

  const script = (text: string): void => using((connection) => connection.exec(text))

  const rows = (query: string, values: SqlValue[]): Row[] =>
    using((connection) => {
      let statement = statements.get(query)
      if (!statement) {
        statement = connection.prepare(query)
        statements.set(query, statement)
      }
      return statement(values)
    })

  function rollBack(): void {
    try {
      file.connection.exec('ROLLBACK')
    } catch {
      // A full disk has rolled back already.
    }
  }

  function transact<Result>(kind: 'IMMEDIATE' | 'DEFERRED', work: () => Result): Result {
    if (inTransaction) return work()
    using((connection) => connection.exec(file.readOnly ? 'BEGIN' : `BEGIN ${kind}`))
    inTransaction = true
    try {
      const result = work()
      script('COMMIT')
      return result
    } catch (error) {
      rollBack()
      throw error
    } finally {
      inTransaction = false
    }
  }

  function makeInStandIn<Result>(make: () => Result): Result {
    file.connection.exec('PRAGMA query_only = OFF')
    const result = make()
    file.connection.exec('PRAGMA query_only = ON')
    return result
  }

  /** Makes the tables in the file or, where that cannot be written, in a copy of it in memory. */
  function makeAnywhere<Result>(make: () => Result): Result {
    if (file.standIn) return makeInStandIn(make)
    try {
      return make()
    } catch (error) {
      const unwritable = error instanceof OndeckError && (error === file.readOnly || error.code === 'storage_full')
      if (!unwritable) throw error
      file = copyInMemory(file, error)
      statements.clear()
      return makeInStandIn(make)
    }
  }

  function withTables<Result>(make: () => Result): Result {
    const start = Date.now()
    makeTables = () => withTables(make)
    reopenAt = Number.POSITIVE_INFINITY
    try {
      return makeAnywhere(make)
    } finally {
      // Copying a large database may take no more than a tenth of the time.
      reopenAt = Date.now() + Math.max(REOPEN_MS, 10 * (Date.now() - start))
    }
  }

  function shrink(): boolean {
    const unusedPages = (): number => Number(rows('PRAGMA freelist_count', [])[0]?.freelist_count)
    const before = unusedPages()
    if (!before || file.readOnly) return false
    script(`PRAGMA incremental_vacuum(${SHRINK_PAGES})`)
    return unusedPages() < before
  }

  return {
    all: <Found>(query: string, ...values: SqlValue[]) => rows(query, values) as Found[],
    get: <Found>(query: string, ...values: SqlValue[]) => rows(query, values)[0] as Found | undefined,
    run: (query, ...values) => void rows(query, values),
    script,
    transaction: (work) => transact('IMMEDIATE', work),
    snapshot: (work) => transact('DEFERRED', work),
    withTables,
    shrink,
    // The write-ahead log holds pages as they were.
    erase: () => script('PRAGMA wal_checkpoint(TRUNCATE)'),
    close: () => file.connection.close(),
  }
}
