export type SqlValue = string | number | null | Uint8Array

/**
 * Synchronous SQLite, as a file and a Durable Object both give it.
 * A Durable Object sets the rules: `?` parameters, 100 at most; no BEGIN, VACUUM or PRAGMA; numbers below 2^53.
 */
export interface Sql {
  all<Row>(query: string, ...values: SqlValue[]): Row[]
  get<Row>(query: string, ...values: SqlValue[]): Row | undefined
  run(query: string, ...values: SqlValue[]): void
  /** Runs several statements that take no parameters. */
  script(statements: string): void
  /** Holds the write lock, and rolls back when `work` throws. A nested call joins the outer one. */
  transaction<Result>(work: () => Result): Result
  /** Lets several reads see one state of the database, without the write lock. A nested call joins the outer one. */
  snapshot<Result>(work: () => Result): Result
  /** Makes sure that no file still holds rows that were deleted. Call it outside a transaction. */
  erase?(): void
}

/** A Durable Object and libsql give a blob as an ArrayBuffer; `Sql` gives bytes. */
export function withBytes(row: Record<string, unknown>): Record<string, unknown> {
  for (const column in row) {
    const value = row[column]
    if (value instanceof ArrayBuffer) row[column] = new Uint8Array(value)
  }
  return row
}
