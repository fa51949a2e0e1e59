import { parentPort } from 'node:worker_threads'
import type { EngineName } from '../api/operation.ts'
import type { Answer, Question } from './child-engine.ts'
import { localEngine } from './local-engine.ts'

const [name, home = '', serving] = process.argv.slice(2)
const opening = localEngine(name as EngineName, { home, serving: serving === 'true' })

const answerTo = async ({ id, job }: Question): Promise<Answer> => ({ id, outcome: await (await opening)(job) })

if (parentPort) parentPort.on('message', async (question) => parentPort?.postMessage(await answerTo(question)))
else {
  // The callback takes the error where the parent has gone.
  process.on('message', async (question: Question) =>
    process.send?.(await answerTo(question), undefined, undefined, () => {}),
  )
  // Ctrl-C reaches the whole process group, and the parent may still have something to record.
  process.on('SIGINT', () => {})
  process.on('disconnect', () => process.exit())
}
