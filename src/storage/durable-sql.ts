import { type Sql, type SqlValue, withBytes } from './sql.ts'

/** The part of a Durable Object's storage that the store uses. */
export interface DurableStorage {
  sql: { exec(query: string, ...values: unknown[]): { toArray(): Record<string, unknown>[] } }
  transactionSync<Result>(work: () => Result): Result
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
