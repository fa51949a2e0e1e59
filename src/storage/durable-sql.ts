import { messageOf, OndeckError } from '../errors.ts'
import { sqliteFault } from './faults.ts'
import { spentQuota } from './quota.ts'
import { type Sql, type SqlValue, withBytes } from './sql.ts'

interface Cursor {
  toArray(): Record<string, unknown>[]
  rowsRead: number
  rowsWritten: number
}

/** The part of a Durable Object's storage that the store uses. */
export interface DurableStorage {
  sql: { exec(query: string, ...values: unknown[]): Cursor }
  transactionSync<Result>(work: () => Result): Result
}

/** Names a failure of a Durable Object, or of its storage, where it is one of Cloudflare's limits. */
export function durableFault(error: unknown): unknown {
  if (error instanceof OndeckError) return error
  const message = messageOf(error)
  // As in "Exceeded allowed rows written in Durable Objects free tier."
  const quota = /exceeded allowed (.+?) in Durable Objects/i.exec(message)?.[1]
  if (quota) return spentQuota(`Today's quota of ${quota} on Cloudflare's free plan is spent.`, Date.now())
  if (sqliteFault(error) !== 'full') return error
  return new OndeckError(
    'storage_full',
    'The Durable Object has reached the size that its plan allows. Nothing was removed. Shorten ONDECK_HISTORY_RETENTION_DAYS, or move to a paid plan.',
  )
}

/** @param count Is told what each statement cost. */
export function durableSql(storage: DurableStorage, count?: (rowsRead: number, rowsWritten: number) => void): Sql {
  function all<Row>(query: string, ...values: SqlValue[]): Row[] {
    try {
      const cursor = storage.sql.exec(query, ...values)
      const rows = cursor.toArray()
      count?.(cursor.rowsRead, cursor.rowsWritten)
      return rows.map(withBytes) as Row[]
    } catch (error) {
      throw durableFault(error)
    }
  }
  return {
    all,
    get: <Row>(query: string, ...values: SqlValue[]) => all<Row>(query, ...values)[0],
    run: all,
    script: all,
    snapshot: (work) => work(),
    transaction: (work) => storage.transactionSync(work),
  }
}
