import { OndeckError } from '../errors.ts'
import type { Sql } from './sql.ts'

function versionOf(sql: Sql): number {
  if (!sql.get("SELECT 1 FROM sqlite_master WHERE name = 'migrations'")) return 0
  return sql.get<{ version: number | null }>('SELECT max(version) AS version FROM migrations')?.version ?? 0
}

/** Brings a database to format version `migrations.length`. One from a newer ondeck is refused untouched. */
export function migrate(sql: Sql, migrations: readonly string[]): void {
  const found = versionOf(sql)
  if (found > migrations.length) {
    throw new OndeckError(
      'unavailable',
      `This store has format version ${found}, and this ondeck reads up to ${migrations.length}. Upgrade ondeck; the store was not changed.`,
    )
  }
  if (found === migrations.length) return
  sql.transaction(() => {
    sql.script('CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)')
    // Read again under the lock: another process may have got here first.
    const from = versionOf(sql)
    migrations.slice(from).forEach((statements, index) => {
      sql.script(statements)
      sql.run('INSERT INTO migrations VALUES (?)', from + index + 1)
    })
  })
}
