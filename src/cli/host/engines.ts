import type { Engine, Engines } from '../../api/engine.ts'
import type { EngineName } from '../../api/operation.ts'
import { OndeckError } from '../../errors.ts'
import { pinnedNode } from './installation.ts'
import { type EngineOptions, localEngine } from './local-engine.ts'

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

/**
 * The two engines on the files under `home`, each opened when it is first called. One runs in a process of its own
 * where this Node has no SQLite, and a server's history always does, so that indexing never delays a brief.
 */
export function openEngines(options: EngineOptions): { engines: Engines; close(): Promise<void> } {
  const opened = new Map<EngineName, Promise<OpenEngine>>()

  async function open(name: EngineName): Promise<OpenEngine> {
    const node = otherNode()
    if (!node && !(options.serving && name === 'history')) return { engine: await localEngine(name, options) }
    return (await import('./child-engine.ts')).childEngine(name, options, node ?? process.execPath)
  }

  const lazily =
    (name: EngineName): Engine =>
    async (job) => {
      const opening = opened.get(name) ?? open(name)
      opened.set(name, opening)
      return (await opening).engine(job)
    }

  return {
    engines: { store: lazily('store'), history: lazily('history') },
    close: async () =>
      void (await Promise.allSettled([...opened.values()].map(async (opening) => (await opening).close?.()))),
  }
}
