export type SqlValue = string | number | null | Uint8Array

/**
 * Synchronous SQLite, as both `node:sqlite` and a Durable Object give it.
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
}
