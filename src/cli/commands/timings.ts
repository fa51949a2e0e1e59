import { existsSync } from 'node:fs'
import { OVERDUE_MS } from '../../brief/freshness.ts'
import { BYTES_A_TOKEN, type LedgerLine, ledgerFile } from '../../client/ledger.ts'
import { isAlive } from '../../system/alive.ts'
import { readText } from '../../system/files.ts'
import { DAY } from '../../text/phrases.ts'
import type { Command } from '../command.ts'

const DAYS_SCORED = 7
const FIRST_PAINT_MS = 10_000
/** A tenth of a 200,000-token window. */
const CONTEXT_TOKENS = 20_000

interface Score {
  check: string
  /** Each value must stay under it. */
  limit: number
  unit: string
  count: number
  worst: number | null
  misses: number
}

function entriesIn(file: string): LedgerLine[] {
  return (existsSync(file) ? readText(file).split('\n') : []).flatMap((line) => {
    try {
      const entry = JSON.parse(line)
      return entry.bookend === 'init' ? entry : []
    } catch {
      // Other tools write to this file too.
      return []
    }
  })
}

function scoresOf(entries: LedgerLine[], now: number): Score[] {
  const of = (step: LedgerLine['step']): LedgerLine[] => entries.filter((entry) => entry.step === step)
  const score = (check: string, values: number[], limit: number, unit: string): Score => {
    const worst = values.length ? Math.max(...values) : null
    return { check, limit, unit, count: values.length, worst, misses: values.filter((value) => value >= limit).length }
  }

  // A first paint opens a context (again, after a compaction), and relays add to it.
  const contexts: number[] = []
  const openContext = new Map<string, number>()
  for (const { step, session, context_tokens = 0 } of entries) {
    const index = step === 'relay' ? openContext.get(session) : undefined
    if (index !== undefined) contexts[index] = (contexts[index] ?? 0) + context_tokens
    else if (step === 'first_paint') openContext.set(session, contexts.push(context_tokens) - 1)
  }

  const endings = new Map([...of('judgment'), ...of('judgment_failed')].map(({ run, step }) => [run, step]))
  const settled = of('judgment_started').filter(
    ({ run, ts, pid }) => endings.has(run) || now - Date.parse(ts) > OVERDUE_MS || !isAlive(pid),
  )
  return [
    score(
      'First paint under 10 s',
      of('first_paint').map(({ ms }) => ms),
      FIRST_PAINT_MS,
      'ms',
    ),
    score(
      'Judgment posted under 2 min',
      of('judgment').map(({ ms }) => ms),
      OVERDUE_MS,
      'ms',
    ),
    score('Context under 10% of 200,000 tokens', contexts, CONTEXT_TOKENS, 'tokens'),
    score(
      'No judge began and never reported',
      settled.map(({ run }) => Number(!endings.has(run))),
      1,
      '',
    ),
    score(
      'No judge failed',
      [...endings.values()].map((step) => Number(step === 'judgment_failed')),
      1,
      '',
    ),
  ]
}

export const command: Command = {
  description: `Score the timing ledger. It covers this project's last ${DAYS_SCORED} days, and exits 1 on a miss.`,
  async run(invocation) {
    const { style } = invocation
    const [file, project, now] = [ledgerFile(invocation), invocation.project(), Date.now()]
    const entries = entriesIn(file).filter(
      (entry) => (entry.project ?? project) === project && now - Date.parse(entry.ts) < DAYS_SCORED * DAY,
    )
    const scores = scoresOf(entries, now)
    const ok = scores.every(({ misses }) => !misses)
    const rows = scores.map(({ check, count, worst, misses, unit }) => {
      const mark = misses
        ? style.paint('red', 'MISS')
        : count
          ? style.paint('green', 'ok  ')
          : style.paint('dim', 'none')
      return `${mark}  ${check.padEnd(36)} ${count ? `${count - misses} of ${count}${unit && `, worst ${worst} ${unit}`}` : 'nothing recorded'}`
    })
    invocation.print(
      { ok, ledger: file, scores },
      [...rows, '', `Tokens are an estimate, at ${BYTES_A_TOKEN} bytes each. Ledger: ${file}`].join('\n'),
    )
    return ok ? 0 : 1
  },
}
