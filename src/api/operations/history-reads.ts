/** Reading history. Large schemas are lazy, since a search loads this file and needs none of them. */
import * as z from 'zod/mini'
import { LIMITS } from '../../history/limits.ts'
import { described } from '../operation.ts'
import {
  engine,
  filters,
  historyOperation,
  project,
  role,
  sessionId,
  sessionSummary,
  shortText,
  whole,
} from './history-fields.ts'
import { logText, sessionsText, turnsText } from './history-views.ts'

/** Keeps a tool's default answer under 4 kB. */
const TOOL_BYTES = 2800

const id = described('A session_id, or its start', sessionId)
const stripAnsi = z._default(described('Remove escape codes', z.boolean()), false)
const optionalText = z.nullable(z.string())

const listedSession = z.lazy(() =>
  z.object({
    ...sessionSummary,
    received_at: z.string(),
    total_bytes: z.number(),
    skipped_records: z.number(),
    agent_id: optionalText,
    last_turn_at: optionalText,
    last_answer: optionalText,
    wrapped_up: z.boolean(),
    open_todos: z.array(z.string()),
    subagents: z.number(),
  }),
)

const turn = z.lazy(() =>
  z.object({
    role,
    time: optionalText,
    offset: z.number(),
    bytes: z.number(),
    text: z.string(),
    continued: z.optional(z.boolean()),
    folded_bytes: z.optional(z.number()),
    call: z.optional(z.string()),
    tool: z.optional(z.string()),
    command: z.optional(z.string()),
    reads: z.optional(z.array(z.string())),
    changes: z.optional(z.array(z.string())),
    failed: z.optional(z.boolean()),
  }),
)

export const sessionTurns = historyOperation({
  name: 'sessionTurns',
  description: "Read a session as a conversation, from its start or around a search hit's offset.",
  scope: 'read',
  checksProjects: true,
  route: { method: 'GET', path: '/api/history/{id}/turns' },
  tool: {
    name: 'session_show',
    defaults: { strip_ansi: true, max_bytes: TOOL_BYTES, fold_bytes: 200 },
    omit: ['strip_ansi'],
    text: (window, view) => turnsText(window, view, 'tool'),
  },
  command: {
    name: 'session show',
    argument: { field: 'id', label: 'ID' },
    defaults: { strip_ansi: true, fold_bytes: 400 },
  },
  input: () =>
    z
      .object({
        id,
        offset: z.optional(described('Start at this byte', whole(0))),
        before: z.optional(described('End at this byte', whole(0))),
        around: z.optional(described("Show this byte, such as a hit's offset", whole(0))),
        end: z._default(described('Show the last turns', z.boolean()), false),
        max_bytes: z._default(described('Size of the window', whole(0, LIMITS.windowBytes)), 65_536),
        fold_bytes: z._default(described('Cut tool calls, results and thinking to this; 0 for whole', whole(0)), 0),
        strip_ansi: stripAnsi,
      })
      .check(
        z.refine(
          ({ offset, before, around, end }) =>
            [offset, before, around, end || undefined].filter((place) => place !== undefined).length <= 1,
          'give only one of offset, before, around and end',
        ),
      ),
  output: () =>
    z.object({
      engine,
      session: z.nullable(listedSession),
      edition: z.string(),
      turns: z.array(turn),
      from: z.number(),
      to: z.number(),
    }),
  handler: (input, history, caller) => ({ engine: null, ...history.turns(input, caller) }),
  text: (window, view) => turnsText(window, view, 'command'),
  unreachable: (cause) => ({ engine: cause, session: null, edition: '', turns: [], from: 0, to: 0 }),
})

export const sessionLog = historyOperation({
  name: 'sessionLog',
  description: "Read the end of a session's log, or from a search hit's offset on.",
  scope: 'read',
  checksProjects: true,
  route: { method: 'GET', path: '/api/history/{id}/log' },
  tool: { name: 'session_log_tail', defaults: { strip_ansi: true, tail_bytes: TOOL_BYTES } },
  command: { name: 'session log', argument: { field: 'id', label: 'ID' }, defaults: { strip_ansi: true } },
  input: () =>
    z.object({
      id,
      tail_bytes: z._default(described('Size of the window', whole(0, LIMITS.windowBytes)), 65_536),
      offset: z.optional(described('Start at this byte', whole(0))),
      strip_ansi: stripAnsi,
    }),
  output: () =>
    z.object({
      engine,
      session_name: z.string(),
      live: z.boolean(),
      text: z.string(),
      offset: z.number(),
      bytes: z.number(),
      total_bytes: z.number(),
      truncated: z.boolean(),
      edition: z.string(),
    }),
  handler: (input, history, caller) => ({ engine: null, ...history.log(input, caller) }),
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
    edition: '',
  }),
})

export const listSessions = historyOperation({
  name: 'listSessions',
  description: 'List sessions: running ones, then the newest.',
  scope: 'read',
  checksProjects: true,
  route: { method: 'GET', path: '/api/history/sessions' },
  tool: { name: 'session_history_list', defaults: { limit: 8 }, omit: ['active_since', 'choices'] },
  command: { name: 'session history' },
  input: () =>
    z.object({
      limit: z._default(described('Most sessions', whole(1, LIMITS.listed)), 20),
      offset: z._default(described('Sessions to pass over', whole(0)), 0),
      parent: z.optional(described("This session's subagents and tool results", sessionId)),
      active_since: z.optional(described('With a turn since: a date, or 12h, 7d, 2w', shortText(40))),
      choices: z.optional(described('Also give the projects and sources that have sessions', z.boolean())),
      ...filters,
    }),
  output: () =>
    z.object({
      engine,
      sessions: z.array(listedSession),
      next_offset: z.nullable(z.number()),
      choices: z.optional(z.object({ projects: z.array(z.string()), sources: z.array(z.string()) })),
    }),
  handler(input, history, caller) {
    const { sessions, more } = history.list({ ...input, projects: caller.projects })
    const choices = input.choices ? history.choices(caller) : undefined
    return { engine: null, sessions, next_offset: more ? input.offset + input.limit : null, choices }
  },
  text: sessionsText,
  unreachable: (cause) => ({ engine: cause, sessions: [], next_offset: null }),
})

export const recentSessions = historyOperation({
  name: 'recentSessions',
  description: "A project's agent sessions that did not wrap up, and what the last to-do list left open.",
  scope: 'read',
  route: { method: 'GET', path: '/api/history/recent' },
  input: () =>
    z.object({
      project: project.check(z.minLength(1)),
      since: z.optional(described('With a turn since: a date, an ISO time, or 12h, 7d, 2w', shortText(40))),
    }),
  output: () =>
    z.object({
      engine,
      sessions: z.array(
        z.object({ session_id: z.string(), at: z.string(), last_answer: optionalText, resume: optionalText }),
      ),
      todos: z.array(z.string()),
    }),
  handler: (input, history) => ({ engine: null, ...history.recent(input) }),
  unreachable: (cause) => ({ engine: cause, sessions: [], todos: [] }),
})

export const runningSessions = historyOperation({
  name: 'runningSessions',
  description: 'How many sessions are running, by project.',
  scope: 'read',
  checksProjects: true,
  route: { method: 'GET', path: '/api/history/running' },
  input: () => z.object({}),
  output: () => z.object({ engine, running: z.record(z.string(), z.number()) }),
  handler: (_input, history, caller) => ({ engine: null, running: history.running(caller) }),
  unreachable: (cause) => ({ engine: cause, running: {} }),
})
