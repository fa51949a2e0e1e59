import { requireProject } from '../../access/authorize.ts'
import type { Caller } from '../../access/scopes.ts'
import type { Todo } from '../../agents/format.ts'
import { contextOf, redact, redactName } from '../../redaction/redact.ts'
import { RULES_VERSION } from '../../redaction/version.ts'
import { readable } from '../../text/escapes.ts'
import { shortened } from '../../text/phrases.ts'
import { oneLine } from '../../text/terminal.ts'
import { decode } from '../../text/utf8.ts'
import { beginChore, type Database } from '../database.ts'
import { LIMITS } from '../limits.ts'
import { addingText, extendLog } from '../passage-writing.ts'
import { lastPassage } from '../passages.ts'
import {
  bookmarkOf,
  findSession,
  isInReach,
  isLive,
  parentNamedIn,
  type Session,
  saveBookmark,
  startSession,
  updateSession,
} from '../sessions.ts'
import { type LogTurn, plainText, type Role, saidIn } from '../turn-text.ts'
import type { Addition, Piece, PieceOutcome, PlanChange, SessionStatus } from '../types.ts'
import { redactAfter } from './pipeline.ts'

const ANSWER_CHARS = 300
/** An agent's program writes the other turns by itself, also in a session that was only opened. */
const ACTIVE_ROLES = new Set<Role | null>(['user', 'assistant', 'tool_call'])

/** The end of a session's text, which the redaction of what follows must see. */
export function tailOf(database: Database, session: Session): string {
  const last = lastPassage(database, session.number)
  return last ? contextOf(decode(last.own)) : ''
}

/** Text that today's rules have not seen is redacted here. */
function redactedText(database: Database, session: Session, addition: Addition): { added: LogTurn[]; retract: string } {
  const { text = '', turns = [], retract = '', rules = 0 } = addition
  const given = [...plainText(text), ...turns]
  if (rules >= RULES_VERSION || !given.length) return { added: given, retract }
  const tail = tailOf(database, session)
  const retracted = tail.endsWith(retract) ? retract : ''
  const more = redactAfter(tail.slice(0, tail.length - retracted.length), given, redact)
  return { added: more.added, retract: more.retract + retracted }
}

function lastAnswerIn(turns: LogTurn[]): string | undefined {
  const answer = turns.findLast(({ role, continued }) => role === 'assistant' && !continued)
  if (!answer) return undefined
  const start = saidIn(answer, answer.text).slice(0, 4 * ANSWER_CHARS)
  return shortened(oneLine(readable(start)).replace(/\s+/g, ' ').trim().toWellFormed(), ANSWER_CHARS)
}

function changedPlan(stored: string, { replace, todos: changes }: PlanChange): string {
  const todos: Todo[] = replace ? [] : JSON.parse(stored)
  for (const { id, text, done } of changes) {
    const known = id === undefined ? undefined : todos.find((todo) => todo.id === id)
    if (known) Object.assign(known, { text: text ? redactName(text) : known.text, done: done ?? known.done })
    else if (text) todos.push({ id, text: redactName(text), done: done ?? false })
  }
  const kept = todos.length > LIMITS.todos ? todos.filter(({ done }) => !done) : todos
  return JSON.stringify(kept.slice(0, LIMITS.todos))
}

function liveUntil(now: number, live: boolean | undefined): number | undefined {
  if (live === undefined) return undefined
  return live ? now + LIMITS.silenceMs : 0
}

/**
 * Adds text and facts to a session. Everything that history holds is stored through here.
 *
 * @param also Other changes to the session's row.
 * @returns The session as it then is.
 */
export function addToSession(
  database: Database,
  session: Session,
  addition: Addition,
  also: Partial<Session>,
): Session {
  const now = database.now()
  const { added, retract } = redactedText(database, session, addition)
  const grows = Boolean(added.length || retract)
  if (retract) beginChore(database, 'erase')
  return updateSession(database, session, {
    name: (addition.name && redactName(addition.name)) || undefined,
    project: addition.project?.toLowerCase(),
    source: addition.source,
    created_at: addition.created_at,
    skipped: addition.skipped,
    live_until: liveUntil(now, addition.live),
    parent: session.parent ?? (addition.parent === session.id ? null : addition.parent),
    cwd: session.cwd ?? (addition.cwd && redact(addition.cwd)),
    branch: addition.branch && redactName(addition.branch),
    agent_id: session.agent_id ?? addition.agent_id,
    wrapped_up: addition.wrapped_up === undefined ? undefined : Number(addition.wrapped_up),
    todos: addition.plan && changedPlan(session.todos, addition.plan),
    last_answer: lastAnswerIn(added),
    last_turn_at: added.findLast(({ time, role }) => time && ACTIVE_ROLES.has(role))?.time,
    received_at: grows ? now : undefined,
    bytes: grows ? extendLog(database, session.number, added, retract) : undefined,
    rewrites: session.rewrites + Number(Boolean(retract)),
    rules: Math.min(session.rules, RULES_VERSION),
    ...also,
  })
}

function isForgotten(database: Database, id: string, found: Session | undefined, parent?: string): boolean {
  const deciding = found ?? findSession(database, parentNamedIn(id) ?? parent ?? '')
  return deciding?.state === 'forgotten'
}

/** Once swept, an expired or forgotten session belongs to no project. */
const holdsData = (session: Session): boolean => session.state === 'kept' || session.project !== null

/** A write needs the right to the project that a session is in, and to the one that it is put in. */
export function requireWrite(caller: Caller, found: Session | undefined, project: string | undefined): void {
  const isStored = found !== undefined && holdsData(found)
  if (isStored) requireProject(caller, found?.project)
  if (project || !isStored) requireProject(caller, project)
}

function storePiece(database: Database, piece: Piece, caller: Caller): PieceOutcome {
  const found = findSession(database, piece.id)
  if (isForgotten(database, piece.id, found, piece.parent) && !piece.force) return 'forgotten'
  const kept = found?.state === 'kept' ? found : undefined
  if (kept) requireWrite(caller, kept, piece.project)
  if (piece.after !== (kept?.mark ?? null)) return 'conflict'
  if (!kept) requireWrite(caller, found, piece.project)

  const session = kept && !piece.restart && !piece.excluded ? kept : startSession(database, piece.id, found)
  if (piece.excluded) {
    updateSession(database, session, { state: 'expired', project: null, stamp: piece.stamp })
    return 'stored'
  }
  addToSession(database, session, piece, { mark: piece.mark, stamp: piece.stamp ?? '' })
  if (piece.bookmark !== undefined) saveBookmark(database, session, piece.bookmark)
  return 'stored'
}

/** Stores each piece that follows on from what its session holds, so a repeated or raced upload doubles nothing. */
export const storePieces = (database: Database, pieces: Piece[], caller: Caller): PieceOutcome[] =>
  addingText(database, (open) => pieces.map((piece) => storePiece(open, piece, caller)))

/**
 * Where a session stands; nothing for one that was never stored.
 *
 * @param resume Also give what is needed to go on.
 */
export function statusOf(database: Database, id: string, resume: boolean, caller: Caller): SessionStatus[] {
  const session = findSession(database, id)
  if (!session) {
    return isForgotten(database, id, session) ? [{ id, state: 'forgotten', mark: '', stamp: '', live: false }] : []
  }
  if (holdsData(session) && !isInReach(caller, session)) return []
  const { state, mark, stamp, project } = session
  const status = { id, state, mark, stamp, live: isLive(database, session), project: project ?? undefined }
  if (!resume || session.state !== 'kept') return [status]
  return [{ ...status, bookmark: bookmarkOf(database, session), tail: tailOf(database, session) }]
}
