import { createTokens, type Tokens } from '../access/tokens.ts'
import { createDeltas } from '../github/deltas.ts'
import { migrate } from '../storage/migrate.ts'
import { type Backups, createBackups } from './backup/backups.ts'
import type { Context, StoreOptions } from './context.ts'
import { createForgetting, type Forgetting } from './forget.ts'
import { addHostsToNames } from './intake/upgrade.ts'
import { createLists, type Lists } from './lists.ts'
import { createRevising, type Revising } from './revising/revising.ts'
import { STORE_MIGRATIONS } from './schema.ts'
import { createSnapshots, type Snapshots } from './snapshots.ts'
import { createUpkeep, type Upkeep } from './upkeep.ts'

export type { StoreOptions }

/** Everything that the store's operations can do. */
export interface Store {
  lists: Lists
  revising: Revising
  forgetting: Forgetting
  upkeep: Upkeep
  tokens: Tokens
  snapshots: Snapshots
  backups: Backups
}

/** Opens the store on a database, which it brings up to date first. */
export function createStore(options: StoreOptions): Store {
  const { sql, now, github } = options
  migrate(sql, STORE_MIGRATIONS)
  addHostsToNames(sql)
  const context: Context = { ...options, deltas: createDeltas({ sql, now, ...github }) }
  const tokens = createTokens(sql, now)
  const snapshots = createSnapshots(context, tokens)
  const upkeep = createUpkeep(context, snapshots)
  return {
    lists: createLists(context, snapshots, upkeep),
    revising: createRevising(context, snapshots),
    forgetting: createForgetting(context, snapshots),
    upkeep,
    tokens,
    snapshots,
    backups: createBackups(context, snapshots),
  }
}
