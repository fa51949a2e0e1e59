// Times the routes and pages that growth.ts does not, against a Node server, small and at ten times the size.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pairedBrowser } from '../support/app.ts'
import { hoursAgo } from '../support/cli.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'
import { type Server, startRuntime } from '../support/runtimes.ts'
import { type TextSource, writeTranscript } from './corpus.ts'
import { handoffOf, populate, titlesOf } from './lists.ts'
import { grows, medianWait } from './measure.ts'
import type { Row } from './row.ts'

const RUNS = 7

interface Scene {
  source: TextSource
  github: GitHubStandIn
  server: Server
  scale: number
}

/** Requests by their names. Each is given the number of its run, so that a write can differ every time. */
type Requests = Record<string, (run: number) => Promise<unknown>>

/** Reads a page to its end, and throws unless it has this status. */
async function page(server: Server, path: string, ask = {}, status = 200): Promise<Response> {
  const response = await server.request(path, ask)
  const text = await response.text()
  if (response.status !== status) throw new Error(`${path} answered ${response.status}: ${text}`)
  return response
}

async function onLongList({ source, github, server, scale }: Scene): Promise<Requests> {
  const project = 'acme/web'
  const titles = titlesOf(source, 100 * scale)
  populate(github, project, titles)
  const notes = titlesOf(source, 20 * scale).map((title, index) => `\n# Background ${index}\n\nWe saw ${title}.\n`)
  const markdown = `${handoffOf(titles)}${notes.join('')}\n# Decisions\n\n- We kept the old format.\n`
  const { published: handoff, items } = await server.json('/api/handoffs', { project, markdown, at: hoursAgo(5) })
  await server.cron()
  const fresh = { 'ondeck-fresh': '1' }
  const etag = (await page(server, `/?project=${project}`, { headers: fresh })).headers.get('etag')
  const judge = { project, handoff }

  return {
    'A poll with no change': () => page(server, `/?project=${project}`, { headers: { 'if-none-match': etag } }, 304),
    'A poll after a change': () => page(server, `/?project=${project}`, { headers: fresh }),
    'The page of the rest': () => page(server, `/rest?project=${project}`),
    "The link to an item's sessions": () => page(server, `/sessions?project=${project}&item=${items[0].id}`, {}, 302),
    '`GET /api/rest`': () => server.json(`/api/rest?project=${project}`),
    '`POST /api/drafts`': () => server.json('/api/drafts', { project }),
    '`POST /api/edits`, done': (run) => server.json('/api/edits', { project, op: 'done', item: items[run].id }),
    '`POST /api/edits`, add': (run) => server.json('/api/edits', { project, op: 'add', text: `New work ${run}` }),
    "An edit by the page's form": (run) =>
      page(server, `/edit?project=${project}&op=note&item=${items[8].id}`, { body: `text=${run}` }, 303),
    '`POST /api/since`': (run) => server.json('/api/since', { project, handoff, commits: run, sessions: [] }),
    "A judge's run that starts and fails": async () => {
      const { run } = await server.json('/api/judgments', judge)
      await server.json(`/api/judgments/${run}/failure`, { project, error: 'It gave no answer.' })
    },
    '`POST /api/sections`': (run) => server.json('/api/sections', { project, section: 'Decisions', on: run % 2 === 0 }),
  }
}

async function onManyEdits({ source, server, scale }: Scene): Promise<Requests> {
  const project = 'edited'
  await server.json('/api/handoffs', { project, markdown: handoffOf(titlesOf(source, 30)) })
  const note = (text: string, item: number) => server.json('/api/edits', { project, op: 'note', item, text })
  for (const [index, text] of titlesOf(source, 30 * scale).entries()) await note(text, 1 + (index % 30))
  return {
    'The page': () => page(server, `/?project=${project}`, { headers: { 'ondeck-fresh': '1' } }),
    'One more edit': (run) => note(`One more ${run}`, 1),
  }
}

async function onManyHandoffs({ source, server, scale }: Scene): Promise<Requests> {
  const project = 'diary'
  const titles = titlesOf(source, 30 * scale + 10)
  const wrapUp = (first: number, branch: string) =>
    server.json('/api/handoffs', { project, branch, markdown: handoffOf(titles.slice(first, first + 10)) })
  const ids: string[] = []
  for (let index = 0; index < 30 * scale; index++) {
    ids.push((await wrapUp(index, index < RUNS ? `side-${index}` : 'main')).published)
  }
  return {
    'The page of earlier hand-offs': () => page(server, `/handoffs?project=${project}`),
    "An earlier hand-off's page": () => page(server, `/?project=${project}&handoff=${ids[RUNS]}`),
    '`POST /api/dismissals`': (run) => server.json('/api/dismissals', { project, handoff: ids[run] }),
    '`POST /api/forget`, one hand-off': (run) => server.json('/api/forget', { project, handoff: ids[RUNS + run] }),
  }
}

async function onManyProjects({ source, server, scale }: Scene): Promise<Requests> {
  for (let index = 0; index < 20 * scale; index++) {
    await server.json('/api/handoffs', { project: `project-${index}`, markdown: handoffOf(titlesOf(source, 20)) })
    await server.json('/api/tokens', { scope: 'read' })
  }
  await server.cron()
  return {
    'The overview': () => page(server, '/'),
    '`GET /api/projects`': () => server.json('/api/projects'),
    '`GET /api/status`': () => server.json('/api/status'),
    '`GET /api/tokens`': () => server.json('/api/tokens'),
    'Making and revoking a token': async () => {
      const { id } = await server.json('/api/tokens', { scope: 'read' })
      await server.json(`/api/tokens/${id}`, undefined, { method: 'DELETE' })
    },
    'Pairing a browser': () => pairedBrowser(server),
    '`POST /api/forget`, one project': (run) => server.json('/api/forget', { project: `project-${run}` }),
  }
}

async function onManySessions({ source, server, scale }: Scene): Promise<Requests> {
  const file = join(server.folder, 'transcript.jsonl')
  const ids = Array.from({ length: 40 * scale }, (_, index) => `session-${index}`)
  for (const [index, id] of ids.entries()) {
    writeTranscript(source, file, index === 0 ? scale * 500_000 : 20_000, () => {})
    await server.json(`/api/history/${id}/append?project=acme/web`, readFileSync(file))
  }
  const read = (path: string) => () => server.json(`/api/history/${path}`)
  return {
    'The history page, with its first rows and its filters': async () => {
      await page(server, '/history')
      await server.json('/api/history/sessions?limit=30')
      await server.json('/api/history/sessions?choices=true&limit=1')
    },
    'A search for two words': read('search?q=return+error&limit=30'),
    'A search for a reference': read('search?ref=acme/web%2341&limit=30'),
    'A search in the long session': read('search?q=return&session=session-0&limit=50'),
    "The long session's page, opened in its middle": async () => {
      await page(server, '/log?id=session-0')
      await server.json(`/api/history/session-0/turns?max_bytes=262144&around=${scale * 250_000}`)
    },
    '`GET /api/history/recent`': read('recent?project=acme/web'),
    '`GET /api/history/running`': read('running'),
    '`POST /api/history/status`, of all': () => server.json('/api/history/status', { ids }),
    'Forgetting a session': (run) => server.json(`/api/history/${ids[run + 1]}`, undefined, { method: 'DELETE' }),
  }
}

const SCENES = {
  '100 and 1,000 items': onLongList,
  '30 and 300 edits': onManyEdits,
  '30 and 300 hand-offs': onManyHandoffs,
  '20 and 200 projects and tokens': onManyProjects,
  '40 and 400 sessions, 1.3 and 13 MB': onManySessions,
}

async function timesAt(source: TextSource, scale: number): Promise<Map<string, number>> {
  const times = new Map<string, number>()
  for (const [sizes, prepare] of Object.entries(SCENES)) {
    const github = await startGitHub()
    const server = await startRuntime('node', { GITHUB_API_URL: github.url })
    try {
      for (const [name, request] of Object.entries(await prepare({ source, github, server, scale }))) {
        times.set(`${name}: ${sizes}`, await medianWait(RUNS, request))
      }
    } finally {
      await server.close()
      await github.close()
    }
  }
  return times
}

export async function benchRoutes(source: TextSource): Promise<Row[]> {
  const [small, large] = [await timesAt(source, 1), await timesAt(source, 10)]
  return Array.from(small, ([what, time]) => grows(what, large.get(what) as number, time))
}
