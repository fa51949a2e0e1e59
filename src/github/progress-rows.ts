/**
 * Stores each project's progress. Every sweep changes its times, and a Durable Object may write only so many rows a
 * day. So the times of all projects share one row, and a project's own row is written only when the rest changes.
 */
import type { Sql } from '../storage/sql.ts'
import { iso } from '../text/phrases.ts'
import type { Progress, TargetProgress } from './progress.ts'

/** What changes with every sweep or webhook. */
export type ProjectTimes = Pick<Progress, 'sweep' | 'sweptAt' | 'seen' | 'turn' | 'served' | 'deliveredAt' | 'stale'>

/** The key of the shared row. No project can have this name. */
const SHARED = '*'

type FinishedReading = NonNullable<TargetProgress['done']>

/** In a stored part, these stand for the times of the project's last sweep. */
const AS_LAST_SWEEP = { sweep: 0, at: '', cursor: '' }

type SweepTimes = Pick<FinishedReading, 'sweep' | 'at' | 'cursor'>

const lastSweepOf = ({ sweep, sweptAt, seen = '' }: Progress): SweepTimes => ({ sweep, at: iso(sweptAt), cursor: seen })

/** The parts, with each time that equals one of `from` replaced by that of `to`. */
function withTimes(parts: Progress['parts'], from: SweepTimes, to: SweepTimes): Progress['parts'] {
  const replaced = (done: FinishedReading): FinishedReading => ({
    ...done,
    sweep: done.sweep === from.sweep ? to.sweep : done.sweep,
    at: done.at === from.at ? to.at : done.at,
    cursor: done.cursor === from.cursor ? to.cursor : done.cursor,
  })
  const entries = Object.entries(parts).map(([key, part]) => [key, { ...part, done: part.done && replaced(part.done) }])
  return Object.fromEntries(entries)
}

export type ProgressRows = ReturnType<typeof openProgressRows>

/** Open it afresh for each read or transaction, and `commit` after a change: it holds the rows that it has read. */
export function openProgressRows(sql: Sql) {
  const texts = new Map<string, string | undefined>()

  function textOf(key: string): string | undefined {
    if (!texts.has(key)) {
      texts.set(
        key,
        sql.get<{ progress: string }>('SELECT progress FROM delta_projects WHERE project = ?', key)?.progress,
      )
    }
    return texts.get(key)
  }

  function write(key: string, value: object): void {
    const text = JSON.stringify(value)
    if (text === textOf(key)) return
    sql.run('INSERT OR REPLACE INTO delta_projects VALUES (?, ?)', key, text)
    texts.set(key, text)
  }

  const shared = new Map<string, Partial<ProjectTimes>>(JSON.parse(textOf(SHARED) ?? '[]'))

  function load(project: string): Progress | undefined {
    const text = textOf(project)
    if (!text) return undefined
    // A row of format 1 holds its own times.
    const progress: Progress = { ...JSON.parse(text), ...shared.get(project) }
    return { ...progress, parts: withTimes(progress.parts, AS_LAST_SWEEP, lastSweepOf(progress)) }
  }

  return {
    load,

    all(): Progress[] {
      const rows = sql.all<{ project: string; progress: string }>(
        'SELECT * FROM delta_projects WHERE project != ?',
        SHARED,
      )
      for (const { project, progress } of rows) texts.set(project, progress)
      return rows.flatMap(({ project }) => load(project) ?? [])
    },

    save(progress: Progress): void {
      const { sweep, sweptAt, seen, turn, served, deliveredAt, stale, ...rest } = progress
      const { project } = progress.watch
      shared.set(project, { sweep, sweptAt, seen, turn, served, deliveredAt, stale })
      write(project, { ...rest, parts: withTimes(rest.parts, lastSweepOf(progress), AS_LAST_SWEEP) })
    },

    /** Changes some of a project's times. It is known from then on, even before its first sweep has ended. */
    note(project: string, times: Partial<ProjectTimes>): void {
      shared.set(project, { ...shared.get(project), ...times })
    },

    knows: (project: string): boolean => shared.has(project),

    remove(project: string): void {
      sql.run('DELETE FROM delta_projects WHERE project = ?', project)
      texts.delete(project)
      shared.delete(project)
    },

    commit: (): void => write(SHARED, [...shared]),
  }
}
