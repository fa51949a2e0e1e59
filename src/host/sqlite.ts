import { closeSync, openSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync, type StatementSync } from 'node:sqlite'
import type { Sql, SqlValue } from '../storage/sql.ts'
import { makePrivateFolder } from '../system/files.ts'

const BUSY_MS = 30_000

/** SQLite does not wait for the lock that a change of journal mode needs, so processes that start together retry. */
function enterWal(database: DatabaseSync): void {
  for (let attempt = 1; ; attempt++) {
    try {
      database.exec('PRAGMA journal_mode = WAL')
      return
    } catch (error) {
      if (attempt === 200 || !/locked/.test(String(error))) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)
    }
  }
}

/** Opens a database that only the user can read and that many processes can share; `:memory:` for none. */
export function openSqlite(path: string): Sql & { close(): void } {
  if (path !== ':memory:') {
    makePrivateFolder(dirname(path))
    // SQLite gives its journal the mode of the database file.
    closeSync(openSync(path, 'a', 0o600))
  }
  const database = new DatabaseSync(path)
  database.exec(`PRAGMA busy_timeout = ${BUSY_MS}`)
  enterWal(database)
  database.exec('PRAGMA synchronous = FULL')

  const statements = new Map<string, StatementSync>()
  function prepared(query: string): StatementSync {
    const statement = statements.get(query) ?? database.prepare(query)
    statements.set(query, statement)
    return statement
  }

  return {
    all: <Row>(query: string, ...values: SqlValue[]) => prepared(query).all(...values) as Row[],
    get: <Row>(query: string, ...values: SqlValue[]) => prepared(query).get(...values) as Row | undefined,
    run: (query, ...values) => void prepared(query).run(...values),
    script: (script) => database.exec(script),
    transaction(work) {
      if (database.isTransaction) return work()
      database.exec('BEGIN IMMEDIATE')
      try {
        const result = work()
        database.exec('COMMIT')
        return result
      } catch (error) {
        // A full disk has already rolled back.
        if (database.isTransaction) database.exec('ROLLBACK')
        throw error
      }
    },
    close: () => database.close(),
  }
}
