/** The timing ledger: a line for each first paint, relay and judge's run. `ondeck timings` reads it. */
import { closeSync, constants, existsSync, fstatSync, openSync, readFileSync, realpathSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import type { Brief } from '../brief/types.ts'
import { makePrivateFolder, writeWhole } from '../system/files.ts'
import type { Client } from './client.ts'
import { keepOutOfCommits } from './git-files.ts'

/** Where a checkout has this folder, other tools write their timings there too. */
const SHARED_FOLDER = '.claude/session-hub/cache'
const NAME = 'init-timings.jsonl'
/** Past this the older half goes. */
const MOST_BYTES = 512 * 1024
/** An estimate: the true count depends on the model and the language. */
export const BYTES_A_TOKEN = 4

export interface LedgerLine {
  ts: string
  /** Tells ondeck's lines from those of other tools. */
  bookend: 'init'
  step: 'first_paint' | 'judgment_started' | 'judgment' | 'judgment_failed' | 'relay'
  /** 0 for the hand-off alone, 1 with GitHub's news, 2 with a judgment. */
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

function append(file: string, line: LedgerLine): void {
  // A cloned repository could hold a link here, to any file of the user's.
  const flags = constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | (constants.O_NOFOLLOW ?? 0)
  const descriptor = openSync(file, flags, 0o600)
  writeSync(descriptor, `${JSON.stringify(line)}\n`)
  const { size } = fstatSync(descriptor)
  closeSync(descriptor)
  if (size <= MOST_BYTES) return
  const newerHalf = readFileSync(file).subarray(-MOST_BYTES / 2)
  writeWhole(file, newerHalf.toString('utf8', newerHalf.indexOf('\n') + 1))
}

/** Appends one line. `context` is the text that a model was given. */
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
    append(file, {
      ts: new Date().toISOString(),
      bookend: 'init',
      ...entry,
      ms: Math.round(entry.ms ?? process.uptime() * 1000),
      project,
      context_bytes: bytes,
      context_tokens: Math.ceil(bytes / BYTES_A_TOKEN),
    })
  } catch {
    // A ledger that cannot be written stops nothing.
  }
}

export function recordPaint(client: Client, { freshness }: Brief, session: string, context?: string): void {
  record(client, { step: 'first_paint', tier: freshness.delta.state === 'cold' ? 0 : 1, session }, context)
}
