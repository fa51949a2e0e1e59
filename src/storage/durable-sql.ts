import type { Sql, SqlValue } from './sql.ts'

/** The part of a Durable Object's storage that the store uses. */
export interface DurableStorage {
  sql: { exec(query: string, ...values: unknown[]): { toArray(): Record<string, unknown>[] } }
  transactionSync<Result>(work: () => Result): Result
}

/** A Durable Object gives a blob as an ArrayBuffer, and `node:sqlite` as bytes. */
function withBytes(row: Record<string, unknown>): Record<string, unknown> {
  for (const column in row) {
    const value = row[column]
    if (value instanceof ArrayBuffer) row[column] = new Uint8Array(value)
  }
  return row
}

export function durableSql(storage: DurableStorage): Sql {
  const all = <Row>(query: string, ...values: SqlValue[]): Row[] =>
    storage.sql
      .exec(query, ...values)
      .toArray()
      .map(withBytes) as Row[]
  return {
    all,
    get: <Row>(query: string, ...values: SqlValue[]) => all<Row>(query, ...values)[0],
    run: all,
    script: all,
    transaction: (work) => storage.transactionSync(work),
  }
}
