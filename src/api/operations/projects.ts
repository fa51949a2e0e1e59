/** The operations that name, sum up, end and erase projects and hand-offs. */
import * as z from 'zod/mini'
import { mayReadHistory, maySee } from '../../access/authorize.ts'
import { overviewText, summaryOf, withRunning } from '../../brief/overview.ts'
import { brief, projectSummary } from '../../brief/shape.ts'
import { ago, count } from '../../text/phrases.ts'
import { oneLine } from '../../text/terminal.ts'
import { described } from '../operation.ts'
import { nonEmptyText, projectMeant, projectName, storeOperation, viewerFields } from './shapes.ts'

const project = z.optional(projectName)

export const dismissList = storeOperation({
  name: 'dismiss',
  description: "End another checkout's list. Its hand-off is kept among the earlier ones.",
  scope: 'edit',
  checksProjects: true,
  route: { method: 'POST', path: '/api/dismissals' },
  command: { name: 'dismiss', argument: { field: 'handoff', label: 'HANDOFF' } },
  input: () =>
    z.object({
      project,
      ...viewerFields,
      handoff: described("The list's hand-off id, or its branch.", nonEmptyText(300)),
    }),
  output: brief,
  handler: ({ project: named, handoff, ...place }, store, caller) =>
    store.lists.dismiss(projectMeant(store, named, caller), handoff, place),
  text: ({ others }) =>
    `Dismissed. ${others.length ? `${count(others.length, 'other list')} left.` : 'No other list is left.'}`,
})

export const forgetLists = storeOperation({
  name: 'forget',
  description: 'Erase one hand-off with its revisions or, with no `handoff`, a whole project. It cannot be undone.',
  scope: 'admin',
  route: { method: 'POST', path: '/api/forget' },
  // Strict, so that a misspelt `handoff` does not erase the project.
  input: () => z.strictObject({ project: projectName, handoff: z.optional(nonEmptyText(64)) }),
  output: () => z.object({ project: z.string(), version: z.int(), handoffs: z.int() }),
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
  input: () => z.object({}),
  output: () => z.object({ projects: z.array(z.string()) }),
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
  input: () => z.object({}),
  output: () => z.object({ projects: z.array(z.string()), overview: z.array(projectSummary()) }),
  async handler(_input, { lists }, caller) {
    const visible = (name: string): boolean => maySee(caller, name)
    const isHidden = (name: string): boolean => !mayReadHistory(caller) && lists.isFromSession(name)
    const summaries = await lists.overview(visible)
    const overview = summaries.map((summary) => (isHidden(summary.project) ? summaryOf(summary.project, []) : summary))
    return { projects: lists.projects(visible), overview }
  },
  async complete(output, call) {
    const { runningSessions } = await import('./history-reads.ts')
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
  input: () =>
    z.object({
      project,
      limit: z._default(described('How many to list.', z.int().check(z.gte(1), z.lte(1000))), 20),
      offset: z._default(described('How many to pass over.', z.int().check(z.gte(0))), 0),
    }),
  output: () =>
    z.object({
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
    const found = store.lists.handoffs(projectMeant(store, named, caller), limit + 1, offset)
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

export const projectOperations = [dismissList, forgetLists, listProjects, readOverview, listHandoffs]
