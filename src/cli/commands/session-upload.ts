import { existsSync } from 'node:fs'
import { setFlagsFromString } from 'node:v8'
import { expireSessions } from '../../api/operations/history.ts'
import { findCheckout } from '../../client/checkout.ts'
import { agentLogs, namedLogs, workingFolderOf } from '../../client/upload/discovery.ts'
import type { Report, UploadOptions } from '../../client/upload/file-upload.ts'
import { follow } from '../../client/upload/follow.ts'
import type { LogFile } from '../../client/upload/log-file.ts'
import { uploadFiles } from '../../client/upload/uploader.ts'
import { messageOf } from '../../errors.ts'
import { count, size } from '../../text/phrases.ts'
import { oneLine } from '../../text/terminal.ts'
import { type Command, type Invocation, UsageError } from '../command.ts'

/** Beyond this many, sessions are counted and not listed. */
const LISTED = 20
const PROGRESS_MS = { terminal: 100, pipe: 5000 }
/** From this size on, reading while the store indexes wins back the start of a thread. */
const BULK_BYTES = 4e6
const CLEAR_LINE = '\r\x1b[K'

/** A session belongs to the project that it ran in. A named file from elsewhere joins the current one. */
function projectChooser({ args, flags, project }: Invocation): UploadOptions['projectOf'] {
  const projects = new Map<string, string>()
  function projectAt(folder: string): string {
    try {
      if (!projects.has(folder)) projects.set(folder, findCheckout(folder).project)
    } catch (error) {
      // Another project's faulty settings fail that project's files alone.
      throw new Error(messageOf(error))
    }
    return projects.get(folder) ?? ''
  }
  return (file) => {
    if (args.length && flags.project) return project()
    const folder = workingFolderOf(file)
    if (args.length) return folder && existsSync(folder) ? projectAt(folder) : project()
    const own = folder && projectAt(folder)
    if (flags.all) return own
    // In a folder without a remote, --project names the project that these sessions are of.
    const here = own === project() || (own === projectAt(process.cwd()) && !own.includes('/'))
    return here && project()
  }
}

function progressMeter(files: LogFile[]): (reports: Report[]) => void {
  const { isTTY } = process.stderr
  let shownAt = Date.now()
  return (reports) => {
    if (Date.now() - shownAt < PROGRESS_MS[isTTY ? 'terminal' : 'pipe']) return
    shownAt = Date.now()
    const sent = size(reports.reduce((sum, { bytes }) => sum + bytes, 0))
    const line = `Uploading: ${sent}, file ${reports.findLastIndex(({ bytes }) => bytes) + 1} of ${files.length}`
    process.stderr.write(isTTY ? CLEAR_LINE + line : `${line}\n`)
  }
}

function summaryOf(reports: Report[], named: boolean): string {
  if (!reports.length) {
    return named ? 'No logs there.' : "No agent sessions of this project were found. --all takes every project's."
  }
  const having = (outcome: Report['outcome']): Report[] => reports.filter((report) => report.outcome === outcome)
  const total = (field: 'bytes' | 'skipped_records'): number => reports.reduce((sum, report) => sum + report[field], 0)
  const [uploaded, unchanged, forgotten] = [having('uploaded'), having('unchanged'), having('forgotten')]
  const held = reports.filter(
    ({ held_bytes, outcome }) => held_bytes && outcome !== 'failed' && outcome !== 'forgotten',
  )
  return [
    ...(uploaded.length > LISTED ? [] : uploaded.map(({ session_id, path }) => `${session_id}  ${oneLine(path)}`)),
    `Uploaded ${count(uploaded.length, 'session')} (${size(total('bytes'))}); ${unchanged.length} had nothing new.`,
    total('skipped_records') &&
      `Passed over ${count(total('skipped_records'), 'record')} of an unknown type, or damaged.`,
    held.length && `The last record of ${count(held.length, 'file')} is unfinished, and waits for its end.`,
    forgotten.length && `Left out ${count(forgotten.length, 'forgotten session')}. --force brings them back.`,
  ]
    .filter(Boolean)
    .join('\n')
}

async function followUntilStopped(
  paths: string[],
  options: UploadOptions,
  tell: (line: string) => void,
): Promise<Report[]> {
  const stop = new AbortController()
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => stop.abort())
  tell('Following. Ctrl-C ends the session.')
  return follow(paths, options, stop.signal, tell)
}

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

  async run(invocation) {
    const { flags, backend } = invocation
    const paths = [...invocation.args, ...invocation.rest]
    const named = paths.length > 0
    if (flags.all && named) throw new UsageError('Give either paths or --all.')
    if (flags.follow && !named) throw new UsageError('--follow needs the path of a log.')
    if (flags.ended && (flags.live || flags.follow))
      throw new UsageError('--ended goes with neither --live nor --follow.')

    // Left alone, V8 lets the garbage of a long upload grow to ten times what is in use.
    setFlagsFromString('--semi-space-growth-factor=1')
    const files = named ? namedLogs(paths) : agentLogs()
    await backend.prepare('history', files.reduce((sum, file) => sum + file.size, 0) > BULK_BYTES)
    const options: UploadOptions = {
      backend,
      named,
      projectOf: projectChooser({ ...invocation, args: paths }),
      live: flags.live ? true : flags.ended ? false : undefined,
      force: Boolean(flags.force),
    }
    const tell = (line: string): void => void (flags.quiet || process.stderr.write(`${oneLine(line)}\n`))
    const upload = flags.follow
      ? followUntilStopped(paths, options, tell)
      : uploadFiles(files, options, flags.quiet ? undefined : progressMeter(files))
    const reports = await upload.finally(() => process.stderr.isTTY && !flags.quiet && process.stderr.write(CLEAR_LINE))

    const failed = reports.filter(({ outcome }) => outcome === 'failed')
    for (const { path, error } of failed) process.stderr.write(`${oneLine(`${path} was not uploaded: ${error}`)}\n`)
    if (!flags.quiet || flags.json) invocation.print({ sessions: reports }, summaryOf(reports, named))
    // An embedded store has no cron to do this.
    if (!backend.hasCron) while ((await backend.call(expireSessions, {})).more);
    return failed.length ? 1 : 0
  },
}
