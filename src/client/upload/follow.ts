import { existsSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { messageOf } from '../../errors.ts'
import { namedLogs } from './discovery.ts'
import type { Report, UploadOptions } from './file-upload.ts'
import type { LogFile } from './log-file.ts'
import { isUnavailable, uploadFiles } from './uploader.ts'

const POLL_MS = 250
const RETRY_MS = 1000

/**
 * Uploads these logs as they grow, until `stop` is aborted; then uploads the rest and archives them.
 * A store that cannot be reached is tried again and again, and `warn` is told once each time that begins.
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
  let away = false
  // A log that is being rotated is missing for a moment.
  const present = (): LogFile[] => namedLogs(paths.filter(existsSync))

  async function upload(files: LogFile[], live: boolean): Promise<void> {
    for (const report of await uploadFiles(files, { ...options, live, force })) {
      const bytes = report.bytes + (totals.get(report.path)?.bytes ?? 0)
      const outcome = report.outcome === 'unchanged' && bytes ? 'uploaded' : report.outcome
      totals.set(report.path, { ...report, bytes, outcome })
    }
    for (const { path, stamp } of files) stamps.set(path, stamp)
    // A session that is forgotten while it is followed stays forgotten.
    force = false
  }

  while (!stop.aborted) {
    try {
      await upload(
        present().filter(({ path, stamp }) => stamps.get(path) !== stamp),
        true,
      )
      away = false
    } catch (error) {
      if (!isUnavailable(error)) throw error
      if (!away) warn(`${messageOf(error)} Still trying.`)
      away = true
    }
    await setTimeout(away ? RETRY_MS : POLL_MS, undefined, { signal: stop }).catch(() => {})
  }
  await upload(present(), false)
  return [...totals.values()]
}
