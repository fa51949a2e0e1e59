import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { BIN, createUser, type User } from '../support/cli.ts'
import { type Server, startRuntime } from '../support/runtimes.ts'
import { answers, asks, edits, reads, runs, transcript } from './sessions.ts'

let server: Server
let user: User
const client = new Client({ name: 'test', version: '1' })

const LOGS = {
  asked: transcript(asks('The webhook retries for ever, closes #7'), answers('I capped the retries.')),
  edited: transcript(edits('/app/hooks.ts', 'send()', 'sendWebhook(retryLimit)')),
  printed: transcript(reads('/app/hooks.ts', 'a webhook\n\nand far below that line, a retry')),
  partial: transcript(runs('curl', 'webhook accepted')),
  unrelated: transcript(asks('Why did the logo move?')),
}

beforeAll(async () => {
  server = await startRuntime('workerd')
  user = createUser(server.env)
  for (const [id, log] of Object.entries(LOGS)) await server.json(`/api/history/${id}/append?project=acme/api`, log)
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], cwd: user.repo, env: user.env }),
  )
})
afterAll(async () => {
  await client.close()
  await server.close()
  user.remove()
})

it.each([
  [{ q: 'why did the webhook retry for ever' }, ['asked', 'edited', 'printed', 'partial']],
  [{ q: 'webhook retry', match: 'all', role: 'tool_call' }, ['edited']],
  [{ file: 'hooks.ts' }, ['edited', 'printed']],
  [{ ref: 'acme/api#7' }, ['asked']],
])('ranks %j alike over HTTP, the CLI and MCP', async (input: Record<string, string>, expected) => {
  const idsOf = ({ hits }) => hits.map((hit) => hit.session_id)
  expect(idsOf(await server.json(`/api/history/search?${new URLSearchParams(input)}`))).toEqual(expected)

  const args = Object.entries(input).flatMap(([name, value]) => (name === 'q' ? [value] : [`--${name}`, value]))
  expect(idsOf(await user.json(['session', 'search', ...args]))).toEqual(expected)

  const { content } = await client.callTool({ name: 'session_search_output', arguments: input })
  expect(Array.from(content[0].text.matchAll(/^id (\S+)/gm), ([, id]) => id)).toEqual(expected)
})

it("resolves a bare number in the working folder's repository, from the CLI and MCP", async () => {
  await server.json('/api/history/here/append?project=acme/web', 'Closes #7\n')
  expect((await user.json(['session', 'search', '--ref', '#7'])).hits).toMatchObject([{ session_id: 'here' }])
  const { content } = await client.callTool({ name: 'session_search_output', arguments: { ref: '#7' } })
  expect(content[0].text).toMatch(/^id here /m)
})
