/** The table of revisions. */
import type { StoredRevision } from '../../brief/stored.ts'
import { OndeckError } from '../../errors.ts'
import type { Sql } from '../../storage/sql.ts'
import { digest } from '../../text/digest.ts'

export interface RevisionRow {
  id: string
  handoff: string
  revision: StoredRevision
}

type Row = Omit<RevisionRow, 'revision'> & { revision: string; request: string }

/** Format 1 knew no edits: each of its revisions was a judgment. */
const parsed = ({ id, handoff, revision }: Row): RevisionRow => ({
  id,
  handoff,
  revision: { judgment: true, ...JSON.parse(revision) },
})

export const revisionRows = (sql: Sql, handoff: string): RevisionRow[] =>
  sql.all<Row>('SELECT * FROM revisions WHERE handoff = ? ORDER BY position, id', handoff).map(parsed)

export const loadRevisions = (sql: Sql, handoff: string): StoredRevision[] =>
  revisionRows(sql, handoff).map(({ revision }) => revision)

/** What lets a request be known again. */
export interface Attempt {
  /** The id that its revision gets. */
  id: string
  key?: string
  /** A digest of what it asks for. */
  request: string
}

export function attemptOf(project: string, author: string, key: string | undefined, content: object): Attempt {
  const id = key ? digest(JSON.stringify([project, author, key]), 32) : crypto.randomUUID()
  return { id, key, request: digest(JSON.stringify(content), 32) }
}

/** The revision that an earlier attempt with the same key made. */
export function madeBefore(sql: Sql, { id, key, request }: Attempt): RevisionRow | undefined {
  const row = sql.get<Row>('SELECT * FROM revisions WHERE id = ?', id)
  if (!row || row.request === request) return row && parsed(row)
  throw new OndeckError('conflict', `The Idempotency-Key "${key}" was used for another revision. Use a new key.`)
}

export function insertRevision(
  sql: Sql,
  attempt: Attempt,
  handoff: string,
  position: number,
  revision: StoredRevision,
): void {
  const values = [attempt.id, handoff, position, attempt.request, JSON.stringify(revision)]
  sql.run('INSERT INTO revisions VALUES (?, ?, ?, ?, ?)', ...values)
}

export function rewriteRevision(sql: Sql, id: string, revision: StoredRevision): void {
  sql.run('UPDATE revisions SET revision = ? WHERE id = ?', JSON.stringify(revision), id)
}
