import type { EngineName } from '../../api/operation.ts'
import type { Answer, Question } from './child-engine.ts'
import { localEngine } from './local-engine.ts'

const [name, home = '', serving] = process.argv.slice(2)
const opening = localEngine(name as EngineName, { home, serving: serving === 'true' })

process.on('message', async ({ id, job }: Question) => {
  const outcome = await (await opening)(job)
  // The callback takes the error where the parent has gone.
  process.send?.({ id, outcome } satisfies Answer, undefined, undefined, () => {})
})
// Ctrl-C reaches the whole process group, and the parent may still have something to record.
process.on('SIGINT', () => {})
process.on('disconnect', () => process.exit())
