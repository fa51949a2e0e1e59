import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { History } from '../../src/history/history.ts'
import { openHistory } from '../../src/host/history-engine.ts'
import { createTextSource, type TextSource, writeCorpus, writeTranscript } from './corpus.ts'
import { BASELINE_LIMIT_MS, baselineSearchTime, buildBaseline } from './history-baseline.ts'
import { growthRows, textOfLength } from './history-growth.ts'
import { atMost, faster, mb, median, medianTime, ms, ondeck, timed } from './measure.ts'
import type { Row } from './row.ts'

const COMMON = ['the', 'return', 'error']
const SEVERAL = ['cannot find module', 'unexpected token error', '"is not a function"']
/** On Linux, maxRSS starts from that of the parent process, which would hide a difference. */
const PRINT_PEAK = `data:text/javascript,${encodeURIComponent(String.raw`
  import { existsSync, readFileSync } from 'node:fs'
  const status = () => (existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : '')
  process.on('exit', () => console.error(1024 * (/VmHWM:\s*(\d+)/.exec(status())?.[1] ?? process.resourceUsage().maxRSS)))`)}`

const searchOf = (history: History, q: string): unknown[] =>
  history.search({ q, limit: 20, any: false, include_live: true })

/** Three words of the text that fewer than twenty sessions hold. */
function rareWords(history: History, source: TextSource): string[] {
  const words = new Set<string>()
  while (words.size < 3) {
    const word = /\b[a-zA-Z]{12,}\b/.exec(textOfLength(source, 20_000).slice(10_000))?.[0]
    const sessions = word ? searchOf(history, word).length : 0
    if (word && sessions > 0 && sessions < 20) words.add(word)
  }
  return [...words]
}

function searchRows(source: TextSource, home: string, logs: string, baselinePath: string): Row[] {
  const history = openHistory(home, 0)
  const rare = rareWords(history, source)
  const queries = [...rare, ...COMMON, ...SEVERAL]
  const own = queries.map((query) => medianTime(5, () => searchOf(history, query)))
  history.close()
  const baseline = queries.map((query) => baselineSearchTime(baselinePath, query))
  const inProcess = faster(
    50,
    'Search in process: median of rare, common and several-word queries',
    median(own),
    median(baseline),
  )
  if (median(baseline) === BASELINE_LIMIT_MS) inProcess.baseline = `over ${inProcess.baseline} (stopped)`
  const commonest = Math.max(...own.slice(rare.length, rare.length + COMMON.length))

  const overRare = (run: (word: string) => unknown): number =>
    median(rare.map((word) => medianTime(5, () => run(word))))
  const what = '`ondeck session search`, whole process, rare word, against `rg -i -l -F`'
  const cli = overRare((word) => ondeck(home, ['session', 'search', word]))
  const grep = (word: string): unknown => spawnSync('rg', ['-i', '-l', '-F', '--no-ignore', word, logs])
  return [
    inProcess,
    {
      what: 'Search in process: the slowest common word',
      measured: ms(commonest),
      target: '< 100 ms',
      met: commonest < 100,
    },
    { what: 'Search in process: the slowest query', measured: ms(Math.max(...own)) },
    spawnSync('rg', ['--version']).error
      ? { what, measured: ms(cli), baseline: 'not measured: rg is not installed' }
      : faster(3, what, cli, overRare(grep)),
  ]
}

function corpusRows(source: TextSource, folder: string, megabytes: number): Row[] {
  const [home, logs, baselinePath] = ['home', 'logs', 'baseline.db'].map((name) => join(folder, name)) as [
    string,
    string,
    string,
  ]
  const baseline = buildBaseline(baselinePath, writeCorpus(source, logs, megabytes * 1e6))
  const upload = timed(() => ondeck(home, ['session', 'upload', '--quiet', logs]))
  const files = readdirSync(home).filter((name) => name.startsWith('history.db'))
  const disk = files.reduce((sum, name) => sum + statSync(join(home, name)).size, 0)
  return [
    atMost(
      1.8,
      `Upload of ${mb(baseline.bytes)} of text, whole process, against a bare FTS5 insert`,
      upload,
      baseline.time,
    ),
    atMost(0.7, "Disk, against the text's size", disk, baseline.bytes, mb),
    ...searchRows(source, home, logs, baselinePath),
  ]
}

function appendRows(source: TextSource, folder: string): Row[] {
  const history = openHistory(folder, 0)
  function appendTime(id: string, length: number): number {
    const data = Buffer.from(textOfLength(source, length)).toString('base64')
    return timed(() => history.append({ id, data, source: 'text', ended: false, force: false }))
  }
  for (let count = 0; count < 30; count++) appendTime('long', 1e6)
  const pairs = Array.from({ length: 301 }, (_, count) => ({
    long: appendTime('long', 4000),
    empty: appendTime(`empty-${count}`, 4000),
  }))
  history.close()
  const what = 'Append of 4 kB to a live session of 30 MB, in process, against an empty one'
  return [atMost(1.5, what, median(pairs.map(({ long }) => long)), median(pairs.map(({ empty }) => empty)))]
}

function repeatRows(source: TextSource, folder: string): Row[] {
  const logs = join(folder, 'logs')
  mkdirSync(logs)
  for (let count = 0; count < 2000; count++) writeTranscript(source, join(logs, `${count}.jsonl`), 5000, () => {})
  const upload = (): unknown => ondeck(join(folder, 'home'), ['session', 'upload', logs])
  upload()
  const time = medianTime(5, upload)
  return [
    { what: 'Upload again with nothing new, 2,000 files', measured: ms(time), target: '< 500 ms', met: time < 500 },
  ]
}

function memoryRows(source: TextSource, folder: string): Row[] {
  const [small = 0, large = 0] = [30e6, 300e6].map((length) => {
    const path = join(folder, `${length}.jsonl`)
    writeTranscript(source, path, length, () => {})
    const { stderr } = ondeck(
      join(folder, `home-${length}`),
      ['session', 'upload', '--quiet', path],
      ['--import', PRINT_PEAK],
    )
    return Number(stderr.trim().split('\n').at(-1))
  })
  return [atMost(1.5, 'Peak memory uploading a log of 300 MB, against 30 MB', large, small, mb)]
}

/** Measures history on `megabytes` of text. It needs the built CLI, and removes what it writes under `folder`. */
export async function benchHistory(options: { seed: number; megabytes: number; folder: string }): Promise<Row[]> {
  const source = createTextSource(options.seed)
  mkdirSync(options.folder, { recursive: true })
  const parts: ((source: TextSource, folder: string) => Row[])[] = [
    (text, folder) => corpusRows(text, folder, options.megabytes),
    appendRows,
    repeatRows,
    memoryRows,
    growthRows,
  ]
  return parts.flatMap((part) => {
    const folder = mkdtempSync(join(options.folder, 'history-'))
    try {
      return part(source, folder)
    } finally {
      rmSync(folder, { recursive: true })
    }
  })
}
