import { join } from 'node:path'
import { renderUnicodeCompact } from 'uqr'
import { offerPairing } from '../../api/operations/access.ts'
import { safeAddress } from '../../client/config.ts'
import { OndeckError } from '../../errors.ts'
import { readCache } from '../../system/files.ts'
import { isAlive } from '../../system/processes.ts'
import type { Command } from '../command.ts'

/** Where `ondeck serve` notes the address of the embedded store's page. */
export const servingFile = (home: string): string => join(home, 'serving.json')

function servedAt(home: string): string | undefined {
  const serving = readCache<{ url: string; pid: number }>(servingFile(home))
  // The file outlives its server.
  return isAlive(serving?.pid) ? serving?.url : undefined
}

export const pairingLink = (url: string, code: string): string => `${url}/pair?code=${code}`

export const command: Command = {
  description: 'Sign a phone or a browser in, with a QR code and a one-time link. It can read, and edit lists.',
  flags: {
    name: { value: 'NAME', description: 'What `ondeck token list` calls it.' },
    'read-only': { description: 'Let it only read.' },
    url: { value: 'URL', description: 'The address at which the phone reaches the server, if that is another.' },
  },
  async run({ flags, backend, home, style, print }) {
    const address = flags.url ?? backend.url ?? servedAt(home)
    if (!address) {
      throw new OndeckError(
        'unavailable',
        'There is no server to pair with. Run `ondeck serve`, or `ondeck login URL`.',
      )
    }
    const server = safeAddress(String(address))
    const offer = await backend.call(offerPairing, {
      name: flags.name as string | undefined,
      read_only: Boolean(flags['read-only']),
    })
    const url = pairingLink(server, offer.code)

    const rows = renderUnicodeCompact(url, { border: 2 }).split('\n')
    // White on black whatever the terminal's theme, or a camera sees the negative.
    const code = style.rich ? rows.map((row) => `\x1b[97;40m${row}\x1b[0m`) : rows
    const local = server.startsWith('http:')
      ? ['This address works only on this machine. For a phone, put HTTPS in front of it and pass --url.']
      : []
    print({ ...offer, url }, [...code, '', url, 'It works once, within 10 minutes.', ...local].join('\n'))
    return 0
  },
}
