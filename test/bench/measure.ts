import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import type { Row } from './row.ts'

const CLI = join(import.meta.dirname, '../../dist/ondeck.cjs')

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN

export function timed(work: () => unknown): number {
  const start = performance.now()
  work()
  return performance.now() - start
}

export const medianTime = (runs: number, work: () => unknown): number =>
  median(Array.from({ length: runs }, () => timed(work)))

export const ms = (time: number): string =>
  time < 2000 ? `${Number(time.toPrecision(3))} ms` : `${(time / 1000).toFixed(1)} s`
export const mb = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`

/** A row whose figure may be at most `most` times its baseline's. */
export function atMost(most: number, what: string, measured: number, baseline: number, unit = ms): Row {
  const ratio = measured / baseline
  return { what, measured: unit(measured), baseline: unit(baseline), ratio, target: `≤ ${most}×`, met: ratio <= most }
}

/** A row whose time must be at least `least` times shorter than its baseline's. */
export function faster(least: number, what: string, measured: number, baseline: number): Row {
  const ratio = baseline / measured
  return {
    what,
    measured: ms(measured),
    baseline: ms(baseline),
    ratio,
    target: `≥ ${least}× faster`,
    met: ratio >= least,
  }
}

/** Runs the built CLI on an embedded store under `home`, away from this machine's own logs and from GitHub. */
export function ondeck(home: string, args: string[], nodeFlags: string[] = []): { stdout: string; stderr: string } {
  const env = { PATH: process.env.PATH, HOME: home, ONDECK_HOME: home, GITHUB_API_URL: 'http://127.0.0.1:9' }
  const result = spawnSync(process.execPath, [...nodeFlags, CLI, ...args], { env, encoding: 'utf8' })
  if (result.status !== 0) throw new Error(`ondeck ${args.join(' ')} failed: ${result.stderr}`)
  return result
}

export async function medianWait(runs: number, work: (run: number) => unknown): Promise<number> {
  const times: number[] = []
  for (let run = 0; run < runs; run++) {
    const start = performance.now()
    await work(run)
    times.push(performance.now() - start)
  }
  return median(times)
}

export const isInstalled = (program: string): boolean => !spawnSync(program, ['--version']).error

/** A row whose baseline is the same work on a tenth of the input. */
export const grows = (what: string, large: number, small: number): Row => atMost(10, what, large, small)
