/**
 * An export takes many calls, and the store may change between them. Each call therefore first catches up on the rows
 * that are pointed to, and the projects come in the call that finds nothing else left. So nothing ever dangles.
 */
import { OndeckError } from '../../errors.ts'
import type { Sql } from '../../storage/sql.ts'
import { rewrites } from '../tables/texts.ts'
import { COLUMNS, type ExportedRow, type StoreRecord } from './import.ts'

const PAGE_CHARACTERS = 1_000_000
const ROWS_AT_ONCE = { texts: 4, handoffs: 50, revisions: 4, carried: 1000 }

/** Tables that only gain rows, those that are pointed to first. */
const GROWING = ['texts', 'handoffs', 'revisions', 'carried'] as const
const LAST = ['tokens', 'projects'] as const

export interface ExportPage {
  records: StoreRecord[]
  next: string | null
}

/** A cursor holds the count of rewrites, then for each growing table the last row that was sent. */
function placesIn(cursor: string | undefined, rewritten: number): number[] {
  if (cursor !== undefined && !/^\d+(:\d+){4}$/.test(cursor)) {
    throw new OndeckError('invalid', 'That is not a cursor of this export. Start again without one.')
  }
  const [seen, ...places] = cursor?.split(':').map(Number) ?? []
  // Rows were changed or erased under the export, so all are sent again. An import takes each once.
  return seen === rewritten ? places : GROWING.map(() => 0)
}

function readPage(sql: Sql, cursor: string | undefined): ExportPage {
  const rewritten = rewrites(sql)
  const places = placesIn(cursor, rewritten)
  const records: StoreRecord[] = []

  let size = 0
  for (const [index, table] of GROWING.entries()) {
    const query = `SELECT rowid AS place, ${COLUMNS[table]} FROM ${table} WHERE rowid > ? ORDER BY rowid LIMIT ?`
    const more = (): ExportedRow[] => sql.all<ExportedRow>(query, places[index] ?? 0, ROWS_AT_ONCE[table])
    for (let rows = more(); rows.length > 0; rows = more()) {
      for (const { place, ...row } of rows) {
        if (size >= PAGE_CHARACTERS) return { records, next: [rewritten, ...places].join(':') }
        records.push({ table, row })
        size += JSON.stringify(row).length
        places[index] = Number(place)
      }
    }
  }
  for (const table of LAST) {
    for (const row of sql.all<ExportedRow>(`SELECT ${COLUMNS[table]} FROM ${table} ORDER BY rowid`))
      records.push({ table, row })
  }
  return { records, next: null }
}

/** It takes no write lock, so that it works on a read-only disk. */
export const exportPage = (sql: Sql, cursor: string | undefined): ExportPage =>
  sql.snapshot(() => readPage(sql, cursor))
