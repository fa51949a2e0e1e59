import type { Run } from '../brief/reconcile.ts'
import type { Sql } from '../storage/sql.ts'
import { iso } from '../text/phrases.ts'

export const loadRun = (sql: Sql, handoff: string | null): Run | undefined =>
  sql.get('SELECT at, error FROM runs WHERE handoff = ?', handoff)

/** Begins a pass and gives its id; null while another one runs. A pass that died gives way after its own timeout. */
export function startRun(sql: Sql, handoff: string, now: number, timeoutMs: number): string | null {
  if (sql.get('SELECT 1 FROM runs WHERE handoff = ? AND error IS NULL AND deadline > ?', handoff, iso(now))) return null
  const id = crypto.randomUUID()
  sql.run('INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, NULL)', handoff, id, iso(now), iso(now + timeoutMs))
  return id
}

export function failRun(sql: Sql, id: string, error: string, now: number): void {
  sql.run('UPDATE runs SET error = ?, at = ? WHERE id = ?', error, iso(now), id)
}
