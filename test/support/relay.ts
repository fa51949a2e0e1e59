import { once } from 'node:events'
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'

/** Stands in front of a server on loopback, and misbehaves while `fault` is set. */
export async function startRelay(target: string) {
  const relay = {
    url: '',
    fault: undefined as ((incoming: IncomingMessage, outgoing: ServerResponse) => void) | undefined,
    paths: [] as string[],
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
  const server = createServer((incoming, outgoing) => {
    relay.paths.push(incoming.url as string)
    if (relay.fault) return relay.fault(incoming, outgoing)
    const { method, headers } = incoming
    const onward = request(target + incoming.url, { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode as number, answer.headers)),
    )
    incoming.pipe(onward.on('error', () => outgoing.destroy()))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  relay.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return relay
}
