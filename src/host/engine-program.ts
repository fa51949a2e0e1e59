import { parentPort } from 'node:worker_threads'
import type { EngineName } from '../api/operation.ts'
import { localEngine } from './local-engine.ts'
import type { FromThread, ToThread } from './thread-engine.ts'

const [name, home = '', serving] = process.argv.slice(2)
const opening = localEngine(name as EngineName, { home, serving: serving === 'true' })

parentPort?.on('message', async ({ id, request }: ToThread) => {
  const engine = await opening
  parentPort?.postMessage({ id, reply: await engine(request) } satisfies FromThread)
})
