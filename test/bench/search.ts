import { execFileSync } from 'node:child_process'
import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { History } from '../../src/history/history.ts'
import { STOP_WORDS } from '../../src/history/search/vocabulary.ts'
import { openHistory } from '../../src/host/history-engine.ts'
import { BIN, cleanEnv } from '../support/cli.ts'
import { createTextSource, type TextSource, writeCorpus } from './corpus.ts'
import { runDeja } from './deja.ts'
import { faster, isInstalled, median, medianTime, ms, ondeck } from './measure.ts'
import type { Row } from './row.ts'

const QUERIES = 60
/** Of the whole corpus: the part on which whole processes are compared. */
const SMALL_SHARE = 0.25
/** A dozen words each, of which every `_` is drawn from the text. */
const QUESTIONS = [
  'why did the _ _ fail when we changed the _ _',
  'how did we fix _ _ in the _ _ last time',
  'where is the _ _ that _ uses for a _ _',
]

interface Options {
  seed: number
  megabytes: number
  folder: string
  /** The program that runs the CLI. */
  node: string
}

/** Different words from one place in the text, as a person would remember them: common ones among them. */
function drawWords(source: TextSource, count: number): string[] {
  for (;;) {
    source.stretch(20_000)
    const words = [...new Set(source.stretch(600).match(/\b[a-zA-Z]{3,30}\b/g))].filter(
      (word) => !STOP_WORDS.has(word.toLowerCase()),
    )
    if (words.length < count) continue
    return Array.from({ length: count }, () => words.splice(source.random() * words.length, 1).join())
  }
}

const drawTopics = (source: TextSource): string[] =>
  Array.from({ length: QUERIES }, (_, index) => drawWords(source, 1 + (index % 2)).join(' '))

const drawQuestions = (source: TextSource): string[] =>
  Array.from({ length: QUERIES }, (_, index) => {
    const words = drawWords(source, 5)
    return (QUESTIONS[index % QUESTIONS.length] as string).replaceAll('_', () => words.pop() as string)
  })

const search = (history: History, q: string): { total: number } =>
  history.search({ q, match: 'ranked', limit: 20, offset: 0, include_live: true })

/** Words that a few sessions hold. */
function drawRareWords(source: TextSource, history: History): string[] {
  const rare = new Set<string>()
  while (rare.size < 5) {
    const [word = ''] = drawWords(source, 1)
    const { total } = search(history, word)
    if (total > 0 && total < 20) rare.add(word)
  }
  return [...rare]
}

/** Writes a corpus and uploads it. Gives the store's folder and that of the logs. */
function uploaded({ seed, folder }: Options, megabytes: number): { home: string; logs: string } {
  const own = join(folder, `search-${megabytes}`)
  const [home, logs] = [join(own, 'home'), join(own, 'logs')]
  mkdirSync(home, { recursive: true })
  for (const _written of writeCorpus(createTextSource(seed), join(logs, 'web'), megabytes * 1e6));
  ondeck(home, ['session', 'upload', '--quiet', logs])
  return { home, logs }
}

async function inProcessRows(options: Options): Promise<Row[]> {
  const { home, logs } = uploaded(options, options.megabytes)
  const source = createTextSource(options.seed + 1)
  const history = await openHistory(home, 0)
  const timesOf = (queries: string[]): number[] =>
    queries.map((query) => medianTime(3, () => search(history, query))).sort((one, other) => one - other)
  const topics = timesOf(drawTopics(source))
  const questions = timesOf(drawQuestions(source))
  history.close()
  for (const path of [home, logs]) rmSync(path, { recursive: true })

  const row = (what: string, time: number, most: number): Row => ({
    what: `Ranked search in process, ${options.megabytes} MB: ${what}`,
    measured: ms(time),
    target: `≤ ${most} ms`,
    met: time <= most,
  })
  return [
    row('one or two words, median', median(topics), 10),
    row('questions, median', median(questions), 40),
    row('questions, 95%', questions[Math.ceil(QUERIES * 0.95) - 1] as number, 120),
  ]
}

async function wholeProcessRows(options: Options): Promise<Row[]> {
  const megabytes = options.megabytes * SMALL_SHARE
  const { home, logs } = uploaded(options, megabytes)
  const source = createTextSource(options.seed + 1)
  const history = await openHistory(home, 0)
  const rare = drawRareWords(source, history)
  history.close()

  const env = { ...cleanEnv(home), ONDECK_HOME: home }
  const own = (query: string): unknown => execFileSync(options.node, [BIN, 'session', 'search', query], { env })
  const deja = (query: string): unknown => runDeja(join(home, 'deja'), logs, ['search', '--limit', '20', '--', query])
  function row(kind: string, queries: string[], least: number): Row {
    const what = `\`ondeck session search\`, whole process, ${megabytes} MB: ${kind}, against deja-vu`
    // The median of three passes over a first run, in which deja-vu builds its index.
    const timeOf = (run: typeof own): number => median(queries.map((query) => medianTime(3, () => run(query))))
    if (isInstalled('deja')) return faster(least, what, timeOf(own), timeOf(deja))
    return { what, measured: ms(timeOf(own)), baseline: 'not measured: deja is not on PATH' }
  }
  return [row('a rare word', rare, 2), row('a question', drawQuestions(source).slice(0, 7), 25)]
}

export const benchSearch = async (options: Options): Promise<Row[]> => [
  ...(await wholeProcessRows(options)),
  ...(await inProcessRows(options)),
]
