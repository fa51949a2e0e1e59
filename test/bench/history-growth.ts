import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import * as zlib from 'node:zlib'
import { OWNER } from '../../src/access/scopes.ts'
import { createHistory, type History } from '../../src/history/history.ts'
import { openSqlite } from '../../src/host/sqlite.ts'
import { DAY } from '../../src/text/phrases.ts'
import type { TextSource } from './corpus.ts'
import { grows, median, medianTime, timed } from './measure.ts'
import type { Row } from './row.ts'

const SMALL = { sessions: 100, sessionChars: 30_000, longChars: 1e6 }

export function textOfLength(source: TextSource, length: number): string {
  let text = ''
  while (text.length < length) text += source.stretch(length)
  return text.slice(0, length).toWellFormed()
}

function exportAll(history: History): void {
  for (let cursor: string | null | undefined; cursor !== null; ) cursor = history.export(cursor).next
}

function timesAt(scale: number, source: TextSource, folder: string): Record<string, number> {
  const sql = openSqlite(join(mkdtempSync(join(folder, 'growth-')), 'history.db'))
  let now = Date.now()
  const history = createHistory({ sql, now: () => now, retentionDays: 30, zlib })
  const add = (id: string, length: number): unknown =>
    history.upload([{ id, after: null, mark: '', text: textOfLength(source, length) }], OWNER)
  add('long', SMALL.longChars * scale)
  for (let count = 0; count < SMALL.sessions * scale; count++) add(`session-${count}`, SMALL.sessionChars)

  const times = {
    'Log tail, of a 10 MB log against 1 MB': medianTime(51, () =>
      history.log({ id: 'long', tail_bytes: 65_536, strip_ansi: true }, OWNER),
    ),
    'Last turns, of a 10 MB log against 1 MB': medianTime(51, () =>
      history.turns({ id: 'long', end: true, max_bytes: 65_536, fold_bytes: 0, strip_ansi: true }, OWNER),
    ),
    'Session list, of 1,000 against 100': medianTime(51, () =>
      history.list({ limit: 20, offset: 0, include_live: true }),
    ),
    'History export, 40 MB against 4 MB': medianTime(3, () => exportAll(history)),
    'Retention sweep, 40 MB against 4 MB': timed(() => {
      now += 31 * DAY
      while (history.expire(true));
    }),
  }
  sql.close()
  return times
}

/** Times what has no outside baseline at two sizes: nothing may grow faster than its input. */
export function growthRows(source: TextSource, folder: string): Row[] {
  // A sweep can be timed only once on a store, so each size has three.
  const rounds = (scale: number): Record<string, number>[] => [1, 2, 3].map(() => timesAt(scale, source, folder))
  const middle = (times: Record<string, number>[], what: string): number =>
    median(times.map((each) => each[what] as number))
  const [small, large] = [rounds(1), rounds(10)]
  return Object.keys(large[0] ?? {}).map((what) => grows(what, middle(large, what), middle(small, what)))
}
