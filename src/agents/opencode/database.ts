/** OpenCode keeps all its sessions in one SQLite database. Each becomes a log of JSON records here. */
import type { FoundSession, Machine } from '../agent.ts'
import { fieldsOf, jsonLines, parseJson, stringOf } from '../format.ts'
import { OPENCODE_HEADER } from './transcript.ts'

const SESSIONS = `
  SELECT id, parent_id AS parent, directory AS cwd, title, time_created AS time,
    max(time_updated, coalesce((SELECT max(time_updated) FROM message WHERE session_id = session.id), 0)) AS updated
  FROM session`

const MESSAGES = 'SELECT id, time_created AS time, data FROM message WHERE session_id = ? ORDER BY time_created, id'
const PARTS = 'SELECT message_id, data FROM part WHERE session_id = ? ORDER BY id'

function messagesOf(database: string, session: string, machine: Machine): object[] {
  const parts = new Map<unknown, unknown[]>()
  for (const { message_id, data } of machine.query(database, PARTS, session)) {
    if (!parts.has(message_id)) parts.set(message_id, [])
    parts.get(message_id)?.push(parseJson(stringOf(data)))
  }
  // The rest of a message, such as its count of tokens, changes later, and would make the log differ from its start.
  return machine.query(database, MESSAGES, session).map(({ id, time, data }) => {
    const { role, summary, error } = fieldsOf(parseJson(stringOf(data)))
    return { role, time, isSummary: summary === true, error, parts: parts.get(id) ?? [] }
  })
}

export function sessionsIn(database: string, machine: Machine): FoundSession[] {
  return machine.query(database, SESSIONS).map(({ updated, ...session }) => {
    const id = stringOf(session.id)
    return {
      id,
      folder: () => stringOf(session.cwd),
      content: () => jsonLines([{ type: OPENCODE_HEADER, ...session }, ...messagesOf(database, id, machine)]),
      modifiedAt: Number(updated),
    }
  })
}
