import { type ChildProcess, fork } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Job, Outcome } from '../../api/engine.ts'
import type { EngineName } from '../../api/operation.ts'
import type { OpenEngine } from './engines.ts'
import type { EngineOptions } from './local-engine.ts'

/** Beside this module, whether that runs from its source or from the build. */
const PROGRAM = ['engine-process.ts', 'engine.cjs']
  .map((name) => join(import.meta.dirname as string, name))
  .find(existsSync) as string

export type Question = { id: number; job: Job }
export type Answer = { id: number; outcome: Outcome }

/** An engine in a child process, which is started again if it dies, and ends when this process does. */
export function childEngine(name: EngineName, { home, serving }: EngineOptions, node: string): OpenEngine {
  const waiting = new Map<number, (outcome: Outcome) => void>()
  let child: ChildProcess | undefined
  let lastId = 0

  function start(): ChildProcess {
    const started = fork(PROGRAM, [name, home, String(serving)], {
      execPath: node,
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    })
    function lost(cause: unknown): void {
      if (child !== started) return
      child = undefined
      const error = { code: 'unavailable', message: `The ${name} engine stopped (${cause}). Try again.` } as const
      for (const settle of waiting.values()) settle({ error })
      waiting.clear()
    }
    started.on('message', ({ id, outcome }: Answer) => {
      waiting.get(id)?.(outcome)
      waiting.delete(id)
    })
    return started.on('error', lost).on('exit', (code, signal) => lost(signal ?? code))
  }

  child = start()
  return {
    engine: (job) =>
      new Promise((resolve) => {
        child ??= start()
        waiting.set(++lastId, resolve)
        child.send({ id: lastId, job } satisfies Question)
      }),
    async close() {
      if (child?.connected) child.disconnect()
    },
  }
}
