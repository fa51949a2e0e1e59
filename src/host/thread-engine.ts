import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { EngineReply, EngineRequest } from '../api/engine.ts'
import type { EngineName } from '../api/operation.ts'
import type { EngineOptions, OpenEngine } from './local-engine.ts'

/** Beside this module, whether that runs from its source or from the build. */
const PROGRAM = ['engine-program.ts', 'engine.cjs']
  .map((name) => join(import.meta.dirname as string, name))
  .find(existsSync) as string

export type ThreadData = { name: EngineName; home: string; serving: boolean }
export type ToThread = { id: number; request: EngineRequest }
export type FromThread = { id: number; reply: EngineReply }

/** An engine in a thread of its own, which is started again if it dies. */
export function threadEngine(name: EngineName, { home, serving }: EngineOptions): OpenEngine {
  const waiting = new Map<number, (reply: EngineReply) => void>()
  let thread: Worker | undefined
  let lastId = 0

  function start(): Worker {
    const started = new Worker(PROGRAM, { workerData: { name, home, serving } satisfies ThreadData, execArgv: [] })
    function lost(cause: unknown): void {
      if (thread !== started) return
      thread = undefined
      const error = { code: 'unavailable', message: `The ${name} engine stopped (${cause}). Try again.` } as const
      for (const settle of waiting.values()) settle({ error })
      waiting.clear()
    }
    started.on('message', ({ id, reply }: FromThread) => {
      waiting.get(id)?.(reply)
      waiting.delete(id)
    })
    return started.on('error', lost).on('exit', lost)
  }

  thread = start()
  return {
    engine: (request) =>
      new Promise((resolve) => {
        thread ??= start()
        waiting.set(++lastId, resolve)
        thread.postMessage({ id: lastId, request } satisfies ToThread)
      }),
    close: async () => void (await thread?.terminate()),
  }
}
