import type { Storage } from 'unstorage'
import { createEngine, type Engine } from '../api/engine.ts'
import type { EngineName } from '../api/operation.ts'
import { retentionDays } from '../api/retention.ts'
import { unoptimisedAtFirst } from './optimiser.ts'

export interface EngineOptions {
  home: string
  /** In a server, and not in a command that is about to exit. */
  serving: boolean
  /** Files under `home` unless given. */
  kv?: Storage
}

export interface OpenEngine {
  engine: Engine
  close?(): Promise<void>
}

/** An engine in this thread. It loads only its own half of the program. */
export async function localEngine(name: EngineName, { home, serving, kv }: EngineOptions): Promise<Engine> {
  if (name === 'history') {
    const [{ historyOperations }, { openHistory }] = await Promise.all([
      import('../api/operations/history.ts'),
      import('./history-engine.ts'),
    ])
    return createEngine(historyOperations, async () => {
      const history = await openHistory(home, retentionDays(process.env.ONDECK_HISTORY_RETENTION_DAYS))
      return { ...history, search: unoptimisedAtFirst(history.search) }
    })
  }
  const { storeEngine } = await import('./store-engine.ts')
  return storeEngine(home, serving, kv)
}
