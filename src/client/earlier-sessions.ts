/**
 * Whether a session's start must upload the earlier sessions. The hooks upload a session after each of its turns, so
 * the start only makes up for what they missed: a turn that never ended, or an agent that has no hooks.
 */
import { join } from 'node:path'
import { filesIn, removeFile, removeOlderThan, writeWhole } from '../system/files.ts'
import { DAY, MINUTE } from '../text/phrases.ts'
import type { Client } from './client.ts'
import { recallCheckout, sessionFileName } from './memory.ts'

/** For this long after a start has uploaded, another one does so only if a turn is open. */
const UPLOAD_GAP_MS = 5 * MINUTE

/** It holds an empty file for each session that has had a prompt, and has not finished answering it. */
const openTurnsFolder = (home: string): string => join(home, 'open-turns')

export function noteTurn(home: string, session: string, state: 'open' | 'ended'): void {
  const file = join(openTurnsFolder(home), sessionFileName(session))
  try {
    if (state === 'open') writeWhole(file, '')
    else removeFile(file)
  } catch {
    // A full or read-only disk must not stop a hook. At worst, an upload comes a few minutes later.
  }
}

export function isUploadDue(client: Client): boolean {
  const uploadedAt = recallCheckout(client)?.uploadedAt ?? 0
  return Math.abs(Date.now() - uploadedAt) > UPLOAD_GAP_MS || filesIn(openTurnsFolder(client.home)).length > 0
}

/** An agent that was killed never ends its turn. */
export const forgetOldTurns = (home: string): void => removeOlderThan(openTurnsFolder(home), DAY)
