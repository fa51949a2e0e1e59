/** The table of hand-offs, and loading one as a list. */

import {
  addedBy,
  type JudgeRun,
  numbered,
  type StoredHandoff,
  type StoredItem,
  type StoredRevision,
} from '../../brief/stored.ts'
import type { Brief } from '../../brief/types.ts'
import { OndeckError } from '../../errors.ts'
import type { Correction } from '../../handoff/types.ts'
import type { Sql } from '../../storage/sql.ts'
import { compare } from '../../text/phrases.ts'
import { timesOf } from './carried.ts'
import { loadRun } from './judge-runs.ts'
import type { Project } from './projects.ts'
import { loadRevisions } from './revisions.ts'
import { readText } from './texts.ts'

/** What a hand-off's row keeps as JSON. Format 1 kept only `notices`. */
interface Details {
  notices: string[]
  branch?: string
  checkout?: string
  standIn?: StoredHandoff['standIn']
  /** The ids of the hand-offs that it replaced. */
  replaces?: string[]
  /** How it was read: the heading that its writer named, the project's corrections, and `READER_VERSION`. */
  section?: string
  corrections?: Correction[]
  reader?: number
  /** The sources that its sender did not merge. */
  skipped?: string[]
  /** The `RULES_VERSION` that redacted it. */
  redaction?: number
  restCounts?: Brief['rest']
  /** The highest number that any of its items has had. None is given twice. */
  highestPosition?: number
  /** False where it has no item, and so no stored text of items. */
  hasItems?: boolean
}

export interface HandoffRow extends Details {
  id: string
  project: string
  source: string
  at: string
  /** A digest of its text. */
  content: string
}

/** A hand-off with all that has been said of it. */
export interface List {
  handoff: StoredHandoff
  revisions: StoredRevision[]
  run?: JudgeRun
}

function select(sql: Sql, where: string, ...values: (string | number)[]): HandoffRow[] {
  const rows = sql.all<HandoffRow & { details: string }>(`SELECT * FROM handoffs WHERE ${where}`, ...values)
  return rows.map(({ details, ...columns }) => ({ ...JSON.parse(details), ...columns }))
}

export const findHandoff = (sql: Sql, project: string, id: string): HandoffRow | undefined =>
  select(sql, 'id = ? AND project = ?', id, project)[0]

export const noHandoff = (project: string): OndeckError =>
  new OndeckError(
    'not_found',
    `${project} has no hand-off to change. Start one with \`ondeck add TEXT\`, or write HANDOFF.md.`,
  )

/** The hand-off with this id, or the only one whose id starts so. */
export function requireHandoff(sql: Sql, project: string, id: string): HandoffRow {
  // Ids are hexadecimal, so all that start with this one sort before "~".
  const [row, another] = id ? select(sql, 'id >= ? AND id < ? AND +project = ? LIMIT 2', id, `${id}~`, project) : []
  if (!row) throw new OndeckError('not_found', `${project} has no hand-off ${id}. \`ondeck handoffs\` lists them.`)
  if (another)
    throw new OndeckError('invalid', `Several hand-offs of ${project} start with ${id}. Give more of the id.`)
  return row
}

/** The newest first, as in all of these. */
export const handoffsWithText = (sql: Sql, project: string, content: string): HandoffRow[] =>
  select(sql, 'content = ? AND +project = ? ORDER BY at DESC, rowid DESC', content, project)

export const listHandoffs = (sql: Sql, project: string, limit = -1, offset = 0): HandoffRow[] =>
  select(sql, 'project = ? ORDER BY at DESC, rowid DESC LIMIT ? OFFSET ?', project, limit, offset)

export const currentHandoffs = (sql: Sql, { project, lists }: Project): HandoffRow[] =>
  lists.flatMap((id) => findHandoff(sql, project, id) ?? []).sort((a, b) => compare(b.at, a.at))

export function writeHandoffRow(sql: Sql, { id, project, source, at, content, ...details }: HandoffRow): void {
  sql.run(
    `INSERT INTO handoffs VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
     SET source = excluded.source, at = excluded.at, content = excluded.content, details = excluded.details`,
    id,
    project,
    source,
    at,
    content,
    JSON.stringify(details),
  )
}

export const itemsOf = (sql: Sql, handoff: string): StoredItem[] => numbered(readText(sql, handoff, 'items'))

export function loadList(sql: Sql, project: Project, row: HandoffRow, now: number): List {
  const { id } = row
  const items = itemsOf(sql, id)
  const revisions = loadRevisions(sql, id)
  const handoff: StoredHandoff = {
    ...row,
    items,
    ...timesOf(sql, project.project, items),
    superseded: !project.lists.includes(id),
    inherited: readText(sql, id, 'inherited'),
    leftOut: readText(sql, id, 'left_out'),
    previousRefs: readText(sql, id, 'previous_refs'),
  }
  return { handoff, revisions, run: loadRun(sql, id, revisions, now) }
}

export const allRevisionsOf = ({ handoff, revisions }: List): StoredRevision[] => [
  ...(handoff.inherited ?? []),
  ...revisions,
]

/** The hand-off's items, then those that revisions added. */
export const allItemsOf = (list: List): StoredItem[] =>
  numbered([...list.handoff.items, ...addedBy(allRevisionsOf(list))])

export const highestPosition = (items: StoredItem[], atLeast = 0): number =>
  items.reduce((highest, { position = 0 }) => Math.max(highest, position), atLeast)
