import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { gzipSync } from 'node:zlib'
import { createUser, hoursAgo, ROOT } from '../support/cli.ts'
import { startGitHub } from '../support/github/index.ts'
import { DENO, RUNTIMES, type Runtime, type Server, startRuntime } from '../support/runtimes.ts'
import { type TextSource, writeCorpus } from './corpus.ts'
import { handoffOf, populate, titlesOf } from './lists.ts'
import { isInstalled, median, ms } from './measure.ts'
import type { Row } from './row.ts'

const BRIEF = '/api/brief?project=acme/web'
const POLL = './test/bench/poll.ts'
const BARE = './test/bench/bare-hono.ts'

async function startBare(runtime: Runtime): Promise<{ url: string; close(): unknown }> {
  if (runtime === 'workerd') {
    const { createTestHarness } = await import('wrangler')
    const harness = createTestHarness({
      root: ROOT,
      workers: [{ config: { name: 'bare', main: BARE, compatibility_date: '2026-12-01' } }],
    })
    return { url: (await harness.listen()).url.origin, close: () => harness.close() }
  }
  const listen = "{ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }"
  const [program, ...args] =
    runtime === 'node'
      ? [
          process.execPath,
          '-e',
          `import app from '${BARE}'; import { serve } from '@hono/node-server'; serve(${listen}, ({ port }) => console.log(String(port)))`,
        ]
      : [
          DENO,
          'eval',
          `import app from '${BARE}'; Deno.serve({ ...${listen}, onListen: ({ port }) => console.log(String(port)) }, app.fetch)`,
        ]
  const child = spawn(program as string, args, { cwd: ROOT, detached: true, stdio: ['ignore', 'pipe', 'inherit'] })
  const [port] = await once(child.stdout, 'data')
  return { url: `http://127.0.0.1:${Number(String(port))}`, close: () => process.kill(-(child.pid as number)) }
}

async function rate(url: string, token: string): Promise<number> {
  const { stdout } = await promisify(execFile)('wrk', [
    '-t1',
    '-c16',
    '-d2s',
    '-H',
    `Authorization: Bearer ${token}`,
    url + BRIEF,
  ])
  if (stdout.includes('Non-2xx')) throw new Error(`Requests failed:\n${stdout}`)
  return Number(/Requests\/sec:\s+(\S+)/.exec(stdout)?.[1])
}

async function throughputRow(runtime: Runtime, server: Server, token: string, when = ''): Promise<Row> {
  const what = `\`GET /api/brief\` with a read token on ${runtime}${when}, against a bare Hono route`
  if (!isInstalled('wrk')) return { what, measured: 'not measured: wrk is not installed' }
  const bare = await startBare(runtime)
  await fetch(bare.url, { method: 'PUT', body: await (await server.request(BRIEF)).text() })
  const [own, baseline]: [number[], number[]] = [[], []]
  for (let round = 0; round < 3; round++) {
    own.push(await rate(server.url, token))
    baseline.push(await rate(bare.url, token))
  }
  await bare.close()
  const ratio = median(own) / median(baseline)
  return {
    what,
    measured: `${Math.round(median(own))}/s`,
    baseline: `${Math.round(median(baseline))}/s`,
    ratio,
    target: '≥ 0.5×',
    met: ratio >= 0.5,
  }
}

async function duringUploadRow(runtime: Runtime, server: Server, token: string, source: TextSource): Promise<Row> {
  const user = createUser(server.env)
  const logs = join(user.folder, 'logs')
  Array.from(writeCorpus(source, logs, 100e6), () => 0)
  const poller = spawn(process.execPath, [POLL, server.url + BRIEF, token], {
    cwd: ROOT,
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  const lines = createInterface(poller.stdout)[Symbol.asyncIterator]()
  await lines.next()
  const { code, stderr } = await user.run(['session', 'upload', '--quiet', logs])
  poller.stdin.end()
  const times: number[] = JSON.parse((await lines.next()).value)
  if (code) throw new Error(stderr)
  user.remove()
  const p99 = times.sort((a, b) => a - b)[Math.floor(times.length * 0.99)] as number
  return {
    what: `\`GET /api/brief\` on ${runtime}, 99th percentile during an upload of 100 MB`,
    measured: ms(p99),
    target: '< 50 ms',
    met: p99 < 50,
  }
}

async function pageRow(server: Server): Promise<Row> {
  const page = await (await server.request('/?project=acme/web')).text()
  const bytes = gzipSync(page).length
  const blocking = page.match(/<link[^>]*stylesheet|<script(?![^>]*type="module")/g)?.length ?? 0
  const items = page.match(/data-item=/g)?.length
  return {
    what: 'The page',
    measured: `${items} items in the first response, ${(bytes / 1000).toFixed(1)} kB gzipped, ${blocking} blocking files`,
    target: '30, ≤ 14 kB, 0',
    met: items === 30 && bytes <= 14_000 && !blocking,
  }
}

/**
 * For 90 seconds after a write, the Worker passes every brief on to the Durable Object, and the first row is timed
 * within those. A Worker that is started anew answers from KV, as one does for the rest of the day.
 */
async function workerAloneRow(server: Server, token: string, variables: Record<string, string>): Promise<Row> {
  await server.kill()
  const restarted = await startRuntime('workerd', variables, server.folder)
  const row = await throughputRow('workerd', restarted, token, ', with no recent write')
  await restarted.close()
  return row
}

export async function benchHttp(source: TextSource): Promise<Row[]> {
  const github = await startGitHub()
  const titles = titlesOf(source, 30)
  populate(github, 'acme/web', titles)
  const rows: Row[] = []
  const variables = { GITHUB_API_URL: github.url }
  for (const runtime of RUNTIMES) {
    const server = await startRuntime(runtime, variables)
    await server.json('/api/handoffs', { project: 'acme/web', markdown: handoffOf(titles), at: hoursAgo(5) })
    const { token } = await server.json('/api/tokens', { scope: 'read' })
    await server.cron()
    // Workers KV takes one write a second for each key.
    await sleep(2500)
    if (runtime === 'node') rows.push(await pageRow(server))
    rows.push(await throughputRow(runtime, server, token), await duringUploadRow(runtime, server, token, source))
    if (runtime === 'workerd') rows.push(await workerAloneRow(server, token, variables))
    else await server.close()
  }
  await github.close()
  return rows
}
