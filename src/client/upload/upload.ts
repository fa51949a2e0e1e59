/** Uploads log files: asks the store how far each has got, and sends what is new, the newest file first. */
import { setTimeout } from 'node:timers/promises'
import { sessionStatuses } from '../../api/operations/history.ts'
import { messageOf, type OndeckError, toOndeckError } from '../../errors.ts'
import type { Bookmark } from '../../history/ingest/bookmark.ts'
import { LIMITS } from '../../history/limits.ts'
import type { Piece, PieceOutcome, SessionStatus } from '../../history/types.ts'
import type { Redact } from '../../redaction/redact.ts'
import type { Backend } from '../backend/backend.ts'
import { localRedactor } from '../known-secrets.ts'
import { type Batches, createBatches } from './batches.ts'
import { type LogFile, logFileAt, openContent } from './log-file.ts'
import { bookmarkFor, isUnchangedSince, piecesOf, uploadStampOf } from './pieces.ts'
import type { Filer, Filing } from './projects.ts'

/** Each conflict means that another upload of the same file has got further, so they come to an end. */
const CONFLICT_ROUNDS = 40
const RECONNECTIONS = 3

export interface UploadOptions {
  backend: Backend
  filer: Filer
  /** True marks recently written files live, false archives; otherwise sessions stay as they are. */
  live?: boolean
  /** The files were asked for by name, so one whose session has expired is uploaded again. */
  named: boolean
  /** A session that is stored already moves to this project, even if its file has nothing new. */
  project?: string
  force?: boolean
  name?: string
  onProgress?(sentBytes: number, allBytes: number): void
}

/** What became of one file. */
export interface Report {
  session_id: string
  path: string
  /** `excluded`: the session is ondeck's own. `paused`: a quota is spent, and the rest of the file waits. */
  outcome: 'uploaded' | 'unchanged' | 'forgotten' | 'excluded' | 'paused' | 'failed'
  /** Bytes of the file that were read and stored. */
  bytes: number
  skipped_records: number
  /** Bytes of an unfinished last record, which wait for their end. */
  held_bytes: number
  error?: string
}

/** One file on its way. */
export interface FileTransfer {
  file: LogFile
  report: Report
  status?: SessionStatus
  /** Absent until the file turns out to have something new. */
  filing?: Filing
  /** `waiting`: for the next round, as after a conflict. `passed over`: the file is another project's. */
  state: 'waiting' | 'sending' | 'done' | 'passed over'
}

export interface Upload {
  reports: Report[]
  /** Where a quota stopped the upload: why, and the files that are left. */
  paused?: { cause: OndeckError; transfers: FileTransfer[] }
}

/** The wait before a later round. It is random, so that two uploads of one file stop colliding. */
const backOffMs = (round: number): number => Math.min(2000, 50 * 2 ** round) * (0.5 + Math.random())

const isSilent = (file: LogFile): boolean => Date.now() - file.modifiedAt > LIMITS.silenceMs

const livenessOf = (file: LogFile, { live }: UploadOptions): boolean | undefined =>
  live && isSilent(file) ? undefined : live

function conclude(transfer: FileTransfer, outcome: Report['outcome'], error?: unknown): void {
  transfer.state = 'done'
  transfer.report.outcome = outcome
  if (error) transfer.report.error = messageOf(error)
}

async function askStatuses(transfers: FileTransfer[], backend: Backend): Promise<void> {
  for (let from = 0; from < transfers.length; from += LIMITS.statusIds) {
    const some = transfers.slice(from, from + LIMITS.statusIds)
    const { sessions } = await backend.call(sessionStatuses, { ids: some.map(({ file }) => file.id) })
    const byId = new Map(sessions.map((status) => [status.id, status]))
    for (const transfer of some) transfer.status = byId.get(transfer.file.id)
  }
}

/** The status of a session that is kept, with its bookmark and the end of its text. */
async function resumableStatusOf(id: string, backend: Backend): Promise<SessionStatus | undefined> {
  const { sessions } = await backend.call(sessionStatuses, { ids: [id], resume: true })
  return sessions.find(({ state }) => state === 'kept')
}

function hasNothingNew({ file, status }: FileTransfer, { named, force }: UploadOptions): boolean {
  if (status?.state === 'kept') return status.stamp === uploadStampOf(file)
  return status?.state === 'expired' && !named && !force && isUnchangedSince(file, status.stamp)
}

/** Whether a stored session is not live, or not in the project, as was asked. */
function needsUpdate({ file, status }: FileTransfer, options: UploadOptions): boolean {
  if (status?.state !== 'kept') return false
  const live = livenessOf(file, options) ?? status.live
  const project = options.project?.toLowerCase() ?? status.project
  return live !== status.live || project !== status.project
}

/** Ends the transfers that need no call, and finds the project of each file that must be read. */
async function findFilesToRead(transfers: FileTransfer[], all: FileTransfer[], options: UploadOptions): Promise<void> {
  const filingOf = options.filer(new Map(all.map(({ file, status }) => [file, status?.project])))
  for (const transfer of transfers) {
    const { file, status } = transfer
    if (status?.state === 'forgotten' && !options.force) conclude(transfer, 'forgotten')
    else if (hasNothingNew(transfer, options)) {
      if (!needsUpdate(transfer, options)) transfer.state = 'done'
    } else {
      transfer.filing ??= await filingOf(file).catch((error) => void conclude(transfer, 'failed', error))
      if (!transfer.filing && transfer.state !== 'done') transfer.state = 'passed over'
    }
  }
}

/** Opens a file and gives its pieces. One that cannot be read fails alone. */
function* readPieces(
  transfer: FileTransfer,
  stored: SessionStatus | undefined,
  redact: Redact,
  options: UploadOptions,
): Generator<{ piece: Piece; from: number; bookmark: Bookmark; size: number }> {
  try {
    // Looked at again: another upload may have stored more than the file held a moment ago.
    const { id, path } = transfer.file
    const file = transfer.file.content ? transfer.file : { ...transfer.file, ...logFileAt(path), id }
    const content = openContent(file)
    try {
      const start = bookmarkFor(file, content, stored)
      if (!start) {
        // A copy that differs from the stored log becomes a session of its own, in the next round.
        transfer.file = { ...file, id: `${id}.${file.origin}` }
        transfer.state = 'waiting'
        return
      }
      const { name, force } = options
      const given = { name, force, project: transfer.filing?.project, live: livenessOf(file, options) }
      const ended = options.live === false || isSilent(file)
      const reading = { file, content, bookmark: start, stored, given, redact, ended }
      let from = start.offset
      transfer.report.held_bytes = content.size - from
      for (const { piece, bookmark } of piecesOf(reading)) {
        yield { piece, from, bookmark, size: content.size }
        from = bookmark.offset
      }
    } finally {
      content.close()
    }
  } catch (error) {
    conclude(transfer, 'failed', error)
  }
}

/** Takes note of a piece that the store did not take. */
function noteRefusal(transfer: FileTransfer, outcome: PieceOutcome): void {
  if (outcome === 'forgotten') conclude(transfer, 'forgotten')
  else if (transfer.state === 'sending') transfer.state = 'waiting'
}

/** Hands what is new in a file to the batches. Its report is filled in as the store answers. */
async function send(transfer: FileTransfer, batches: Batches, redact: Redact, options: UploadOptions): Promise<void> {
  const { file, status, report } = transfer
  const { id } = file
  transfer.state = 'sending'
  report.session_id = id
  if (status && hasNothingNew(transfer, options)) {
    const { mark, stamp } = status
    const update = { live: livenessOf(file, options), project: options.project }
    return batches.add({ id, after: mark, mark, stamp, ...update }, (outcome) => {
      if (outcome !== 'stored') noteRefusal(transfer, outcome)
    })
  }

  const stored = status?.state === 'kept' ? await resumableStatusOf(id, options.backend) : undefined
  for (const { piece, from, bookmark, size } of readPieces(transfer, stored, redact, options)) {
    if (transfer.state !== 'sending') break
    const { excluded, stamp } = piece
    const { offset } = bookmark
    const { skipped } = bookmark.reader
    await batches.add(piece, (outcome) => {
      if (outcome !== 'stored') return noteRefusal(transfer, outcome)
      if (excluded) return conclude(transfer, 'excluded')
      report.bytes += offset - from
      report.skipped_records = skipped
      report.held_bytes = size - offset
      if (report.outcome === 'unchanged' && report.bytes) report.outcome = 'uploaded'
      if (stamp) transfer.state = 'done'
    })
  }
}

/** One pass over the files that wait. A fault of the store ends it. */
async function runRound(transfers: FileTransfer[], options: UploadOptions): Promise<void> {
  const redactors = new Map<string, Redact>()
  function redactorFor(roots: string[] = []): Redact {
    const redact = redactors.get(roots.join()) ?? localRedactor(process.env, roots)
    redactors.set(roots.join(), redact)
    return redact
  }

  const allBytes = transfers.reduce((sum, { file }) => sum + file.size, 0)
  const batches = createBatches(options.backend)
  let earlierBytes = 0
  for (const transfer of transfers) {
    const add: Batches['add'] = (piece, onAnswer) => {
      options.onProgress?.(earlierBytes + Math.min(transfer.report.bytes, transfer.file.size), allBytes)
      return batches.add(piece, onAnswer)
    }
    await send(transfer, { ...batches, add }, redactorFor(transfer.filing?.roots), options)
    earlierBytes += transfer.file.size
  }
  await batches.finish()
  for (const transfer of transfers) if (transfer.state === 'sending') transfer.state = 'done'
}

/**
 * Uploads what is new in these files. The store says how far each has got, so an upload that was cut off, or that
 * races another, goes on from there.
 */
export async function uploadFiles(files: LogFile[], options: UploadOptions): Promise<Upload> {
  const all = files.map((file): FileTransfer => {
    const counts = { bytes: 0, skipped_records: 0, held_bytes: 0 }
    return { file, state: 'waiting', report: { session_id: file.id, path: file.path, outcome: 'unchanged', ...counts } }
  })
  const newestFirst = all.toSorted((a, b) => b.file.modifiedAt - a.file.modifiedAt)
  const unfinished = (): FileTransfer[] => newestFirst.filter(({ state }) => state === 'waiting' || state === 'sending')
  const reports = (): Report[] => all.filter(({ state }) => state !== 'passed over').map(({ report }) => report)
  let connected = false
  let reconnections = 0

  for (let round = 0; unfinished().length && round < CONFLICT_ROUNDS; round++) {
    if (round) await setTimeout(backOffMs(round))
    try {
      await askStatuses(unfinished(), options.backend)
      connected = true
      await findFilesToRead(unfinished(), all, options)
      await runRound(unfinished(), options)
    } catch (error) {
      const cause = toOndeckError(error)
      if (connected && cause.code === 'quota') {
        const transfers = unfinished()
        for (const transfer of transfers) conclude(transfer, 'paused')
        return { reports: reports(), paused: { cause, transfers } }
      }
      const isConnectionLost = connected && cause.code === 'unavailable'
      if (!isConnectionLost || ++reconnections > RECONNECTIONS) throw error
    }
  }
  for (const transfer of unfinished()) {
    conclude(transfer, 'failed', 'Another upload keeps writing this session. Try again when it has finished.')
  }
  return { reports: reports() }
}
