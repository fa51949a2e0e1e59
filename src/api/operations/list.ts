/** The operations on a project's hand-offs and lists. */
import * as z from 'zod/mini'
import { requireHistory } from '../../access/authorize.ts'
import { allows } from '../../access/scopes.ts'
import { NO_SOURCE } from '../../brief/freshness.ts'
import { modelText } from '../../brief/model-text.ts'
import { restText } from '../../brief/rest-text.ts'
import { brief, rest } from '../../brief/shape.ts'
import { OndeckError } from '../../errors.ts'
import { iso } from '../../text/phrases.ts'
import { described } from '../operation.ts'
import { BRIEF_ROUTE } from '../route.ts'
import {
  handoffId,
  nonEmptyText,
  projectMeant,
  projectName,
  projectToQuote,
  settings,
  storeOperation,
  text,
  time,
  VIEWER_FIELD_NAMES,
  viewerFields,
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
    omit: [...VIEWER_FIELD_NAMES, 'min_version', 'fresh', 'unreconciled'],
    defaults: { fresh: true },
    text: (output, { now }) => modelText(output, now),
  },
  input: () =>
    z.object({
      project,
      ...viewerFields,
      min_version: z.optional(described('A version already seen: an older snapshot is passed over.', z.int())),
      fresh: z.optional(described('Read from the store, not from the snapshot.', z.boolean())),
      handoff: anyHandoff,
      unreconciled: z.optional(described('The hand-off alone, without GitHub and revisions.', z.boolean())),
    }),
  output: brief,
  handler: (query, store, caller) => store.lists.brief(projectMeant(store, query.project, caller), query),
})

export const readVersion = storeOperation({
  name: 'version',
  description: "A project's version and when GitHub was last asked: a cheap way to tell whether its brief changed.",
  scope: 'read',
  route: { method: 'GET', path: '/api/version' },
  input: () => z.object({ project: projectName }),
  output: () => z.object({ version: z.int(), checked: z.nullable(z.string()) }),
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
    omit: VIEWER_FIELD_NAMES,
    text: (output, { style }) => restText(output, style, REST_CHARACTERS),
  },
  input: () =>
    z.object({
      project,
      ...viewerFields,
      handoff: anyHandoff,
      section: z.optional(described('Only what stands under this heading.', nonEmptyText(500))),
    }),
  output: rest,
  handler: (query, store, caller) => store.lists.rest(projectMeant(store, query.project, caller), query),
  text: (output, { style }) => restText(output, style),
})

export const makeDraft = storeOperation({
  name: 'draft',
  description: 'The start of the next hand-off: the open items in their own words. Get it before you write one.',
  scope: 'read',
  checksProjects: true,
  route: { method: 'POST', path: '/api/drafts' },
  tool: { name: 'draft', idempotent: true, omit: [...VIEWER_FIELD_NAMES, 'target'] },
  input: () =>
    z.object({
      project,
      ...viewerFields,
      take_over: z.optional(
        described(
          'Other lists, by hand-off id, whose open items join this one.',
          z.array(handoffId).check(z.maxLength(100)),
        ),
      ),
      target: z.optional(
        described('A file that the draft can be written to without destroying anything.', nonEmptyText(500)),
      ),
    }),
  output: () => z.object({ markdown: z.string() }),
  async handler(request, store, caller) {
    const name = projectToQuote(store, request.project, caller)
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
    omit: [...VIEWER_FIELD_NAMES, 'clock', 'inferred', 'merged', 'skipped', 'settings', 'section'],
    text(output, { now }) {
      const isList = output.published === output.freshness.handoff?.id
      const outcome = isList
        ? 'Published.'
        : `That text is known or older, so the list stays. To replace it, send the text with "at": "${iso(now)}".`
      return `${outcome}\n${modelText(output, now)}`
    },
  },
  input: () =>
    z.object({
      project: projectName,
      ...viewerFields,
      source: z._default(described("The file's name.", nonEmptyText(500)), NO_SOURCE),
      markdown: z.string(),
      at: z.optional(described('When it was written; now by default.', time)),
      clock: z.optional(described("The sender's time, where `at` is by the same clock.", time)),
      inferred: z.optional(
        described("`at` is a file's time, so text that is already known keeps its own.", z.boolean()),
      ),
      section: z.optional(described('Take the list from under this heading.', nonEmptyText(500))),
      merged: z.optional(z.array(z.object({ source: nonEmptyText(500), markdown: z.string() })).check(z.maxLength(20))),
      skipped: z.optional(z.array(nonEmptyText(500)).check(z.maxLength(50))),
      settings: z.optional(settings),
    }),
  output: () => z.extend(brief(), { published: described('The id that it was kept under.', z.string()) }),
  handler: (wrapUp, { lists }, caller) => lists.wrapUp(wrapUp, caller),
})

export const publishExample = storeOperation({
  name: 'example',
  description: 'Publish docs/example-handoff.md as the project "example", which has a made-up GitHub.',
  scope: 'admin',
  input: () => z.object({ markdown: z.string() }),
  output: brief,
  handler: ({ markdown }, { lists }) => lists.publishExample(markdown),
})

export const refresh = storeOperation({
  name: 'refresh',
  description: 'Sweep GitHub for this project now, and wait for it.',
  scope: 'revise',
  route: { method: 'POST', path: '/api/refresh' },
  input: () => z.object({ project: projectName, ...viewerFields, settings: z.optional(settings) }),
  output: brief,
  handler({ project: name, settings: given, ...place }, { upkeep }, caller) {
    // Choosing what is watched reaches whatever the server's GitHub token can read.
    if (allows(caller.scope, 'write')) return upkeep.refresh(name, given, place, caller)
    if (upkeep.knows(name)) return upkeep.refresh(name, undefined, place)
    throw new OndeckError('forbidden', `${name} is new here, and adding a project needs a token with scope write.`)
  },
})

const session = () =>
  z.object({
    session_id: nonEmptyText(200),
    at: time,
    last_answer: z.nullable(text(20_000)),
    resume: z.nullable(text(1000)),
  })

export const reportSince = storeOperation({
  name: 'since',
  description: 'Record what happened in a checkout since its hand-off. With no hand-off, `todos` become the list.',
  scope: 'write',
  route: { method: 'POST', path: '/api/since' },
  input: () =>
    z.object({
      project: projectName,
      ...viewerFields,
      handoff: z.optional(z.nullable(handoffId)),
      commits: z.int().check(z.gte(0)),
      sessions: z.array(session()).check(z.maxLength(20)),
      todos: z.optional(
        described(
          "What the last session's own to-do list left open.",
          z.array(nonEmptyText(4000)).check(z.maxLength(200)),
        ),
      ),
    }),
  output: brief,
  handler({ project: name, ...request }, { lists }, caller) {
    if (request.sessions.length > 0 || request.todos) requireHistory(caller)
    return lists.reportSince(name, request, caller)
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
]
