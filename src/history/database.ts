import { OndeckError } from '../errors.ts'
import type { Sql } from '../storage/sql.ts'
import { DAY } from '../text/phrases.ts'
import type { LogTurn } from './turn-text.ts'
import type { Zlib } from './types.ts'

/** The history database, with what it takes from its host. */
export interface Database {
  sql: Sql
  now(): number
  /** 0 keeps sessions for ever. */
  retentionDays: number
  zlib: Zlib
  /** Rows count against a daily quota that the lists need too, so no call may write many of them. */
  metered?: boolean
  /** Passages that are stored and still to be indexed, by id. See `addingText`. */
  unindexed?: Map<number, LogTurn[]>
}

/** A session that last received data at or before this time has expired. */
export const expiryOf = ({ now, retentionDays }: Database): number =>
  retentionDays > 0 ? now() - retentionDays * DAY : -1

export const noSuchSession = (id: string): OndeckError =>
  new OndeckError('not_found', `There is no session "${id}". \`ondeck session history\` lists them.`)

/** `erase`: removed words still lie in the index. `upgrade`: how far the upgrade of a session has got. */
type Chore = 'erase' | 'upgrade'

export const choreOf = ({ sql }: Database, name: Chore): string | undefined =>
  sql.get<{ value: string }>('SELECT value FROM chores WHERE name = ?', name)?.value

export function beginChore(database: Database, name: Chore, value = ''): void {
  if (choreOf(database, name) !== value) database.sql.run('INSERT OR REPLACE INTO chores VALUES (?, ?)', name, value)
}

export function endChore({ sql }: Database, name: Chore): void {
  sql.run('DELETE FROM chores WHERE name = ?', name)
}
