// Runs the entry point of Node or Deno as it is, and calls the handler that it schedules whenever a line arrives,
// so that a test need not wait five minutes.
import { createInterface } from 'node:readline'

let handler: () => unknown
const deno = (globalThis as { Deno?: { cron: (...args: unknown[]) => unknown } }).Deno

if (deno) {
  const schedule = deno.cron
  Object.defineProperty(deno, 'cron', {
    value(name: string, when: string, given: () => unknown) {
      handler = given
      return schedule(name, when, given)
    },
  })
  await import('../../functions/deno.ts')
} else {
  const schedule = setInterval
  Object.assign(globalThis, {
    setInterval(given: () => unknown, ms: number) {
      if (ms === 5 * 60_000) handler = given
      return schedule(given, ms)
    },
  })
  await import('../../functions/node.ts')
}

for await (const line of createInterface({ input: process.stdin })) {
  await handler()
  console.log(`ticked ${line}`)
}
process.exit()
