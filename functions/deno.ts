import { join } from 'node:path'
import { createStorage } from 'unstorage'
import denoKv from 'unstorage/drivers/deno-kv'
import { CRON } from '../src/api/cron.ts'
import { homeFolder } from '../src/client/config.ts'
import { DEFAULT_PORT, openFunction, refuseToStart } from '../src/host/function.ts'
import { chunked } from '../src/storage/chunked.ts'
import { decode, encode } from '../src/text/utf8.ts'

// Before 2.7, Deno's Zstandard is missing or refuses a level, and no session could be stored.
if (Deno.version.deno.localeCompare('2.7', 'en', { numeric: true }) < 0) {
  refuseToStart(`ondeck needs Deno 2.7 or newer, and this is ${Deno.version.deno}. Run \`deno upgrade\`.`)
}

/** Deno sends a string of one-byte characters in about half the time of bytes, which it copies once more. */
function jsonBody(json: string): string {
  const escaped = json.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
  // V8 keeps two bytes a character for a string that was made from such a one, and one for a string decoded anew.
  return decode(encode(escaped))
}

const { HOST = '127.0.0.1', PORT = DEFAULT_PORT, ONDECK_TOKEN } = Deno.env.toObject()
const home = homeFolder()

// Deno KV makes its own files, and they hold private lists.
if (Deno.build.os !== 'windows') Deno.umask(0o077)
const kv = createStorage({ driver: chunked(denoKv({ path: join(home, 'deno-kv.db') })) })
const options = { home, kv, adminToken: ONDECK_TOKEN, compress: true, jsonBody }
const { app, cron } = await openFunction(options).catch(refuseToStart)

Deno.cron('keep the snapshots warm', CRON, cron)
Deno.serve({ hostname: HOST, port: Number(PORT) }, app.fetch)
void cron()
