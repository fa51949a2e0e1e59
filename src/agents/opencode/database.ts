/** OpenCode keeps all its sessions in one SQLite database. Each becomes a log of JSON records here. */
import type { FoundSession, Machine } from '../agent.ts'
import { type Fields, fieldsOf, jsonLines, listOf, parseJson, stringOf } from '../format.ts'
import { OPENCODE_HEADER } from './transcript.ts'

type Query = (sql: string, ...values: string[]) => Fields[]

/** The tables of one major version. */
interface Tables {
  sessions: string
  messages: string
  /** A session's messages, without what changes later, such as a count of tokens: a log may only grow. */
  records(session: string, query: Query): object[]
}

const dataOf = (row: Fields): Fields => fieldsOf(parseJson(stringOf(row.data)))

const VERSION_1: Tables = {
  sessions: 'session',
  messages: 'message',
  records(session, query) {
    const parts = new Map<unknown, Fields[]>()
    for (const row of query('SELECT message_id, data FROM part WHERE session_id = ? ORDER BY id', session)) {
      if (!parts.has(row.message_id)) parts.set(row.message_id, [])
      parts.get(row.message_id)?.push(dataOf(row))
    }
    const rows = query(
      'SELECT id, time_created, data FROM message WHERE session_id = ? ORDER BY time_created, id',
      session,
    )
    return rows.map((row) => {
      const { role, summary, error } = dataOf(row)
      return {
        type: summary === true ? 'summary' : role,
        time: row.time_created,
        error,
        parts: parts.get(row.id) ?? [],
      }
    })
  },
}

/** Gives a message of version 2 the parts that one of version 1 has. A user's shell command becomes a tool call. */
function recordOfVersion2(row: Fields): object {
  const { type, time_created: time } = row
  const { content, text, summary, command, output, error } = dataOf(row)
  const state = { input: { command }, output: fieldsOf(output).output }
  const onlyPart =
    type === 'shell'
      ? { type: 'tool', name: 'shell', id: String(time), state }
      : { type: 'text', text: text ?? summary }
  return { type, time, error, parts: listOf(content ?? onlyPart) }
}

const VERSION_2: Tables = {
  sessions: 'session_v2',
  messages: 'session_message',
  records(session, query) {
    const rows = query(
      'SELECT type, time_created, data FROM session_message WHERE session_id = ? ORDER BY seq',
      session,
    )
    return rows.map(recordOfVersion2)
  },
}

function sessionsOf({ sessions, messages, records }: Tables, query: Query): (FoundSession & { modifiedAt: number })[] {
  if (!query("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?", sessions).length) return []
  const rows = query(`
    SELECT id, parent_id AS parent, directory AS cwd, title, time_created AS time,
      max(time_updated, coalesce((SELECT max(time_updated) FROM ${messages} WHERE session_id = s.id), 0)) AS updated
    FROM ${sessions} AS s`)
  return rows.map(({ updated, ...session }) => ({
    id: stringOf(session.id),
    folder: () => stringOf(session.cwd),
    content: () => jsonLines([{ type: OPENCODE_HEADER, ...session }, ...records(stringOf(session.id), query)]),
    modifiedAt: Number(updated),
  }))
}

/** Version 2 copies the sessions of version 1 and leaves the old tables. Of two copies, the later one counts. */
export function sessionsIn(database: string, machine: Machine): FoundSession[] {
  const query: Query = (sql, ...values) => machine.query(database, sql, ...values)
  const copies = [VERSION_1, VERSION_2].flatMap((tables) => sessionsOf(tables, query))
  const oldestFirst = copies.sort((a, b) => a.modifiedAt - b.modifiedAt)
  return [...new Map(oldestFirst.map((session) => [session.id, session])).values()]
}
