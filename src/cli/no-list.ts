/** What is said in place of an empty answer, where the folder or `--project` names no project that ondeck knows. */
import { listSessions } from '../api/operations/history.ts'
import { listProjects, readOverview } from '../api/operations/projects.ts'
import { overviewText } from '../brief/overview.ts'
import { complain, say } from '../system/streams.ts'
import type { Invocation } from './command.ts'

const MOST_OFFERS = 5

export const NO_LIST_YET =
  'There is no list yet. Run `ondeck` in a project that has a HANDOFF.md, or start a list here with `ondeck add TEXT`.'

/** What `ondeck` shows in a folder that is no project. False where there is none to show. */
export async function showAnyProjects(invocation: Invocation): Promise<boolean> {
  const { overview } = await invocation.backend.call(readOverview, {})
  if (overview.length > 0) say(overviewText(overview, { style: invocation.style, now: invocation.now() }))
  return overview.length > 0
}

async function unknownProjectText({ backend }: Invocation, project: string): Promise<string | undefined> {
  const { projects } = await backend.call(listProjects, {})
  if (projects.includes(project)) return undefined
  const { sessions } = await backend.call(listSessions, { project, limit: 1 })
  if (sessions.length > 0) return undefined

  const similar = projects.filter((name) => name.includes(project)).slice(0, MOST_OFFERS)
  const advice = similar.length > 0 ? `Did you mean ${similar.join(' or ')}?` : '`ondeck projects` lists them.'
  return `No project is called "${project}". ${advice}`
}

/** Warns if `--project` names a project that has neither a list nor a session. */
export async function warnOfUnknownProject(invocation: Invocation): Promise<void> {
  const project = String(invocation.flags.project).toLowerCase()
  // The command has succeeded, and a token that may not ask these questions must not make it fail.
  const warning = await unknownProjectText(invocation, project).catch(() => undefined)
  if (warning) complain(warning)
}
