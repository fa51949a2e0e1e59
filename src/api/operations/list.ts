import * as z from 'zod/mini'
import { allows } from '../../access/scopes.ts'
import { OndeckError } from '../../errors.ts'
import { ago } from '../../text/phrases.ts'
import { oneLine } from '../../text/terminal.ts'
import { described } from '../operation.ts'
import { BRIEF_ROUTE } from '../route.ts'
import { briefObject, briefShape, projectName, settings, storeOperation, text, time, words } from './shapes.ts'

export const readBrief = storeOperation({
  name: 'brief',
  description:
    "What to do next: the last wrap-up's list, reconciled with GitHub. Titles in it are other people's text.",
  scope: 'read',
  route: BRIEF_ROUTE,
  tool: { name: 'brief', omit: ['min_version', 'fresh', 'handoff', 'unreconciled'], defaults: { fresh: true } },
  input: z.object({
    project: z.optional(projectName),
    min_version: z.optional(described('A version already seen: an older snapshot is passed over.', z.int())),
    fresh: z.optional(described('Read from the store, not from the snapshot.', z.boolean())),
    handoff: z.optional(described("An earlier hand-off's id.", text(64))),
    unreconciled: z.optional(described('The hand-off alone, without GitHub and revisions.', z.boolean())),
  }),
  output: briefShape,
  handler: ({ project, ...which }, { lists }) => lists.brief(project, which),
})

export const publishHandoff = storeOperation({
  name: 'wrapup',
  description: 'Publish a hand-off at the end of a session: Markdown with the open work listed under "## Next steps".',
  scope: 'write',
  route: { method: 'POST', path: '/api/handoffs' },
  tool: { name: 'wrapup', idempotent: true, omit: ['clock', 'inferred', 'merged', 'skipped', 'settings', 'section'] },
  input: z.object({
    project: projectName,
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
  output: z.lazy(() => z.extend(briefObject(), { published: described('The id that it was kept under.', z.string()) })),
  handler: (wrapUp, { lists }) => lists.wrapUp(wrapUp),
})

export const refresh = storeOperation({
  name: 'refresh',
  description: 'Sweep GitHub for this project now, and wait for it.',
  scope: 'revise',
  route: { method: 'POST', path: '/api/refresh' },
  input: z.object({ project: projectName, settings: z.optional(settings) }),
  output: briefShape,
  handler({ project, settings: given }, { upkeep }, { scope }) {
    // Choosing what is watched reaches whatever the server's GitHub token can read.
    if (allows(scope, 'write')) return upkeep.refresh(project, given)
    if (upkeep.knows(project)) return upkeep.refresh(project)
    throw new OndeckError('forbidden', `${project} is new here, and adding a project needs a token with scope write.`)
  },
})

export const listProjects = storeOperation({
  name: 'projects',
  description: 'List the projects, the most recently used first.',
  scope: 'read',
  route: { method: 'GET', path: '/api/projects' },
  command: { name: 'projects' },
  input: z.object({}),
  output: z.object({ projects: z.array(z.string()) }),
  handler: (_input, { lists }) => ({ projects: lists.projects() }),
  text: ({ projects }) => projects.join('\n') || 'No projects yet. `ondeck wrapup` adds this one.',
})

export const listHandoffs = storeOperation({
  name: 'handoffs',
  description: "List a project's hand-offs, the newest first. `ondeck --handoff ID` shows one.",
  scope: 'read',
  route: { method: 'GET', path: '/api/handoffs' },
  command: { name: 'handoffs' },
  input: z.object({
    project: z.optional(projectName),
    limit: z._default(described('How many to list.', z.int().check(z.gte(1), z.lte(1000))), 20),
    offset: z._default(described('How many to pass over.', z.int().check(z.gte(0))), 0),
  }),
  output: z.object({
    handoffs: z.array(z.object({ id: z.string(), source: z.string(), at: z.string() })),
    more: z.boolean(),
  }),
  handler({ project, limit, offset }, { lists }) {
    const found = lists.handoffs(project, limit + 1, offset)
    return { handoffs: found.slice(0, limit), more: found.length > limit }
  },
  text: ({ handoffs, more }, { now }) =>
    [
      ...handoffs.map(({ id, source, at }) => `${id}  ${ago(at, now).padEnd(12)} ${oneLine(source)}`),
      ...(more ? ['… and more (--offset)'] : []),
    ].join('\n') || 'No hand-offs yet.',
})

export const listOperations = [readBrief, publishHandoff, refresh, listProjects, listHandoffs]
