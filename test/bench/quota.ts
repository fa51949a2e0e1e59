import { join } from 'node:path'
import { CRON_MS } from '../../src/api/cron.ts'
import { pairedBrowser, signed } from '../support/app.ts'
import { hoursAgo } from '../support/cli.ts'
import { startGitHub } from '../support/github/index.ts'
import { type Server, startRuntime } from '../support/runtimes.ts'
import type { TextSource } from './corpus.ts'
import { textOfLength } from './history-growth.ts'
import { handoffOf, populate, titlesOf } from './lists.ts'
import { ms } from './measure.ts'
import type { Row } from './row.ts'

const PROJECTS = 50
/** Two hours are run, and scaled to the day. */
const TICKS = 24
const POLLS = 30
/** The page polls every 3 s while it is in use, here for two hours, and otherwise every 10 s. */
const A_DAY = { ticks: 288, polls: (2 * 3600) / 3 + (22 * 3600) / 10, wrapUps: 10, edits: 30 }

/** The free plan's daily quotas. */
const QUOTAS = {
  requests: ['Worker requests', 100_000],
  objectRequests: ['Durable Object requests', 100_000],
  rowsRead: ['rows read', 5_000_000],
  rowsWritten: ['rows written', 100_000],
  kvReads: ['KV reads', 100_000],
  kvWrites: ['KV writes', 1000],
} as const

const number = (value: number) => Math.round(value).toLocaleString('en')
const atMost = (what: string, value: number, most: number, unit = number): Row => ({
  what,
  measured: unit(value),
  target: `≤ ${unit(most)}`,
  met: value <= most,
})

/** The request that an open page makes when it has the current list. */
async function pollOf(server: Server, path: string) {
  const browser = await pairedBrowser(server)
  const headers = { ...browser.headers, 'ondeck-fresh': '1' }
  const page = await server.request(path, { token: null, headers })
  await page.arrayBuffer()
  return { token: null, headers: { ...headers, 'if-none-match': page.headers.get('etag') as string } }
}

async function benchWorker(server: Server, source: TextSource, poll: object): Promise<Row[]> {
  const markdown = handoffOf(titlesOf(source, 300))
  await server.json('/api/handoffs', { project: 'long', markdown })
  await server.json('/bench?tick&ahead=2000')
  const toolCall = {
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'brief', arguments: { project: 'long' } },
  }
  const requests = {
    'the brief of 20 items, from KV': ['/api/brief?project=team1/web', {}],
    'the brief of 300 items': ['/api/brief?project=long', {}],
    'the page of 300 items': ['/?project=long', {}],
    'a poll': ['/?project=team0/web', poll],
    'a wrap-up of 300 items': ['/api/handoffs', { body: { project: 'long', markdown } }],
    'an append of 1 MiB': ['/api/history/build/append', { body: textOfLength(source, 2 ** 20).slice(0, 1_000_000) }],
    'a webhook': ['/webhooks/github', await signed({ event: 'ping', payload: { zen: 'x'.repeat(100_000) } })],
    'an MCP call': ['/mcp', { body: toolCall, headers: { accept: 'application/json, text/event-stream' } }],
  }
  const rows: Row[] = []
  for (const [what, [path, ask]] of Object.entries(requests)) {
    const timed = await server.json(path, undefined, { ...ask, headers: { ...ask.headers, 'bench-time': '1' } })
    if (timed.status >= 400) throw new Error(`${path} answered ${timed.status}.`)
    rows.push(atMost(`Time in the Worker for ${what}`, timed.ms, 5, ms))
  }
  return rows
}

/** What a day of 50 projects, each with 20 items and 20 pull requests, costs on workerd, with one page always open. */
export async function benchQuota(source: TextSource): Promise<Row[]> {
  let ahead = 0
  const github = await startGitHub({ now: () => Date.now() + ahead })
  const main = join(import.meta.dirname, 'quota-worker.ts')
  const server = await startRuntime('workerd', { GITHUB_API_URL: github.url }, undefined, { main })
  const titles = titlesOf(source, 20)
  const wrapUp = (project: string, markdown: string, at?: string) =>
    server.json('/api/handoffs', { project, markdown, at })

  async function tick() {
    ahead += CRON_MS
    await server.json(`/bench?tick&ahead=${CRON_MS}`)
  }
  /** The average cost of one run. */
  async function costOf(runs: number, work: (run: number) => Promise<unknown>) {
    await server.json('/bench?reset')
    for (let run = 0; run < runs; run++) await work(run)
    // Snapshots are written a moment after the answer.
    await new Promise((resolve) => setTimeout(resolve, 1500))
    const { byQuery, ...counts } = await server.json('/bench')
    if (process.env.ONDECK_BENCH_QUERIES) console.log(runs, 'runs; rows read and written:', byQuery)
    return Object.fromEntries(Object.entries<number>(counts).map(([name, count]) => [name, count / runs]))
  }

  try {
    for (let index = 0; index < PROJECTS; index++) {
      populate(github, `team${index}/web`, titles)
      await wrapUp(`team${index}/web`, handoffOf(titles), hoursAgo(5))
    }
    for (let count = 0; count < 4; count++) await tick()

    const ticks = await costOf(TICKS, tick)
    const poll = await pollOf(server, '/?project=team0/web')
    const polls = await costOf(POLLS, async () => {
      await server.json('/bench?ahead=300')
      const { status } = await server.request('/?project=team0/web', poll)
      if (status !== 304) throw new Error(`A poll with no change answered ${status}.`)
    })
    const wrapUps = await costOf(3, (run) => wrapUp(`team${10 + run}/web`, `${handoffOf(titles)}- One more\n`))
    const edits = await costOf(3, (run) =>
      server.json('/api/edits', { project: `team${20 + run}/web`, op: 'done', item: '1' }),
    )

    const parts = { ticks, polls, wrapUps, edits }
    const daily = (name: string) =>
      Object.entries(parts).reduce((sum, [part, cost]) => sum + cost[name] * A_DAY[part], 0)
    return [
      atMost('Rows read by a poll with no change', polls.rowsRead, 5),
      ...Object.entries(QUOTAS).map(([name, [what, quota]]) => atMost(`A day's ${what}`, daily(name), quota / 5)),
      atMost("A day's Durable Object time, in GB-s", (daily('objectMs') / 1000) * 0.128, 13_000 / 5),
      ...(await benchWorker(server, source, poll)),
    ]
  } finally {
    await server.close()
    await github.close()
  }
}
