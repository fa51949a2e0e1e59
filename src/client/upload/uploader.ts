import { setTimeout } from 'node:timers/promises'
import { sessionStatuses } from '../../api/operations/history.ts'
import { messageOf, OndeckError } from '../../errors.ts'
import { LIMITS } from '../../history/limits.ts'
import type { SessionStatus } from '../../history/types.ts'
import { type Report, type UploadOptions, uploadFile } from './file-upload.ts'
import type { LogFile } from './log-file.ts'
import { createSender } from './sender.ts'

/** Each conflict means that another upload of the same file has got further, so they come to an end. */
const CONFLICT_ROUNDS = 40
const RECONNECTIONS = 3

interface Job {
  file: LogFile
  report: Report
}

export const isUnavailable = (error: unknown): boolean => error instanceof OndeckError && error.code === 'unavailable'

async function statusesOf(jobs: Job[], { backend }: UploadOptions): Promise<Map<string, SessionStatus>> {
  const statuses = new Map<string, SessionStatus>()
  for (let from = 0; from < jobs.length; from += LIMITS.statusIds) {
    const ids = jobs.slice(from, from + LIMITS.statusIds).map(({ file }) => file.id)
    for (const status of (await backend.call(sessionStatuses, { ids })).sessions) statuses.set(status.id, status)
  }
  return statuses
}

/** One pass over the files. A file that cannot be read fails alone; a fault of the store ends the pass. */
async function runRound(jobs: Job[], statuses: Map<string, SessionStatus>, options: UploadOptions): Promise<void> {
  const sender = createSender(options.backend)
  for (const { file, report } of jobs) {
    report.outcome = report.bytes ? 'uploaded' : 'unchanged'
    try {
      await uploadFile(file, statuses.get(file.id), report, sender, options)
    } catch (error) {
      if (error instanceof OndeckError) throw error
      report.outcome = 'failed'
      report.error = messageOf(error)
    }
  }
  await sender.finish()
}

/**
 * Uploads what is new in these files. The store says how far each has got, so an upload that was cut off, or that
 * races another, goes on from there.
 */
export async function uploadFiles(
  files: LogFile[],
  options: Omit<UploadOptions, 'onProgress'>,
  onProgress?: (reports: Report[]) => void,
): Promise<Report[]> {
  let jobs = files.map((file): Job => {
    const counts = { bytes: 0, skipped_records: 0, held_bytes: 0 }
    return { file, report: { session_id: file.id, path: file.path, outcome: 'unchanged', ...counts } }
  })
  const reports = jobs.map(({ report }) => report)
  const reporting = { ...options, onProgress: () => onProgress?.(reports) }
  let connected = false
  let reconnections = 0

  for (let round = 0; jobs.length && round < CONFLICT_ROUNDS; round++) {
    if (round) await setTimeout(Math.min(2000, 50 * 2 ** round) * (0.5 + Math.random()))
    try {
      const statuses = await statusesOf(jobs, options)
      connected = true
      await runRound(jobs, statuses, reporting)
      jobs = jobs.filter(({ report }) => report.outcome === 'conflict')
    } catch (error) {
      if (!connected || !isUnavailable(error) || ++reconnections > RECONNECTIONS) throw error
    }
  }
  for (const { report } of jobs) {
    report.outcome = 'failed'
    report.error = 'Another upload keeps writing this session. Try again when it has finished.'
  }
  return reports.filter(({ outcome }) => outcome !== 'elsewhere')
}
