import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { OndeckError } from '../../errors.ts'
import { atTerminal, say } from '../../system/streams.ts'
import { count } from '../../text/phrases.ts'
import { inertJson } from '../../text/terminal.ts'
import { HEADER, PARTS } from '../archive.ts'
import { type Client, type Command, UsageError } from '../command.ts'

async function writeAll(client: Client, write: (line: string) => void): Promise<number> {
  let total = 0
  write(JSON.stringify(HEADER))
  for (const [part, { read }] of Object.entries(PARTS)) {
    let cursor: string | undefined
    do {
      const page = (await client.call(read, { cursor })) as { records: object[]; next: string | null }
      for (const record of page.records) write(inertJson({ [part]: record }))
      total += page.records.length
      cursor = page.next ?? undefined
    } while (cursor)
  }
  write(JSON.stringify({ end: total }))
  return total
}

export const command: Command = {
  usage: '[FILE|-]',
  description:
    "Write everything to one file. That is all projects' hand-offs and revisions, the history, and the tokens' hashes.",
  async run({ args, client, print }) {
    const [file = '-', ...more] = args
    if (more.length || (!args.length && atTerminal())) throw new UsageError('Name one file, such as ondeck.jsonl.')
    if (file === '-') return void (await writeAll(client, say))

    if (!existsSync(dirname(file))) throw new OndeckError('not_found', `There is no folder ${dirname(file)}.`)
    // An earlier export under this name stays until the new one is whole.
    const draft = `${file}.${process.pid}.tmp`
    const descriptor = openSync(draft, 'w', 0o600)
    try {
      const records = await writeAll(client, (line) => writeFileSync(descriptor, `${line}\n`))
      fsyncSync(descriptor)
      renameSync(draft, file)
      return void print({ file, records }, `Exported ${count(records, 'record')} to ${file}.`)
    } finally {
      closeSync(descriptor)
      rmSync(draft, { force: true })
    }
  },
}
