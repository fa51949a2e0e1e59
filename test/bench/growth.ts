import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { readHandoff } from '../../src/handoff/read.ts'
import { signed } from '../support/app.ts'
import { createUser, hoursAgo } from '../support/cli.ts'
import { startGitHub } from '../support/github/index.ts'
import { ADMIN, startRuntime } from '../support/runtimes.ts'
import type { TextSource } from './corpus.ts'
import { textOfLength } from './history-growth.ts'
import { handoffOf, populate, titlesOf } from './lists.ts'
import { grows, medianTime, medianWait } from './measure.ts'
import type { Row } from './row.ts'

/** Times each feature against a Node server, on `scale` times the usual size. */
async function timesAt(source: TextSource, scale: number): Promise<Record<string, number>> {
  const github = await startGitHub()
  const server = await startRuntime('node', { GITHUB_API_URL: github.url })
  const user = createUser(server.env)
  const mcp = new Client({ name: 'bench', version: '1' })
  await mcp.connect(
    new StreamableHTTPClientTransport(new URL('/mcp', server.url), {
      requestInit: { headers: { authorization: `Bearer ${ADMIN}` } },
    }),
  )
  async function tool(name: string, input: Record<string, unknown>): Promise<void> {
    const { isError, content } = await mcp.callTool({ name, arguments: input })
    if (isError) throw new Error(JSON.stringify(content))
  }

  const project = 'acme/web'
  const titles = titlesOf(source, 100 * scale)
  populate(github, project, titles)
  const { published: handoff, items } = await server.json('/api/handoffs', {
    project,
    markdown: handoffOf(titles),
    at: hoursAgo(5),
  })
  await server.cron()
  for (let index = 0; index < 20 * scale; index++)
    await server.json(`/api/history/s${index}/append?source=text`, textOfLength(source, 50_000))

  const whole = handoffOf(titlesOf(source, 1200 * scale))
  const markdown = whole.slice(0, whole.lastIndexOf('\n', (scale * 2 ** 20) / 10 - 1))
  const note = (text: string) => ({ project, handoff, changes: [{ op: 'note', item: items[0].id, text }] })
  const deliveries = await Promise.all(
    Array.from({ length: 50 * scale }, (_, index) => {
      github.issue(`${project}#${5000 + index}`)
      return signed(github.delivery(`${project}#${5000 + index}`, 'opened'))
    }),
  )

  const times = {
    'Parsing a hand-off of 0.1 and 1 MiB, in process': medianTime(5, () =>
      readHandoff([{ source: 'HANDOFF.md', markdown }], { repository: project }),
    ),
    'A sweep of 100 and 1,000 references, with the stand-in': await medianWait(5, () =>
      server.json('/api/refresh', { project }),
    ),
    'The page, 100 and 1,000 items': await medianWait(9, async () =>
      (await server.request(`/?project=${project}`)).text(),
    ),
    '`ondeck` from the server, 100 and 1,000 items': await medianWait(5, () => user.run()),
    'One revision of 100 and 1,000 items': await medianWait(9, (run) =>
      server.json('/api/revisions', note(`REST ${run}`)),
    ),
    'MCP `brief`, 100 and 1,000 items': await medianWait(9, () => tool('brief', { project })),
    'MCP `revise`, likewise': await medianWait(9, (run) => tool('revise', note(`MCP ${run}`))),
    'MCP `wrapup`, likewise': await medianWait(9, (run) =>
      tool('wrapup', { project: 'plain', markdown: handoffOf(titles.with(0, `run ${run}`)) }),
    ),
    'MCP `session_search_output`, 1 and 10 MB': await medianWait(9, () =>
      tool('session_search_output', { q: 'return error' }),
    ),
    'MCP `session_log_tail`, likewise': await medianWait(9, () => tool('session_log_tail', { id: 's0' })),
    'MCP `session_history_list`, 20 and 200 sessions': await medianWait(9, () => tool('session_history_list', {})),
    'A burst of 50 and 500 webhooks, on 100 and 1,000 items': await medianWait(1, async () => {
      for (const delivery of deliveries) await (await server.request('/webhooks/github', delivery)).text()
    }),
    '`ondeck export` of all that': await medianWait(3, () => user.run(['export', 'all.jsonl'])),
  }
  await mcp.close()
  await server.close()
  await github.close()
  user.remove()
  return times
}

export async function benchGrowth(source: TextSource): Promise<Row[]> {
  const [small, large] = [await timesAt(source, 1), await timesAt(source, 10)]
  return Object.entries(small).map(([what, time]) => grows(what, large[what] as number, time))
}
