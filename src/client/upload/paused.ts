/** Uploads that a spent quota has stopped. Each leaves a note, and a later upload goes on from it. */
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { readCache, writeWhole } from '../../system/files.ts'
import { MINUTE } from '../../text/phrases.ts'
import type { Client } from '../client.ts'
import { namedLogs } from './discovery.ts'
import type { LogFile } from './log-file.ts'
import type { Filing } from './projects.ts'
import { type Upload, uploadFiles } from './upload.ts'

/** While one process goes on with an upload, others leave it alone for this long. */
const CLAIM_MS = 15 * MINUTE

interface Note {
  /** The server that it was meant for. */
  url?: string
  retryAt: number
  logs: { path: string; id: string; filing: Filing }[]
}

const folderOf = (home: string): string => join(home, 'paused-uploads')

function noteOf({ cause, transfers }: NonNullable<Upload['paused']>, url: string | undefined): Note {
  const logs = transfers.flatMap(({ file: { path, id }, filing }) => (filing ? [{ path, id, filing }] : []))
  return { url, retryAt: Date.parse(String(cause.details.retry_at)) || 0, logs }
}

export function notePaused({ home, backend }: Client, paused: NonNullable<Upload['paused']>): void {
  const note = noteOf(paused, backend.url)
  // A hook that is refused over and over leaves one note.
  const name = createHash('sha256').update(JSON.stringify(note.logs)).digest('hex').slice(0, 16)
  writeWhole(join(folderOf(home), `${name}.json`), JSON.stringify(note))
}

async function resume(client: Client, path: string, note: Note): Promise<void> {
  const { backend } = client
  writeWhole(path, JSON.stringify({ ...note, retryAt: backend.now() + CLAIM_MS }))
  const filings = new Map(note.logs.map(({ id, filing }) => [id, filing]))
  const paths = [...new Set(note.logs.map((log) => log.path))].filter(existsSync)
  const files = namedLogs(paths).filter(({ id }) => filings.has(id))
  const filingOf = async ({ id }: LogFile): Promise<Filing | undefined> => filings.get(id)
  const { paused } = await uploadFiles(files, { backend, named: true, filer: () => filingOf })
  if (paused) writeWhole(path, JSON.stringify(noteOf(paused, backend.url)))
  else rmSync(path, { force: true })
}

/** Goes on with each paused upload whose quota has started again. */
export async function resumePaused(client: Client): Promise<void> {
  const folder = folderOf(client.home)
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const path = join(folder, name)
    const note = name.endsWith('.json') ? readCache<Note>(path) : undefined
    if (!note || note.url !== client.backend.url) continue
    if (note.retryAt <= client.backend.now()) await resume(client, path, note)
  }
}
