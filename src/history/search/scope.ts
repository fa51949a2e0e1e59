import type { Database } from '../database.ts'
import { hasOldIndex, oldPassagesMatching } from '../old-index.ts'
import { createFamilies, type Families, type Family } from './families.ts'
import { forEachLog, logOf, type Postings, passagesMatching, union } from './postings.ts'
import type { SearchRequest } from './types.ts'
import type { Column } from './word-index.ts'

/** The part of history that one request may see and asks for. Nothing outside it affects an answer. */
export interface SearchScope extends Pick<Families, 'size'> {
  /** The passages in scope that match an FTS5 expression. */
  lookUp(expression: string, columns?: Column[]): Postings
  /** Of a passage in a log of which a look-up gave any. */
  familyOf(passage: number): Family
}

export function createScope(database: Database, request: SearchRequest): SearchScope {
  const { sql } = database
  const { load, byLog, size } = createFamilies(database, request)
  const withOldIndex = hasOldIndex(sql)
  const askedColumns = request.role && [request.role]
  const lookedUp = new Map<string, Postings>()

  function inScope(passages: Postings): Postings {
    const doubtful: number[] = []
    forEachLog(passages, (log) => {
      if (!byLog[log]) doubtful.push(log)
    })
    if (load(doubtful)) return passages
    const kept: Postings = []
    forEachLog(passages, (log, from, to) => {
      if (!byLog[log]) return
      for (let index = from; index < to; index++) kept.push(passages[index] as number)
    })
    return kept
  }

  function matching(expression: string, columns: Column[] | undefined): Postings {
    const passages = passagesMatching(sql, expression, columns)
    return withOldIndex && !columns ? union(passages, oldPassagesMatching(sql, expression)) : passages
  }

  function lookUp(expression: string, columns: Column[] | undefined = askedColumns): Postings {
    const key = `${columns} ${expression}`
    const passages = lookedUp.get(key) ?? inScope(matching(expression, columns))
    lookedUp.set(key, passages)
    return passages
  }

  return { lookUp, familyOf: (passage) => byLog[logOf(passage)] as Family, size }
}
