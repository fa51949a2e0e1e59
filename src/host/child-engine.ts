import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Job, Outcome } from '../api/engine.ts'
import type { EngineName } from '../api/operation.ts'
import type { OpenEngine } from './engines.ts'
import type { EngineOptions } from './local-engine.ts'

/** Beside this module, whether that runs from its source or from the build. */
const PROGRAM = ['engine-program.ts', 'engine.cjs']
  .map((name) => join(import.meta.dirname as string, name))
  .find(existsSync) as string

export type Question = { id: number; job: Job }
export type Answer = { id: number; outcome: Outcome }

interface Child {
  events: NodeJS.EventEmitter
  ask(question: Question): void
  end(): unknown
}

function inProcess(argv: string[], execPath: string): Child {
  const { fork } = process.getBuiltinModule('node:child_process')
  const child = fork(PROGRAM, argv, {
    execPath,
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  })
  return { events: child, ask: (question) => child.send(question), end: () => child.connected && child.disconnect() }
}

function inThread(argv: string[]): Child {
  const { Worker } = process.getBuiltinModule('node:worker_threads')
  const thread = new Worker(PROGRAM, { argv, execArgv: [] })
  return { events: thread, ask: (question) => thread.postMessage(question), end: () => thread.terminate() }
}

/**
 * An engine beside this one's work, which is started again if it dies, and ends when this process does.
 *
 * @param node Runs it as a process. Without one it is a thread, which takes large inputs far more cheaply.
 */
export function childEngine(name: EngineName, { home, serving }: EngineOptions, node?: string): OpenEngine {
  const waiting = new Map<number, (outcome: Outcome) => void>()
  let child: Child | undefined
  let lastId = 0

  function start(): Child {
    const argv = [name, home, String(serving)]
    const started = node ? inProcess(argv, node) : inThread(argv)
    function lost(cause: unknown): void {
      if (child !== started) return
      child = undefined
      const error = { code: 'unavailable', message: `The ${name} engine stopped (${cause}). Try again.` } as const
      for (const settle of waiting.values()) settle({ error })
      waiting.clear()
    }
    started.events.on('message', ({ id, outcome }: Answer) => {
      waiting.get(id)?.(outcome)
      waiting.delete(id)
    })
    started.events.on('error', lost).on('exit', (code, signal) => lost(signal ?? code))
    return started
  }

  child = start()
  return {
    engine: (job) =>
      new Promise((resolve) => {
        child ??= start()
        waiting.set(++lastId, resolve)
        child.ask({ id: lastId, job })
      }),
    close: async () => void (await child?.end()),
  }
}
