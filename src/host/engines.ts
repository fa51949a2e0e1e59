import type { Engine, Engines } from '../api/engine.ts'
import type { EngineName } from '../api/operation.ts'
import { OndeckError } from '../errors.ts'
import { pinnedNode } from './installation.ts'
import type { EngineOptions } from './local-engine.ts'

export interface OpenEngine {
  engine: Engine
  close?(): Promise<void>
}

/** The program to run an engine with, where this one should not. */
function otherNode(): string | undefined {
  if ('Deno' in globalThis || Number.parseInt(process.versions.node, 10) >= 24) return undefined
  const pinned = pinnedNode()
  if (pinned || process.getBuiltinModule('node:sqlite')) return pinned
  throw new OndeckError(
    'unavailable',
    `Node ${process.versions.node} has no SQLite, and ondeck's own Node is not installed. Use Node 24, or install ondeck with its optional dependencies.`,
  )
}

export interface OpenEngines {
  engines: Engines
  /** Opens an engine now; if `apart`, so that it works while this thread does. The first call reports a failure. */
  prepare(name: EngineName, apart?: boolean): Promise<void>
  close(): Promise<void>
}

/**
 * The two engines on the files under `home`, each opened when it is first called. One runs in a process of its own
 * where this Node has no SQLite. A server's history is always apart, so that indexing never delays a brief.
 */
export function openEngines(options: EngineOptions): OpenEngines {
  const opened = new Map<EngineName, Promise<OpenEngine>>()

  async function start(name: EngineName, apart: boolean): Promise<OpenEngine> {
    const node = otherNode()
    if (node || apart) return (await import('./child-engine.ts')).childEngine(name, options, node)
    return { engine: await (await import('./local-engine.ts')).localEngine(name, options) }
  }

  function open(name: EngineName, apart = options.serving && name === 'history'): Promise<OpenEngine> {
    const opening = opened.get(name) ?? start(name, apart)
    opened.set(name, opening)
    return opening
  }

  return {
    engines: {
      store: async (job) => (await open('store')).engine(job),
      history: async (job) => (await open('history')).engine(job),
    },
    prepare: async (name, apart) => void (await Promise.allSettled([open(name, apart)])),
    async close() {
      await Promise.allSettled([...opened.values()].map(async (opening) => (await opening).close?.()))
    },
  }
}
