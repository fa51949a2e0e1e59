import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname } from 'node:path'
import type { Call } from '../../api/operation.ts'
import { diskFault, OndeckError } from '../../errors.ts'
import { withProgress } from '../../system/progress.ts'
import { atTerminal, say } from '../../system/streams.ts'
import { count, size } from '../../text/phrases.ts'
import { inertJson } from '../../text/terminal.ts'
import { HEADER, PARTS } from '../archive.ts'
import { type Command, UsageError } from '../command.ts'

/** Gives the number of records. */
const writeAll = (call: Call, write: (line: string) => void): Promise<number> =>
  withProgress(async (show) => {
    let records = 0
    let bytes = 0
    write(JSON.stringify(HEADER))
    for (const [part, { read }] of Object.entries(PARTS)) {
      let cursor: string | undefined
      do {
        const page = (await call(read, { cursor })) as { records: object[]; next: string | null }
        for (const record of page.records) {
          const line = inertJson({ [part]: record })
          write(line)
          bytes += Buffer.byteLength(line)
        }
        records += page.records.length
        cursor = page.next ?? undefined
        show(`Exporting: ${size(bytes)}`)
      } while (cursor)
    }
    write(JSON.stringify({ end: records }))
    return records
  })

/** An earlier export under this name stays until the new one is whole and on the disk. */
async function replaceFile(call: Call, file: string): Promise<number> {
  const draft = `${file}.${process.pid}.tmp`
  const descriptor = openSync(draft, 'w', 0o600)
  try {
    const records = await writeAll(call, (line) => writeFileSync(descriptor, `${line}\n`))
    fsyncSync(descriptor)
    renameSync(draft, file)
    return records
  } finally {
    closeSync(descriptor)
    rmSync(draft, { force: true })
  }
}

async function exportTo(call: Call, file: string): Promise<number> {
  if (!existsSync(dirname(file))) throw new OndeckError('not_found', `There is no folder ${dirname(file)}.`)
  const found = statSync(file, { throwIfNoEntry: false })
  if (found && !found.isFile()) throw new UsageError(`${file} is not a file. Name one, or - for standard output.`)
  try {
    return await replaceFile(call, found ? realpathSync(file) : file)
  } catch (error) {
    throw diskFault((error as NodeJS.ErrnoException).code, file) ?? error
  }
}

export const command: Command = {
  usage: '[FILE|-]',
  description:
    "Write everything to one file. That is all projects' hand-offs and revisions, the history, and the tokens' hashes.",
  async run({ args, backend, print }) {
    const [file = '-', ...more] = args
    if (more.length || (!args.length && atTerminal())) throw new UsageError('Name one file, such as ondeck.jsonl.')
    if (file === '-') {
      await writeAll(backend.call, say)
      return 0
    }
    const records = await exportTo(backend.call, file)
    print({ file, records }, `Exported ${count(records, 'record')} to ${file}.`)
    return 0
  },
}
