/** The bar above a session: its name, its details, and the command that resumes it. */
import type { ListedSession } from '../../../src/history/types.ts'
import { byId, setText } from '../dom.ts'
import { queryString } from '../history/requests.ts'
import { agentName, dateText, factsText } from '../history/wording.ts'

const COPIED_MS = 2000

function showLink(id: string, address: string | undefined): void {
  const link = byId<HTMLAnchorElement>(id)
  link.hidden = !address
  link.href = address ?? '/history'
}

/** With no session, nothing of one stays. */
export function showSession(session: ListedSession | undefined): void {
  const { session_name: name = 'Session', parent, subagents = 0, session_id: id } = session ?? {}
  const facts = session
    ? [session.project, agentName(session.source), dateText(session.created_at), session.branch]
    : []
  document.title = `${name} · ondeck`
  setText(byId('name'), name)
  setText(byId('facts'), factsText(facts))
  setText(byId('command'), session?.resume ?? '')
  byId('live').hidden = !session?.live
  byId('resume').hidden = !session?.resume
  byId('tools').hidden = !session
  showLink('parent', parent ? `/log?${queryString({ id: parent })}` : undefined)
  showLink('subagents', subagents ? `/history?${queryString({ parent: id })}` : undefined)
}

/** A page that is served without HTTPS has no clipboard. The command is then left selected. */
async function copyCommand(): Promise<void> {
  getSelection()?.selectAllChildren(byId('command'))
  if (!navigator.clipboard) return
  await navigator.clipboard.writeText(byId('command').textContent ?? '')
  setText(byId('copy'), 'Copied')
  setTimeout(() => setText(byId('copy'), 'Copy'), COPIED_MS)
}

byId('copy').addEventListener('click', copyCommand)
