import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeFormat1 } from '../history/format-1.ts'
import { BIN, cleanEnv } from '../support/cli.ts'
import { type TextSource, writeTranscript } from './corpus.ts'
import { runDeja } from './deja.ts'
import { textOfLength } from './history-growth.ts'
import { atMost, faster, isInstalled, mb, medianTime, ms, timed } from './measure.ts'
import type { Row } from './row.ts'

const MOST_MEMORY = 200e6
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

/** Runs `ondeck session upload`, and gives its time, its peak of memory and the size of the store it leaves. */
function upload({ node, folder }: Bench, path: string): { time: number; peak: number; disk: number } {
  const args = ['--import', PRINT_PEAK, BIN, 'session', 'upload', '--quiet', '--project=acme/web', path]
  const start = performance.now()
  const { status, stderr } = spawnSync(node, args, { env: cleanEnv(folder), cwd: folder, encoding: 'utf8' })
  const time = performance.now() - start
  if (status !== 0) throw new Error(`The upload of ${path} failed: ${stderr}`)
  const home = join(folder, 'home')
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

/** @param logs A folder for each project, as Claude Code keeps them. */
export function uploadRows(bench: Bench, logs: string, baseline: { time: number; bytes: number }): Row[] {
  const { time, peak, disk } = upload(bench, logs)
  const what = `Upload of ${mb(baseline.bytes)} of text, whole process`
  const againstDeja = `${what}, against deja-vu's indexing`
  const dejaTime = (): number => timed(() => runDeja(join(bench.folder, 'deja'), logs, ['index']))
  return [
    atMost(1.8, `${what}, against a bare FTS5 insert`, time, baseline.time),
    isInstalled('deja')
      ? faster(5, againstDeja, time, dejaTime())
      : { what: againstDeja, measured: ms(time), baseline: 'not measured: deja is not installed' },
    peakRow('of that upload', peak),
    atMost(0.7, "Disk, against the text's size", disk, baseline.bytes, mb),
  ]
}

export function plainSourceRows(bench: Bench): Row[] {
  const what = `Disk for plain C source (${C_HEADERS}), against its size`
  if (!existsSync(C_HEADERS)) return [{ what, measured: 'not measured: there is no such folder' }]
  const headers = readdirSync(C_HEADERS, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith('.h'))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)))
  const text = Buffer.concat(headers)
  const path = join(bench.folder, 'headers.log')
  writeFileSync(path, text)
  return [atMost(0.7, what, upload(bench, path).disk, text.length, mb)]
}

export function repeatRows(bench: Bench): Row[] {
  const logs = join(bench.folder, 'logs')
  mkdirSync(logs)
  for (let count = 0; count < 2000; count++) writeTranscript(bench.source, join(logs, `${count}.jsonl`), 5000, () => {})
  upload(bench, logs)
  const time = medianTime(5, () => upload(bench, logs))
  return [
    { what: 'Upload again with nothing new, 2,000 files', measured: ms(time), target: '< 500 ms', met: time < 500 },
  ]
}

export function memoryRows(bench: Bench): Row[] {
  const [small = 0, large = 0] = [30e6, 300e6].map((length) => {
    const folder = join(bench.folder, String(length))
    const path = join(folder, 'long.jsonl')
    mkdirSync(folder)
    writeTranscript(bench.source, path, length, () => {})
    return upload({ ...bench, folder }, path).peak
  })
  return [
    peakRow('uploading one log of 300 MB', large),
    atMost(1.5, 'The same, against a log of 30 MB', large, small, mb),
  ]
}

/** An upload with nothing to send still finishes the upgrade of what is stored. */
export function upgradeRows(bench: Bench): Row[] {
  const { source, folder, megabytes } = bench
  function* sessions(): Generator<{ id: string; passages: string[] }> {
    for (let count = 0; count < megabytes; count++) {
      yield { id: `old-${count}`, passages: Array.from({ length: 80 }, () => textOfLength(source, 12_500)) }
    }
  }
  writeFormat1(join(folder, 'home'), sessions())
  const nothing = join(folder, 'logs')
  mkdirSync(nothing)
  const { time, peak } = upload(bench, nothing)
  return [
    { what: `Upgrade of ${megabytes} MB of format-1 history, whole process`, measured: ms(time) },
    peakRow('of that upgrade', peak),
  ]
}
