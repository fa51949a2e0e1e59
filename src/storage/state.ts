import type { Sql } from './sql.ts'

/** Reads a small fact about this installation, such as when the cron last ran. These facts are not exported. */
export function readState<Value>(sql: Sql, name: string): Value | undefined {
  const row = sql.get<{ value: string }>('SELECT value FROM marks WHERE name = ?', name)
  return row && JSON.parse(row.value)
}

/** Cloudflare counts every row written, so this updates in place, and only a value that differs. */
export function writeState(sql: Sql, name: string, value: unknown): void {
  sql.run(
    'INSERT INTO marks VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value WHERE value != excluded.value',
    name,
    JSON.stringify(value),
  )
}

export function removeState(sql: Sql, name: string): void {
  sql.run('DELETE FROM marks WHERE name = ?', name)
}
