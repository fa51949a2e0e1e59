/** Keeping what a checkout found to have happened since its hand-off: commits, sessions, and a session's to-dos. */
import type { Caller } from '../../access/scopes.ts'
import type { Since } from '../../brief/types.ts'
import { shortened } from '../../text/phrases.ts'
import type { Context } from '../context.ts'
import { withinReach } from '../reach.ts'
import type { SinceReport, Viewer } from '../snapshot.ts'
import type { Snapshots } from '../snapshots.ts'
import { currentHandoffs, itemsOf } from '../tables/handoffs.ts'
import { findProject, loadProject } from '../tables/projects.ts'
import { loadSinceReports, onlyMovesSessions, saveSinceReports, withReport } from '../tables/since.ts'
import type { Reader } from '../wrap-up.ts'
import { saveStandIn } from './save-handoff.ts'

const LAST_ANSWER_CHARACTERS = 200

export interface SinceRequest extends Since, Viewer {
  handoff?: string | null
  todos?: string[]
}

/** Whether these to-dos should be the list: nobody wrote a hand-off, and they are not the list already. */
function shouldListTodos({ sql }: Context, reader: Reader, project: string, todos: string[] | undefined): boolean {
  const current = currentHandoffs(sql, loadProject(sql, project))
  if (!todos || current.some(({ standIn }) => !standIn)) return false
  const shown = current.flatMap(({ id }) => itemsOf(sql, id).map(({ text }) => text))
  return JSON.stringify(shown) !== JSON.stringify([...new Set(todos.map(reader.redact))])
}

function reportOf({ sql }: Context, reader: Reader, project: string, request: SinceRequest): SinceReport {
  const { handoff = null, checkout = null, commits } = request
  const sessions = request.sessions.map(({ session_id, at, last_answer, resume }) => {
    const answer = last_answer && shortened(reader.redact(last_answer), LAST_ANSWER_CHARACTERS)
    return { session_id, at, last_answer: answer, resume }
  })
  // A report made with no hand-off also speaks for the stand-in that its to-dos became.
  const standIn = currentHandoffs(sql, loadProject(sql, project)).find((row) => row.standIn)
  return { handoff: standIn?.id ?? handoff, checkout, commits, sessions }
}

/** Gives whether the project has a new version, which the caller must publish. */
export function saveSince(
  context: Context,
  snapshots: Snapshots,
  reader: Reader,
  project: string,
  request: SinceRequest,
  caller: Caller,
): boolean {
  const { sql, quota } = context
  const { todos } = request
  const newReports = (): SinceReport[] | undefined =>
    withReport(loadSinceReports(sql, project), reportOf(context, reader, project, request))

  if (!shouldListTodos(context, reader, project, todos)) {
    const reports = findProject(sql, project) && newReports()
    if (!reports) return false
    // A metered KV is not rewritten at each of an agent's turns.
    if (quota && onlyMovesSessions(loadSinceReports(sql, project), reports)) {
      saveSinceReports(sql, project, reports)
      return false
    }
  }

  // Another process may have written since the checks above, so they are made again in the transaction.
  snapshots.change(project, () => {
    if (shouldListTodos(context, reader, project, todos)) {
      withinReach(context, project, caller, () => saveStandIn(context, reader, project, 'todos', todos))
    }
    const reports = newReports()
    if (reports) saveSinceReports(sql, project, reports)
  })
  return true
}
