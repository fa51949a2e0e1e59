import type { Handoff } from '../brief/reconcile.ts'
import { OndeckError } from '../errors.ts'
import type { ParsedHandoff, ParsedItem } from '../handoff/types.ts'
import type { Sql } from '../storage/sql.ts'
import { digest } from '../text/digest.ts'
import { iso, MINUTE } from '../text/phrases.ts'
import { carry, renew, timesOf } from './carried.ts'
import { activate, type Project, saveSettings } from './records.ts'
import { leftBehind, loadRevisions } from './revisions.ts'
import { sourceName, sourcesOf, type WrapUp } from './wrap-up.ts'

/** Items to a row: a Durable Object's rows have a size limit, and its free plan counts every one written. */
const PART = 200

export interface HandoffRow {
  id: string
  source: string
  at: string
  /** A digest of its text. */
  content: string
  /** JSON: `{ all, unfinished }`, the references of its items. */
  refs: string
  notices: string
}

const COLUMNS = 'id, source, at, content, refs, notices'

export const refsOf = (row: HandoffRow | undefined): { all: string[]; unfinished: string[] } =>
  row ? JSON.parse(row.refs) : { all: [], unfinished: [] }

export const findHandoff = (sql: Sql, project: string, id: string | null): HandoffRow | undefined =>
  sql.get(`SELECT ${COLUMNS} FROM handoffs WHERE id = ? AND project = ?`, id, project)

export const previousHandoff = (sql: Sql, project: string, { at }: HandoffRow): HandoffRow | undefined =>
  sql.get(
    `SELECT ${COLUMNS} FROM handoffs WHERE project = ? AND at < ? ORDER BY at DESC, rowid DESC LIMIT 1`,
    project,
    at,
  )

export const listHandoffs = (
  sql: Sql,
  project: string,
  limit: number,
  offset: number,
): Pick<HandoffRow, 'id' | 'source' | 'at'>[] =>
  sql.all(
    'SELECT id, source, at FROM handoffs WHERE project = ? ORDER BY at DESC, rowid DESC LIMIT ? OFFSET ?',
    project,
    limit,
    offset,
  )

export const itemsOf = (sql: Sql, handoff: string): ParsedItem[] =>
  sql
    .all<{ items: string }>('SELECT items FROM items WHERE handoff = ? ORDER BY part', handoff)
    .flatMap(({ items }) => JSON.parse(items))

/** The project's current hand-off, or the one with this id. */
export function loadHandoff(sql: Sql, { project, handoff }: Project, id?: string): Handoff | null {
  const row = findHandoff(sql, project, id ?? handoff)
  if (!row && id) throw new OndeckError('not_found', `${project} has no hand-off ${id}.`)
  if (!row) return null
  const items = itemsOf(sql, row.id)
  const previous = previousHandoff(sql, project, row)
  return {
    id: row.id,
    source: row.source,
    at: row.at,
    items,
    notices: [...JSON.parse(row.notices), ...leftBehind(loadRevisions(sql, previous?.id ?? null), items)],
    ...timesOf(sql, project, items),
    previousRefs: refsOf(previous).unfinished,
    superseded: row.id !== handoff,
  }
}

/**
 * The hand-off's time by the store's clock. One that is too early could strike background references,
 * and one in the future would shut out every later hand-off.
 */
function timeOf({ at, clock }: WrapUp, now: number): string {
  const skew = clock ? now - Date.parse(clock) : 0
  const time = at ? Date.parse(at) + (Math.abs(skew) > MINUTE ? skew : 0) : now
  return iso(Math.min(time, now))
}

/**
 * The hand-off that this one only repeats, and whose time it keeps: a commit, a clone or a stash changes a file's time,
 * but writes nothing new. A time that the sender states is taken at its word, as is an edit that undoes the last one.
 */
function sameHandoff(
  sql: Sql,
  wrapUp: WrapUp,
  current: HandoffRow | undefined,
  content: string,
  time: string,
): HandoffRow | undefined {
  const stated = wrapUp.at !== undefined && !wrapUp.inferred
  if (current?.content === content) return stated && time > current.at ? undefined : current
  if (!wrapUp.inferred || current?.source === sourceName(wrapUp)) return undefined
  return sql.get(
    `SELECT ${COLUMNS} FROM handoffs WHERE project = ? AND content = ? ORDER BY at DESC`,
    wrapUp.project,
    content,
  )
}

/** Keeps a hand-off and gives its id. It becomes the project's list unless a newer one is. */
export function saveHandoff(sql: Sql, wrapUp: WrapUp, parsed: ParsedHandoff, now: number): string {
  const { project, handoff } = activate(sql, wrapUp.project, now)
  const current = findHandoff(sql, project, handoff)
  const sources = JSON.stringify(sourcesOf(wrapUp))
  const texts = sourcesOf(wrapUp).map(({ markdown }) => markdown.replaceAll('\r\n', '\n').trim())
  const content = digest(JSON.stringify([project, wrapUp.section, texts]))
  const time = timeOf(wrapUp, now)
  const same = sameHandoff(sql, wrapUp, current, content, time)
  const id = same?.id ?? digest(content + time, 16)
  const at = same && same.at < time ? same.at : time

  const refs = (items: ParsedItem[]): string[] => [...new Set(items.flatMap((item) => item.refs))]
  const unfinished = parsed.items.filter(({ done }) => !done)
  sql.run(
    `INSERT INTO handoffs VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
     SET source = excluded.source, at = excluded.at, refs = excluded.refs, notices = excluded.notices, sources = excluded.sources`,
    id,
    project,
    sourceName(wrapUp),
    at,
    content,
    JSON.stringify({ all: refs(parsed.items), unfinished: refs(unfinished) }),
    JSON.stringify(parsed.notices),
    sources,
  )
  for (let from = 0; from < parsed.items.length; from += PART) {
    sql.run(
      'INSERT OR REPLACE INTO items VALUES (?, ?, ?)',
      id,
      from / PART,
      JSON.stringify(parsed.items.slice(from, from + PART)),
    )
  }
  const becomesCurrent = !current || same === current || at >= current.at
  if (becomesCurrent && current && id !== current.id) {
    // An item that left the list and is written again is new work, whatever closed in between.
    const stayed = new Set(itemsOf(sql, current.id).map(({ key }) => key))
    renew(
      sql,
      project,
      parsed.items.filter(({ key }) => !stayed.has(key)),
      at,
    )
  }
  carry(sql, project, parsed.items, at)
  if (becomesCurrent) {
    sql.run('UPDATE projects SET handoff = ? WHERE project = ?', id, project)
    if (wrapUp.settings) saveSettings(sql, project, wrapUp.settings)
  }
  return id
}
