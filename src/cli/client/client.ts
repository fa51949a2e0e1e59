import type { Call } from '../../api/operation.ts'
import type { Client } from '../command.ts'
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

  let opening: Promise<{ call: Call; close(): Promise<void> }> | undefined
  return {
    target: EMBEDDED,
    async call(operation, input) {
      opening ??= import('./embedded.ts').then(({ openEmbedded }) => openEmbedded(home))
      return (await opening).call(operation, input)
    },
    close: async () => (await opening)?.close(),
  }
}
