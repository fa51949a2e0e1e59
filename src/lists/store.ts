import { createTokens, type Tokens } from '../access/tokens.ts'
import { createDeltas } from '../github/deltas.ts'
import type { Deltas } from '../github/types.ts'
import { migrate } from '../storage/migrate.ts'
import type { PublisherOptions } from '../storage/publisher.ts'
import type { Sql } from '../storage/sql.ts'
import { createLists, type Lists } from './lists.ts'
import { STORE_MIGRATIONS } from './schema.ts'
import { createSnapshots, type Snapshots } from './snapshots.ts'
import { createTransfer, type Transfer } from './transfer.ts'
import { createUpkeep, type Upkeep } from './upkeep.ts'

export interface StoreOptions extends PublisherOptions {
  github: {
    fetch: typeof fetch
    apiUrl?: string
    token(): Promise<string | undefined>
    /** Outside requests that one invocation may make. */
    maxRequests?: number
  }
  /** Sweep as soon as a hand-off arrives. The embedded CLI does not: it leaves that to a detached process. */
  sweepOnHandoff: boolean
}

/** What the parts of the store are built from. */
export interface Parts extends StoreOptions {
  sql: Sql
  deltas: Deltas
  snapshots: Snapshots
}

/** Everything that the store's operations can do. */
export interface Store {
  lists: Lists
  upkeep: Upkeep
  tokens: Tokens
  snapshots: Snapshots
  transfer: Transfer
}

/** Opens the store on a database, which it brings up to date first. */
export function createStore(options: StoreOptions): Store {
  const { sql, now, github } = options
  migrate(sql, STORE_MIGRATIONS)
  const deltas = createDeltas({ sql, now, ...github })
  const tokens = createTokens(sql, now)
  const snapshots = createSnapshots(options, deltas, tokens)
  const parts: Parts = { ...options, deltas, snapshots }
  const upkeep = createUpkeep(parts)
  return { lists: createLists(parts, upkeep), upkeep, tokens, snapshots, transfer: createTransfer(parts) }
}
