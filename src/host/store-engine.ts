import { join } from 'node:path'
import type { Storage } from 'unstorage'
import { createEngine, type Engine } from '../api/engine.ts'
import { storeOperations } from '../api/operations/store-operations.ts'
import { messageOf } from '../errors.ts'
import { createStore, type Store, type StoreOptions } from '../lists/store.ts'
import { complain } from '../system/streams.ts'
import { fileKv } from './file-kv.ts'
import { githubToken } from './github-token.ts'
import { openSqlite } from './sqlite.ts'

function openStore(home: string, serving: boolean, kv: Storage): Store {
  const sql = openSqlite(join(home, 'store.db'))
  const options: StoreOptions = {
    sql,
    kv,
    now: Date.now,
    defer: (work) => void work.catch((error) => complain(messageOf(error))),
    github: {
      fetch: (...request) => fetch(...request),
      apiUrl: process.env.GITHUB_API_URL || undefined,
      token: githubToken,
    },
    sweepOnHandoff: serving,
  }
  return sql.withTables(() => createStore(options))
}

/** The store under `home`, on Node or Deno. */
export const storeEngine = (home: string, serving: boolean, kv: Storage = fileKv(home)): Engine =>
  createEngine(storeOperations, () => openStore(home, serving, kv))
