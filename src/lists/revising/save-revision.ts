/** Keeping one revision. All of this runs inside a transaction. */
import type { StoredRevision } from '../../brief/stored.ts'
import type { Brief } from '../../brief/types.ts'
import type { Correction } from '../../handoff/types.ts'
import { iso } from '../../text/phrases.ts'
import { briefOf } from '../compose.ts'
import { type Context, readSettingsOf } from '../context.ts'
import { parseStored, reread } from '../intake/reread.ts'
import { requireRoomFor } from '../limits.ts'
import {
  allItemsOf,
  allRevisionsOf,
  currentHandoffs,
  type HandoffRow,
  highestPosition,
  type List,
  loadList,
  requireHandoff,
  writeHandoffRow,
} from '../tables/handoffs.ts'
import { finishRun } from '../tables/judge-runs.ts'
import { loadProject, type Project, updateProject } from '../tables/projects.ts'
import { type Attempt, insertRevision, revisionRows, rewriteRevision } from '../tables/revisions.ts'
import { readText } from '../tables/texts.ts'
import { contentOf, type Reader } from '../wrap-up.ts'
import { type Proposal, resolveChanges } from './proposal.ts'

const MOST_CORRECTIONS = 200

/** A current list with its project and its brief, loaded to be changed. */
export interface OpenList {
  project: Project
  row: HandoffRow
  list: List
  brief: Brief
}

export function openList(context: Context, name: string, row: HandoffRow): OpenList {
  const project = loadProject(context.sql, name)
  const list = loadList(context.sql, project, row, context.now())
  return { project, row, list, brief: briefOf(context, project, list) }
}

/** Remembers corrections of sections that `row` has, and reads the project's current hand-offs again with them. */
export function correctSections(context: Context, reader: Reader, row: HandoffRow, given: Correction[]): void {
  const { sql } = context
  const before = loadProject(sql, row.project)
  const { sections } = parseStored(context, reader, before, row)
  const added = given.map(({ section, on }) => ({ section: reader.findSection(sections, section), on }))
  const kept = before.corrections.filter(({ section }) => !added.some((other) => other.section === section))
  const project = { ...before, corrections: [...kept, ...added].slice(-MOST_CORRECTIONS) }
  updateProject(sql, row.project, { corrections: project.corrections })

  // A hand-off that was sent with one section named no longer needs that once the project takes the section.
  const named = row.section && reader.findSection(sections, row.section)
  if (added.some(({ section, on }) => on && section === named)) {
    const content = contentOf(row.project, undefined, readText(sql, row.id, 'sources'))
    writeHandoffRow(sql, { ...row, section: undefined, content })
  }
  for (const current of currentHandoffs(sql, project)) reread(context, reader, project, current)
}

/** Lets the last judgment cover the list as it is now. For a change that added references and altered none. */
export function keepJudgment(context: Context, project: string, { id }: HandoffRow): void {
  const { sql } = context
  const last = revisionRows(sql, id).findLast(({ revision }) => revision.judgment)
  if (!last) return
  const { basis } = openList(context, project, requireHandoff(sql, project, id)).brief.freshness.judgment
  if (basis !== last.revision.basis) rewriteRevision(sql, last.id, { ...last.revision, basis })
}

/** Stores a revision whose changes are resolved, if the list has room for it. */
export function appendRevision({ sql }: Context, list: List, attempt: Attempt, revision: StoredRevision): void {
  requireRoomFor(revision, allRevisionsOf(list), list.revisions.length)
  insertRevision(sql, attempt, list.handoff.id, list.revisions.length, revision)
}

/** Keeps a revision, whole or not at all. */
export function saveRevision(
  context: Context,
  reader: Reader,
  { project, row, list, brief }: OpenList,
  attempt: Attempt,
  proposal: Proposal,
  caller: string,
): StoredRevision {
  const { sql, now } = context
  const { judgment = true, basis = brief.freshness.judgment.basis, run, ideas_triaged_until } = proposal
  const { changes, added } = resolveChanges(proposal.changes, {
    brief,
    id: attempt.id,
    highestPosition: highestPosition(allItemsOf(list), row.highestPosition),
    reader,
    readSettings: readSettingsOf(context, project),
    now: now(),
  })

  const judge = judgment && run ? finishRun(sql, row.id, run) : undefined
  const summary = reader.redact(proposal.summary ?? '')
  const revision: StoredRevision = { summary, author: judge ?? caller, at: iso(now()), judgment, changes, basis, added }
  appendRevision(context, list, attempt, revision)

  const corrections = changes.filter((change) => change.op === 'section')
  if (corrections.length > 0) correctSections(context, reader, row, corrections)

  const lastJudgment = judgment ? revision : list.revisions.findLast((earlier) => earlier.judgment)
  const changesReferences = added.some(({ refs }) => refs.length > 0) || (judgment && corrections.length > 0)
  const wasJudged = lastJudgment?.basis === brief.freshness.judgment.basis
  if (changesReferences && wasJudged) keepJudgment(context, row.project, row)

  if (ideas_triaged_until) {
    // Not past now: that would hide ideas that nobody has seen.
    const until = iso(Math.min(Date.parse(ideas_triaged_until), now()))
    if (until > (project.triaged_at ?? '')) updateProject(sql, row.project, { triaged_at: until })
  }
  return revision
}
