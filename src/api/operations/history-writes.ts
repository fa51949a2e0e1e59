/** Writing history. Its schemas are made by functions, since a search loads this file and needs none of them. */
import * as z from 'zod/mini'
import { fieldsOf, listOf } from '../../agents/format.ts'
import { LIMITS } from '../../history/limits.ts'
import { count } from '../../text/phrases.ts'
import { oneLine } from '../../text/terminal.ts'
import { described } from '../operation.ts'
import { historyOperation, project, role, sessionId, shortText, source, whole } from './history-fields.ts'

const name = () => shortText(2000)
const mark = () => shortText(200)
/** Milliseconds, up to the last that a date can hold. */
const time = () => whole(0, 8.64e15)
const state = () => z.enum(['kept', 'expired', 'forgotten'])
const path = () => shortText(3 * LIMITS.pathChars)
const paths = () => z.optional(z.array(path()).check(z.maxLength(LIMITS.filesOfCall)))

const turnHead = () => ({
  role,
  time: z.optional(time()),
  continued: z.optional(z.boolean()),
  call: z.optional(mark()),
  tool: z.optional(name()),
  command: z.optional(name()),
  reads: paths(),
  changes: paths(),
  failed: z.optional(z.boolean()),
})

const todo = () => z.object({ id: z.optional(mark()), text: z.optional(name()), done: z.optional(z.boolean()) })

const details = () => ({
  parent: z.optional(sessionId),
  cwd: z.optional(path()),
  branch: z.optional(name()),
  agent_id: z.optional(sessionId),
  wrapped_up: z.optional(z.boolean()),
  plan: z.optional(z.object({ replace: z.boolean(), todos: z.array(todo()) })),
})

export const appendSession = historyOperation({
  name: 'appendSession',
  description: 'Add bytes of a log or transcript to a session, which is created if need be. They may end anywhere.',
  scope: 'write',
  checksProjects: true,
  bulk: true,
  route: { method: 'POST', path: '/api/history/{id}/append', rawBody: 'data' },
  input: () =>
    z.object({
      id: sessionId,
      data: z._default(described('The bytes, as base64; or send them as the body', z.string()), ''),
      offset: z.optional(described("The first byte's place in the log. With it, a retry doubles nothing", whole(0))),
      ended: z._default(described('Archive the session', z.boolean()), false),
      force: z._default(described('Start a forgotten session again', z.boolean()), false),
      name: z.optional(name()),
      project: z.optional(project),
      source: z.optional(described('On the first append: the format, which is otherwise recognised', source)),
    }),
  output: () =>
    z.object({
      session_id: z.string(),
      offset: z.number(),
      total_bytes: z.number(),
      held_bytes: z.number(),
      skipped_records: z.number(),
      live: z.boolean(),
    }),
  handler: (input, history, caller) => history.append(input, caller),
})

export const sessionStatuses = historyOperation({
  name: 'sessionStatuses',
  description: 'For `ondeck session upload`: how far each of these sessions is stored.',
  scope: 'write',
  checksProjects: true,
  route: { method: 'POST', path: '/api/history/status' },
  input: () =>
    z
      .object({ ids: z.array(sessionId).check(z.maxLength(LIMITS.statusIds)), resume: z._default(z.boolean(), false) })
      .check(z.refine(({ ids, resume }) => !resume || ids.length === 1, 'resume takes one id')),
  output: () =>
    z.object({
      sessions: z.array(
        z.object({
          id: z.string(),
          state: state(),
          mark: z.string(),
          stamp: z.string(),
          live: z.boolean(),
          project: z.optional(z.string()),
          bookmark: z.optional(z.string()),
          tail: z.optional(z.string()),
        }),
      ),
    }),
  handler: ({ ids, resume }, history, caller) => ({ sessions: history.status(ids, resume, caller) }),
})

const piece = () =>
  z.object({
    id: sessionId,
    after: z.nullable(mark()),
    mark: mark(),
    text: z.optional(z.string()),
    turns: z.optional(z.array(z.object({ ...turnHead(), text: z.string().check(z.minLength(1)) }))),
    rules: z.optional(described('The version of the rules that redacted the text', whole(0))),
    retract: z.optional(z.string()),
    restart: z.optional(z.boolean()),
    excluded: z.optional(z.boolean()),
    force: z.optional(z.boolean()),
    stamp: z.optional(mark()),
    bookmark: z.optional(shortText(100_000)),
    name: z.optional(name()),
    project: z.optional(project),
    source: z.optional(source),
    created_at: z.optional(time()),
    skipped: z.optional(whole(0)),
    live: z.optional(z.boolean()),
    ...details(),
  })

export const uploadSessions = historyOperation({
  name: 'uploadSessions',
  description: 'For `ondeck session upload`: store pieces of text, each only if its session stands at `after`.',
  scope: 'write',
  checksProjects: true,
  // Hooks say whether their session is running. Today's sessions then get in while a backlog waits for its quota.
  bulk: ({ pieces }) => listOf(pieces).some((given) => fieldsOf(given).live === undefined),
  route: { method: 'POST', path: '/api/history/upload' },
  input: () => z.object({ pieces: z.array(piece()).check(z.maxLength(LIMITS.batchSessions)) }),
  output: () => z.object({ outcomes: z.array(z.enum(['stored', 'conflict', 'forgotten'])) }),
  handler: ({ pieces }, history, caller) => ({ outcomes: history.upload(pieces, caller) }),
})

export const forgetSession = historyOperation({
  name: 'forgetSession',
  description: "Erase a session and its subagents' sessions, index included. Uploads then pass them over.",
  scope: 'write',
  checksProjects: true,
  route: { method: 'DELETE', path: '/api/history/{id}' },
  command: { name: 'session forget', argument: { field: 'id', label: 'ID' } },
  input: () => z.object({ id: sessionId }),
  output: () => z.object({ forgotten: z.array(z.string()) }),
  handler: ({ id }, history, caller) => ({ forgotten: history.forget(id, caller) }),
  text: ({ forgotten: [id = '', ...subagents] }) =>
    `Forgot ${oneLine(id)}${subagents.length ? ` and ${count(subagents.length, 'subagent session')}` : ''}.`,
})

export const forgetProjectSessions = historyOperation({
  name: 'forgetProjectSessions',
  description: "Erase all of a project's sessions, index included. Uploads then pass them over.",
  scope: 'write',
  route: { method: 'POST', path: '/api/history/forget' },
  input: () => z.object({ project: project.check(z.minLength(1)) }),
  output: () => z.object({ forgotten: z.number() }),
  handler: (input, history) => ({ forgotten: history.forgetProject(input.project).length }),
})

export const expireSessions = historyOperation({
  name: 'expireSessions',
  description: 'Remove one batch of expired sessions. Call again while `more` is true.',
  scope: 'admin',
  input: () =>
    z.object({
      thorough: z._default(described("Also erase all that was removed from the store's files", z.boolean()), true),
    }),
  output: () => z.object({ more: z.boolean() }),
  handler: ({ thorough }, history) => ({ more: history.expire(thorough) }),
})

export const upgradeSessions = historyOperation({
  name: 'upgradeSessions',
  description: "Bring one batch of older text up to today's index and redaction. Call again while `more` is true.",
  scope: 'admin',
  bulk: true,
  input: () => z.object({ measure: z._default(described('Also give `bytes_left`', z.boolean()), false) }),
  output: () => z.object({ more: z.boolean(), bytes_left: z.nullable(z.number()) }),
  handler: ({ measure }, history) => history.upgrade(measure),
})

const oldBookmark = () => z.optional(z.nullable(z.string()))

const records = () =>
  z.array(
    z.object({
      id: sessionId,
      state: state(),
      copy: shortText(60),
      from: whole(0),
      to: whole(0),
      text: z.string(),
      turns: z.optional(z.array(z.object({ at: whole(0), ...turnHead() }))),
      name: name(),
      project: z.nullable(project),
      source,
      created_at: time(),
      received_at: time(),
      live_until: time(),
      skipped: whole(0),
      details: z.optional(z.object(details())),
      end: z.optional(
        z.object({
          mark: mark(),
          stamp: mark(),
          bookmark: z.optional(z.string()),
          upload: oldBookmark(),
          append: oldBookmark(),
        }),
      ),
    }),
  )

export const exportHistory = historyOperation({
  name: 'exportHistory',
  description: 'One page of all history. Pass `next` as the cursor until it is null.',
  scope: 'admin',
  route: { method: 'GET', path: '/api/history/export' },
  input: () =>
    z.object({
      cursor: z.optional(z.string().check(z.regex(/^\d{1,10}(?:\.\d{1,10}){1,2}$/, 'pass the `next` of a page'))),
    }),
  output: () => z.object({ records: records(), next: z.nullable(z.string()) }),
  handler: ({ cursor }, history) => history.export(cursor),
})

export const importHistory = historyOperation({
  name: 'importHistory',
  description: 'Add exported records, in their order. A session that is here already stays as it is.',
  scope: 'admin',
  bulk: true,
  route: { method: 'POST', path: '/api/history/import' },
  input: () => z.object({ records: records() }),
  output: () => z.object({ imported: z.number(), skipped: z.number() }),
  handler: (input, history) => history.import(input.records),
})
