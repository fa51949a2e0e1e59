import { messageOf, OndeckError } from '../errors.ts'
import { type SqlValue, withBytes } from '../storage/sql.ts'

export type Row = Record<string, unknown>

/** One open database, whichever library is behind it. */
export interface Connection {
  exec(statements: string): void
  /** Gives a function that runs the statement to its end. */
  prepare(query: string): (values: SqlValue[]) => Row[]
  close(): void
}

/** Set ONDECK_NODE_20_LIBRARIES to use, on any Node, what Node 20 gets. The tests do. */
export const usesNode20Libraries = (): boolean =>
  !('Deno' in globalThis) &&
  (Number.parseInt(process.versions.node, 10) < 24 || Boolean(process.env.ONDECK_NODE_20_LIBRARIES))

function builtIn(location: string): Connection {
  const { DatabaseSync } = process.getBuiltinModule('node:sqlite')
  const database = new DatabaseSync(location)
  return {
    exec: (statements) => database.exec(statements),
    prepare(query) {
      const statement = database.prepare(query)
      return (values) => statement.all(...values)
    },
    close: () => database.close(),
  }
}

/**
 * The functions of libsql's binary that we call. Its JavaScript wrapper takes eight times as long to load as the
 * binary does, so it is left out, and package.json pins the binary's version.
 */
interface Libsql {
  databaseOpen(path: string, token: '', cipher: 'aes256cbc', key: '', timeout: 0, remoteKey: ''): object
  databaseExecSync(this: object, statements: string): void
  databasePrepareSync(this: object, query: string): object
  databaseClose(this: object): void
  statementRowsSync(this: object, values: SqlValue[]): object
  /** Fills `batch` with the next rows, as far as there are any. */
  rowsNext(this: object, batch: (Row | undefined)[]): void
}

const ROWS_A_BATCH = 100
const LIBSQL_BUILDS: Record<string, string[]> = { linux: ['-gnu', '-musl'], win32: ['-msvc'] }

function loadLibsql(): Libsql {
  const { platform, arch } = process
  const load = process.getBuiltinModule('node:module').createRequire(`${import.meta.dirname}/`)
  let cause: unknown
  // npm installs the builds for both of Linux's C libraries, and only the right one loads.
  for (const build of LIBSQL_BUILDS[platform] ?? ['']) {
    try {
      return load(`@libsql/${platform}-${arch}${build}`)
    } catch (error) {
      cause ??= error
    }
  }
  throw new OndeckError(
    'unavailable',
    `Node ${process.versions.node} needs the package libsql for SQLite, and it did not load (${messageOf(cause).split('\n')[0]}). Use Node 24, or install ondeck with its optional dependencies.`,
  )
}

/** libsql reads a text only up to its first NUL. With another character in its place, the rest is not lost. */
const withoutNul = (value: SqlValue): SqlValue =>
  typeof value === 'string' && value.includes('\0') ? value.replaceAll('\0', '\uFFFD') : value

function libsql(location: string): Connection {
  const native = loadLibsql()
  const database = native.databaseOpen(location, '', 'aes256cbc', '', 0, '')

  function drain(cursor: object): Row[] {
    const rows: Row[] = []
    for (;;) {
      const batch = new Array<Row | undefined>(ROWS_A_BATCH)
      native.rowsNext.call(cursor, batch)
      for (const row of batch) {
        if (!row) return rows
        rows.push(withBytes(row))
      }
    }
  }

  return {
    exec: (statements) => native.databaseExecSync.call(database, statements),
    prepare(query) {
      const statement = native.databasePrepareSync.call(database, query)
      return (values) => drain(native.statementRowsSync.call(statement, values.map(withoutNul)))
    },
    close: () => native.databaseClose.call(database),
  }
}

/** Opens a path, a `file:` address or `:memory:`. */
export const connectSqlite = (location: string): Connection => (usesNode20Libraries() ? libsql : builtIn)(location)
