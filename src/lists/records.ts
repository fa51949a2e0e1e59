import { OndeckError } from '../errors.ts'
import type { Sql } from '../storage/sql.ts'
import { DAY, iso } from '../text/phrases.ts'
import type { Settings } from './settings.ts'

/** The cron sweeps a project for this long after its last hand-off or refresh. */
const ACTIVE_MS = 30 * DAY

export interface Project {
  project: string
  settings: Settings
  /** The id of its current hand-off. */
  handoff: string | null
  triaged_at: string | null
  active_at: string
  version: number
}

type Row = Omit<Project, 'settings'> & { settings: string }

const projectOf = (row: Row): Project => ({ ...row, settings: JSON.parse(row.settings) })

export function findProject(sql: Sql, project: string): Project | undefined {
  const row = sql.get<Row>('SELECT * FROM projects WHERE project = ?', project)
  return row && projectOf(row)
}

/** The most recently used first. */
export const allProjects = (sql: Sql): Project[] =>
  sql.all<Row>('SELECT * FROM projects ORDER BY active_at DESC, project').map(projectOf)

export const isActive = ({ active_at }: Project, now: number): boolean => active_at > iso(now - ACTIVE_MS)

/** The project that a call means: the one that it names, else the only one. */
export function meantProject(sql: Sql, named: string | undefined): string {
  if (named) return named
  const names = allProjects(sql).map(({ project }) => project)
  if (names.length === 1) return names[0] as string
  throw new OndeckError(
    'invalid',
    `Name a project. ${names.length ? `There are: ${names.join(', ')}.` : 'There is none yet.'}`,
  )
}

/** Creates the project if it is new, and has the cron keep it warm. */
export function activate(sql: Sql, project: string, now: number): Project {
  sql.run(
    `INSERT INTO projects VALUES (?, '{}', NULL, NULL, ?, 0) ON CONFLICT DO UPDATE SET active_at = excluded.active_at`,
    project,
    iso(now),
  )
  return findProject(sql, project) as Project
}

export function saveSettings(sql: Sql, project: string, settings: Settings): void {
  sql.run('UPDATE projects SET settings = ? WHERE project = ?', JSON.stringify(settings), project)
}

export function raiseVersion(sql: Sql, project: string): number {
  return (
    sql.get<Row>('UPDATE projects SET version = version + 1 WHERE project = ? RETURNING version', project)?.version ?? 0
  )
}
