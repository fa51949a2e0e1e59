import { once } from 'node:events'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import type { Scope } from '../../access/scopes.ts'
import { createMcpServer } from '../../api/mcp.ts'
import type { Call } from '../../api/operation.ts'
import { publishHandoff, readBrief } from '../../api/operations/list.ts'
import { readStatus } from '../../api/operations/upkeep.ts'
import type { Brief } from '../../brief/types.ts'
import { detach } from '../../client/detach.ts'
import { sawBrief } from '../../client/paint/memory.ts'
import type { Command, Invocation } from '../command.ts'

const STATUS_DEADLINE_MS = 3000

/** With the server out of reach all tools are offered: it checks each call itself. */
async function scopeOf({ client }: Invocation): Promise<Scope> {
  if (!client.send) return 'admin'
  client.deadline = process.uptime() * 1000 + STATUS_DEADLINE_MS
  const status = await client.call(readStatus, {}).catch(() => undefined)
  client.deadline = undefined
  return status?.scope ?? 'admin'
}

export const command: Command = {
  description: 'Serve the MCP tools on standard input and output, from the embedded store or the server.',
  async run(invocation) {
    const { client } = invocation
    const { project, settings, foreign } = invocation.checkout()
    const calls = new Set<Promise<unknown>>()

    const forward: Call = async (operation, input) => {
      const wrapsUp = operation.name === publishHandoff.name
      const output = await client.call(
        operation,
        wrapsUp && !foreign && input.project === project ? { settings, ...input } : input,
      )
      const brief = output as Brief
      if (brief.project === project) sawBrief(invocation, brief)
      // The embedded store has no cron.
      const stale = operation.name === readBrief.name && brief.freshness.delta.state !== 'warm'
      if (!client.send && (wrapsUp || stale)) detach(['background', `--project=${brief.project}`, '--refresh'])
      return output
    }
    const call: Call = async (operation, input) => {
      const answer = forward(operation, input)
      calls.add(answer)
      return answer.finally(() => calls.delete(answer))
    }

    const scope = await scopeOf(invocation)
    serveStdio(() => createMcpServer({ call, scope, project }))
    await once(process.stdin, 'end')
    await Promise.allSettled(calls)
    return 0
  },
}
