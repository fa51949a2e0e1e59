/** A run is one attempt of a judge at one hand-off. Only its own answer or failure ends it. */
import type { JudgeRun, StoredRevision } from '../../brief/stored.ts'
import type { Sql } from '../../storage/sql.ts'
import { iso } from '../../text/phrases.ts'

/** The run that the header tells of. One that failed or died is told of until a later judgment covers the list. */
export function loadRun(sql: Sql, handoff: string, revisions: StoredRevision[], now: number): JudgeRun | undefined {
  const run = sql.get<JudgeRun & { deadline: string }>(
    'SELECT at, deadline, error FROM runs WHERE handoff = ?',
    handoff,
  )
  if (!run) return undefined
  const ended = run.error === null ? run.deadline : run.at
  const judgedSince = ended <= iso(now) && revisions.some(({ judgment, at }) => judgment && at > ended)
  return judgedSince ? undefined : { at: run.at, error: run.error }
}

/** Begins a run and gives its id; null while another one goes on. A run that died gives way after its own timeout. */
export function startRun(sql: Sql, handoff: string, judge: string, now: number, timeoutMs: number): string | null {
  if (sql.get('SELECT 1 FROM runs WHERE handoff = ? AND error IS NULL AND deadline > ?', handoff, iso(now))) return null
  const id = crypto.randomUUID()
  sql.run('REPLACE INTO runs VALUES (?, ?, ?, ?, NULL, ?)', handoff, id, iso(now), iso(now + timeoutMs), judge)
  return id
}

/** Ends a run that has answered, and gives its judge's name. */
export function finishRun(sql: Sql, handoff: string, id: string): string | undefined {
  const query = 'DELETE FROM runs WHERE handoff = ? AND id = ? RETURNING judge'
  return sql.get<{ judge: string | null }>(query, handoff, id)?.judge ?? undefined
}

/** Records why a run of this project failed, and gives its hand-off's id. */
export function failRun(sql: Sql, project: string, id: string, error: string, now: number): string | undefined {
  const ofProject = 'EXISTS (SELECT 1 FROM handoffs WHERE handoffs.id = runs.handoff AND project = ?)'
  const query = `UPDATE runs SET error = ?, at = ? WHERE id = ? AND ${ofProject} RETURNING handoff`
  return sql.get<{ handoff: string }>(query, error, iso(now), id, project)?.handoff
}

export function removeRuns(sql: Sql, handoff: string): void {
  sql.run('DELETE FROM runs WHERE handoff = ?', handoff)
}
