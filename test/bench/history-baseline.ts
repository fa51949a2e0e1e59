import { spawnSync } from 'node:child_process'
import { DatabaseSync } from 'node:sqlite'
import { timed } from './measure.ts'

/** A baseline query is stopped here and counted as this long, which can only understate it. */
export const BASELINE_LIMIT_MS = 8000

/** The plain way: one FTS5 row a session. Gives the time of the inserts alone, and the text's size. */
export function buildBaseline(path: string, texts: Iterable<string>): { time: number; bytes: number } {
  const database = new DatabaseSync(path)
  database.exec("CREATE VIRTUAL TABLE logs USING fts5(text, tokenize = 'porter'); BEGIN")
  const insert = database.prepare('INSERT INTO logs VALUES (?)')
  let time = 0
  let bytes = 0
  for (const text of texts) {
    time += timed(() => insert.run(text))
    bytes += Buffer.byteLength(text)
  }
  time += timed(() => database.exec('COMMIT'))
  database.close()
  return { time, bytes }
}

const QUERY = `
  const [path, query] = process.argv.slice(1)
  const top = new (require('node:sqlite').DatabaseSync)(path).prepare(
    "SELECT rowid, snippet(logs, 0, '', '', '…', 32) FROM logs WHERE logs MATCH ? ORDER BY rank LIMIT 20")
  const start = performance.now()
  top.all(query)
  console.log(performance.now() - start)`

/** In a process of its own, since a running statement cannot be stopped. Only the statement is timed. */
export function baselineSearchTime(path: string, query: string): number {
  const options = { encoding: 'utf8', timeout: BASELINE_LIMIT_MS + 200 } as const
  const { stdout, stderr, signal } = spawnSync(process.execPath, ['-e', QUERY, path, query], options)
  if (!signal && !stdout) throw new Error(`The baseline query failed: ${stderr}`)
  return signal ? BASELINE_LIMIT_MS : Number.parseFloat(stdout)
}
