import { OndeckError } from '../errors.ts'
import type { Sql } from '../storage/sql.ts'
import { DAY } from '../text/phrases.ts'
import type { Zlib } from './types.ts'

/** The history database, with what it takes from its host. */
export interface Database {
  sql: Sql
  now(): number
  /** 0 keeps sessions for ever. */
  retentionDays: number
  zlib: Zlib
}

/** A session that last received data at or before this time has expired. */
export const expiryOf = ({ now, retentionDays }: Database): number =>
  retentionDays > 0 ? now() - retentionDays * DAY : -1

export const noSuchSession = (id: string): OndeckError =>
  new OndeckError('not_found', `There is no session "${id}". \`ondeck session history\` lists them.`)
