import { createReadStream, existsSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { OndeckError } from '../../errors.ts'
import { parseJsonObject } from '../../text/json.ts'
import { count } from '../../text/phrases.ts'
import { HEADER, PARTS } from '../archive.ts'
import { type Command, UsageError } from '../command.ts'

const BATCH_BYTES = 1_000_000

type Part = keyof typeof PARTS

function checkHeader(line: string, name: string): void {
  const header = line.includes('"ondeck"') ? parseJsonObject(line, `The first line of ${name}`) : {}
  if (header.ondeck !== HEADER.ondeck)
    throw new OndeckError('invalid', `${name} is not from \`ondeck export\`, or is no longer UTF-8.`)
  if (header.format !== HEADER.format) {
    throw new OndeckError(
      'invalid',
      `${name} has format ${header.format}, and this ondeck reads ${HEADER.format}. Upgrade ondeck.`,
    )
  }
}

export const command: Command = {
  usage: 'FILE|-',
  description: 'Add the contents of an export to this store. It removes nothing, and can be repeated.',
  async run({ args, client, print }) {
    const [file = '-', ...more] = args
    if (more.length || (!args.length && process.stdin.isTTY))
      throw new UsageError('Name one file, or - for standard input.')
    if (file !== '-' && !existsSync(file)) throw new OndeckError('not_found', `There is no file ${file}.`)
    const name = file === '-' ? 'Standard input' : file

    let batch = { part: 'store' as Part, records: [] as unknown[], bytes: 0 }
    async function send(next: Part): Promise<void> {
      if (batch.records.length) await client.call(PARTS[batch.part].write, { records: batch.records })
      batch = { part: next, records: [], bytes: 0 }
    }

    let [number, records] = [0, 0]
    let expected: unknown
    for await (const raw of createInterface({
      input: file === '-' ? process.stdin : createReadStream(file),
      crlfDelay: Number.POSITIVE_INFINITY,
    })) {
      const line = raw.trim()
      if (++number === 1) checkHeader(line, name)
      if (number === 1 || !line) continue
      const entry = parseJsonObject(line, `Line ${number} of ${name}`)
      const part = (Object.keys(PARTS) as Part[]).find((key) => key in entry)
      expected = entry.end
      if (!part) continue
      const bytes = Buffer.byteLength(line)
      if (part !== batch.part || batch.bytes + bytes > BATCH_BYTES) await send(part)
      batch.records.push(entry[part])
      batch.bytes += bytes
      records++
    }
    await send('store')
    if (expected !== records) {
      throw new OndeckError(
        'invalid',
        `${name} is not a whole export. Its ${count(records, 'record')} were imported; import the whole file to add the rest.`,
      )
    }
    return void print({ records }, `Imported ${count(records, 'record')}.`)
  },
}
