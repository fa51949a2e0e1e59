/** Bringing stored hand-offs up to this ondeck: its format, its reader and its redaction rules. */
import { LEFT_OUT_CHARACTERS, wordingOf } from '../../brief/inherit.ts'
import { addedBy, type StoredItem, type StoredRevision } from '../../brief/stored.ts'
import { headline } from '../../brief/wording.ts'
import { OndeckError } from '../../errors.ts'
import { READER_VERSION } from '../../handoff/version.ts'
import { RULES_VERSION } from '../../redaction/version.ts'
import type { Sql } from '../../storage/sql.ts'
import { readState, removeState } from '../../storage/state.ts'
import { type Context, ifWritable, readSettingsOf } from '../context.ts'
import { redactedChange } from '../revising/proposal.ts'
import { upgradedName } from '../settings.ts'
import type { Snapshots } from '../snapshots.ts'
import { type HandoffRow, itemsOf, listHandoffs, writeHandoffRow } from '../tables/handoffs.ts'
import { allProjects, findProject, type Project, raiseVersion, UP_TO_DATE, updateProject } from '../tables/projects.ts'
import { loadRevisions, revisionRows, rewriteRevision } from '../tables/revisions.ts'
import { sinceKey } from '../tables/since.ts'
import { noteRewrite, readText, writeTexts } from '../tables/texts.ts'
import { contentOf, loadReader, type Reader } from '../wrap-up.ts'
import { reread } from './reread.ts'

/** Moves a project's hand-offs and their times to another name. */
export function renameHandoffs(sql: Sql, from: string, to: string): void {
  sql.run('UPDATE handoffs SET project = ? WHERE project = ?', to, from)
  sql.run('UPDATE OR REPLACE carried SET project = ? WHERE project = ?', to, from)
}

/** Format 1 left the host out of the name of a project that is not on github.com. */
export function addHostsToNames(sql: Sql): void {
  if (!readState(sql, 'names_without_host')) return
  sql.transaction(() => {
    for (const { project, settings } of allProjects(sql)) {
      const name = upgradedName(project, settings)
      if (name === project) continue
      renameHandoffs(sql, project, name)
      sql.run('UPDATE projects SET project = ? WHERE project = ?', name, project)
    }
    removeState(sql, 'names_without_host')
  })
}

/** Works out what format 1 did not keep: how a hand-off was asked to be read, and what the one before it had. */
function fromFormat1(sql: Sql, row: HandoffRow, previous: HandoffRow | undefined): HandoffRow {
  const foundInNotices = (pattern: RegExp): string | undefined =>
    row.notices.map((notice) => pattern.exec(notice)?.[1]).find(Boolean)
  const section = foundInNotices(/^Only the list under (".*") is shown\.$/s)
  const skipped = foundInNotices(/^Not merged: (.*)\.$/s)
  const asked = { ...row, reader: 1, section: section && JSON.parse(section), skipped: skipped ? [skipped] : undefined }
  if (!previous) return asked

  const revisions = loadRevisions(sql, previous.id)
  const fates = revisions.flatMap(({ changes }) =>
    changes.filter((change) => change.op === 'strike' || change.op === 'restore'),
  )
  const fateOf = new Map(fates.map((change) => ['item' in change && change.item, change.op]))
  const written = new Set(itemsOf(sql, row.id).map(wordingOf))
  const lost = addedBy(revisions).filter((item) => fateOf.get(item.id) !== 'strike' && !written.has(wordingOf(item)))
  writeTexts(sql, row.id, {
    previous_refs: [...new Set(itemsOf(sql, previous.id).flatMap(({ done, refs }) => (done ? [] : refs)))],
    left_out: lost.map((item) => ({ handoff: previous.id, text: headline(item, LEFT_OUT_CHARACTERS) })),
  })
  return { ...asked, replaces: [previous.id] }
}

/** Redacts a hand-off's text and revisions again, and reads its added items again. Gives whether its text changed. */
function redactAgain(context: Context, reader: Reader, project: Project, row: HandoffRow): boolean {
  const { sql } = context
  const { redact, readAdded } = reader
  const readSettings = readSettingsOf(context, project)
  const readAgain = ({ id, text, group, position }: StoredItem): StoredItem => ({
    ...readAdded(id, redact(text), readSettings),
    group,
    position,
  })
  const clean = (revision: StoredRevision): StoredRevision => ({
    ...revision,
    summary: redact(revision.summary),
    changes: revision.changes.map((change) => redactedChange(change, redact)),
    added: revision.added.map(readAgain),
  })
  for (const { id, revision } of revisionRows(sql, row.id)) rewriteRevision(sql, id, clean(revision))

  const before = readText(sql, row.id, 'sources')
  const sources = before.map(({ source, markdown }) => ({ source, markdown: redact(markdown) }))
  writeTexts(sql, row.id, {
    sources,
    inherited: readText(sql, row.id, 'inherited').map(clean),
    left_out: readText(sql, row.id, 'left_out').map(({ handoff, text, note }) => ({
      handoff,
      text: redact(text),
      note: note && redact(note),
    })),
    items: row.standIn ? itemsOf(sql, row.id).map(readAgain) : itemsOf(sql, row.id),
  })
  return sources.some(({ markdown }, index) => markdown !== before[index]?.markdown)
}

/** Replaces every string of the stored items by its redaction: the way out for a text that this reader refuses. */
function redactItems(sql: Sql, reader: Reader, handoff: string): void {
  const json = JSON.stringify(itemsOf(sql, handoff), (field, value) =>
    typeof value === 'string' && field !== 'id' && field !== 'key' ? reader.redact(value) : value,
  )
  writeTexts(sql, handoff, { items: JSON.parse(json) })
}

function upgradeHandoff(
  context: Context,
  reader: Reader,
  project: Project,
  stored: HandoffRow,
  previous?: HandoffRow,
): void {
  const { sql } = context
  const isCurrent = project.lists.includes(stored.id)
  const lacksCorrections = JSON.stringify(stored.corrections ?? []) !== JSON.stringify(project.corrections)
  const mustRead = isCurrent && (stored.reader !== READER_VERSION || (lacksCorrections && !stored.standIn))
  if (!mustRead && stored.redaction === RULES_VERSION) return

  const known = stored.reader ? stored : fromFormat1(sql, stored, previous)
  const textChanged = redactAgain(context, reader, project, known)
  const content = contentOf(project.project, known.standIn ?? known.section, readText(sql, known.id, 'sources'))
  const row = { ...known, content, notices: known.notices.map(reader.redact), redaction: RULES_VERSION }
  writeHandoffRow(sql, row)
  noteRewrite(sql)
  try {
    if (mustRead || textChanged) reread(context, reader, project, row, isCurrent)
  } catch (error) {
    if (!(error instanceof OndeckError)) throw error
    // The list stays as the earlier reader made it.
    redactItems(sql, reader, row.id)
  }
}

/** Upgrades a project if it needs that, and gives whether it did. */
export async function upgradeProject(context: Context, name: string): Promise<boolean> {
  const { sql } = context
  if ((findProject(sql, name)?.upgraded ?? UP_TO_DATE) === UP_TO_DATE) return false
  const reader = await loadReader()
  sql.transaction(() => {
    const project = findProject(sql, name)
    if (!project || project.upgraded === UP_TO_DATE) return
    const oldestFirst = listHandoffs(sql, name).reverse()
    for (const [index, row] of oldestFirst.entries()) {
      upgradeHandoff(context, reader, project, row, oldestFirst[index - 1])
    }
    // These quote sessions under the earlier rules. Clients report them again.
    removeState(sql, sinceKey(name))
    updateProject(sql, name, { upgraded: UP_TO_DATE })
    raiseVersion(sql, name)
  })
  sql.erase?.()
  return true
}

/** Upgrades a project before a read, which goes on with the project as it is where the disk is full or read-only. */
export const upgradeForReading = (context: Context, snapshots: Snapshots, project: string): Promise<void> =>
  ifWritable(async () => {
    if (await upgradeProject(context, project)) await snapshots.publish(project)
  })
