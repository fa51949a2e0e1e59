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
/** A list polls every 3 s while it is in use, here for two hours, and otherwise every 10 s. */
const POLLS_A_DAY = (2 * 3600) / 3 + (22 * 3600) / 10
/** Each wrap-up ends a session of 30 turns. The first turn of a session costs more than the others. */
const WORK = { ticks: 288, wrapUps: 10, edits: 30, firstTurns: 10, turns: 290 }
/** How often each thing happens in a day, by the page that is open. After each tick a list's page is sent whole. */
const DAYS = {
  'a list': { ...WORK, polls: POLLS_A_DAY - WORK.ticks, pages: WORK.ticks },
  'all projects': { ...WORK, overviews: POLLS_A_DAY / 3 },
}

/** The free plan's daily quotas. */
const QUOTAS = {
  requests: ['Worker requests', 100_000],
  objectRequests: ['Durable Object requests', 100_000],
  rowsRead: ['rows read', 5_000_000],
  rowsWritten: ['rows written', 100_000],
  kvReads: ['KV reads', 100_000],
  kvWrites: ['KV writes', 1000],
  objectGbSeconds: ['Durable Object time in GB-s', 13_000],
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
  return { token: null, headers: { ...headers, 'if-none-match': page.headers.get('etag') ?? '' } }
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
  async function ask(path: string, request: object, statuses: number[]) {
    // Past the time for which a KV value is remembered.
    await server.json('/bench?ahead=300')
    const response = await server.request(path, request)
    await response.arrayBuffer()
    if (!statuses.includes(response.status)) throw new Error(`${path} answered ${response.status}.`)
  }
  /** What the hooks ask at one turn of an agent: the relay's brief, the upload of the turn, and the report of it. */
  async function turn(project: string, number: number) {
    const brief = await server.json(`/api/brief?project=${project}&fresh=true`)
    const last_answer = `Step ${number} is done.`
    const session_id = `session-${project.replace('/', '-')}`
    await server.json(
      `/api/history/${session_id}/append?project=${project}&live=true`,
      `${textOfLength(source, 8000)}\n`,
    )
    await server.json(`/api/brief?project=${project}&fresh=true`)
    await server.json(`/api/history/recent?project=${project}`)
    const sessions = [{ session_id, at: new Date().toISOString(), last_answer, resume: null }]
    await server.json('/api/since', { project, handoff: brief.freshness.handoff.id, commits: number, sessions })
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
    const polls = await costOf(POLLS, () => ask('/?project=team0/web', poll, [304]))
    const pages = await costOf(3, () =>
      ask('/?project=team0/web', { ...poll, headers: { ...poll.headers, 'if-none-match': '""' } }, [200]),
    )
    const overviewPoll = await pollOf(server, '/')
    const overviews = await costOf(3, () => ask('/', overviewPoll, [200, 304]))
    const wrapUps = await costOf(3, (run) => wrapUp(`team${10 + run}/web`, `${handoffOf(titles)}- One more\n`))
    const edits = await costOf(3, (run) =>
      server.json('/api/edits', { project: `team${20 + run}/web`, op: 'done', item: '1' }),
    )
    const firstTurns = await costOf(3, (run) => turn(`team${30 + run}/web`, 0))
    const turns = await costOf(9, (run) => turn(`team${30 + (run % 3)}/web`, 1 + run))

    const costs = { ticks, polls, pages, overviews, wrapUps, edits, firstTurns, turns }
    return [
      atMost('Rows read by a poll with no change', polls.rowsRead, 5),
      ...Object.entries(DAYS).flatMap(([page, counts]) =>
        Object.entries(QUOTAS).map(([name, [what, quota]]) => {
          const used = Object.entries(counts).reduce((sum, [part, count]) => sum + costs[part][name] * count, 0)
          return atMost(`A day's ${what}, with ${page} open`, used, quota / 5)
        }),
      ),
      ...(await benchWorker(server, source, poll)),
    ]
  } finally {
    await server.close()
    await github.close()
  }
}
