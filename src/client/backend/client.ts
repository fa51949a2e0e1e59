import { OWNER } from '../../access/scopes.ts'
import type { Call } from '../../api/operation.ts'
import type { Client } from '../../cli/command.ts'
import type { OpenEngines } from '../../host/engines.ts'
import type { Server } from '../config.ts'

export const EMBEDDED = 'embedded'

/** A client that loads nothing until it is first called. */
export function createClient(home: string, server: Server | undefined): Client {
  if (server) {
    const send: Client['send'] = async (route, input) =>
      (await import('./remote.ts')).send(server, client, route, input)
    const call: Call = async (operation, input) => {
      try {
        if (!operation.route) throw new Error(`A server runs "${operation.name}" by itself.`)
        return (await send(operation.route, input)) as never
      } catch (error) {
        return (await import('../../api/engine.ts')).orUnreachable(operation, error)
      }
    }
    const client: Client = { target: server.url, call, send }
    return client
  }

  let opening: Promise<OpenEngines> | undefined
  function opened(): Promise<OpenEngines> {
    opening ??= import('../../host/engines.ts').then(({ openEngines }) => openEngines({ home, serving: false }))
    return opening
  }
  return {
    target: EMBEDDED,
    prepare: async (engine, apart) => (await opened()).prepare(engine, apart),
    async call(operation, input) {
      const { connect } = await import('../../api/engine.ts')
      return connect((await opened()).engines, OWNER)(operation, input)
    },
    close: async () => (await opening)?.close(),
  }
}
