import type { Todo } from '../agents/format.ts'
import { redact } from '../redaction/redact.ts'
import { redactUnfinished } from '../redaction/unfinished.ts'
import { RULES_VERSION } from '../redaction/version.ts'
import { beginChore, choreOf, type Database, endChore } from './database.ts'
import { parseBookmark } from './ingest/bookmark.ts'
import { LIMITS } from './limits.ts'
import { retireOldIndex } from './old-index.ts'
import { movePassages, replacePassages } from './passage-writing.ts'
import {
  firstIdOf,
  ownTurnsOf,
  PASSAGE_CHARS,
  type Passage,
  passageById,
  passagesFrom,
  stretchesOf,
} from './passages.ts'
import { addToIndex, removeFromIndex } from './search/word-index.ts'
import { bookmarkOf, type Session, saveBookmark, updateSession } from './sessions.ts'
import { joinTurns, type LogTurn, redactTurns, startsOf } from './turn-text.ts'

/**
 * Each call ends by moving all the passages behind the text that it changed. A long session is therefore done in about
 * this many calls, or the work would grow with the square of its length.
 */
const CALLS_A_SESSION = 8

/** How far the upgrade of one session has got: it goes on with this passage. */
interface Place {
  rules: number
  session: number
  passage: number
}

const savedPlace = (database: Database): Place | null => JSON.parse(choreOf(database, 'upgrade') ?? 'null')

function placeIn(database: Database, session: Session): number {
  const place = savedPlace(database)
  return place?.rules === RULES_VERSION && place.session === session.number ? place.passage : firstIdOf(session.number)
}

function takeRun(database: Database, from: number, most: number): Passage[] {
  const run: Passage[] = []
  for (const passage of passagesFrom(database, from, 'on')) {
    if (run.push(passage) === most) break
  }
  return run
}

function areSame(turns: LogTurn[], others: LogTurn[]): boolean {
  const haveSameHeads = JSON.stringify(startsOf(turns)) === JSON.stringify(startsOf(others))
  return haveSameHeads && turns.every(({ text }, index) => text === others[index]?.text)
}

/** Redacts a run of passages as one text, and rewrites it if that changes it. Gives the session as it then is. */
function upgradeRun(database: Database, session: Session, run: Passage[]): Session {
  const stored = joinTurns(run.flatMap(ownTurnsOf))
  const redacted = redactTurns(stored, redact)
  if (!areSame(stored, redacted)) {
    const gained = replacePassages(database, run, redacted)
    beginChore(database, 'erase')
    return updateSession(database, session, { bytes: session.bytes + gained, rewrites: session.rewrites + 1 })
  }
  if (session.rules === 0) {
    // A write since the migration, or the previous run, may have indexed some of them.
    for (const { id } of run) removeFromIndex(database.sql, id)
    for (const passage of run) addToIndex(database.sql, passage.id, stretchesOf(passage))
  }
  return session
}

/** Redacts what a session keeps besides its log, and so ends its upgrade. */
function finish(database: Database, session: Session): void {
  const bookmark = parseBookmark(bookmarkOf(database, session))
  if (bookmark?.held?.record) {
    const held = { ...bookmark.held, record: redactUnfinished(bookmark.held.record) }
    saveBookmark(database, session, JSON.stringify({ ...bookmark, held }))
  }
  const todos: Todo[] = JSON.parse(session.todos)
  updateSession(database, session, {
    name: redact(session.name),
    cwd: session.cwd && redact(session.cwd),
    branch: session.branch && redact(session.branch),
    last_answer: session.last_answer && redact(session.last_answer),
    todos: JSON.stringify(todos.map((todo) => ({ ...todo, text: redact(todo.text) }))),
    rules: RULES_VERSION,
  })
}

/**
 * Upgrades about `budget` passages of a session, run by run.
 *
 * @returns `next` is the passage to go on with, unless the session is finished.
 */
function upgradeSome(database: Database, outdated: Session, budget: number): { read: number; next?: number } {
  const wanted = Math.max(budget, outdated.bytes / PASSAGE_CHARS / CALLS_A_SESSION)
  let session = outdated
  let next: number | undefined = placeIn(database, session)
  let movedUpTo = next
  let read = 0
  while (next !== undefined && read < wanted) {
    // Two at least, since the next run starts with the last one again: a secret may lie across any cut.
    const most = Math.max(2, Math.min(Math.ceil(wanted - read), LIMITS.upgradePassages))
    const gained = session.bytes - outdated.bytes
    const run = takeRun(database, next, most)
    // Only this run is moved now by what earlier runs gained. Moving all passages each time would be quadratic.
    for (const passage of run) if (passage.id > movedUpTo) passage.start += gained
    const lastId = Math.max(movedUpTo, run.at(-1)?.id ?? 0)
    movePassages(database, gained, movedUpTo, lastId)
    movedUpTo = lastId

    session = upgradeRun(database, session, run)
    read += run.length
    // The run may have shrunk to fewer passages.
    next = run.length < most ? undefined : passagesFrom(database, lastId, 'back').next().value?.id
  }
  movePassages(database, session.bytes - outdated.bytes, movedUpTo)
  if (next === undefined) finish(database, session)
  return { read, next }
}

function upgradeBatch(database: Database, sessions: Session[]): void {
  let budget: number = LIMITS.upgradePassages
  for (const session of sessions) {
    const { read, next } = upgradeSome(database, session, budget)
    if (next !== undefined) {
      const place: Place = { rules: RULES_VERSION, session: session.number, passage: next }
      beginChore(database, 'upgrade', JSON.stringify(place))
      return
    }
    budget -= Math.max(1, read)
    if (budget <= 0) break
  }
  endChore(database, 'upgrade')
}

function bytesLeft(database: Database): number {
  const outdated = database.sql.get<{ bytes: number | null }>(
    'SELECT sum(bytes) AS bytes FROM sessions WHERE rules < ?',
    RULES_VERSION,
  )
  const place = savedPlace(database)
  const done = place ? (passageById(database, place.passage)?.start ?? 0) : 0
  return Math.max(0, (outdated?.bytes ?? 0) - done)
}

/**
 * Brings one batch of older text up to date: it is redacted by today's rules, and what format 1 stored enters today's
 * index. A batch is one transaction, which also records where the next one starts.
 *
 * @param measure Also work out how much is left, which reads a row for each session.
 */
export function upgrade(database: Database, measure: boolean): { more: boolean; bytes_left: number | null } {
  const { sql } = database
  const outdated = (limit: number): Session[] =>
    sql.all(`SELECT * FROM sessions WHERE rules < ? ORDER BY rules, number LIMIT ${limit}`, RULES_VERSION)
  if (!outdated(1).length) return { more: false, bytes_left: 0 }
  sql.transaction(() => upgradeBatch(database, outdated(LIMITS.upgradePassages)))
  const more = outdated(1).length > 0
  if (!more) retireOldIndex(sql)
  return { more, bytes_left: measure ? bytesLeft(database) : null }
}
