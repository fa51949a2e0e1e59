/** What a server's cron does for history. The embedded store has none, so commands see to it when they are done. */
import { setTimeout } from 'node:timers/promises'
import type { Call } from '../../api/operation.ts'
import { expireSessions, upgradeSessions } from '../../api/operations/history.ts'
import type { Backend } from '../backend/backend.ts'

/** Another process that waits to write polls for the lock, and would never find it free without a pause. */
const PAUSE_MS = 5

type OnProgress = (doneBytes: number, allBytes: number) => void

/** Brings all older text up to today's index and redaction. If it is stopped, the next run goes on from there. */
async function upgradeHistory(call: Call, onProgress?: OnProgress): Promise<void> {
  let allBytes: number | undefined
  for (;;) {
    const { more, bytes_left } = await call(upgradeSessions, { measure: Boolean(onProgress) })
    if (!more) return
    allBytes ??= bytes_left ?? 0
    onProgress?.(allBytes - (bytes_left ?? 0), allBytes)
    await setTimeout(PAUSE_MS)
  }
}

/**
 * Upgrades older text, removes what has expired, and erases what was removed. It does nothing on a server.
 *
 * @param after A paint sweeps once a day, and an upload always. A running agent's hook uploads after every answer, so
 *   a live upload leaves out what can take long: the upgrade, and rewriting the index.
 * @param onProgress Follows the upgrade.
 */
export async function standInForCron(
  { hasCron, call }: Backend,
  after: 'paint' | 'upload' | 'live upload',
  onProgress?: OnProgress,
): Promise<void> {
  if (hasCron) return
  const thorough = after !== 'live upload'
  if (thorough) await upgradeHistory(call, onProgress)
  if (after === 'paint') await (await import('../../api/cron.ts')).dailyWork(call)
  else while ((await call(expireSessions, { thorough })).more) await setTimeout(PAUSE_MS)
}
