import { once } from 'node:events'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { createMcpServer } from '../../api/mcp.ts'
import { type Call, type Operation, validate } from '../../api/operation.ts'
import { editList } from '../../api/operations/edit.ts'
import { makeDraft, publishHandoff, readBrief } from '../../api/operations/list.ts'
import { readStatus } from '../../api/operations/upkeep.ts'
import type { Brief } from '../../brief/types.ts'
import { deadlineIn } from '../../client/backend/backend.ts'
import { callStore, currentBrief } from '../../client/calls.ts'
import { findCheckout } from '../../client/checkout.ts'
import { type Client, placeOf } from '../../client/client.ts'
import { abandonedLists } from '../../client/draft.ts'
import { catchUp, type EditResult, makeEdit } from '../../client/edit.ts'
import { followUp } from '../../client/follow-up.ts'
import { noteShown } from '../../client/memory.ts'
import { findLocal, markPublished } from '../../client/paint/local.ts'
import { leaveSubmodule } from '../../client/setup/session-folder.ts'
import type { Command } from '../command.ts'

const STATUS_DEADLINE_MS = 3000

type Input = Record<string, unknown>

/** What only this machine knows, and a tool's call for this checkout's project needs. */
async function localInput(client: Client, { name, input: schema }: Operation): Promise<Input> {
  const place = 'checkout' in schema.shape ? placeOf(client) : {}
  const { settings, foreign } = client.checkout()
  if (name === publishHandoff.name && !foreign) return { ...place, settings }
  if (name === makeDraft.name) return { ...place, take_over: await abandonedLists(client, await currentBrief(client)) }
  return { ...place }
}

async function editHere(client: Client, given: Input): Promise<EditResult['brief']> {
  const { item, ...request } = validate(editList.input, given)
  const { brief, notices } = await makeEdit(client, { ...request, item: item?.toString() })
  const message = [...notices, brief.edited.message].join('\n')
  return { ...brief, edited: { ...brief.edited, message } }
}

async function callTool(client: Client, operation: Operation, given: Input): Promise<unknown> {
  if (operation.engine !== 'store') return client.backend.call(operation, given)
  const isHere = String(given.project).toLowerCase() === client.checkout().project
  if (isHere && operation.name === editList.name) return editHere(client, given)
  // A fault in that shows in the call itself, or in the next first paint.
  if (isHere) await catchUp(client).catch(() => undefined)
  const input = isHere ? { ...given, ...(await localInput(client, operation)) } : given
  const output = await callStore(client, operation, input)

  const published = operation.name === publishHandoff.name
  if (!published && operation.name !== readBrief.name) return output
  const brief = output as Brief
  if (isHere) noteShown(client, brief)
  // The folder's own files must not then be published over what the agent has sent.
  if (isHere && published) markPublished(client, findLocal(client))
  followUp(client, { brief, published })
  return output
}

export const command: Command = {
  description: "Serve ondeck's tools to a coding agent. It speaks MCP on standard input and output.",
  async run(invocation) {
    await leaveSubmodule(invocation)
    const { home, backend, flags } = invocation
    const calls = new Set<Promise<unknown>>()

    const call: Call = async (operation, input) => {
      // An agent changes its branch while this runs.
      const checkout = findCheckout(process.cwd(), flags.project as string | undefined)
      const answer = callTool({ home, backend, checkout: () => checkout }, operation as Operation, input)
      calls.add(answer)
      return answer.finally(() => calls.delete(answer)) as never
    }

    // With the server out of reach all tools are offered: it checks each call itself.
    const asking = backend.url ? backend.call(readStatus, {}, deadlineIn(STATUS_DEADLINE_MS)) : undefined
    const status = await asking?.catch(() => undefined)
    const project = invocation.project()
    serveStdio(() => createMcpServer({ call, scope: status?.scope ?? 'admin', history: status?.history, project }))
    await once(process.stdin, 'end')
    await Promise.allSettled(calls)
    return 0
  },
}
