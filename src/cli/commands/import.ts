import { createReadStream, statSync } from 'node:fs'
import type { Call } from '../../api/operation.ts'
import { finishImport } from '../../api/operations/transfer.ts'
import { OndeckError } from '../../errors.ts'
import { inPieces, type StoreRecord } from '../../lists/backup/import.ts'
import { withProgress } from '../../system/progress.ts'
import { parseJsonObject } from '../../text/json.ts'
import { count, size } from '../../text/phrases.ts'
import { type ArchivePart, HEADER, PARTS } from '../archive.ts'
import { type Command, UsageError } from '../command.ts'

const BATCH_BYTES = 1_000_000
const LONGEST_LINE = 64 * 2 ** 20

/** An export that is being read. */
interface ExportFile {
  name: string
  stream: NodeJS.ReadableStream
  /** Unknown for standard input. */
  bytes?: number
}

/** What was sent to the store, and why that was not the whole export, if it was not. */
interface Imported {
  records: number
  fault?: string
}

function openExport(file: string): ExportFile {
  if (file === '-') return { name: 'Standard input', stream: process.stdin }
  const found = statSync(file, { throwIfNoEntry: false })
  if (!found || found.isDirectory()) throw new OndeckError('not_found', `There is no file ${file}.`)
  return { name: file, stream: createReadStream(file), bytes: found.size }
}

/** Not `readline`, which also ends a line at U+2028, and JSON may hold that as it is. */
async function* linesOf({ name, stream }: ExportFile): AsyncGenerator<string> {
  let unfinished = ''
  for await (const chunk of stream.setEncoding('utf8')) {
    const pieces = (chunk as string).split('\n')
    pieces[0] = unfinished + pieces[0]
    unfinished = pieces.pop() as string
    if (unfinished.length > LONGEST_LINE) {
      throw new OndeckError('too_large', `${name} has a line of over ${size(LONGEST_LINE)}, which no export has.`)
    }
    yield* pieces
  }
  if (unfinished) yield unfinished
}

function entryOf(line: string): Record<string, unknown> | undefined {
  try {
    return parseJsonObject(line, 'A line')
  } catch {
    return undefined
  }
}

function checkHeader(line: string, name: string): void {
  const { ondeck, format } = entryOf(line) ?? {}
  if (ondeck !== HEADER.ondeck || !Number.isInteger(format)) {
    throw new OndeckError('invalid', `${name} is not from \`ondeck export\`, or is no longer UTF-8.`)
  }
  if (Number(format) > HEADER.format) {
    const message = `${name} has format ${format}, and this ondeck reads up to ${HEADER.format}. Upgrade ondeck.`
    throw new OndeckError('invalid', message)
  }
}

interface Batches {
  add(part: ArchivePart, record: unknown, bytes: number): Promise<void>
  flush(): Promise<void>
}

/** Collects records, and sends them in their order, about a megabyte at a time. */
function createBatches(call: Call): Batches {
  let batch = { part: 'store' as ArchivePart, records: [] as unknown[], bytes: 0 }
  async function flush(): Promise<void> {
    if (batch.records.length) await call(PARTS[batch.part].write, { records: batch.records })
    batch = { ...batch, records: [], bytes: 0 }
  }
  return {
    flush,
    async add(part, record, bytes) {
      if (part !== batch.part || batch.bytes + bytes > BATCH_BYTES) await flush()
      batch.part = part
      batch.records.push(record)
      batch.bytes += bytes
    },
  }
}

async function sendAll(call: Call, source: ExportFile, show: (line: string) => void): Promise<Imported> {
  const batches = createBatches(call)
  const imported: Imported = { records: 0, fault: 'it has no last line' }
  let lineNumber = 0
  let bytesRead = 0
  for await (const raw of linesOf(source)) {
    const line = raw.trim()
    const bytes = Buffer.byteLength(raw) + 1
    lineNumber++
    bytesRead += bytes
    if (lineNumber === 1) checkHeader(line, source.name)
    if (lineNumber === 1 || !line) continue

    const entry = entryOf(line) ?? {}
    const part = (Object.keys(PARTS) as ArchivePart[]).find((key) => key in entry)
    if (part) {
      const isLong = part === 'store' && bytes > BATCH_BYTES
      const pieces = isLong ? inPieces(entry.store as StoreRecord) : [entry[part]]
      for (const piece of pieces) await batches.add(part, piece, bytes / pieces.length)
      imported.records++
      imported.fault = 'it has no last line'
      show(`Importing: ${size(bytesRead)}${source.bytes ? ` of ${size(source.bytes)}` : ''}`)
    } else if ('end' in entry) {
      imported.fault = entry.end === imported.records ? undefined : `its last line counts ${entry.end} records`
    } else {
      imported.fault = `line ${lineNumber} is damaged`
      break
    }
  }
  if (!lineNumber) throw new OndeckError('invalid', `${source.name} is empty.`)
  await batches.flush()
  return imported
}

export const command: Command = {
  usage: 'FILE|-',
  description: 'Add the contents of a file from `ondeck export`. It removes nothing, and can be repeated.',
  async run({ args, backend, print }) {
    const [file = '-', ...more] = args
    if (more.length || (!args.length && process.stdin.isTTY)) {
      throw new UsageError('Name one file, or - for standard input.')
    }
    const source = openExport(file)
    const { records, fault } = await withProgress((show) => sendAll(backend.call, source, show))
    const { repairs } = await backend.call(finishImport, {})
    if (!fault && !repairs.length) {
      print({ records }, `Imported ${count(records, 'record')}.`)
      return 0
    }

    const sentences = [
      `${source.name} is not a whole export${fault ? `: ${fault}` : ''}.`,
      ...repairs,
      `Its ${count(records, 'record')} were imported; import a whole export to add the rest.`,
    ]
    throw new OndeckError('invalid', sentences.join(' '), { records, repairs })
  },
}
