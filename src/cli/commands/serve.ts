import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { newSecret } from '../../access/secret.ts'
import { offerPairing } from '../../api/operations/access.ts'
import { publishExample } from '../../api/operations/list.ts'
import { briefText } from '../../brief/text.ts'
import type { Brief } from '../../brief/types.ts'
import { embeddedBackend } from '../../client/backend/embedded.ts'
import type { Client } from '../../client/client.ts'
import { upToDate } from '../../client/paint/first-paint.ts'
import { findLocal } from '../../client/paint/local.ts'
import { messageOf } from '../../errors.ts'
import { DEFAULT_PORT, refuseToStart } from '../../host/function.ts'
import { packageFile } from '../../host/installation.ts'
import { startServer } from '../../host/node-server.ts'
import { readText, writeWhole } from '../../system/files.ts'
import { complain } from '../../system/streams.ts'
import { type Command, type Invocation, UsageError } from '../command.ts'
import { pairingLink, servingFile } from './pair.ts'

function storedToken(file: string): string {
  if (!existsSync(file) || !readText(file).trim()) writeWhole(file, `${newSecret()}\n`)
  return readText(file).trim()
}

/** The list to show on starting: the named file's, the example, or this folder's. */
async function openingList(client: Client, flags: Invocation['flags']): Promise<Brief> {
  if (flags.example && !flags.from) {
    const markdown = readText(packageFile('docs', 'example-handoff.md'))
    return client.backend.call(publishExample, { markdown })
  }
  let from = flags.from as string | undefined
  if (from && flags.example) {
    // `npm start` runs in ondeck's folder, which is neither where the user is nor the file's project.
    from = resolve(process.env.INIT_CWD ?? '', from)
    if (existsSync(from)) process.chdir(dirname(from))
  }
  return (await upToDate(client, findLocal(client, { from }))).brief
}

export const command: Command = {
  description: "Serve this machine's lists as a page, a REST API and MCP, and check them against GitHub.",
  flags: {
    port: { value: 'N', description: `The port (${DEFAULT_PORT} by default; 0 for any free one).` },
    host: { value: 'ADDRESS', description: 'The address to listen on (127.0.0.1 by default).' },
    from: { value: 'FILE', description: 'Publish this hand-off first.' },
    example: { description: 'Without --from, publish the example hand-off, as the project "example".' },
  },
  async run(invocation) {
    const { flags, home, style } = invocation
    const port = Number(flags.port ?? (process.env.PORT || DEFAULT_PORT))
    if (!Number.isInteger(port) || port < 0 || port > 65_535) {
      throw new UsageError('--port takes a number from 0 to 65535.')
    }
    const tokenFile = process.env.ONDECK_TOKEN ? undefined : join(home, 'admin-token')
    const adminToken = tokenFile ? storedToken(tokenFile) : process.env.ONDECK_TOKEN
    const { url, call } = await startServer({
      home,
      port,
      hostname: String(flags.host ?? '127.0.0.1'),
      adminToken,
    }).catch(refuseToStart)
    writeWhole(servingFile(home), JSON.stringify({ url, pid: process.pid }))

    // This store is served even where the user is logged in to another.
    const here = { home, checkout: invocation.checkout, backend: embeddedBackend(home, call) }
    const brief = await openingList(here, flags).catch((error) =>
      flags.from ? refuseToStart(error) : complain(messageOf(error)),
    )
    const link = pairingLink(url, (await call(offerPairing, { name: 'browser on this machine' })).code)
    const lines = [
      ...(brief?.freshness.handoff ? [briefText(brief, { style, now: Date.now() }), ''] : []),
      ...(brief?.example ? ['To remove this example later: ondeck forget --project example', ''] : []),
      `ondeck is serving at ${url}`,
      `Sign in with this link, which works once, within 10 minutes:\n${style.link(link, link)}`,
      `The admin token is in ${tokenFile ?? 'ONDECK_TOKEN'}`,
    ]
    invocation.print({ url, pair: link, brief }, lines.join('\n'))
    return 0
  },
}
