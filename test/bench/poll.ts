// Asks for an address every 10 ms until its input ends, and prints how long each answer took. It is a process of its
// own, because the benchmark's holds wrangler and the corpus, and its garbage collections would count as waiting.
import { setTimeout as sleep } from 'node:timers/promises'

const [url = '', token] = process.argv.slice(2)
const times: number[] = []

async function ask(): Promise<number> {
  const start = performance.now()
  const response = await fetch(url, { headers: { authorization: `Bearer ${token}` } })
  const body = await response.text()
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${body}`)
  return performance.now() - start
}

// The first request loads the HTTP client.
await ask()
console.log('ready')
process.stdin.resume()
while (!process.stdin.readableEnded) {
  times.push(await ask())
  await sleep(10)
}
console.log(JSON.stringify(times))
