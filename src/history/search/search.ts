import { characterStart } from '../../text/utf8.ts'
import type { Database } from '../database.ts'
import { summaryOf } from '../listing.ts'
import type { Session } from '../sessions.ts'
import { outcomeAt } from '../turns.ts'
import { type Candidate, type Candidates, findCandidates } from './candidates.ts'
import { type Sought, soughtBy } from './clues.ts'
import { periodIn } from './dates.ts'
import { bestMatch, excerptOf, matchesIn } from './excerpt.ts'
import { closePassages, type Preferences, rank, readBest } from './ranking.ts'
import { type Reading, readPassage } from './reading.ts'
import { createScope, logOf, type Scope } from './scope.ts'
import type { Excerpt, Hit, SearchRequest, SearchResult } from './types.ts'

const OUTCOME_CHARS = 300

/** One request, once its candidates are known. */
interface Search {
  database: Database
  request: SearchRequest
  scope: Scope
  sought: Sought
  found: Candidates
  read(passage: number): Reading | undefined
}

/** A place to show, in the log of this number. */
interface Place {
  candidate: Candidate
  log: number
  excerpt: Excerpt
  matches: number
  matchesExact: boolean
}

interface Page {
  places: Place[]
  total: number
}

function preferencesOf({ database, request, scope, sought, found }: Search): Preferences {
  const { pasted, clues } = sought
  const holdsAll = ({ holders }: Candidate): boolean =>
    clues.every(({ kind }, clue) => kind === 'part' || holders[clue])
  const mayHoldPasted = pasted && found.candidates.some(holdsAll)
  return {
    pasted: mayHoldPasted ? { term: pasted, passages: new Set(scope.lookUp(pasted.expression)) } : undefined,
    changed: sought.file?.changed,
    period: periodIn(request.q ?? '', database.now()),
    currentProject: request.current_project?.toLowerCase(),
    byDate: !request.q?.trim() && !request.ref,
  }
}

/** The best place of each session, the best session first. */
function bestSessions(search: Search): Page {
  const { request, found, read } = search
  const preferences = preferencesOf(search)
  const page = rank(found, preferences, read).slice(request.offset, request.offset + request.limit)
  const places = page.flatMap((ranked): Place[] => {
    if (!ranked.shown) readBest(ranked, preferences, read)
    const { candidate, readings, shown } = ranked
    if (!shown) return []
    const pasted = preferences.pasted?.passages.has(shown.passage.id) ? preferences.pasted.term : undefined
    const excerpt = excerptOf(shown, bestMatch(shown, found, pasted), found.clues)
    const unread = candidate.passages.size - readings.length
    const matches = readings.reduce((sum, reading) => sum + matchesIn(reading, found.clues).length, unread)
    return [{ candidate, log: logOf(shown.passage.id), excerpt, matches: Math.max(1, matches), matchesExact: !unread }]
  })
  return { places, total: found.candidates.length }
}

/** Every match of one session in the order of its log, and then those of its subagents. */
function everyMatch({ request, found, read }: Search): Page {
  const [candidate] = found.candidates
  if (!candidate) return { places: [], total: 0 }
  const isSubagent = (passage: number): number => Number(logOf(passage) !== candidate.family.number)
  const passages = [...candidate.passages.keys()].sort(
    (one, other) => isSubagent(one) - isSubagent(other) || one - other,
  )
  const shown: { log: number; excerpt: Excerpt }[] = []
  let total = 0
  for (const passage of passages) {
    const reading = read(passage)
    if (!reading) continue
    for (const match of matchesIn(reading, found.clues)) {
      const onPage = total >= request.offset && shown.length < request.limit
      if (onPage) shown.push({ log: logOf(passage), excerpt: excerptOf(reading, match, found.clues) })
      total++
    }
  }
  return { places: shown.map((place) => ({ ...place, candidate, matches: total, matchesExact: true })), total }
}

function shortened(outcome: string | null): string | null {
  if (!outcome) return null
  const text = outcome
    .slice(0, OUTCOME_CHARS * 10)
    .replace(/\s+/g, ' ')
    .trim()
  return text.length > OUTCOME_CHARS ? `${text.slice(0, characterStart(text, OUTCOME_CHARS)).trimEnd()}…` : text
}

function hitsOf({ database, sought }: Search, places: Place[]): Hit[] {
  const numbers = places.flatMap(({ log, candidate }) => [log, candidate.family.number])
  const rows = database.sql.all<Session>(
    'SELECT * FROM sessions WHERE number IN (SELECT value FROM json_each(?))',
    JSON.stringify(numbers),
  )
  const summaries = new Map(rows.map((session) => [session.number, summaryOf(database, session)]))
  return places.flatMap(({ candidate: { family, holders }, log, excerpt, matches, matchesExact }) => {
    const own = summaries.get(log)
    const head = summaries.get(family.number)
    if (!own || !head) return []
    const fileUse = sought.file?.changed.has(family) ? 'changed' : 'read'
    return {
      // A hit in a subagent's log is its parent's, but has the id under which its offset opens.
      ...head,
      session_id: own.session_id,
      short_id: own.short_id,
      parent: own.parent,
      ...excerpt,
      missing: sought.clues.filter(({ kind }, clue) => kind === 'telling' && !holders[clue]).map(({ text }) => text),
      matches,
      matches_exact: matchesExact,
      file_use: sought.file ? fileUse : null,
      outcome: shortened(outcomeAt(database, log, excerpt.offset)),
    }
  })
}

/** One hit a session, the best first; or with `session`, every match in that one. docs/search.md has the rules. */
export function search(database: Database, request: SearchRequest): SearchResult {
  const scope = createScope(database, request)
  const sought = soughtBy(database, scope, request)
  const { clues, file } = sought
  const thorough = request.session || request.role ? Number.POSITIVE_INFINITY : closePassages(clues.length)
  const all = findCandidates(scope, clues, thorough)
  const found = { ...all, candidates: all.candidates.filter(({ family }) => file?.used.has(family) ?? true) }
  const read = (passage: number): Reading | undefined =>
    readPassage(database, passage, { clues, role: request.role, project: scope.familyOf(passage).project })

  const current: Search = { database, request, scope, sought, found, read }
  const { places, total } = request.session ? everyMatch(current) : bestSessions(current)
  const next = request.offset + request.limit
  return { hits: hitsOf(current, places), total, next_offset: next < total ? next : null, prefixes: sought.prefixes }
}
