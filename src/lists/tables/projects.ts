/** The table of projects. */
import { OndeckError } from '../../errors.ts'
import type { Correction } from '../../handoff/types.ts'
import { READER_VERSION } from '../../handoff/version.ts'
import { RULES_VERSION } from '../../redaction/version.ts'
import type { Sql } from '../../storage/sql.ts'
import { readState } from '../../storage/state.ts'
import { compare, DAY, iso } from '../../text/phrases.ts'
import type { Settings } from '../settings.ts'

/** The cron sweeps a project for this long after its last hand-off or refresh. */
const ACTIVE_MS = 30 * DAY

/** A project's `upgraded` once this ondeck's reader and redaction rules have been over its hand-offs. */
export const UP_TO_DATE = `reader ${READER_VERSION}, redaction ${RULES_VERSION}`

/** The highest version that a forgotten project had. New ones count on from it, so no reader takes them for old. */
export const FIRST_VERSION = 'first_version'

export interface Project {
  project: string
  settings: Settings
  /** The ids of its current hand-offs. */
  lists: string[]
  corrections: Correction[]
  triaged_at: string | null
  active_at: string
  /** Rises with every change to what its lists show. */
  version: number
  /** `UP_TO_DATE`, unless its hand-offs must be read or redacted again. */
  upgraded: string
}

type JsonField = 'settings' | 'lists' | 'corrections'
type Row = Omit<Project, JsonField> & Record<JsonField, string>

const projectOf = (row: Row): Project => ({
  ...row,
  settings: JSON.parse(row.settings),
  lists: JSON.parse(row.lists),
  corrections: JSON.parse(row.corrections),
})

export function findProject(sql: Sql, project: string): Project | undefined {
  const row = sql.get<Row>('SELECT * FROM projects WHERE project = ?', project)
  return row && projectOf(row)
}

/** The stored project, or an empty one of that name which is not stored. */
export function loadProject(sql: Sql, project: string): Project {
  const empty = { settings: {}, lists: [], corrections: [], triaged_at: null, active_at: '' }
  return findProject(sql, project) ?? { project, ...empty, version: 0, upgraded: UP_TO_DATE }
}

const isExample = ({ settings }: Project): boolean => settings.example === true

/** The most recently used first, and the example last. */
export const allProjects = (sql: Sql): Project[] =>
  sql
    .all<Row>('SELECT * FROM projects')
    .map(projectOf)
    .sort((a, b) => Number(isExample(a)) - Number(isExample(b)) || compare(b.active_at, a.active_at))

export const isRecentlyUsed = ({ active_at }: Project, now: number): boolean => active_at > iso(now - ACTIVE_MS)

/** The project that a call means when it names none: the only one. An example counts only while it is alone. */
export function onlyProject(projects: Project[]): string {
  const real = projects.filter((project) => !isExample(project))
  const names = (real.length ? real : projects).map(({ project }) => project)
  if (names.length === 1) return names[0] as string
  const known = names.length ? `There are: ${names.join(', ')}.` : 'There is none yet.'
  throw new OndeckError('invalid', `Name a project. ${known}`)
}

/** Creates the project if it is new, and has the cron keep it warm. */
export function activate(sql: Sql, project: string, now: number): Project {
  sql.run(
    `INSERT INTO projects (project, settings, lists, active_at, version, upgraded) VALUES (?, '{}', '[]', ?, ?, ?)
     ON CONFLICT DO UPDATE SET active_at = excluded.active_at`,
    project,
    iso(now),
    readState<number>(sql, FIRST_VERSION) ?? 0,
    UP_TO_DATE,
  )
  return loadProject(sql, project)
}

export function updateProject(sql: Sql, project: string, changes: Partial<Omit<Project, 'project' | 'version'>>): void {
  const fields = Object.entries(changes).filter(([, value]) => value !== undefined)
  const values = fields.map(([, value]) =>
    typeof value === 'string' || value === null ? value : JSON.stringify(value),
  )
  sql.run(
    `UPDATE projects SET ${fields.map(([name]) => `${name} = ?`).join(', ')} WHERE project = ?`,
    ...values,
    project,
  )
}

export function raiseVersion(sql: Sql, project: string): number {
  const query = 'UPDATE projects SET version = version + 1 WHERE project = ? RETURNING version'
  return sql.get<Row>(query, project)?.version ?? 0
}
