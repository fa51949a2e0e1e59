import * as z from 'zod/mini'
import { LIMITS } from '../../history/limits.ts'
import { described } from '../operation.ts'
import { engine, filters, historyOperation, sessionId, sessionSummary, whole } from './history-fields.ts'
import { logText, sessionsText } from './history-views.ts'

export const sessionLog = historyOperation({
  name: 'sessionLog',
  description: "Read the end of a session's log, or from a search hit's offset on.",
  scope: 'read',
  route: { method: 'GET', path: '/api/history/{id}/log' },
  tool: { name: 'session_log_tail', defaults: { strip_ansi: true, tail_bytes: 16_384 } },
  command: { name: 'session log', argument: { field: 'id', label: 'ID' }, defaults: { strip_ansi: true } },
  input: z.object({
    id: described('A session_id', sessionId),
    tail_bytes: z._default(described('Size of the window', whole(0, LIMITS.windowBytes)), 65_536),
    offset: z.optional(described('Start at this byte', whole(0))),
    strip_ansi: z._default(described('Remove escape codes', z.boolean()), false),
  }),
  output: z.object({
    engine,
    session_name: z.string(),
    live: z.boolean(),
    text: z.string(),
    offset: z.number(),
    bytes: z.number(),
    total_bytes: z.number(),
    truncated: z.boolean(),
  }),
  handler: (input, history) => ({ engine: null, ...history.log(input) }),
  text: logText,
  unreachable: (cause) => ({
    engine: cause,
    session_name: '',
    live: false,
    text: '',
    offset: 0,
    bytes: 0,
    total_bytes: 0,
    truncated: false,
  }),
})

export const listSessions = historyOperation({
  name: 'listSessions',
  description: 'List sessions: running ones, then the newest.',
  scope: 'read',
  route: { method: 'GET', path: '/api/history/sessions' },
  tool: { name: 'session_history_list' },
  command: { name: 'session history' },
  input: z.object({
    limit: z._default(described('Most sessions', whole(1, LIMITS.listed)), 20),
    offset: z._default(described('Sessions to pass over', whole(0)), 0),
    ...filters,
  }),
  output: z.object({
    engine,
    sessions: z.array(
      z.object({ ...sessionSummary, received_at: z.string(), total_bytes: z.number(), skipped_records: z.number() }),
    ),
    next_offset: z.nullable(z.number()),
  }),
  handler(input, history) {
    const { sessions, more } = history.list(input)
    return { engine: null, sessions, next_offset: more ? input.offset + input.limit : null }
  },
  text: sessionsText,
  unreachable: (cause) => ({ engine: cause, sessions: [], next_offset: null }),
})
