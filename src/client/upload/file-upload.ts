import { basename } from 'node:path'
import { sessionStatuses } from '../../api/operations/history.ts'
import { LIMITS } from '../../history/limits.ts'
import type { SessionStatus } from '../../history/types.ts'
import { redactName } from '../../redaction/redact.ts'
import { decode } from '../../text/utf8.ts'
import type { Backend } from '../backend/backend.ts'
import { type Bookmark, isContinuedBy, startOf } from './bookmark.ts'
import { type Content, type LogFile, logFileAt, openContent } from './log-file.ts'
import { piecesOf, type Start } from './pieces.ts'
import type { Sender } from './sender.ts'

export interface UploadOptions {
  backend: Backend
  /** The project of a file's session, if it has one; false to pass the file over. */
  projectOf(file: LogFile): string | undefined | false
  /** True marks recently written files live, false archives; otherwise sessions stay as they are. */
  live?: boolean
  /** The files were asked for by name, so one whose session has expired is uploaded again. */
  named: boolean
  force?: boolean
  name?: string
  onProgress?(): void
}

/** What became of one file. */
export interface Report {
  session_id: string
  path: string
  /** `conflict`: another upload got there first. `elsewhere`: the file is another project's. */
  outcome: 'uploaded' | 'unchanged' | 'forgotten' | 'failed' | 'conflict' | 'elsewhere'
  /** Bytes of the file that were read and stored. */
  bytes: number
  skipped_records: number
  /** Bytes of an unfinished last record, which wait for their end. */
  held_bytes: number
  error?: string
}

/** Read at once. More would only raise the peak of memory. */
const CHUNK_BYTES = 1024 * 1024

const isSilent = (file: LogFile): boolean => Date.now() - file.modifiedAt > LIMITS.silenceMs

const livenessOf = (file: LogFile, { live }: UploadOptions): boolean | undefined =>
  live && isSilent(file) ? undefined : live

/** script(1) heads its log with the time. A transcript's records carry their own, which then take its place. */
function startTimeOf(file: LogFile, content: Content): number {
  const header = /^Script started on ([^[\r\n]+)/.exec(decode(content.read(0, 100)))?.[1] ?? ''
  const time = Date.parse(header.trim())
  return time > 0 ? time : file.createdAt
}

/** Opens a file, and works out whether it goes on from what is stored, replaces it, or is another log of the same id. */
async function open(
  { id, path }: LogFile,
  isKnown: boolean,
  options: UploadOptions & { project?: string },
): Promise<Omit<Start, 'chunkBytes'> & { content: Content }> {
  const [status] = isKnown ? (await options.backend.call(sessionStatuses, { ids: [id], resume: true })).sessions : []
  const stored = status?.state === 'kept' ? status : undefined
  const bookmark: Bookmark | undefined = stored?.bookmark ? JSON.parse(stored.bookmark) : undefined
  // Looked at only now: another upload may have stored more than the file held a moment ago.
  const file = logFileAt(path)
  const { origin, stamp } = file
  const content = openContent(file)
  const opening = { id, after: stored?.mark ?? null, project: options.project, live: livenessOf(file, options) }
  const common = { content, stamp, ended: options.live === false || isSilent(file) }

  if (bookmark && isContinuedBy(bookmark, content)) {
    return { ...common, opening, bookmark: { ...bookmark, origin }, tail: stored?.tail ?? '' }
  }
  if (stored && bookmark?.origin !== origin && !id.endsWith(`.${origin}`)) {
    // A copy that has gone its own way must not replace the original.
    content.close()
    return open({ ...file, id: `${id}.${origin}` }, true, options)
  }
  const name = redactName(options.name ?? basename(path))
  return {
    ...common,
    opening: { ...opening, name, created_at: startTimeOf(file, content), restart: true, force: options.force },
    bookmark: startOf(origin),
    tail: '',
  }
}

/** Hands what is new in a file to the sender. The report is filled in as the store answers. */
export async function uploadFile(
  file: LogFile,
  status: SessionStatus | undefined,
  report: Report,
  sender: Sender,
  options: UploadOptions,
): Promise<void> {
  if (status?.state === 'forgotten' && !options.force) {
    report.outcome = 'forgotten'
    return
  }
  if (status?.stamp === file.stamp && (status.state === 'kept' || !(options.named || options.force))) {
    const live = livenessOf(file, options) ?? status.live
    if (status.state !== 'kept' || live === status.live) return
    await sender.add(
      { id: file.id, after: status.mark, mark: status.mark, stamp: file.stamp, text: '', live },
      (outcome) => {
        if (outcome !== 'stored') report.outcome = outcome
      },
    )
    return
  }
  const project = options.projectOf(file)
  if (project === false) {
    report.outcome = 'elsewhere'
    return
  }

  const { content, ...start } = await open(file, status?.state === 'kept', { ...options, project })
  try {
    const chunkBytes = Math.min(options.backend.uploadChars, CHUNK_BYTES)
    let reached = start.bookmark.offset
    report.session_id = start.opening.id
    report.held_bytes = content.size - reached
    for (const { piece, bookmark } of piecesOf(content, { ...start, chunkBytes })) {
      if (report.outcome === 'conflict' || report.outcome === 'forgotten') break
      await sender.add(piece, (outcome) => {
        if (outcome !== 'stored') report.outcome = outcome
        else if (bookmark.offset > reached && report.outcome === 'unchanged') report.outcome = 'uploaded'
        if (outcome === 'stored') report.bytes += bookmark.offset - reached
        report.skipped_records = bookmark.reader.skipped
        report.held_bytes = content.size - bookmark.offset
        reached = bookmark.offset
        options.onProgress?.()
      })
    }
  } finally {
    content.close()
  }
}
