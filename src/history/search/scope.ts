import { type Database, expiryOf } from '../database.ts'
import { whereOf } from '../listing.ts'
import { hasOldIndex, oldPassagesMatching } from '../old-index.ts'
import { PASSAGE_CHARS } from '../passages.ts'
import { resolveSession } from '../sessions.ts'
import { forEachLog, logOf, type Postings, union } from './postings.ts'
import type { SearchRequest } from './types.ts'
import { type Column, passagesMatching } from './word-index.ts'

/** A session together with its subagents and tool results, each of which has a log of its own. */
export interface Family {
  /** That of the session at its head. */
  number: number
  project: string | null
  live: boolean
  started: number
  /** Of the head's log. */
  bytes: number
}

/** The part of history that one request may see and asks for. Nothing outside it affects an answer. */
export interface SearchScope {
  /** The passages in scope that match an FTS5 expression, in order. */
  lookUp(expression: string, columns?: Column[]): Postings
  /** Of a passage in a log of which `lookUp` gave any. */
  familyOf(passage: number): Family
  /** How many passages there are in scope, about, and how many bytes a session has on average. */
  size(): { passages: number; usualBytes: number }
}

type Row = [log: number, number: number, project: string | null, liveUntil: number, started: number, bytes: number]

export function createScope(database: Database, request: SearchRequest): SearchScope {
  const { sql } = database
  const only = request.session ? resolveSession(database, request.session, request.projects).id : null
  const wanted = whereOf(database, request)
  const withOldIndex = hasOldIndex(sql)
  const families = new Map<number, Family>()
  /** Null for a log that is out of scope. */
  const byLog = new Map<number, Family | null>()

  /** The filters apply to the head of a family. A log whose parent is gone, or of another project, is its own head. */
  function load(logs: number[]): void {
    const row = sql.get<{ found: string }>(
      `SELECT json_group_array(json_array(log, number, project, live_until, created_at, bytes)) AS found
       FROM (SELECT number AS log,
               CASE WHEN parent IS NULL THEN number ELSE coalesce((SELECT number FROM sessions AS above
                 WHERE above.id = own.parent AND above.state = 'kept' AND above.received_at > ?
                 AND above.project IS own.project), number) END AS head
             FROM sessions AS own
             WHERE number IN (SELECT value FROM json_each(?)) AND (? IS NULL OR ? IN (id, parent))
               AND state = 'kept' AND received_at > ?)
       CROSS JOIN sessions ON number = head WHERE ${wanted.clause}`,
      ...[expiryOf(database), JSON.stringify(logs), only, only, expiryOf(database), ...wanted.values],
    )
    const now = database.now()
    for (const [log, number, project, liveUntil, started, bytes] of JSON.parse(row?.found ?? '[]') as Row[]) {
      const family = families.get(number) ?? { number, project, live: liveUntil > now, started, bytes }
      families.set(number, family)
      byLog.set(log, family)
    }
  }

  function inScope(passages: Postings): Postings {
    const doubtful: number[] = []
    forEachLog(passages, (log) => byLog.get(log) || doubtful.push(log))
    const unknown = doubtful.filter((log) => !byLog.has(log))
    for (const log of unknown) byLog.set(log, null)
    if (unknown.length) load(unknown)
    if (doubtful.every((log) => byLog.get(log))) return passages
    const kept: Postings = []
    forEachLog(passages, (log, from, to) => {
      if (!byLog.get(log)) return
      for (let index = from; index < to; index++) kept.push(passages[index] as number)
    })
    return kept
  }

  function matching(expression: string, columns: Column[] | undefined): Postings {
    const passages = passagesMatching(sql, expression, columns)
    return withOldIndex && !columns ? union(passages, oldPassagesMatching(sql, expression)) : passages
  }

  const known = new Map<string, Postings>()
  return {
    lookUp(expression, columns = request.role && [request.role]) {
      const key = `${columns} ${expression}`
      const passages = known.get(key) ?? inScope(matching(expression, columns))
      known.set(key, passages)
      return passages
    },
    familyOf: (passage) => byLog.get(logOf(passage)) as Family,
    size() {
      const {
        sessions = 0,
        bytes = 0,
        passages = 0,
      } = sql.get<{ sessions: number; bytes: number; passages: number }>(
        `SELECT count(*) AS sessions, total(bytes) AS bytes, total(1 + bytes / ${PASSAGE_CHARS}) AS passages
           FROM sessions WHERE ${wanted.clause}`,
        ...wanted.values,
      ) ?? {}
      return { passages, usualBytes: bytes / sessions || 1 }
    },
  }
}
