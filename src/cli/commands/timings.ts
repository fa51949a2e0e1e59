import { existsSync } from 'node:fs'
import { OVERDUE_MS } from '../../brief/freshness.ts'
import { BYTES_A_TOKEN, type LedgerLine, ledgerFile } from '../../client/ledger.ts'
import { readText } from '../../system/files.ts'
import { isAlive } from '../../system/processes.ts'
import { DAY } from '../../text/phrases.ts'
import type { Style } from '../../text/terminal.ts'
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

function scoreOf(check: string, values: number[], limit: number, unit = ''): Score {
  const worst = values.length ? Math.max(...values) : null
  return { check, limit, unit, count: values.length, worst, misses: values.filter((value) => value >= limit).length }
}

/** The tokens that each model's context was given. A first paint opens a context, and relays add to it. */
function contextSizes(entries: LedgerLine[]): number[] {
  const contexts: { tokens: number }[] = []
  const openContexts = new Map<string, { tokens: number }>()
  for (const { step, session, context_tokens: tokens = 0 } of entries) {
    const open = openContexts.get(session)
    if (step === 'relay' && open) open.tokens += tokens
    if (step === 'first_paint') {
      const context = { tokens }
      contexts.push(context)
      openContexts.set(session, context)
    }
  }
  return contexts.map(({ tokens }) => tokens)
}

function scoresOf(entries: LedgerLine[], now: number): Score[] {
  const linesOf = (step: LedgerLine['step']): LedgerLine[] => entries.filter((entry) => entry.step === step)
  const timesOf = (step: LedgerLine['step']): number[] => linesOf(step).map(({ ms }) => ms)
  const endings = new Map([...linesOf('judgment'), ...linesOf('judgment_failed')].map(({ run, step }) => [run, step]))
  const isOver = ({ run, ts, pid }: LedgerLine): boolean =>
    endings.has(run) || now - Date.parse(ts) > OVERDUE_MS || !isAlive(pid)
  // For each run, 1 if it went wrong in that way, else 0.
  const silences = linesOf('judgment_started')
    .filter(isOver)
    .map(({ run }) => Number(!endings.has(run)))
  const failures = [...endings.values()].map((step) => Number(step === 'judgment_failed'))
  return [
    scoreOf('First paint under 10 s', timesOf('first_paint'), FIRST_PAINT_MS, 'ms'),
    scoreOf('Judgment posted under 2 min', timesOf('judgment'), OVERDUE_MS, 'ms'),
    scoreOf('Context under 10% of 200,000 tokens', contextSizes(entries), CONTEXT_TOKENS, 'tokens'),
    scoreOf('No judge began and never reported', silences, 1),
    scoreOf('No judge failed', failures, 1),
  ]
}

function rowOf({ check, count, worst, misses, unit }: Score, style: Style): string {
  const name = check.padEnd(36)
  if (count === 0) return `${style.paint('dim', 'none')}  ${name} nothing recorded`
  const mark = misses > 0 ? style.paint('red', 'MISS') : style.paint('green', 'ok  ')
  const worstText = unit ? `, worst ${worst} ${unit}` : ''
  return `${mark}  ${name} ${count - misses} of ${count}${worstText}`
}

export const command: Command = {
  description: `Check how fast the list was shown and judged. It covers this project's last ${DAYS_SCORED} days, and exits 1 on a miss.`,
  async run(invocation) {
    const file = ledgerFile(invocation)
    const project = invocation.project()
    const now = Date.now()
    const entries = entriesIn(file).filter(
      (entry) => (entry.project ?? project) === project && now - Date.parse(entry.ts) < DAYS_SCORED * DAY,
    )
    const scores = scoresOf(entries, now)
    const ok = scores.every(({ misses }) => !misses)
    const rows = scores.map((score) => rowOf(score, invocation.style))
    const footer = `Tokens are an estimate, at ${BYTES_A_TOKEN} bytes each. Ledger: ${file}`
    invocation.print({ ok, ledger: file, scores }, [...rows, '', footer].join('\n'))
    return ok ? 0 : 1
  },
}
