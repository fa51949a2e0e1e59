import { setImmediate } from 'node:timers/promises'
import { parentPort, workerData } from 'node:worker_threads'
import { localEngine } from './local-engine.ts'
import type { FromThread, ThreadData, ToThread } from './thread-engine.ts'

const { name, home, serving } = workerData as ThreadData
const opening = localEngine(name, { home, serving })

parentPort?.on('message', async ({ id, request }: ToThread) => {
  const engine = await opening
  // While messages wait, Node takes one after the other, and native libraries never get to free their memory.
  await setImmediate()
  parentPort?.postMessage({ id, reply: await engine(request) } satisfies FromThread)
})
