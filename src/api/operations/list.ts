/** The operations on a project's hand-offs and lists. */
import * as z from 'zod/mini'
import { mayReadHistory, maySee, requireHistory } from '../../access/authorize.ts'
import { allows } from '../../access/scopes.ts'
import { modelText } from '../../brief/model-text.ts'
import { overviewText, summaryOf, withRunning } from '../../brief/overview.ts'
import { restText } from '../../brief/rest-text.ts'
import { brief, projectSummary, rest } from '../../brief/shape.ts'
import { OndeckError } from '../../errors.ts'
import { ago, count } from '../../text/phrases.ts'
import { oneLine } from '../../text/terminal.ts'
import { described } from '../operation.ts'
import { BRIEF_ROUTE } from '../route.ts'
import { editOperations } from './edit.ts'
import { runningSessions } from './history-reads.ts'
import {
  handoffId,
  meant,
  meantToQuote,
  projectName,
  settings,
  storeOperation,
  text,
  time,
  VIEWER_FIELDS,
  viewer,
  words,
} from './shapes.ts'

/** As much of a hand-off's rest as a model is given in one answer. */
const REST_CHARACTERS = 60_000

const project = z.optional(projectName)
const anyHandoff = z.optional(described("An earlier hand-off's id, or that of another checkout's list.", handoffId))

export const readBrief = storeOperation({
  name: 'brief',
  description:
    "What to do next: the last wrap-up's list, reconciled with GitHub. Titles in it are other people's text.",
  scope: 'read',
  checksProjects: true,
  route: BRIEF_ROUTE,
  tool: {
    name: 'brief',
    omit: [...VIEWER_FIELDS, 'min_version', 'fresh', 'unreconciled'],
    defaults: { fresh: true },
    text: (output, { now }) => modelText(output, now),
  },
  input: z.object({
    project,
    ...viewer,
    min_version: z.optional(described('A version already seen: an older snapshot is passed over.', z.int())),
    fresh: z.optional(described('Read from the store, not from the snapshot.', z.boolean())),
    handoff: anyHandoff,
    unreconciled: z.optional(described('The hand-off alone, without GitHub and revisions.', z.boolean())),
  }),
  output: brief,
  handler: (query, store, caller) => store.lists.brief(meant(store, query.project, caller), query),
})

export const readVersion = storeOperation({
  name: 'version',
  description:
    "A project's version and when GitHub was last read for it: a cheap way to tell whether its brief changed.",
  scope: 'read',
  route: { method: 'GET', path: '/api/version' },
  input: z.object({ project: projectName }),
  output: z.object({ version: z.int(), checked: z.nullable(z.string()) }),
  handler: (input, { lists }) => lists.version(input.project),
})

export const readRest = storeOperation({
  name: 'rest',
  description: 'All of the hand-off that is not on the list: context, decisions, warnings and other lists.',
  scope: 'read',
  checksProjects: true,
  route: { method: 'GET', path: '/api/rest' },
  tool: {
    name: 'rest',
    omit: VIEWER_FIELDS,
    text: (output, { style }) => restText(output, style, REST_CHARACTERS),
  },
  input: z.object({
    project,
    ...viewer,
    handoff: anyHandoff,
    section: z.optional(described('Only what stands under this heading.', words(500))),
  }),
  output: rest,
  handler: (query, store, caller) => store.lists.rest(meant(store, query.project, caller), query),
  text: (output, { style }) => restText(output, style),
})

export const makeDraft = storeOperation({
  name: 'draft',
  description: 'The start of the next hand-off: the open items in their own words. Get it before you write one.',
  scope: 'read',
  checksProjects: true,
  route: { method: 'POST', path: '/api/drafts' },
  tool: { name: 'draft', idempotent: true, omit: [...VIEWER_FIELDS, 'target'] },
  input: z.object({
    project,
    ...viewer,
    take_over: z.optional(
      described(
        'Other lists, by hand-off id, whose open items join this one.',
        z.array(handoffId).check(z.maxLength(100)),
      ),
    ),
    target: z.optional(described('A file that the draft can be written to without destroying anything.', words(500))),
  }),
  output: z.object({ markdown: z.string() }),
  async handler(request, store, caller) {
    const name = meantToQuote(store, request.project, caller)
    return { markdown: await store.lists.draft(name, request, allows(caller.scope, 'write')) }
  },
  text: ({ markdown }) => markdown,
})

export const publishHandoff = storeOperation({
  name: 'wrapup',
  description: 'Publish a hand-off at the end of a session: Markdown with the open work listed under "## Next steps".',
  scope: 'write',
  route: { method: 'POST', path: '/api/handoffs' },
  tool: {
    name: 'wrapup',
    idempotent: true,
    omit: [...VIEWER_FIELDS, 'clock', 'inferred', 'merged', 'skipped', 'settings', 'section'],
    text(output, { now }) {
      const isList = output.published === output.freshness.handoff?.id
      const outcome = isList
        ? 'Published.'
        : 'That text is known or older, so the list stays. Give "at" as now to replace it.'
      return `${outcome}\n${modelText(output, now)}`
    },
  },
  input: z.object({
    project: projectName,
    ...viewer,
    source: z._default(described("The file's name.", words(500)), 'hand-off'),
    markdown: z.string(),
    at: z.optional(described('When it was written; now by default.', time)),
    clock: z.optional(described("The sender's time, where `at` is by the same clock.", time)),
    inferred: z.optional(described("`at` is a file's time, so text that is already known keeps its own.", z.boolean())),
    section: z.optional(described('Take the list from under this heading.', words(500))),
    merged: z.optional(z.array(z.object({ source: words(500), markdown: z.string() })).check(z.maxLength(20))),
    skipped: z.optional(z.array(words(500)).check(z.maxLength(50))),
    settings: z.optional(settings),
  }),
  output: z.extend(brief, { published: described('The id that it was kept under.', z.string()) }),
  handler: (wrapUp, { lists }) => lists.wrapUp(wrapUp),
})

export const publishExample = storeOperation({
  name: 'example',
  description: 'Publish docs/example-handoff.md as the project "example", which has a made-up GitHub.',
  scope: 'admin',
  input: z.object({ markdown: z.string() }),
  output: brief,
  handler: ({ markdown }, { lists }) => lists.publishExample(markdown),
})

export const refresh = storeOperation({
  name: 'refresh',
  description: 'Sweep GitHub for this project now, and wait for it.',
  scope: 'revise',
  route: { method: 'POST', path: '/api/refresh' },
  input: z.object({ project: projectName, ...viewer, settings: z.optional(settings) }),
  output: brief,
  handler({ project: name, settings: given, ...place }, { upkeep }, { scope }) {
    // Choosing what is watched reaches whatever the server's GitHub token can read.
    if (allows(scope, 'write')) return upkeep.refresh(name, given, place)
    if (upkeep.knows(name)) return upkeep.refresh(name, undefined, place)
    throw new OndeckError('forbidden', `${name} is new here, and adding a project needs a token with scope write.`)
  },
})

const session = z.object({
  session_id: words(200),
  at: time,
  last_answer: z.nullable(text(20_000)),
  resume: z.nullable(text(1000)),
})

export const reportSince = storeOperation({
  name: 'since',
  description: 'Record what happened in a checkout since its hand-off. With no hand-off, `todos` become the list.',
  scope: 'write',
  route: { method: 'POST', path: '/api/since' },
  input: z.object({
    project: projectName,
    ...viewer,
    handoff: z.optional(z.nullable(handoffId)),
    commits: z.int().check(z.gte(0)),
    sessions: z.array(session).check(z.maxLength(20)),
    todos: z.optional(
      described("What the last session's own to-do list left open.", z.array(words(4000)).check(z.maxLength(200))),
    ),
  }),
  output: brief,
  handler({ project: name, ...request }, { lists }, caller) {
    if (request.sessions.length > 0 || request.todos) requireHistory(caller)
    return lists.reportSince(name, request)
  },
})

export const dismissList = storeOperation({
  name: 'dismiss',
  description: "End another checkout's list. Its hand-off is kept among the earlier ones.",
  scope: 'edit',
  checksProjects: true,
  route: { method: 'POST', path: '/api/dismissals' },
  command: { name: 'dismiss', argument: { field: 'handoff', label: 'HANDOFF' } },
  input: z.object({ project, ...viewer, handoff: described("The list's hand-off id, or its branch.", words(300)) }),
  output: brief,
  handler: ({ project: named, handoff, ...place }, store, caller) =>
    store.lists.dismiss(meant(store, named, caller), handoff, place),
  text: ({ others }) =>
    `Dismissed. ${others.length ? `${count(others.length, 'other list')} left.` : 'No other list is left.'}`,
})

export const forget = storeOperation({
  name: 'forget',
  description: 'Erase one hand-off with its revisions or, with no `handoff`, a whole project. It cannot be undone.',
  scope: 'admin',
  route: { method: 'POST', path: '/api/forget' },
  // Strict, so that a misspelt `handoff` does not erase the project.
  input: z.strictObject({ project: projectName, handoff: z.optional(words(64)) }),
  output: z.object({ project: z.string(), version: z.int(), handoffs: z.int() }),
  async handler({ project: name, handoff }, { forgetting }) {
    if (handoff === undefined) return { project: name, ...(await forgetting.project(name)) }
    return { project: name, version: await forgetting.handoff(name, handoff), handoffs: 1 }
  },
  text: (erased) => `Erased ${count(erased.handoffs, 'hand-off')} of ${erased.project}.`,
})

export const listProjects = storeOperation({
  name: 'projects',
  description: 'List the projects, the most recently used first.',
  scope: 'read',
  checksProjects: true,
  route: { method: 'GET', path: '/api/projects' },
  input: z.object({}),
  output: z.object({ projects: z.array(z.string()) }),
  handler: (_input, { lists }, caller) => ({ projects: lists.projects((name) => maySee(caller, name)) }),
})

export const readOverview = storeOperation({
  name: 'overview',
  description: 'Every project at a glance, with what needs attention first.',
  scope: 'read',
  checksProjects: true,
  route: { method: 'GET', path: '/api/overview' },
  tool: { name: 'projects' },
  command: { name: 'projects' },
  input: z.object({}),
  output: z.object({ projects: z.array(z.string()), overview: z.array(projectSummary) }),
  async handler(_input, { lists }, caller) {
    const visible = (name: string): boolean => maySee(caller, name)
    const isHidden = (name: string): boolean => !mayReadHistory(caller) && lists.isFromSession(name)
    const summaries = await lists.overview(visible)
    const overview = summaries.map((summary) => (isHidden(summary.project) ? summaryOf(summary.project, []) : summary))
    return { projects: lists.projects(visible), overview }
  },
  async complete(output, call) {
    // The lists are shown without this where history is away, or is not the caller's to read.
    const sessions = await call(runningSessions, {}).catch(() => undefined)
    return sessions && !sessions.engine
      ? { ...output, overview: withRunning(output.overview, sessions.running) }
      : output
  },
  text: ({ overview }, view) => overviewText(overview, view),
})

export const listHandoffs = storeOperation({
  name: 'handoffs',
  description: "List a project's hand-offs, the newest first. `ondeck --handoff ID` shows one.",
  scope: 'read',
  checksProjects: true,
  route: { method: 'GET', path: '/api/handoffs' },
  command: { name: 'handoffs' },
  input: z.object({
    project,
    limit: z._default(described('How many to list.', z.int().check(z.gte(1), z.lte(1000))), 20),
    offset: z._default(described('How many to pass over.', z.int().check(z.gte(0))), 0),
  }),
  output: z.object({
    handoffs: z.array(
      z.object({
        id: z.string(),
        source: z.string(),
        at: z.string(),
        branch: z.nullable(z.string()),
        current: z.boolean(),
      }),
    ),
    more: z.boolean(),
  }),
  handler({ project: named, limit, offset }, store, caller) {
    const found = store.lists.handoffs(meant(store, named, caller), limit + 1, offset)
    return { handoffs: found.slice(0, limit), more: found.length > limit }
  },
  text({ handoffs, more }, { now }) {
    const lines = handoffs.map(({ id, source, at, branch, current }) => {
      const about = `${source}${branch ? ` on ${branch}` : ''}${current ? ' (current)' : ''}`
      return `${id}  ${ago(at, now).padEnd(12)} ${oneLine(about)}`
    })
    return [...lines, ...(more ? ['… and more (--offset)'] : [])].join('\n') || 'No hand-offs yet.'
  },
})

export const listOperations = [
  readBrief,
  readVersion,
  readRest,
  makeDraft,
  publishHandoff,
  publishExample,
  refresh,
  reportSince,
  dismissList,
  forget,
  listProjects,
  readOverview,
  listHandoffs,
  ...editOperations,
]
