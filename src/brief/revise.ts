/** Plays revisions over a hand-off's items. */
import { deadlineOf } from './deadline.ts'
import { isOpen } from './state.ts'
import {
  addedBy,
  numbered,
  type StoredChange,
  type StoredHandoff,
  type StoredItem,
  type StoredRevision,
} from './stored.ts'
import type { Item, ItemChange, Reference } from './types.ts'
import { type Circumstances, type Verdict, verdictOf } from './verdict.ts'

export type Placed = Pick<Item, 'id' | 'state' | 'aside'>

type Known = Pick<Circumstances, 'project' | 'subjects'>

/** An item, and what revisions have said of it so far. */
interface Entry {
  stored: StoredItem
  /** When it was first written. */
  carried: string
  /** When it last came back to the list, or someone said that work remains. */
  renewed?: string | null
  /** When someone last opened it again. */
  restored?: string
  done: boolean
  struckAt?: string
  snoozedUntil?: string
  notes: Item['notes']
}

/** What each change affects. A later change overrules an earlier one that affects the same. */
const AFFECTS: Record<ItemChange['op'], string> = {
  strike: 'state',
  restore: 'state',
  keep: 'state',
  snooze: 'state',
  move: 'place',
  note: 'note',
  add: 'add',
}

function apply(entry: Entry, change: ItemChange, { author, at }: StoredRevision): void {
  const { op } = change
  // An overruled change that gave no reason is not worth a line.
  entry.notes = entry.notes.filter((note) => note.text || AFFECTS[note.op] !== AFFECTS[op])
  entry.notes.push({ op, text: op === 'note' ? change.text : change.reason, author })
  if (op === 'strike') entry.struckAt = at
  if (op === 'keep' && at > (entry.renewed ?? '')) entry.renewed = at
  if (op === 'snooze') entry.snoozedUntil = change.until
  if (op === 'restore') {
    Object.assign(entry, { restored: at, done: false, struckAt: undefined, snoozedUntil: undefined })
  }
}

function lastClosing(references: Reference[]): string | undefined {
  const times = references.flatMap(({ closed_at }) => closed_at ?? [])
  return times.sort().at(-1)
}

function itemOf(entry: Entry, handoff: string, known: Known): Item {
  const { stored, carried, renewed, restored, done, struckAt, notes } = entry
  const { id, position = null, group, number, checked, prose, aside, text, lines } = stored
  const verdictAfter = (time: typeof renewed): Verdict =>
    verdictOf(stored, { ...known, carried, handoff, renewed: time })
  let verdict = verdictAfter(renewed)
  // Only what closes after a restore can strike the item again.
  if (verdict.reason && restored && restored > (renewed ?? '')) verdict = verdictAfter(restored)

  const reason = done || aside ? undefined : verdict.reason
  const state = done ? 'done' : reason || struckAt ? 'struck' : 'open'
  const item: Item = {
    id,
    position,
    group,
    number,
    checked: checked && restored ? false : checked,
    prose,
    aside,
    text,
    lines,
    state,
    carried_since: carried,
    refs: verdict.refs,
    reason,
    cue: null,
    waiting_on: [],
    snoozed_until: null,
    notes,
  }
  if (state === 'struck') item.struck_at = struckAt ?? lastClosing(verdict.refs)
  if (!isOpen(item)) return item

  const { cue, cue_reason, waiting_on } = verdict
  const date = deadlineOf(lines, carried)
  const deadline: Item['deadline'] = date ? { date, state: 'later' } : undefined
  return { ...item, cue, cue_reason, waiting_on, snoozed_until: entry.snoozedUntil ?? null, deadline }
}

/** Plays one move on a list, in place. */
export function move(items: Placed[], change: StoredChange & { op: 'move' }): void {
  const from = items.findIndex(({ id }) => id === change.item)
  const [item] = from < 0 ? [] : items.splice(from, 1)
  if (!item) return
  // Format 1 kept only the position.
  const after = change.after === undefined ? anchorFor(items, change.position) : change.after
  const above = items.findIndex(({ id }) => id === after)
  const isAnchorGone = above < 0 && after !== null
  items.splice(isAnchorGone ? from : above + 1, 0, item)
}

/** The item that another must follow to stand at this place among the open ones; null for the top. */
export function anchorFor(others: Placed[], place: number): string | null {
  const above = others.filter(isOpen).slice(0, place - 1)
  return above.at(-1)?.id ?? null
}

/** Shows each moved item under the heading where it landed, so that no heading stands twice. */
function regrouped(items: Item[], moved: Set<string>): Item[] {
  const settled = items.filter(({ id }) => !moved.has(id))
  const headingsInUse = new Set(settled.map(({ group }) => group))
  /** How many of the settled items stand above the one in hand. */
  let passed = 0
  let heading = settled[0]?.group ?? ''

  /** Its own heading may be the next one anyway, or be used nowhere else and fit between two groups. */
  function keepsHeading({ group }: Item): boolean {
    const next = settled[passed]?.group
    const isBetweenGroups = next === undefined || next !== settled[passed - 1]?.group
    return group === next || (isBetweenGroups && !headingsInUse.has(group))
  }

  return items.map((item) => {
    if (!moved.has(item.id) || keepsHeading(item)) heading = item.group
    if (!moved.has(item.id)) passed++
    headingsInUse.add(heading)
    return item.group === heading ? item : { ...item, group: heading, moved_from: item.group }
  })
}

/**
 * `written`: the items in the order in which the hand-off and its revisions wrote them.
 * `shown`: after every move, with work first, then asides, then what is struck.
 */
export function revisedItems(
  handoff: StoredHandoff,
  own: StoredRevision[],
  known: Known,
): Record<'written' | 'shown', Item[]> {
  const revisions = [...(handoff.inherited ?? []), ...own]
  const addedAt = new Map(revisions.flatMap(({ added, at }) => added.map(({ id }) => [id, at])))
  const entries = new Map<string, Entry>()
  for (const stored of numbered([...handoff.items, ...addedBy(revisions)])) {
    const carried = addedAt.get(stored.id) ?? handoff.carried?.[stored.key] ?? handoff.at
    entries.set(stored.id, { stored, carried, renewed: handoff.renewed?.[stored.key], done: stored.done, notes: [] })
  }
  for (const revision of revisions) {
    for (const change of revision.changes) {
      if (change.op === 'section') continue
      const entry = entries.get(change.item)
      if (entry) apply(entry, change, revision)
    }
  }

  const written = [...entries.values()].map((entry) => itemOf(entry, handoff.at, known))
  const ordered = [...written]
  const moves = revisions.flatMap(({ changes }) => changes.filter((change) => change.op === 'move'))
  for (const change of moves) move(ordered, change)

  const unstruck = ordered.filter(({ state }) => state !== 'struck')
  const work = unstruck.filter(({ aside }) => !aside)
  const shown = [
    ...(moves.length ? regrouped(work, new Set(moves.map(({ item }) => item))) : work),
    ...unstruck.filter(({ aside }) => aside),
    ...ordered.filter(({ state }) => state === 'struck'),
  ]
  return { written, shown }
}
