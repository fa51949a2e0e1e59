/** Reading a stored hand-off again, after an upgrade or a correction. Its items keep their numbers, ages and edits. */
import { LEFT_OUT_CHARACTERS, matchItems } from '../../brief/inherit.ts'
import { isOpen } from '../../brief/state.ts'
import { numbered, type StoredChange, type StoredItem, type StoredRevision } from '../../brief/stored.ts'
import { firstLine } from '../../brief/wording.ts'
import type { ParsedHandoff } from '../../handoff/types.ts'
import { READER_VERSION } from '../../handoff/version.ts'
import { shortened } from '../../text/phrases.ts'
import { briefOf } from '../compose.ts'
import { type Context, readSettingsOf } from '../context.ts'
import { requireReadableItems } from '../limits.ts'
import { carry, copyTimes } from '../tables/carried.ts'
import { allItemsOf, type HandoffRow, highestPosition, loadList, writeHandoffRow } from '../tables/handoffs.ts'
import type { Project } from '../tables/projects.ts'
import { revisionRows, rewriteRevision } from '../tables/revisions.ts'
import { noteRewrite, readText, writeTexts } from '../tables/texts.ts'
import { type Reader, restCountsOf } from '../wrap-up.ts'
import { withAddedWork } from './added-work.ts'

/** A stored hand-off's text, read with the corrections that its row names. */
export function parseStored(context: Context, reader: Reader, project: Project, row: HandoffRow): ParsedHandoff {
  const { section, skipped, corrections } = row
  const sources = readText(context.sql, row.id, 'sources')
  return reader.readSources(sources, { ...readSettingsOf(context, project), section, skipped, corrections })
}

/** By the id of an item as it was read before, the same item as it is read now. */
function pairItems(before: StoredItem[], now: StoredItem[], redact: Reader['redact']): Map<string, StoredItem> {
  const pairs = new Map([...matchItems(before, now)].map(([id, { item }]) => [id, item]))
  const paired = new Set(pairs.values())
  // An item whose secret has just been redacted has other words than it had.
  const unpaired = new Map(now.filter((item) => !paired.has(item)).map((item) => [item.text, item]))
  for (const { id, text } of before.filter((item) => !pairs.has(item.id))) {
    const item = unpaired.get(redact(text))
    if (item && unpaired.delete(item.text)) pairs.set(id, item)
  }
  return pairs
}

/** A revision that names its items by the ids that they have now. */
function withNewIds(
  revision: StoredRevision,
  ids: Map<string, StoredItem>,
  positions: Map<string, number | undefined>,
): StoredRevision {
  const idNow = (id: string): string => ids.get(id)?.id ?? id
  const changes = revision.changes.map((change): StoredChange => {
    if (change.op === 'section') return change
    return { ...change, item: idNow(change.item), after: change.after && idNow(change.after) }
  })
  return { ...revision, changes, added: revision.added.map((item) => ({ ...item, position: positions.get(item.id) })) }
}

/** An item that the text no longer yields, in a form that can stay on the list. */
function pinned(context: Context, reader: Reader, project: Project, item: StoredItem): StoredItem {
  const { id, key, group, position, text } = item
  const read = reader.readAdded(id, reader.redact(text), readSettingsOf(context, project))
  return { ...read, key, group: reader.redact(group), position, pinned: true }
}

/**
 * Call it in a transaction. With `byNewReader`, nobody asked for a different list: so an open item that the new
 * reading lacks stays if someone has edited it, and is named as left out otherwise.
 */
export function reread(
  context: Context,
  reader: Reader,
  project: Project,
  stored: HandoffRow,
  byNewReader = false,
): void {
  if (stored.standIn) return
  const { sql, now } = context
  const isCurrent = project.lists.includes(stored.id)
  const row = isCurrent ? { ...stored, corrections: project.corrections } : stored
  const list = loadList(sql, project, row, now())
  const parsed = parseStored(context, reader, project, row)
  const addedOnce = list.handoff.items.filter(({ wasAdded }) => wasAdded)
  const readItems = withAddedWork(parsed.items, addedOnce)
  const pairs = pairItems(list.handoff.items, readItems, reader.redact)

  const openItems = briefOf(context, project, list).items.filter(isOpen)
  const open = new Set(openItems.map(({ id }) => id))
  const edited = new Set(openItems.flatMap(({ id, notes }) => (notes.length > 0 ? id : [])))
  const unpaired = list.handoff.items.filter(({ id }) => !pairs.has(id))
  const staying = unpaired.filter((item) => item.pinned || (byNewReader && edited.has(item.id)))
  const lost = unpaired.filter((item) => byNewReader && open.has(item.id) && !staying.includes(item))

  const positions = new Map(allItemsOf(list).map(({ id, position }) => [id, position]))
  const earlierIds = new Map([...pairs].map(([id, item]) => [item, id]))
  const highest = highestPosition(allItemsOf(list), row.highestPosition)
  const placed = readItems.map((item): StoredItem => {
    return item.aside ? item : { ...item, position: positions.get(earlierIds.get(item) ?? '') }
  })
  const items = numbered([...placed, ...staying.map((item) => pinned(context, reader, project, item))], highest)
  requireReadableItems(items)

  for (const before of list.handoff.items) {
    const item = pairs.get(before.id)
    if (item) copyTimes(sql, row.project, before, item)
  }
  carry(sql, row.project, items, row.at)

  const leftOut = lost.map((item) => ({
    handoff: row.id,
    text: shortened(reader.redact(firstLine(item)), LEFT_OUT_CHARACTERS),
  }))
  const inherited = (list.handoff.inherited ?? []).map((revision) => withNewIds(revision, pairs, positions))
  writeTexts(sql, row.id, { items, inherited, left_out: [...(list.handoff.leftOut ?? []), ...leftOut] })
  for (const { id, revision } of revisionRows(sql, row.id)) {
    rewriteRevision(sql, id, withNewIds(revision, pairs, positions))
  }
  writeHandoffRow(sql, {
    ...row,
    notices: parsed.notices,
    restCounts: restCountsOf(parsed),
    reader: READER_VERSION,
    highestPosition: highestPosition(items, highest),
    hasItems: items.length > 0,
  })
  noteRewrite(sql)
}
