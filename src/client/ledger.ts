import { closeSync, constants, existsSync, fstatSync, openSync, readFileSync, realpathSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { makePrivateFolder, writeWhole } from '../system/files.ts'
import type { Client } from './client.ts'
import { keepOutOfCommits } from './setup/git-exclude.ts'

const SHARED_FOLDER = '.claude/session-hub/cache'
const NAME = 'init-timings.jsonl'
/** Past this the older half goes. */
const MOST_BYTES = 512 * 1024
/** An estimate: the true count depends on the model and the language. */
export const BYTES_A_TOKEN = 4

export interface LedgerLine {
  ts: string
  bookend: 'init'
  step: 'first_paint' | 'judgment_started' | 'judgment' | 'judgment_failed' | 'relay'
  tier: number
  ms: number
  session: string
  project?: string
  /** What entered a model's context. */
  context_bytes?: number
  context_tokens?: number
  /** Joins the start of a judge's run to its end. */
  run?: string
  pid?: number
}

export function ledgerFile({ home, checkout }: Client): string {
  const shared = join(checkout().root, SHARED_FOLDER)
  // A cloned repository could link that folder to any of the user's.
  const isShared = existsSync(shared) && realpathSync.native(shared) === shared
  return join(isShared ? shared : home, NAME)
}

/** Appends one line. `context` is the text that a model was given. A ledger that cannot be written stops nothing. */
export function record(
  client: Client,
  entry: Pick<LedgerLine, 'step' | 'tier' | 'session' | 'run' | 'pid'> & { ms?: number },
  context = '',
): void {
  try {
    const { git, project } = client.checkout()
    const file = ledgerFile(client)
    if (file === join(client.home, NAME)) makePrivateFolder(client.home)
    else if (git) keepOutOfCommits(git.common, `/${SHARED_FOLDER}/${NAME}*`)

    const bytes = Buffer.byteLength(context)
    const ms = Math.round(entry.ms ?? process.uptime() * 1000)
    const line: LedgerLine = {
      ts: new Date().toISOString(),
      bookend: 'init',
      ...entry,
      ms,
      project,
      context_bytes: bytes,
      context_tokens: Math.ceil(bytes / BYTES_A_TOKEN),
    }
    // A cloned repository could hold a link here, to any file of the user's.
    const descriptor = openSync(
      file,
      constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | (constants.O_NOFOLLOW ?? 0),
      0o600,
    )
    writeSync(descriptor, `${JSON.stringify(line)}\n`)
    const { size } = fstatSync(descriptor)
    closeSync(descriptor)
    if (size <= MOST_BYTES) return
    const recent = readFileSync(file)
      .subarray(-MOST_BYTES / 2)
      .toString()
    writeWhole(file, recent.slice(recent.indexOf('\n') + 1))
  } catch {}
}
