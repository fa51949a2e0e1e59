import type { Sql } from './sql.ts'

/** Reads a small fact about this installation, such as when the cron last ran. Marks are not exported. */
export function readMark<Value>(sql: Sql, name: string): Value | undefined {
  const row = sql.get<{ value: string }>('SELECT value FROM marks WHERE name = ?', name)
  return row && JSON.parse(row.value)
}

export function writeMark(sql: Sql, name: string, value: unknown): void {
  sql.run('INSERT OR REPLACE INTO marks VALUES (?, ?)', name, JSON.stringify(value))
}
