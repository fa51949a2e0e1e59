/**
 * A list shows what the server's GitHub token reads about every repository that it names. So a token for some projects
 * may name only those, and the repositories that the project follows already.
 */
import type { Caller } from '../access/scopes.ts'
import { OndeckError } from '../errors.ts'
import { repositoryOf as repositoryOfRef } from '../github/names.ts'
import { currentLists } from './compose.ts'
import type { Context } from './context.ts'
import { pathOf } from './settings.ts'
import { loadList, requireHandoff } from './tables/handoffs.ts'
import { loadProject } from './tables/projects.ts'
import { watchOf } from './watch.ts'

/** The repositories and owners that a project's current lists draw on, and one more hand-off, if that is given. */
function followedBy(context: Context, name: string, handoff?: string): string[] {
  const { sql, now, github } = context
  const project = loadProject(sql, name)
  const lists = currentLists(context, project)
  if (handoff) lists.push(loadList(sql, project, requireHandoff(sql, name, handoff), now()))
  const { refs, repositories, owners, ideas } = watchOf(project, lists, github.apiUrl)
  const referenced = refs.map(repositoryOfRef)
  return [referenced, repositories, owners, ideas?.repository ?? []].flat()
}

/**
 * Does a change inside a transaction, and refuses it if it reaches beyond the caller's projects.
 *
 * @param savedBy The hand-off that the change saved. One that is not current can still be read by its id.
 */
export function withinReach<Result>(
  context: Context,
  project: string,
  { name, projects }: Caller,
  work: () => Result,
  savedBy?: (result: Result) => string,
): Result {
  if (!projects) return work()
  const allowed = new Set([...projects.map(pathOf), ...followedBy(context, project)])
  const result = work()
  const beyond = followedBy(context, project, savedBy?.(result)).find((place) => !allowed.has(place))
  if (!beyond) return result
  throw new OndeckError(
    'forbidden',
    `The token "${name}" is only for ${projects.join(', ')}, so it cannot make a list follow ${beyond} on GitHub. ` +
      'Leave that out, or use a token that is for it too.',
  )
}
