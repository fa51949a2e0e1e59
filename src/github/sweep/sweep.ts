import { messageOf } from '../../errors.ts'
import type { Sql } from '../../storage/sql.ts'
import { iso } from '../../text/phrases.ts'
import { SIGN_IN } from '../notices.ts'
import { openProgressRows } from '../progress-rows.ts'
import { openSubjectRows } from '../subject-rows.ts'
import type { DeltaOptions, Watch } from '../types.ts'
import { connectToGitHub } from './connection.ts'
import { execute } from './execute.ts'
import { couldNotAnswer, Halt } from './failures.ts'
import { createPlanner } from './planner.ts'
import { recordSweep } from './record.ts'

function nextSweepNumber(sql: Sql): number {
  const counting =
    'INSERT INTO delta_sweeps VALUES (1, 1) ON CONFLICT DO UPDATE SET latest = latest + 1 RETURNING latest'
  return sql.all<{ latest: number }>(counting)[0]?.latest ?? 1
}

const asHalt = (error: unknown): Halt =>
  error instanceof Halt ? error : new Halt('fatal', couldNotAnswer(messageOf(error)))

/** Plans from the store, reads GitHub while holding no lock, and records the result in one transaction. */
export async function sweep(options: DeltaOptions, watches: Watch[]): Promise<string[]> {
  const { sql, now } = options
  const connection = await connectToGitHub(options).catch(
    (error) => new Halt('fatal', `The GitHub token could not be read (${messageOf(error)}). ${SIGN_IN}.`),
  )
  const signedIn = connection instanceof Halt || connection.signedIn
  const number = nextSweepNumber(sql)
  const sweptAt = now()
  const planner = createPlanner(openSubjectRows(sql), number, iso(sweptAt), signedIn)
  const progressRows = openProgressRows(sql)
  const plans = watches.map((watch) => planner.plan(watch, progressRows.load(watch.project)))
  const halt = connection instanceof Halt ? connection : await execute(connection, planner, plans, number).catch(asHalt)
  const seen = connection instanceof Halt ? undefined : connection.began()
  return sql.transaction(() => recordSweep(sql, plans, { sweep: number, sweptAt, seen, signedIn, halt }))
}
