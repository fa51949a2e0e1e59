/** What a server's cron does for history, done after an upload where the store is embedded. */
import { setTimeout } from 'node:timers/promises'
import type { Call } from '../../api/operation.ts'
import { expireSessions, upgradeSessions } from '../../api/operations/history.ts'

/** Another process that waits to write polls for the lock, and would never find it free without a pause. */
const PAUSE_MS = 5

/** Brings all older text up to today's index and redaction. It can be stopped at any time, and then goes on from there. */
export async function upgradeHistory(
  call: Call,
  onProgress?: (doneBytes: number, allBytes: number) => void,
): Promise<void> {
  let allBytes: number | undefined
  for (;;) {
    const { more, bytes_left } = await call(upgradeSessions, { measure: Boolean(onProgress) })
    if (!more) return
    allBytes ??= bytes_left ?? 0
    onProgress?.(allBytes - (bytes_left ?? 0), allBytes)
    await setTimeout(PAUSE_MS)
  }
}

/** @param thorough Also erase what was removed from the store's files, which may rewrite the whole index. */
export async function sweepHistory(call: Call, thorough: boolean): Promise<void> {
  while ((await call(expireSessions, { thorough })).more) await setTimeout(PAUSE_MS)
}
