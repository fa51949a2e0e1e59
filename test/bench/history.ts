import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { OWNER } from '../../src/access/scopes.ts'
import type { History } from '../../src/history/history.ts'
import { openHistory } from '../../src/host/history-engine.ts'
import { createTextSource, type TextSource, writeCorpus } from './corpus.ts'
import { BASELINE_LIMIT_MS, baselineSearchTime, buildBaseline } from './history-baseline.ts'
import { growthRows, textOfLength } from './history-growth.ts'
import {
  type Bench,
  dejaRows,
  memoryRows,
  plainSourceRows,
  repeatRows,
  upgradeRows,
  uploadRows,
} from './history-upload.ts'
import { atMost, faster, median, medianTime, ms, ondeck, timed } from './measure.ts'
import type { Row } from './row.ts'

const COMMON = ['the', 'return', 'error']
const SEVERAL = ['cannot find module', 'unexpected token error', '"is not a function"']

const searchOf = (history: History, q: string): unknown[] =>
  history.search({ q, match: 'all', limit: 20, offset: 0, include_live: true }).hits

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

async function searchRows(source: TextSource, home: string, logs: string, baselinePath: string): Promise<Row[]> {
  const history = await openHistory(home, 0)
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

async function corpusRows(bench: Bench): Promise<Row[]> {
  const { source, folder, megabytes } = bench
  const logs = join(folder, 'logs')
  const baselinePath = join(folder, 'baseline.db')
  const baseline = buildBaseline(baselinePath, writeCorpus(source, join(logs, 'web'), megabytes * 1e6))
  const uploaded = await uploadRows(bench, logs, baseline)
  return [...uploaded, ...(await searchRows(source, join(folder, 'home'), logs, baselinePath))]
}

async function appendRows({ source, folder }: Bench): Promise<Row[]> {
  const history = await openHistory(folder, 0)
  function appendTime(id: string, length: number): number {
    const data = Buffer.from(textOfLength(source, length)).toString('base64')
    return timed(() => history.append({ id, data, source: 'text', ended: false, force: false }, OWNER))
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

const PARTS: ((bench: Bench) => Row[] | Promise<Row[]>)[] = [
  corpusRows,
  dejaRows,
  plainSourceRows,
  appendRows,
  repeatRows,
  memoryRows,
  upgradeRows,
  ({ source, folder }) => growthRows(source, folder),
]

/** Measures history on `megabytes` of text. It needs the built CLI, and removes what it writes under `folder`. */
export async function benchHistory({ seed, ...options }: Omit<Bench, 'source'> & { seed: number }): Promise<Row[]> {
  const source = createTextSource(seed)
  const rows: Row[] = []
  for (const part of PARTS) {
    const folder = mkdtempSync(join(options.folder, 'history-'))
    try {
      rows.push(...(await part({ ...options, source, folder })))
    } finally {
      rmSync(folder, { recursive: true })
    }
  }
  return rows
}
