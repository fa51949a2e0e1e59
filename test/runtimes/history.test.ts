import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import type { Call } from '../../src/api/operation.ts'
import { importHistory, sessionStatuses } from '../../src/api/operations/history.ts'
import { remoteBackend } from '../../src/client/backend/remote.ts'
import type { ExportRecord } from '../../src/history/types.ts'
import { openHistory } from '../../src/host/history-engine.ts'
import { shorthand } from '../history/local.ts'
import { claudeRecord, jsonLines } from '../history/logs.ts'
import { historySuite } from '../history/suite.ts'
import { createUser, scratchFolder } from '../support/cli.ts'
import { ADMIN, RUNTIMES, type Server, startRuntime } from '../support/runtimes.ts'

const EXPIRED: ExportRecord = {
  ...{ id: 'ancient', state: 'kept', name: 'Ancient', project: null, source: 'text', skipped: 0 },
  ...{ created_at: 1000, received_at: 1000, live_until: 0 },
  ...{ copy: '1', from: 0, to: 4, text: 'dodo', end: { mark: 'stored', stamp: '', upload: null, append: null } },
}

describe.each(RUNTIMES)('history on %s', (runtime) => {
  let server: Server
  beforeAll(async () => {
    // A server on files may sweep as it starts, so there the expired session comes first.
    const folder = scratchFolder()
    const history = await openHistory(join(folder, 'home'), 30)
    history.import([EXPIRED])
    history.close()
    server = await startRuntime(runtime, {}, folder)
  })
  afterAll(() => server?.close())
  const call: Call = (operation, input) =>
    remoteBackend(server.folder, { url: server.url, token: ADMIN }).call(operation, input)

  // First, since the sweep runs once a day.
  it('sweeps expired sessions from its cron', async () => {
    await call(importHistory, { records: [EXPIRED] })
    expect(await shorthand(call).found('dodo')).toEqual([])
    await server.cron()
    // Reads hide the session either way. Only the sweep clears its mark.
    const { sessions } = await call(sessionStatuses, { ids: [EXPIRED.id] })
    expect(sessions).toMatchObject([{ state: 'expired', mark: '' }])
  })

  historySuite(call)

  it('takes a raw body as curl sends it', async () => {
    const bytes = Buffer.from(jsonLines(claudeRecord('user', '生のバイト a+b=c&d')))
    const cut = bytes.indexOf('バ') + 1
    const headers = { 'content-type': 'application/x-www-form-urlencoded' }
    await server.json('/api/history/raw/append?offset=0', bytes.subarray(0, cut), { headers })
    await server.json(`/api/history/raw/append?offset=${cut}&ended=true`, bytes.subarray(cut), { headers })
    expect(await server.json('/api/history/raw/log')).toMatchObject({ text: '> 生のバイト a+b=c&d\n\n', live: false })
  })

  it('answers the same through the CLI, REST and MCP', async () => {
    const user = createUser(server.env)
    onTestFinished(user.remove)
    const { sessions } = await user.json(['session', 'upload', user.write('build.log', '\x1b[31mpangolin\x1b[0m\n')])
    const id = sessions[0].session_id
    async function tool(name: string, input: object): Promise<unknown> {
      const body = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } }
      const response = await server.request('/mcp', {
        body,
        headers: { accept: 'application/json, text/event-stream' },
      })
      return JSON.parse(/\{.*\}/s.exec(await response.text())?.[0] ?? '').result.structuredContent
    }

    const hits = await server.json('/api/history/search?q=pangolin')
    expect(hits).toMatchObject({ engine: null, hits: [{ session_id: id, project: 'acme/web' }] })
    expect(await user.json(['session', 'search', 'pangolin'])).toEqual(hits)
    expect(await tool('session_search_output', { q: 'pangolin' })).toEqual(hits)

    const log = await server.json(`/api/history/${id}/log`)
    expect(log.text).toBe('\x1b[31mpangolin\x1b[0m\n')
    expect(await user.json(['session', 'log', id])).toEqual({ ...log, text: 'pangolin\n' })
    expect(await tool('session_log_tail', { id })).toEqual({ ...log, text: 'pangolin\n' })

    const list = await server.json('/api/history/sessions')
    expect(await user.json(['session', 'history'])).toEqual(list)
    expect(await tool('session_history_list', { limit: 20 })).toEqual(list)
  })
})
