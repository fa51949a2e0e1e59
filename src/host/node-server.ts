import type { AddressInfo } from 'node:net'
import { serve } from '@hono/node-server'
import { CRON_MS } from '../api/cron.ts'
import { messageOf, OndeckError } from '../errors.ts'
import { type DiskFunction, openFunction } from './function.ts'

export interface ServerOptions {
  home: string
  hostname: string
  port: number
  adminToken?: string
}

/** Serves the function on Node, with its cron. Resolves once it listens. */
export async function startServer({
  hostname,
  port,
  ...options
}: ServerOptions): Promise<DiskFunction & { url: string }> {
  const opened = await openFunction({ ...options, compress: true })
  const address = await new Promise<AddressInfo>((resolve, reject) => {
    serve({ fetch: opened.app.fetch, hostname, port }, resolve).on('error', (error) => {
      reject(
        new OndeckError('invalid', `Cannot listen on ${hostname}:${port} (${messageOf(error)}). Choose another port.`),
      )
    })
  })
  setInterval(opened.cron, CRON_MS)
  void opened.cron()
  const reachable = { '0.0.0.0': '127.0.0.1', '::': '[::1]', '::1': '[::1]' }[hostname] ?? hostname
  return { ...opened, url: `http://${reachable}:${address.port}` }
}
