import { type Database, expiryOf } from '../database.ts'
import { whereOf } from '../listing.ts'
import { PASSAGE_CHARS } from '../passages.ts'
import { resolveSession } from '../sessions.ts'
import type { SearchRequest } from './types.ts'

/** A session together with its subagents and tool results, each of which has a log of its own. */
export interface Family {
  /** That of the session at its head. */
  number: number
  project: string | null
  live: boolean
  started: number
  /** Of the head's log. */
  bytes: number
}

/** The families that a request's filters keep. A log is known by its session's number. */
export interface Families {
  /** Finds the families of these logs, and gives whether all of them are kept. */
  load(logs: number[]): boolean
  /** By log: null where it is not kept, and undefined until it is loaded. */
  byLog: (Family | null)[]
  /** About how many passages the kept sessions have, and how many bytes each on average. */
  size(): { passages: number; usualBytes: number }
}

/** The sessions that the filters keep, as a list for each column. */
interface SessionTable {
  /** By a session's number, its place in the lists. */
  rowOf: number[]
  projects: (string | null)[]
  started: number[]
  bytes: number[]
  /** The numbers of the live ones. */
  live: Set<number>
  /** The numbers of all sessions that name a parent, kept or not. */
  attached: Set<number>
  size: ReturnType<Families['size']>
}

type TableRow = Record<'numbers' | 'projects' | 'live' | 'started' | 'bytes' | 'attached', string> &
  Record<'passages' | 'usualBytes', number>

/** A common word is in thousands of sessions. One scan that gives columns of JSON is the quickest way to them. */
function readSessions({ sql, now }: Database, { clause, values }: ReturnType<typeof whereOf>): SessionTable {
  const row = sql.get<TableRow>(
    `SELECT json_group_array(number) AS numbers, json_group_array(project) AS projects,
       json_group_array(number) FILTER (WHERE live_until > ?) AS live, json_group_array(created_at) AS started,
       json_group_array(bytes) AS bytes, total(1 + bytes / ${PASSAGE_CHARS}) AS passages, avg(bytes) AS usualBytes,
       (SELECT json_group_array(number) FROM sessions WHERE parent IS NOT NULL) AS attached
     FROM sessions WHERE ${clause}`,
    ...[now(), ...values],
  ) as TableRow
  const rowOf: number[] = []
  const numbers: number[] = JSON.parse(row.numbers)
  for (let place = 0; place < numbers.length; place++) rowOf[numbers[place] as number] = place
  return {
    rowOf,
    projects: JSON.parse(row.projects),
    live: new Set(JSON.parse(row.live)),
    started: JSON.parse(row.started),
    bytes: JSON.parse(row.bytes),
    attached: new Set(JSON.parse(row.attached)),
    size: { passages: row.passages, usualBytes: row.usualBytes || 1 },
  }
}

/** The parent of each of these logs that has one. One that is gone, or of another project, is none. */
function parentsOf(database: Database, logs: number[]): Map<number, number> {
  if (!logs.length) return new Map()
  const row = database.sql.get<{ pairs: string }>(
    `SELECT json_group_array(json_array(own.number, above.number)) AS pairs
     FROM json_each(?) CROSS JOIN sessions AS own ON own.number = value
     CROSS JOIN sessions AS above ON above.id = own.parent AND above.project IS own.project
     WHERE own.state = 'kept' AND above.state = 'kept' AND min(own.received_at, above.received_at) > ?`,
    ...[JSON.stringify(logs), expiryOf(database)],
  )
  return new Map(JSON.parse(row?.pairs ?? '[]'))
}

/** The logs of the session that a request names and of its subagents, if it names one. */
function namedLogs(database: Database, { session, projects }: SearchRequest): Set<number> | undefined {
  if (!session) return undefined
  const { id } = resolveSession(database, session, projects)
  const rows = database.sql.all<{ number: number }>('SELECT number FROM sessions WHERE id = ? OR parent = ?', id, id)
  return new Set(rows.map(({ number }) => number))
}

/** The filters apply to the head of a family. A log that has no parent is its own head. */
export function createFamilies(database: Database, request: SearchRequest): Families {
  const named = namedLogs(database, request)
  const filters = whereOf(database, request)
  let table: SessionTable | undefined
  const sessions = (): SessionTable => (table ??= readSessions(database, filters))
  // Thousands are added in order, which an array takes much faster than a map.
  const byHead: Family[] = []
  const byLog: (Family | null)[] = []

  function headedBy(number: number): Family | null {
    const { rowOf, projects, live, started, bytes } = sessions()
    const row = rowOf[number]
    if (row === undefined) return null
    byHead[number] ??= {
      number,
      project: projects[row] ?? null,
      live: live.has(number),
      started: started[row] as number,
      bytes: bytes[row] as number,
    }
    return byHead[number]
  }

  function load(logs: number[]): boolean {
    const unknown = logs.filter((log) => byLog[log] === undefined)
    const parents = parentsOf(
      database,
      unknown.filter((log) => sessions().attached.has(log)),
    )
    unknown.forEach((log) => {
      byLog[log] = named && !named.has(log) ? null : headedBy(parents.get(log) ?? log)
    })
    return logs.every((log) => byLog[log])
  }

  return { load, byLog, size: () => sessions().size }
}
