import { basename } from 'node:path'
import { agentLogs, namedLogs } from '../../client/upload/discovery.ts'
import { follow } from '../../client/upload/follow.ts'
import { keepHeapsLean } from '../../client/upload/heap.ts'
import type { LogFile } from '../../client/upload/log-file.ts'
import { notePaused, resumePaused } from '../../client/upload/paused.ts'
import { createFiler, type UploadSelection } from '../../client/upload/projects.ts'
import { standInForCron } from '../../client/upload/upkeep.ts'
import { type Report, type Upload, type UploadOptions, uploadFiles } from '../../client/upload/upload.ts'
import { withProgress } from '../../system/progress.ts'
import { count, size } from '../../text/phrases.ts'
import { oneLine } from '../../text/terminal.ts'
import { type Command, type Invocation, UsageError } from '../command.ts'

/** Beyond this many, sessions are counted and not listed. */
const LISTED = 20
/** So many of the files that a folder's upload leaves out are named. */
const NAMED_OTHERS = 3
/** From this size on, reading while the store indexes wins back the start of a thread. */
const BULK_BYTES = 4e6

type Flags = Invocation['flags']
type OnProgress = UploadOptions['onProgress']

const warn = (line: string): void => void process.stderr.write(`${oneLine(line)}\n`)

function selectionOf(flags: Flags, named: boolean): UploadSelection {
  if (flags.all && named) throw new UsageError('Give either paths or --all.')
  if (flags.follow && !named) throw new UsageError('--follow needs the path of a log.')
  if (flags.ended && (flags.live || flags.follow))
    throw new UsageError('--ended goes with neither --live nor --follow.')
  if (named) return flags.project ? 'named, into this project' : 'named'
  return flags.all ? 'all' : 'this project'
}

function showingProgress<Result>(
  flags: Flags,
  doing: string,
  work: (onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  if (flags.quiet) return work(undefined)
  return withProgress((show) => work((done, all) => show(`${doing}: ${size(done)} of ${size(all)}`)))
}

/** One file by its path, and several by their number. */
function filesNamed([first, ...others]: Report[]): string {
  return first && !others.length ? oneLine(first.path) : `${others.length + 1} files (--json names them)`
}

function summaryOf(reports: Report[], named: boolean): string {
  if (!reports.length) {
    return named ? 'No logs there.' : "No agent sessions of this project were found. --all takes every project's."
  }
  const having = (outcome: Report['outcome']): Report[] => reports.filter((report) => report.outcome === outcome)
  const total = (field: 'bytes' | 'skipped_records'): number => reports.reduce((sum, report) => sum + report[field], 0)
  const uploaded = having('uploaded')
  const unchanged = having('unchanged')
  const forgotten = having('forgotten')
  const excluded = having('excluded')
  const held = [...uploaded, ...unchanged].filter(({ held_bytes }) => held_bytes > 0)
  const skipped = total('skipped_records')
  const damaged = reports.filter(({ skipped_records }) => skipped_records > 0)
  return [
    ...(uploaded.length > LISTED ? [] : uploaded.map(({ session_id, path }) => `${session_id}  ${oneLine(path)}`)),
    `Uploaded ${count(uploaded.length, 'session')} (${size(total('bytes'))}); ${unchanged.length} had nothing new.`,
    skipped && `Passed over ${count(skipped, 'record')} of an unknown type, or damaged, in ${filesNamed(damaged)}.`,
    held.length && `The last record of ${filesNamed(held)} is unfinished, and waits for its end.`,
    forgotten.length && `Left out ${count(forgotten.length, 'forgotten session')}. --force brings them back.`,
    excluded.length && `Left out ${count(excluded.length, 'session')} that ondeck's judge ran.`,
  ]
    .filter(Boolean)
    .join('\n')
}

/** Tells of the files under a named folder that were not taken for logs, unless they were also named themselves. */
function tellOfOthers(passedOver: string[], files: LogFile[]): void {
  const taken = new Set(files.map(({ path }) => path))
  const others = passedOver.filter((path) => !taken.has(path))
  if (!others.length) return
  const names = others.slice(0, NAMED_OTHERS).map((path) => basename(path))
  if (others.length > NAMED_OTHERS) names.push('…')
  warn(
    `Left out ${count(others.length, 'file')} not named like a log: ${names.join(', ')}. To upload one, give its path.`,
  )
}

async function followUntilStopped(paths: string[], options: UploadOptions, flags: Flags): Promise<Upload> {
  const tell = flags.quiet ? () => {} : warn
  const stop = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stop.abort())
  tell('Following. Ctrl-C ends the session.')
  return { reports: await follow(paths, options, stop.signal, tell) }
}

/** Uploads, reports, and then does what waited for an upload. Gives the exit code. */
async function upload(invocation: Invocation, paths: string[], flags: Flags): Promise<number> {
  const { backend } = invocation
  const named = paths.length > 0
  const options: UploadOptions = {
    backend,
    named,
    filer: createFiler(invocation, selectionOf(flags, named), Boolean(flags.project)),
    project: named && flags.project ? invocation.checkout().project : undefined,
    live: flags.ended ? false : Boolean(flags.live) || undefined,
    force: Boolean(flags.force),
  }

  keepHeapsLean()
  const passedOver: string[] = []
  const files = named ? namedLogs(paths, passedOver) : agentLogs()
  if (!flags.quiet) tellOfOthers(passedOver, files)
  await backend.prepare('history', files.reduce((sum, file) => sum + file.size, 0) > BULK_BYTES)
  const { reports, paused } = flags.follow
    ? await followUntilStopped(paths, options, flags)
    : await showingProgress(flags, 'Uploading', (onProgress) => uploadFiles(files, { ...options, onProgress }))

  const failed = reports.filter(({ outcome }) => outcome === 'failed')
  for (const { path, error } of failed) warn(`${path} was not uploaded: ${error}`)
  if (!flags.quiet || flags.json) invocation.print({ sessions: reports }, summaryOf(reports, named))
  if (paused) {
    notePaused(invocation, paused)
    const left = count(paused.transfers.length, 'session')
    warn(`Paused with ${left} to go. ${paused.cause.message} The next upload after that time sends the rest.`)
    return 3
  }

  if (reports.some(({ outcome }) => outcome === 'uploaded')) {
    // The upload stands whatever becomes of this, and the next paint's follow-up tries again.
    await (await import('../../client/since.ts')).reportSince(invocation).catch(() => {})
  }
  await resumePaused(invocation)
  const occasion = flags.live ? 'live upload' : 'upload'
  await showingProgress(flags, 'Upgrading stored history', (show) => standInForCron(backend, occasion, show))
  return failed.length ? 1 : 0
}

/** Quietly uploads this project's agent sessions. */
export const uploadInBackground = (invocation: Invocation): Promise<number> =>
  upload(invocation, [], { quiet: true, project: invocation.flags.project })

export const command: Command = {
  usage: '[PATH…]',
  description:
    "Upload agent transcripts, recordings and logs, secrets redacted. With no path: this project's agent sessions.",
  flags: {
    all: { description: "With no path: every project's agent sessions." },
    follow: { description: 'Keep uploading as the files grow, until interrupted.' },
    live: { description: 'Mark the sessions as running.' },
    ended: { description: 'Mark the sessions as ended.' },
    force: { description: 'Bring back sessions that were forgotten or have expired.' },
    quiet: { description: 'Print only failures.' },
  },
  run: (invocation) => upload(invocation, [...invocation.args, ...invocation.rest], invocation.flags),
}
