import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '../errors.ts'
import { openSqlite } from './sqlite.ts'
import { damaged } from './sqlite-file.ts'

function damageOf(path: string): string[] {
  try {
    const sql = openSqlite(path)
    const verdict = sql.get<{ quick_check: string }>('PRAGMA quick_check(1)')?.quick_check ?? 'ok'
    sql.close()
    return verdict === 'ok' ? [] : [damaged(path, verdict.replaceAll('\n', ' ')).message]
  } catch (error) {
    return [messageOf(error)]
  }
}

/** Reads every page of the databases under `home`, and gives a sentence for each that is not sound. */
export function damageIn(home: string): string[] {
  const files = ['store.db', 'history.db'].map((name) => join(home, name))
  return files.filter((path) => existsSync(path)).flatMap(damageOf)
}
