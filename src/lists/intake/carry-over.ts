/** What a new hand-off takes from the lists that it replaces. */
import { type Inheritance, inherit, matchItems, type Predecessor } from '../../brief/inherit.ts'
import { draftTimeIn } from '../../brief/markdown.ts'
import { isOpen } from '../../brief/state.ts'
import type { StoredChange, StoredItem, StoredRevision } from '../../brief/stored.ts'
import type { Brief } from '../../brief/types.ts'
import { headline } from '../../brief/wording.ts'
import type { Source } from '../../handoff/types.ts'
import { briefOf } from '../compose.ts'
import type { Context } from '../context.ts'
import { carry, renew } from '../tables/carried.ts'
import { type DraftRecord, takeDraft } from '../tables/drafts.ts'
import { allRevisionsOf, type HandoffRow, itemsOf, loadList } from '../tables/handoffs.ts'
import type { Project } from '../tables/projects.ts'
import { readText } from '../tables/texts.ts'
import { comparable } from '../wrap-up.ts'
import { oldItemsOf } from './old-file.ts'

/** A new hand-off, on its way to becoming a list. */
export interface Arrival {
  row: HandoffRow
  /** It was read from a file, and has that file's time. */
  fromFile: boolean
  sources: Source[]
  items: StoredItem[]
  /** All the project's current lists, the newest first, and those of them that the writer continues. */
  current: HandoffRow[]
  continued: HandoffRow[]
}

export interface CarriedOver {
  /** The lists that end: those continued, and those that a draft took over. */
  replaces: string[]
  inherited: StoredRevision[]
  leftOut: Brief['left_out']
  previousRefs: string[]
  notices: string[]
}

/** Whether two texts differ at most in which boxes are ticked. */
export function differInTicks(a: Source[], b: Source[]): boolean {
  const withoutTicks = ({ markdown }: Source): string => comparable(markdown).replace(/\[[xX]\]/g, '[ ]')
  const unticked = (sources: Source[]): string => sources.map(withoutTicks).join('\n')
  return unticked(a) === unticked(b)
}

function predecessorOf(context: Context, project: Project, row: HandoffRow): Predecessor {
  const list = loadList(context.sql, project, row, context.now())
  return { brief: briefOf(context, project, list), items: list.handoff.items, revisions: allRevisionsOf(list) }
}

const idOf = ({ brief }: Predecessor): string => brief.freshness.handoff?.id ?? ''

/** Whether a list that a draft offered was really taken over. An added item goes on without being written. */
function carriesOpenItemOf({ brief, items }: Predecessor, later: StoredItem[]): boolean {
  const matches = matchItems(items, later)
  const written = new Set(items.map(({ id }) => id))
  return brief.items.some((item) => isOpen(item) && (matches.has(item.id) || !written.has(item.id)))
}

/** The revisions with only the changes that pass, and none twice: two lists can have inherited the same note. */
function withChangesThat(
  revisions: StoredRevision[],
  passes: (change: StoredChange) => boolean,
  seen: Set<string>,
): StoredRevision[] {
  return revisions.flatMap((revision) => {
    const identityOf = (change: StoredChange): string => JSON.stringify([revision.at, revision.author, change])
    const changes = revision.changes.filter((change) => passes(change) && !seen.has(identityOf(change)))
    for (const change of changes) seen.add(identityOf(change))
    const added = revision.added.filter(({ id }) => changes.some((change) => change.op === 'add' && change.item === id))
    return changes.length ? { ...revision, changes, added } : []
  })
}

/**
 * What a new list takes from the list of another checkout that its writer was shown. Where the writer only ticked
 * boxes, the items are the same and keep all their edits. Otherwise the same words may be other work, and only notes pass.
 */
function editsFromShownList(
  context: Context,
  project: Project,
  { current, sources, items }: Arrival,
  seen: Set<string>,
): StoredRevision[] {
  const sameItems = current.find(({ id }) => differInTicks(readText(context.sql, id, 'sources'), sources))
  const shown = sameItems ?? current[0]
  if (!shown) return []
  const carried = new Set(items.map(({ id }) => id))
  const passes = (change: StoredChange): boolean =>
    change.op !== 'section' && carried.has(change.item) && (sameItems !== undefined || change.op === 'note')
  return withChangesThat(inherit(predecessorOf(context, project, shown), items).revisions, passes, seen)
}

/** The items that no current list has, whether as written or as added. */
function itemsEntering(
  { sql }: Context,
  { items, current }: Arrival,
  predecessors: Predecessor[],
  inheritances: Inheritance[],
): StoredItem[] {
  const loaded = new Map(predecessors.map((list) => [idOf(list), list.items]))
  const listed = new Set(current.flatMap(({ id }) => (loaded.get(id) ?? itemsOf(sql, id)).map(({ key }) => key)))
  for (const { adopted } of inheritances) for (const { item } of adopted) listed.add(item.key)
  return items.filter(({ key }) => !listed.has(key))
}

/** One notice that names the first few of some items, or none if there are none. */
function noticeNaming(why: string, items: StoredItem[]): string[] {
  const named = items.slice(0, 5).map((item) => JSON.stringify(headline(item)))
  const more = items.length > named.length ? ` and ${items.length - named.length} more` : ''
  return named.length ? [`${why}: ${named.join(', ')}${more}.`] : []
}

/** When the draft that a hand-off began as was made: by the store's record, or by its own text. */
function draftTimeOf(
  draft: DraftRecord | undefined,
  sources: Source[],
  own: HandoffRow | undefined,
): string | undefined {
  const times = [draft?.at, draftTimeIn(sources[0]?.markdown ?? '')]
  // A draft from before the writer's list was made of some earlier list.
  return times
    .filter((at) => at && at >= (own?.at ?? ''))
    .sort()
    .at(-1)
}

/** The edits that the new list starts with. `inheritances` has the writer's own lists first, the newest first. */
function inheritedEdits(
  context: Context,
  project: Project,
  arrival: Arrival,
  inheritances: Inheritance[],
): StoredRevision[] {
  const ownLists = arrival.continued.length
  const seen = new Set<string>()
  const inherited = inheritances.flatMap(({ revisions }, index) => {
    // Only a list of the writer's own can say that an item is finished: the newest one that has the item.
    const newer = inheritances.slice(0, index)
    const mayStrike = (item: string): boolean => index < ownLists && !newer.some(({ carriedOn }) => carriedOn.has(item))
    return withChangesThat(revisions, (change) => change.op !== 'strike' || mayStrike(change.item), seen)
  })
  return ownLists > 0 ? inherited : [...inherited, ...editsFromShownList(context, project, arrival, seen)]
}

/** Call it in a transaction, before the new hand-off is current and before its items are recorded as carried. */
export function carryOver(context: Context, project: Project, arrival: Arrival): CarriedOver {
  const { sql, now } = context
  const { row, fromFile, sources, items, current, continued } = arrival
  const [own] = continued
  // Ticking a box is no wrap-up: it uses up no draft, and does not answer for what the last real change left out.
  const onlyTicks = own !== undefined && differInTicks(readText(sql, own.id, 'sources'), sources)
  const draft = onlyTicks ? undefined : takeDraft(sql, project.project, row, now())
  const draftedAt = onlyTicks ? undefined : draftTimeOf(draft, sources, own)
  const leftOutEarlier = onlyTicks ? readText(sql, own.id, 'left_out') : []

  const offered = current.filter((list) => draft?.takesOver.includes(list.id) && !continued.includes(list))
  const predecessors = [
    ...continued.map((list) => predecessorOf(context, project, list)),
    ...offered.map((list) => predecessorOf(context, project, list)).filter((list) => carriesOpenItemOf(list, items)),
  ]
  const inheritances = predecessors.map((predecessor) => inherit(predecessor, items, draftedAt))
  const entering = itemsEntering(context, arrival, predecessors, inheritances)
  const old = own && fromFile ? oldItemsOf(context, project, row, own, entering) : { all: [], untouched: [] }
  // After a draft the file is a wrap-up, and all that it holds was written again.
  const neverLeft = new Set(draftedAt ? [] : old.untouched)
  const writtenAgain = inheritances.flatMap((inheritance) => inheritance.writtenAgain)
  // An item that left the lists and is written again is new work, whatever closed in between.
  const renewed = [...entering.filter((item) => !neverLeft.has(item)), ...writtenAgain]
  if (current.length > 0) renew(sql, row.project, renewed, row.at)
  for (const { adopted } of inheritances) {
    for (const { item, since } of adopted) carry(sql, row.project, [item], since)
  }

  // A session's to-dos only stood in for a hand-off, and are not for every token to read.
  const mayBeQuoted = (_: unknown, index: number): boolean =>
    predecessors[index]?.brief.freshness.handoff?.stand_in !== 'todos'
  const unfinished = predecessors.filter(mayBeQuoted).flatMap((list) => list.items.filter(({ done }) => !done))
  const leftOut = inheritances.filter(mayBeQuoted).flatMap((inheritance) => inheritance.leftOut)
  const broughtBack = old.all.filter(({ done, aside }) => !done && !aside)
  const changed = inheritances.flatMap((inheritance) => inheritance.changed)
  return {
    replaces: predecessors.map(idOf),
    inherited: inheritedEdits(context, project, arrival, inheritances),
    leftOut: [...leftOutEarlier, ...leftOut],
    previousRefs: [...new Set(unfinished.flatMap(({ refs }) => refs))],
    notices: [
      ...noticeNaming('Finished before the draft, but written again and so open', writtenAgain),
      ...noticeNaming('Marked as done, but changed in this hand-off and so open', changed),
      ...noticeNaming(`Not on the last list, but still in ${row.source}`, broughtBack),
    ],
  }
}
