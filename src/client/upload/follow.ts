import { setTimeout } from 'node:timers/promises'
import { toOndeckError } from '../../errors.ts'
import { MINUTE } from '../../text/phrases.ts'
import { namedLogs } from './discovery.ts'
import type { LogFile } from './log-file.ts'
import { type Report, type UploadOptions, uploadFiles } from './upload.ts'

const POLL_MS = 250
/** How long to wait after each failure that passes. */
const RETRY_MS: Record<string, number> = { unavailable: 1000, quota: 5 * MINUTE }

/** A log that is being rotated is missing for a moment. */
function logsAt(path: string): LogFile[] {
  try {
    return namedLogs([path])
  } catch (error) {
    if (toOndeckError(error).code === 'not_found') return []
    throw error
  }
}

/**
 * Uploads these logs as they grow, until `stop` is aborted; then uploads the rest and archives them.
 * A store that is away or out of quota is tried again and again, and `warn` is told once each time that begins.
 */
export async function follow(
  paths: string[],
  options: UploadOptions,
  stop: AbortSignal,
  warn: (message: string) => void,
): Promise<Report[]> {
  const stamps = new Map<string, string>()
  const totals = new Map<string, Report>()
  let { force } = options
  let retryMs: number | undefined
  const present = (): LogFile[] => [...new Map(paths.flatMap(logsAt).map((log) => [log.id, log])).values()]
  const changed = (): LogFile[] => present().filter(({ id, stamp }) => stamps.get(id) !== stamp)

  async function upload(files: LogFile[], live: boolean): Promise<void> {
    const { reports, paused } = await uploadFiles(files, { ...options, live, force })
    for (const report of reports) {
      const bytes = report.bytes + (totals.get(report.session_id)?.bytes ?? 0)
      const outcome = report.outcome === 'unchanged' && bytes ? 'uploaded' : report.outcome
      totals.set(report.session_id, { ...report, bytes, outcome })
    }
    if (paused) throw paused.cause
    for (const { id, stamp } of files) stamps.set(id, stamp)
    // A session that is forgotten while it is followed stays forgotten.
    force = false
  }

  while (!stop.aborted) {
    try {
      await upload(changed(), true)
      retryMs = undefined
    } catch (error) {
      const { code, message } = toOndeckError(error)
      if (!RETRY_MS[code]) throw error
      if (!retryMs) warn(`${message} Still trying.`)
      retryMs = RETRY_MS[code]
    }
    await setTimeout(retryMs ?? POLL_MS, undefined, { signal: stop }).catch(() => {})
  }
  await upload(present(), false)
  return [...totals.values()]
}
