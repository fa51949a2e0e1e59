import { readOverview } from '../api/operations/list.ts'
import { overviewText } from '../brief/overview.ts'
import { say } from '../system/streams.ts'
import type { Invocation } from './command.ts'

/** What `ondeck` shows in a folder that is no project. False where there is none to show. */
export async function showAnyProjects(invocation: Invocation): Promise<boolean> {
  const { overview } = await invocation.backend.call(readOverview, {})
  if (overview.length > 0) say(overviewText(overview, { style: invocation.style, now: invocation.now() }))
  return overview.length > 0
}
