/** One session on the history page. */
import type { Hit } from '../../../src/history/search/types.ts'
import { detailsOf, outcomeToShow, SPEAKERS } from '../../../src/history/search/wording.ts'
import type { ListedSession } from '../../../src/history/types.ts'
import { size } from '../../../src/text/phrases.ts'
import { type Child, element, link, marked } from '../dom.ts'
import { type QueryFields, queryString } from './requests.ts'
import { agentName, dateText, factsText } from './wording.ts'

export type SessionRow = Hit | ListedSession

/** The fields of an address that say what to mark in a log. */
export const SEARCH_FIELDS = ['q', 'match', 'ref', 'file', 'role', 'current_project'] as const

const isHit = (row: SessionRow): row is Hit => 'match_snippet' in row

/** A session's best place may move between its own log and a subagent's, and it is still the same row. */
export const keyOf = (row: SessionRow): string => `session ${(isHit(row) && row.parent) || row.session_id}`

const labelled = (className: string, label: string, children: Child[]): HTMLElement =>
  element('p', className, [element('span', 'label', [label]), ' ', ...children])

function linesOfHit(hit: Hit): HTMLElement[] {
  const { role, match_snippet, highlights, missing } = hit
  const isProse = role !== null && !role.startsWith('tool')
  const label = role ? SPEAKERS[role] : 'output'
  const lines = [labelled(isProse ? 'snippet' : 'snippet printed', label, marked(match_snippet, highlights))]
  const outcome = outcomeToShow(hit)
  if (outcome) lines.push(labelled('outcome', 'outcome', [outcome]))
  if (missing.length) lines.push(labelled('outcome', 'missing', [missing.join(', ')]))
  return lines
}

/** @param search What was searched for, which the log's page then marks. */
export function rowElement(row: SessionRow, search: QueryFields): HTMLElement {
  const place = isHit(row) && { offset: row.offset, ...search }
  const name = link(`/log?${queryString({ id: row.session_id, ...place })}`, 'name', [row.session_name])
  const title = element('h2', 'title', [name, row.live ? element('span', 'live', ['Live']) : ''])
  const lines = isHit(row) ? linesOfHit(row) : [row.last_answer ? element('p', 'outcome', [row.last_answer]) : '']
  const details = isHit(row) ? detailsOf(row) : [row.branch, size(row.total_bytes).replace(' ', '\u00a0')]
  const facts = factsText([dateText(row.created_at), row.project, agentName(row.source), ...details])
  const made = element('li', 'session', [title, ...lines, element('p', 'aside', [facts])])
  made.dataset.at = keyOf(row)
  return made
}
