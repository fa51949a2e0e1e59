import { parentPort, workerData } from 'node:worker_threads'
import { localEngine } from './local-engine.ts'
import type { FromThread, ThreadData, ToThread } from './thread-engine.ts'

const { name, home, serving } = workerData as ThreadData
const opening = localEngine(name, { home, serving })

parentPort?.on('message', async ({ id, request }: ToThread) => {
  const engine = await opening
  parentPort?.postMessage({ id, reply: await engine(request) } satisfies FromThread)
})
