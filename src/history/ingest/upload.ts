import { contextOf } from '../../redaction/redact.ts'
import { decode } from '../../text/utf8.ts'
import type { Database } from '../database.ts'
import { lastPassage } from '../passages.ts'
import {
  bookmarkOf,
  extended,
  findSession,
  hasForgottenParent,
  isLive,
  saveBookmark,
  saveSession,
  startSession,
} from '../sessions.ts'
import type { Outcome, Piece, SessionStatus } from '../types.ts'

function storePiece(database: Database, piece: Piece): Outcome {
  const found = findSession(database, piece.id)
  const forgotten = found ? found.state === 'forgotten' : hasForgottenParent(database, piece.id)
  if (forgotten && !piece.force) return 'forgotten'
  const kept = found?.state === 'kept' ? found : undefined
  if (piece.after !== (kept?.mark ?? null)) return 'conflict'

  const session = kept && !piece.restart ? kept : startSession(database, piece.id, found)
  saveSession(database, {
    ...extended(database, session, piece, piece.text, piece.retract),
    mark: piece.mark,
    stamp: piece.stamp ?? '',
  })
  if (piece.bookmark !== undefined) saveBookmark(database, session, 'upload', piece.bookmark)
  return 'stored'
}

/** Stores each piece that follows on from what its session holds, so a repeated or raced upload doubles nothing. */
export const storePieces = (database: Database, pieces: Piece[]): Outcome[] =>
  database.sql.transaction(() => pieces.map((piece) => storePiece(database, piece)))

function statusOf(database: Database, id: string, resume: boolean): SessionStatus[] {
  const session = findSession(database, id)
  if (!session)
    return hasForgottenParent(database, id) ? [{ id, state: 'forgotten', mark: '', stamp: '', live: false }] : []
  const status = { id, state: session.state, mark: session.mark, stamp: session.stamp, live: isLive(database, session) }
  if (!resume || session.state !== 'kept') return [status]
  const last = lastPassage(database, session.number)
  return [{ ...status, bookmark: bookmarkOf(database, session, 'upload'), tail: last && contextOf(decode(last.own)) }]
}

/**
 * Where each session stands; one that was never stored is left out.
 *
 * @param resume Also give what is needed to go on, read under the lock so that it all belongs to one mark.
 */
export function statusesOf(database: Database, ids: string[], resume: boolean): SessionStatus[] {
  const read = (): SessionStatus[] => ids.flatMap((id) => statusOf(database, id, resume))
  return resume ? database.sql.transaction(read) : read()
}
