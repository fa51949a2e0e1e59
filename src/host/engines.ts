import type { Engines } from '../api/engine.ts'
import type { EngineName } from '../api/operation.ts'
import type { EngineOptions, OpenEngine } from './local-engine.ts'

export interface OpenEngines {
  engines: Engines
  /** Opens an engine now; if `apart`, in a thread of its own. The first call reports a failure. */
  prepare(name: EngineName, apart?: boolean): Promise<void>
  close(): Promise<void>
}

/**
 * The two engines on the files under `home`, each opened when it is first called.
 * A server's history has a thread of its own, so that indexing never delays a brief.
 */
export function openEngines(options: EngineOptions): OpenEngines {
  const opened = new Map<EngineName, Promise<OpenEngine>>()

  async function start(name: EngineName, apart: boolean): Promise<OpenEngine> {
    if (apart) return (await import('./thread-engine.ts')).threadEngine(name, options)
    return { engine: await (await import('./local-engine.ts')).localEngine(name, options) }
  }

  function open(name: EngineName, apart = options.serving && name === 'history'): Promise<OpenEngine> {
    const opening = opened.get(name) ?? start(name, apart)
    opened.set(name, opening)
    return opening
  }

  return {
    engines: {
      store: async (request) => (await open('store')).engine(request),
      history: async (request) => (await open('history')).engine(request),
    },
    async prepare(name, apart) {
      await Promise.allSettled([open(name, apart)])
    },
    async close() {
      await Promise.allSettled([...opened.values()].map(async (opening) => (await opening).close?.()))
    },
  }
}
