/** Adding an export's records to a store, those of format 1 included. */
import type { StoredRevision } from '../../brief/stored.ts'
import { OndeckError } from '../../errors.ts'
import type { Sql } from '../../storage/sql.ts'
import { readState, removeState, writeState } from '../../storage/state.ts'
import { mergedLists } from '../intake/succession.ts'
import { renameHandoffs } from '../intake/upgrade.ts'
import { upgradedName } from '../settings.ts'
import { currentHandoffs, findHandoff, type HandoffRow, listHandoffs } from '../tables/handoffs.ts'
import { activate, allProjects, findProject, updateProject } from '../tables/projects.ts'
import { cutIntoRows, noteRewrite, readText } from '../tables/texts.ts'

export type ExportedRow = Record<string, string | number | null>

export interface StoreRecord {
  table: string
  row: ExportedRow
}

/** What users stored. */
export const COLUMNS = {
  texts: ['handoff', 'kind', 'part', 'text'],
  handoffs: ['id', 'project', 'source', 'at', 'content', 'details'],
  revisions: ['id', 'handoff', 'position', 'request', 'revision'],
  carried: ['project', 'key', 'since', 'renewed'],
  tokens: ['id', 'name', 'scope', 'hash', 'created_at', 'projects', 'history'],
  projects: ['project', 'settings', 'lists', 'triaged_at', 'active_at', 'corrections'],
}

type Table = keyof typeof COLUMNS

/** The faults that the batches of an import have met so far. */
const FAULTS = 'import_faults'
/** More than any row of format 1 is cut into. */
const MOST_PIECES = 1000

const refusal = (message: string): OndeckError =>
  new OndeckError('invalid', `${message} Nothing in this batch was imported.`)

const damaged = (table: string, column: string): OndeckError =>
  refusal(`The "${column}" of a row of "${table}" is damaged.`)

function requireColumns(table: string, row: ExportedRow, columns: string[]): void {
  const missing = columns.find((column) => row[column] === undefined)
  if (missing) throw refusal(`A row of "${table}" has no "${missing}".`)
}

function jsonIn<Value>(table: string, row: ExportedRow, column: string): Value {
  try {
    const value = JSON.parse(String(row[column]))
    if (value && typeof value === 'object') return value
  } catch {
    throw damaged(table, column)
  }
  throw damaged(table, column)
}

function insert(sql: Sql, table: Table, row: ExportedRow, onConflict = 'NOTHING'): void {
  const columns = COLUMNS[table]
  requireColumns(table, row, columns)
  const values = columns.map((column) => row[column] ?? null)
  sql.run(
    `INSERT INTO ${table} (${columns}) VALUES (${columns.map(() => '?')}) ON CONFLICT DO ${onConflict}`,
    ...values,
  )
}

const storedDetails = (sql: Sql, handoff: ExportedRow[string] | undefined): Partial<HandoffRow> | undefined => {
  const row = sql.get<{ details: string }>('SELECT details FROM handoffs WHERE id = ?', handoff ?? null)
  return row && JSON.parse(row.details)
}

/** Whether a hand-off's texts are all here. The items of format 1 come later, and can be read again from its text. */
function isWhole(sql: Sql, { id, hasItems }: Pick<HandoffRow, 'id' | 'hasItems'>): boolean {
  try {
    for (const kind of ['inherited', 'left_out', 'previous_refs'] as const) readText(sql, id, kind)
    return readText(sql, id, 'sources').length > 0 && (readText(sql, id, 'items').length > 0 || !hasItems)
  } catch {
    return false
  }
}

function noteFault(sql: Sql, fault: string): void {
  writeState(sql, FAULTS, [...new Set([...(readState<string[]>(sql, FAULTS) ?? []), fault])].slice(0, 100))
}

/** Texts come before their hand-off. One that is here already keeps its own. */
function importText(sql: Sql, row: ExportedRow): void {
  requireColumns('texts', row, COLUMNS.texts)
  if (storedDetails(sql, row.handoff)) return
  if (row.part === 0) sql.run('DELETE FROM texts WHERE handoff = ? AND kind = ?', row.handoff ?? null, row.kind ?? null)
  insert(sql, 'texts', row)
}

function importHandoff(sql: Sql, given: ExportedRow): void {
  let row = given
  if (given.details === undefined) {
    requireColumns('handoffs', given, ['id', 'notices', 'sources'])
    row = { ...given, details: JSON.stringify({ notices: jsonIn('handoffs', given, 'notices') }) }
    for (const [part, text] of cutIntoRows(String(given.sources)).entries())
      importText(sql, { handoff: String(given.id), kind: 'sources', part, text })
  }
  requireColumns('handoffs', row, COLUMNS.handoffs)
  if (storedDetails(sql, row.id)) return
  const { hasItems } = jsonIn<Partial<HandoffRow>>('handoffs', row, 'details')
  if (!isWhole(sql, { id: String(row.id), hasItems })) {
    sql.run('DELETE FROM texts WHERE handoff = ?', String(row.id))
    noteFault(sql, `The text of hand-off ${row.id} of ${row.project} is not whole in this export, so it was left out.`)
    return
  }
  insert(sql, 'handoffs', row)
  sql.run("UPDATE projects SET upgraded = '' WHERE project = ?", row.project ?? null)
}

/**
 * Format 1 sent a hand-off's items 200 to a row, however long. This cuts such a row into numbered pieces that fit in a
 * request. Any other record stays as it is.
 */
export function inPieces(record: StoreRecord): StoreRecord[] {
  const { table, row } = record
  if (table !== 'items' || row.piece !== undefined) return [record]
  requireColumns(table, row, ['handoff', 'part', 'items'])
  jsonIn(table, row, 'items')
  return cutIntoRows(`${row.items}\n`).map((items, piece) => ({ table, row: { ...row, items, piece } }))
}

/** Format 1 sent a hand-off's items after it. `row` is one of `inPieces`. */
function importItems(sql: Sql, row: ExportedRow): void {
  requireColumns('items', row, ['handoff', 'part', 'items'])
  const details = storedDetails(sql, row.handoff)
  if (!details || details.reader) return
  const part = Number(row.part) * MOST_PIECES + Number(row.piece)
  insert(sql, 'texts', { handoff: String(row.handoff), kind: 'items', part, text: String(row.items) })
}

function importProject(sql: Sql, given: ExportedRow): void {
  const isFormat1 = given.lists === undefined
  const lists = JSON.stringify(given.handoff ? [given.handoff] : [])
  const row: ExportedRow = isFormat1 ? { lists, corrections: '[]', ...given } : given
  requireColumns('projects', row, isFormat1 ? [...COLUMNS.projects, 'handoff'] : COLUMNS.projects)
  const settings = jsonIn<object>('projects', row, 'settings')
  const name = isFormat1 ? upgradedName(String(row.project), settings) : String(row.project)
  if (name !== row.project) renameHandoffs(sql, String(row.project), name)

  const ids = jsonIn<string[]>('projects', row, 'lists')
  if (!Array.isArray(ids)) throw damaged('projects', 'lists')
  const arrived = ids.flatMap((id) => findHandoff(sql, name, id) ?? [])
  if (arrived.length < ids.length) {
    const [newest] = arrived.length ? [] : listHandoffs(sql, name, 1)
    const instead = newest ? ` Its newest whole one, of ${newest.at}, is the list instead.` : ''
    noteFault(sql, `This export lacks a current hand-off of ${name}.${instead}`)
    if (newest) arrived.push(newest)
  }

  const before = findProject(sql, name)
  const here = before ? currentHandoffs(sql, before) : []
  // A hand-off that this store has replaced does not come back.
  const replaced = new Set(here.length ? listHandoffs(sql, name).flatMap(({ replaces = [] }) => replaces) : [])
  const incoming = arrived.filter(({ id }) => !here.some((list) => list.id === id) && !replaced.has(id))
  const staying = here.filter(({ id }) => !replaced.has(id))
  const merged = here.length && incoming.length ? mergedLists([...incoming, ...staying]) : [...incoming, ...here]
  const takesOver = !before || incoming.some((list) => list === merged[0])

  if (!before) activate(sql, name, Date.parse(String(row.active_at)) || 0)
  const triaged_at = [before?.triaged_at, row.triaged_at as string | null].filter(Boolean).sort().at(-1) ?? null
  updateProject(sql, name, { lists: merged.map(({ id }) => id), triaged_at, upgraded: '' })
  if (takesOver)
    updateProject(sql, name, {
      settings,
      corrections: jsonIn('projects', row, 'corrections'),
    })
}

const IMPORTERS: Record<string, (sql: Sql, row: ExportedRow) => void> = {
  texts: importText,
  handoffs: importHandoff,
  items: importItems,
  projects: importProject,
  revisions(sql, row) {
    requireColumns('revisions', row, COLUMNS.revisions)
    const { changes, added } = jsonIn<Partial<StoredRevision>>('revisions', row, 'revision')
    if (!Array.isArray(changes) || !Array.isArray(added)) throw damaged('revisions', 'revision')
    if (storedDetails(sql, row.handoff)) insert(sql, 'revisions', row)
    else noteFault(sql, `This export has revisions of hand-off ${row.handoff}, but not that hand-off.`)
  },
  carried(sql, row) {
    const renewed = 'coalesce(max(renewed, excluded.renewed), renewed, excluded.renewed)'
    insert(sql, 'carried', row, `UPDATE SET since = min(since, excluded.since), renewed = ${renewed}`)
  },
  // A token that was revoked on either side stays revoked.
  tokens: (sql, row) =>
    insert(sql, 'tokens', { projects: null, history: 1, ...row }, "UPDATE SET hash = '' WHERE excluded.hash = ''"),
}

/** Call it in a transaction. */
export function importRecords(sql: Sql, records: StoreRecord[]): void {
  for (const { table, row } of records.flatMap(inPieces)) {
    const importer = Object.hasOwn(IMPORTERS, table) ? IMPORTERS[table] : undefined
    if (!importer) throw new OndeckError('invalid', `The store has no table "${table}". Is this from a newer ondeck?`)
    importer(sql, row)
  }
  noteRewrite(sql)
}

/** Gives hand-offs whose project never arrived a project, and says all that was wrong. Call it in a transaction. */
export function finishImport(sql: Sql): string[] {
  const known = new Set(allProjects(sql).map(({ project }) => project))
  for (const { project } of sql.all<{ project: string }>('SELECT DISTINCT project FROM handoffs')) {
    const [newest] = known.has(project) ? [] : listHandoffs(sql, project, 1)
    if (!newest) continue
    activate(sql, project, Date.parse(newest.at))
    updateProject(sql, project, { lists: [newest.id], upgraded: '' })
    noteFault(sql, `This export has hand-offs of ${project}, but not the project. The newest is its list.`)
  }
  sql.run('DELETE FROM texts WHERE handoff NOT IN (SELECT id FROM handoffs)')
  const faults = readState<string[]>(sql, FAULTS) ?? []
  removeState(sql, FAULTS)
  return faults
}
