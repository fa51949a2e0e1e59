import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { HISTORY_MIGRATIONS } from '../../src/history/schema.ts'
import { openSqlite } from '../../src/host/sqlite.ts'
import { migrate } from '../../src/storage/migrate.ts'

export interface OldSession {
  id: string
  /** Each is stored as it is, without redaction, and with the start of the next. */
  passages: string[]
  name?: string
  source?: string
  stamp?: string
  bookmarks?: { upload?: object; append?: object }
}

/** Writes a history of format 1 under `home`, with the rows that the first release wrote. */
export function writeFormat1(home: string, sessions: Iterable<OldSession>): void {
  const sql = openSqlite(join(home, 'history.db'))
  migrate(sql, HISTORY_MIGRATIONS.slice(0, 1))
  const now = Date.now()
  sql.transaction(() => {
    let number = 0
    for (const { id, passages, name = id, source = 'text', stamp = '', bookmarks = {} } of sessions) {
      number++
      let start = 0
      for (const [place, own] of passages.entries()) {
        const text = own + (passages[place + 1] ?? '').slice(0, 400)
        const passage = number * 2 ** 20 + place
        sql.run(
          'INSERT INTO passages VALUES (?, ?, ?, ?)',
          passage,
          start,
          Buffer.byteLength(own),
          zstdCompressSync(text),
        )
        sql.run('INSERT INTO words (rowid, text) VALUES (CAST(? AS INTEGER), ?)', passage, text)
        start += Buffer.byteLength(own)
      }
      const row = [number, id, name, source, now, now, start, stamp]
      sql.run("INSERT INTO sessions VALUES (?, ?, 'kept', ?, 'acme/web', ?, ?, ?, 0, ?, 0, 'old', ?)", ...row)
      for (const [writer, bookmark] of Object.entries(bookmarks)) {
        sql.run('INSERT INTO bookmarks VALUES (?, ?, ?)', number, writer, JSON.stringify(bookmark))
      }
    }
  })
  sql.close()
}
