import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline/promises'
import { Writable } from 'node:stream'
import { readStatus } from '../../api/operations/upkeep.ts'
import { remoteBackend } from '../../client/backend/remote.ts'
import { safeAddress, updateConfig } from '../../client/config.ts'
import { readInput } from '../../system/streams.ts'
import { oneLine } from '../../text/terminal.ts'
import { type Command, UsageError } from '../command.ts'

const TOKEN_BYTES = 4096
const HOW_TO_MOVE =
  "This machine's own lists stay as they are. To move them: log out, `ondeck export FILE`, log in, `ondeck import FILE`."

async function askForToken(): Promise<string> {
  if (!process.stdin.isTTY) return readInput('-', TOKEN_BYTES)
  process.stderr.write('Token (not shown): ')
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() })
  const prompt = createInterface({ input: process.stdin, output: unseen, terminal: true })
  return prompt.question('').finally(() => {
    prompt.close()
    process.stderr.write('\n')
  })
}

export const command: Command = {
  usage: 'URL',
  description:
    'Use a server from now on. The token is --token, else ONDECK_TOKEN, else asked for or read from standard input.',
  flags: { token: { value: 'TOKEN', description: "The server's admin token, or one from `ondeck token create`." } },
  async run({ args, flags, home, print }) {
    if (args.length !== 1) throw new UsageError("Give the server's address.")
    const url = safeAddress(args[0] as string)
    const token = String(flags.token ?? (process.env.ONDECK_TOKEN || (await askForToken()))).trim()
    if (!token) throw new UsageError('No token was given.')
    const { name, scope } = await remoteBackend(home, { url, token }).call(readStatus, {})
    updateConfig(home, { url, token })
    const lines = [oneLine(`Logged in to ${url} as ${name}, with scope ${scope}.`)]
    if (existsSync(join(home, 'store.db'))) lines.push(HOW_TO_MOVE)
    print({ url, name, scope }, lines.join('\n'))
    return 0
  },
}
