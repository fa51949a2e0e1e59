import type { Database } from '../database.ts'
import { summaryOf } from '../listing.ts'
import type { Session } from '../sessions.ts'
import { findCandidates, type IndexFindings } from './candidates.ts'
import { type Sought, soughtBy } from './clues.ts'
import { periodIn } from './dates.ts'
import { bestMatch, byteAt, excerptOf, matchesIn } from './excerpt.ts'
import type { Family } from './families.ts'
import { outcomeOf } from './outcome.ts'
import { forEachLog, holds, logOf, type Postings, union } from './postings.ts'
import { type Preferences, rankedPage } from './ranking.ts'
import { type ClueOccurrence, type ReadPassage, readPassage } from './reading.ts'
import { createScope, type SearchScope } from './scope.ts'
import type { Candidate } from './tally.ts'
import type { Term } from './terms.ts'
import type { Hit, SearchRequest, SearchResult } from './types.ts'

/** One request, once its candidates are known. */
interface Search {
  database: Database
  request: SearchRequest
  scope: SearchScope
  sought: Sought
  findings: IndexFindings
  read(passage: number): ReadPassage | undefined
}

/** A match to show, and how many its session has. */
interface Place {
  candidate: Candidate
  reading: ReadPassage
  match: ClueOccurrence[]
  matches: number
  matchesExact: boolean
}

interface Page {
  places: Place[]
  total: number
  offset: number
}

/** Reading so many passages takes about as long as looking up a phrase with common words in it. */
const PHRASE_PASSAGES = 24

/** The passages that hold the whole query as one phrase. Most queries were not pasted, so that is ruled out first. */
function passagesHolding(pasted: Term, { scope, findings, read }: Search): Postings {
  // A reference or a file comes with its passages, and is no word.
  const words = findings.clues.filter(({ kind, passages }) => kind !== 'part' && !passages).length
  const withAllWords = words > 1 ? findings.tally.passagesWith(words, PHRASE_PASSAGES) : undefined
  function holdsPasted(passage: number): boolean {
    const reading = read(passage)
    return Boolean(reading && pasted.find(reading.folded, null).length)
  }
  if (withAllWords) return withAllWords.filter(holdsPasted)
  if (pasted.opening && !scope.lookUp(pasted.opening).length) return []
  return scope.lookUp(pasted.expression)
}

function pastedIn(search: Search): Preferences['pasted'] {
  const { scope, sought } = search
  if (!sought.pasted) return undefined
  const postings = passagesHolding(sought.pasted, search)
  const passages = new Map<Family, Postings>()
  forEachLog(postings, (_log, from, to) => {
    const family = scope.familyOf(postings[from] as number)
    passages.set(family, (passages.get(family) ?? []).concat(postings.slice(from, to)))
  })
  return { term: sought.pasted, passages }
}

function preferencesOf(search: Search): Preferences {
  const { database, request, sought } = search
  return {
    pasted: pastedIn(search),
    changed: sought.file?.changed,
    period: periodIn(request.q ?? '', database.now()),
    currentProject: request.current_project?.toLowerCase(),
    byDate: !request.q?.trim() && !request.ref,
  }
}

/** The best place of each session, the best session first. */
function bestSessions(search: Search): Page {
  const { request, findings, read } = search
  const preferences = preferencesOf(search)
  const page = rankedPage(findings, preferences, read, request)
  const places = page.flatMap(({ candidate, readings, shown }): Place[] => {
    if (!shown) return []
    const { pasted } = preferences
    const holdsPasted = holds(pasted?.passages.get(candidate.family) ?? [], shown.passage.id)
    const match = bestMatch(shown, findings, holdsPasted ? pasted?.term : undefined)
    // Each passage that was not read holds at least one match.
    const unread = candidate.passages - readings.length
    const matches = readings.reduce((sum, reading) => sum + matchesIn(reading, findings.clues).length, unread)
    return [{ candidate, reading: shown, match, matches: Math.max(1, matches), matchesExact: !unread }]
  })
  return { places, total: findings.candidates.length, offset: request.offset }
}

/** Every match of one session in the order of its log, and then those of its subagents. */
function everyMatch({ request, findings, read }: Search): Page {
  const [candidate] = findings.candidates
  if (!candidate) return { places: [], total: 0, offset: request.offset }
  const all = union(...findings.postings.filter((_, clue) => findings.clues[clue]?.kind !== 'part'))
  const isOwn = (passage: number): boolean => logOf(passage) === candidate.family.number
  const passages = [...all.filter(isOwn), ...all.filter((passage) => !isOwn(passage))]

  /** Whether the page starts with this match, or before it. */
  function hasReached(reading: ReadPassage, match: ClueOccurrence[], index: number): boolean {
    const { around, offset } = request
    if (around === undefined) return index >= offset
    // `around` is a byte of the session's own log, which its subagents follow.
    if (isOwn(passages[0] as number) && !isOwn(reading.passage.id)) return true
    const { start, withOverlap } = reading.passage
    return start + withOverlap.length >= around && byteAt(reading, match.at(-1)?.start ?? 0) >= around
  }

  const shown: { reading: ReadPassage; match: ClueOccurrence[] }[] = []
  let total = 0
  let passed = 0
  for (const passage of passages) {
    const reading = read(passage)
    if (!reading) continue
    for (const match of matchesIn(reading, findings.clues)) {
      if (!shown.length && !hasReached(reading, match, total)) passed++
      else if (shown.length < request.limit) shown.push({ reading, match })
      total++
    }
  }
  const places = shown.map((place) => ({ ...place, candidate, matches: total, matchesExact: true }))
  return { places, total, offset: passed }
}

function hitsOf({ database, sought }: Search, places: Place[]): Hit[] {
  const numbers = places.flatMap(({ reading, candidate }) => [logOf(reading.passage.id), candidate.family.number])
  const rows = database.sql.all<Session>(
    'SELECT * FROM sessions WHERE number IN (SELECT value FROM json_each(?))',
    JSON.stringify(numbers),
  )
  const summaries = new Map(rows.map((session) => [session.number, summaryOf(database, session)]))
  return places.flatMap(({ candidate: { family, holders }, reading, match, matches, matchesExact }) => {
    const own = summaries.get(logOf(reading.passage.id))
    const head = summaries.get(family.number)
    if (!own || !head) return []
    const fileUse = sought.file?.changed.has(family) ? 'changed' : 'read'
    return {
      // A hit in a subagent's log is its parent's, but has the id under which its offset opens.
      ...head,
      session_id: own.session_id,
      short_id: own.short_id,
      parent: own.parent,
      ...excerptOf(reading, match, sought.clues),
      missing: sought.clues.filter(({ kind }, clue) => kind === 'telling' && !holders[clue]).map(({ text }) => text),
      matches,
      matches_exact: matchesExact,
      file_use: sought.file ? fileUse : null,
      outcome: outcomeOf(database, reading, match[0]?.start ?? 0),
    }
  })
}

/** One hit a session, the best first; or with `session`, every match in that one. docs/search.md has the rules. */
export function search(database: Database, request: SearchRequest): SearchResult {
  const scope = createScope(database, request)
  const sought = soughtBy(database, scope, request)
  // The matches of one session have the order of its log. Those of one role were all said, or all printed.
  const findings = findCandidates(scope, sought, !request.session && !request.role)
  const { clues, postings } = findings
  const readings = new Map<number, ReadPassage | undefined>()
  function read(passage: number): ReadPassage | undefined {
    const project = scope.familyOf(passage).project
    const reading =
      readings.get(passage) ?? readPassage(database, passage, { clues, postings, role: request.role, project })
    // All matches of one session may take any number of passages, each of which is read once.
    if (!request.session) readings.set(passage, reading)
    return reading
  }

  const current: Search = { database, request, scope, sought, findings, read }
  const { places, total, offset } = request.session ? everyMatch(current) : bestSessions(current)
  const next = offset + request.limit
  return {
    hits: hitsOf(current, places),
    total,
    offset,
    next_offset: next < total ? next : null,
    prefixes: sought.prefixes,
    no_sessions: !total && !scope.size().passages,
  }
}
