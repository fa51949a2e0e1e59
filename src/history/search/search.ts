import type { Database } from '../database.ts'
import { PASSAGES_PER_SESSION, passageById } from '../passages.ts'
import { type Session, selection, summaryOf } from '../sessions.ts'
import type { Hit, SearchRequest } from '../types.ts'
import { createExcerpter } from './excerpt.ts'
import { type Term, termsOf } from './query.ts'

/** For each session that matches, by its number: the first passage that does. */
type Matches = Map<number, number>

/** Words that may stand between the terms, beyond their own, for a session to rank first and second. */
const NEARNESS = [0, 24]

function matching({ sql }: Database, expression: string): Matches {
  // One row of JSON crosses from SQLite several times faster than a row a passage.
  const row = sql.get<{ ids: string }>(
    'SELECT json_group_array(rowid) AS ids FROM words WHERE words MATCH ?',
    expression,
  )
  const matches: Matches = new Map()
  let previous = -1
  for (const id of JSON.parse(row?.ids ?? '[]') as number[]) {
    const session = Math.floor(id / PASSAGES_PER_SESSION)
    if (session !== previous) matches.set(session, id)
    previous = session
  }
  return matches
}

/** Sessions by how many of the terms they hold anywhere, down to `fewest`. The rarest term's passage is shown. */
function* byTermCount(database: Database, terms: Term[], fewest: number): Generator<Matches> {
  const rarestFirst = terms.map(({ phrase }) => matching(database, phrase)).sort((one, other) => one.size - other.size)
  const found = new Map<number, { passage: number; count: number }>()
  for (const matches of rarestFirst) {
    for (const [session, passage] of matches) {
      const entry = found.get(session) ?? { passage, count: 0 }
      entry.count++
      found.set(session, entry)
    }
  }
  for (let count = terms.length; count >= fewest; count--) {
    yield new Map(
      [...found].filter(([, entry]) => entry.count === count).map(([session, { passage }]) => [session, passage]),
    )
  }
}

/** The matching sessions in tiers, best first. A tier is only worked out if those before it did not fill the answer. */
function* tiers(database: Database, terms: Term[], any: boolean): Generator<Matches> {
  if (!any && terms.length > 1) {
    const placed = terms.filter(({ signed }) => !signed)
    const signed = terms.filter(({ signed }) => signed).map(({ phrase }) => phrase)
    const length = placed.reduce((sum, { words }) => sum + words.length, 0)
    for (const gap of placed.length > 1 ? NEARNESS : []) {
      const near = `NEAR(${placed.map(({ phrase }) => phrase).join(' ')}, ${length - 2 + gap})`
      yield matching(database, [near, ...signed].join(' AND '))
    }
    yield matching(database, terms.map(({ phrase }) => phrase).join(' AND '))
  }
  yield* byTermCount(database, terms, any ? 1 : terms.length)
}

/** One hit a session: those with the terms closest together first, and among equals the live and the newest. */
export function search(database: Database, request: SearchRequest): Hit[] {
  const terms = termsOf(request.q)
  const { clause, values } = selection(database, request)
  const excerptOf = createExcerpter(terms)
  const hits: Hit[] = []
  const ranked = new Set<number>()
  for (const tier of terms.length ? tiers(database, terms, request.any) : []) {
    const numbers = [...tier.keys()].filter((number) => !ranked.has(number))
    for (const number of numbers) ranked.add(number)
    const sessions = database.sql.all<Session>(
      `SELECT * FROM sessions WHERE number IN (SELECT value FROM json_each(?)) AND ${clause} LIMIT CAST(? AS INTEGER)`,
      ...[JSON.stringify(numbers), ...values, request.limit - hits.length],
    )
    for (const session of sessions) {
      // Another process may have removed it since the index was read.
      const passage = passageById(database, tier.get(session.number) ?? 0)
      if (passage) hits.push({ ...summaryOf(database, session), ...excerptOf(passage) })
    }
    if (hits.length === request.limit) break
  }
  return hits
}
