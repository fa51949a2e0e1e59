import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import { writeFormat1 } from '../history/format-1.ts'
import { BIN, cleanEnv } from '../support/cli.ts'
import { type TextSource, writeCorpus, writeTranscript } from './corpus.ts'
import { runDeja } from './deja.ts'
import { textOfLength } from './history-growth.ts'
import { atMost, faster, isInstalled, mb, median, medianWait, ms, timed } from './measure.ts'
import type { Row } from './row.ts'

const run = promisify(execFile)

const MOST_MEMORY = 200e6
/** deja-vu would take minutes over more. */
const MOST_DEJA_MEGABYTES = 250
const TASK = 'Rename the timer'
const ASK_EVERY_MS = 1000
const C_HEADERS = '/usr/include'
/** On Linux, maxRSS starts from that of the parent process, which would hide a difference. */
const PRINT_PEAK = `data:text/javascript,${encodeURIComponent(String.raw`
  import { existsSync, readFileSync } from 'node:fs'
  const status = () => (existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : '')
  process.on('exit', () => console.error(1024 * (/VmHWM:\s*(\d+)/.exec(status())?.[1] ?? process.resourceUsage().maxRSS)))`)}`

/** Where one part of the benchmark works. The store is `home` in the folder. */
export interface Bench {
  source: TextSource
  folder: string
  /** The Node that runs the CLI. */
  node: string
  megabytes: number
}

/** Runs Node in the bench's folder, and gives what it printed and its time. A failure is thrown. */
async function runNode({ node, folder }: Bench, args: string[]) {
  const start = performance.now()
  const printed = await run(node, [...args, '--project=acme/web'], { env: cleanEnv(folder), cwd: folder })
  return { ...printed, time: performance.now() - start }
}

/** Runs `ondeck session upload`, and gives its time, its peak of memory and the size of the store it leaves. */
async function upload(bench: Bench, path: string): Promise<{ time: number; peak: number; disk: number }> {
  const { time, stderr } = await runNode(bench, ['--import', PRINT_PEAK, BIN, 'session', 'upload', '--quiet', path])
  const home = join(bench.folder, 'home')
  const files = readdirSync(home).filter((name) => name.startsWith('history.db'))
  const disk = files.reduce((sum, name) => sum + statSync(join(home, name)).size, 0)
  return { time, peak: Number(stderr.trim().split('\n').at(-1)), disk }
}

const peakRow = (what: string, peak: number): Row => ({
  what: `Peak memory ${what}`,
  measured: mb(peak),
  target: `≤ ${mb(MOST_MEMORY)}`,
  met: peak <= MOST_MEMORY,
})

export async function uploadRows(
  bench: Bench,
  logs: string,
  baseline: { time: number; bytes: number },
): Promise<Row[]> {
  const { time, peak, disk } = await upload(bench, logs)
  const what = `Upload of ${mb(baseline.bytes)} of text, whole process`
  return [
    atMost(1.8, `${what}, against a bare FTS5 insert`, time, baseline.time),
    peakRow('of that upload', peak),
    atMost(0.7, "Disk, against the text's size", disk, baseline.bytes, mb),
  ]
}

export async function dejaRows(bench: Bench): Promise<Row[]> {
  const megabytes = Math.min(bench.megabytes, MOST_DEJA_MEGABYTES)
  const what = `Upload of ${megabytes} MB of text, whole process, against deja-vu's indexing`
  if (!isInstalled('deja')) return [{ what, measured: 'not measured: deja is not on PATH' }]
  const logs = join(bench.folder, 'logs')
  for (const _written of writeCorpus(bench.source, join(logs, 'web'), megabytes * 1e6));
  const { time } = await upload(bench, logs)
  const dejaTime = timed(() => runDeja(join(bench.folder, 'deja'), logs, ['index']))
  return [faster(5, what, time, dejaTime)]
}

export async function plainSourceRows(bench: Bench): Promise<Row[]> {
  const what = `Disk for plain C source (${C_HEADERS}), against its size`
  if (!existsSync(C_HEADERS)) return [{ what, measured: 'not measured: there is no such folder' }]
  const headers = readdirSync(C_HEADERS, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith('.h'))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)))
  const text = Buffer.concat(headers)
  const path = join(bench.folder, 'headers.log')
  writeFileSync(path, text)
  return [atMost(0.7, what, (await upload(bench, path)).disk, text.length, mb)]
}

export async function repeatRows(bench: Bench): Promise<Row[]> {
  const logs = join(bench.folder, 'logs')
  mkdirSync(logs)
  for (let count = 0; count < 2000; count++) writeTranscript(bench.source, join(logs, `${count}.jsonl`), 5000, () => {})
  await upload(bench, logs)
  const time = await medianWait(5, () => upload(bench, logs))
  return [
    { what: 'Upload again with nothing new, 2,000 files', measured: ms(time), target: '< 500 ms', met: time < 500 },
  ]
}

export async function memoryRows(bench: Bench): Promise<Row[]> {
  async function peakAt(length: number): Promise<number> {
    const folder = join(bench.folder, String(length))
    const path = join(folder, 'long.jsonl')
    mkdirSync(folder)
    writeTranscript(bench.source, path, length, () => {})
    return (await upload({ ...bench, folder }, path)).peak
  }
  const small = await peakAt(30e6)
  const large = await peakAt(300e6)
  return [
    peakRow('uploading one log of 300 MB', large),
    atMost(1.5, 'The same, against a log of 30 MB', large, small, mb),
  ]
}

/** Runs a command, checks that it printed `expected`, and gives its time. */
async function answerTime(bench: Bench, args: string[], expected: string): Promise<number> {
  const { stdout, time } = await runNode(bench, [BIN, ...args])
  if (!stdout.includes(expected)) throw new Error(`ondeck ${args.join(' ')} did not print "${expected}": ${stdout}`)
  return time
}

/** Asks for the list and for the sessions, time and again, until the upgrade has ended. */
async function rowsMeanwhile(bench: Bench, upgrading: Promise<unknown>): Promise<Row[]> {
  const ended = upgrading.then(() => true)
  const lists: number[] = []
  const sessions: number[] = []
  do {
    lists.push(await answerTime(bench, [], TASK))
    sessions.push(await answerTime(bench, ['session', 'history'], 'old-'))
  } while (!(await Promise.race([ended, setTimeout(ASK_EVERY_MS, false)])))
  const row = (what: string, times: number[]): Row => ({
    what: `${what} during that upgrade, whole process: median and slowest of ${times.length}`,
    measured: `${ms(median(times))}; ${ms(Math.max(...times))}`,
  })
  return [row('The list', lists), row('`ondeck session history`', sessions)]
}

/** An upload with nothing to send still finishes the upgrade of what is stored. */
export async function upgradeRows(bench: Bench): Promise<Row[]> {
  const { source, folder, megabytes } = bench
  function* sessions(): Generator<{ id: string; passages: string[] }> {
    for (let count = 0; count < megabytes; count++) {
      yield { id: `old-${count}`, passages: Array.from({ length: 80 }, () => textOfLength(source, 12_500)) }
    }
  }
  writeFormat1(join(folder, 'home'), sessions())
  const nothing = join(folder, 'logs')
  mkdirSync(nothing)
  writeFileSync(join(folder, 'HANDOFF.md'), `## Next steps\n- ${TASK}\n`)
  const upgrading = upload(bench, nothing)
  const meanwhile = await rowsMeanwhile(bench, upgrading)
  const { time, peak } = await upgrading
  return [
    { what: `Upgrade of ${megabytes} MB of format-1 history, whole process`, measured: ms(time) },
    peakRow('of that upgrade', peak),
    ...meanwhile,
  ]
}
