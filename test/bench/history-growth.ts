import { join } from 'node:path'
import * as zlib from 'node:zlib'
import { openSqlite } from '../../src/cli/host/sqlite.ts'
import { createHistory, type History } from '../../src/history/history.ts'
import { DAY } from '../../src/text/phrases.ts'
import type { TextSource } from './corpus.ts'
import { grows, medianTime, timed } from './measure.ts'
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
  const sql = openSqlite(join(folder, `growth-${scale}.db`))
  let now = Date.now()
  const history = createHistory({ sql, now: () => now, retentionDays: 30, zlib })
  const add = (id: string, length: number): unknown =>
    history.upload([{ id, after: null, mark: '', text: textOfLength(source, length) }])
  add('long', SMALL.longChars * scale)
  for (let count = 0; count < SMALL.sessions * scale; count++) add(`session-${count}`, SMALL.sessionChars)

  const times = {
    'Log tail, of a 10 MB log against 1 MB': medianTime(51, () =>
      history.log({ id: 'long', tail_bytes: 65_536, strip_ansi: true }),
    ),
    'Session list, of 1,000 against 100': medianTime(51, () =>
      history.list({ limit: 20, offset: 0, include_live: true }),
    ),
    'History export, 40 MB against 4 MB': medianTime(3, () => exportAll(history)),
    'Retention sweep, 40 MB against 4 MB': timed(() => {
      now += 31 * DAY
      while (history.expire());
    }),
  }
  sql.close()
  return times
}

/** Times what has no outside baseline at two sizes: nothing may grow faster than its input. */
export function growthRows(source: TextSource, folder: string): Row[] {
  const [small, large] = [timesAt(1, source, folder), timesAt(10, source, folder)]
  return Object.entries(large).map(([what, time]) => grows(what, time, small[what] as number))
}
