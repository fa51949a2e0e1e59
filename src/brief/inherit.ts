/** What passes from a list to the hand-off that replaces it: edits, added items, and word of what was left out. */
import type { Line } from '../handoff/types.ts'
import { shortened } from '../text/phrases.ts'
import { isOpen, isStruckByHand } from './state.ts'
import { ADDED_GROUP, addedBy, type StoredChange, type StoredItem, type StoredRevision } from './stored.ts'
import type { Brief, Item } from './types.ts'
import { firstLine, headline, lineText } from './wording.ts'

export const LEFT_OUT_CHARACTERS = 160
const LEFT_OUT_NOTE_CHARACTERS = 300

/** A list as it stood when it was replaced. */
export interface Predecessor {
  brief: Brief
  /** The hand-off's own items. */
  items: StoredItem[]
  /** Those that it inherited, then its own. */
  revisions: StoredRevision[]
}

const squeezed = (text: string): string =>
  text
    .toLowerCase()
    .replace(/\s/g, '')
    .replace(/[.。]$/, '')

/** Equal for two items that say the same and link to the same, whether a hand-off or a revision wrote them. */
export function wordingOf({ lines }: { lines: Line[] }): string {
  const links = lines.flatMap(({ spans }) =>
    spans.flatMap((span) => (typeof span === 'string' ? [] : (span.href ?? []))),
  )
  return [squeezed(lines.map(lineText).join('')), ...new Set(links)].join(' ')
}

export interface ItemMatch {
  item: StoredItem
  /**
   * False where it may be other work: only the first line is the same, it is one of several twins, or it stands under
   * another heading. A strike does not follow then.
   */
  exact: boolean
}

/**
 * The ways to know an item again, the surest first. Two items match where `signature` gives the same for both.
 * With `alone`, no other item on either side may have that signature. Items with equal signatures are called twins.
 */
const LIKENESSES: { signature(item: StoredItem): string; exact: boolean; alone?: true }[] = [
  { signature: ({ group, key }) => `${group}\n${key}`, exact: true },
  { signature: ({ key }) => key, exact: true, alone: true },
  { signature: wordingOf, exact: true, alone: true },
  { signature: wordingOf, exact: false },
  { signature: (item) => `${item.group}\n${squeezed(firstLine(item))}`, exact: false, alone: true },
]

function bySignature(items: StoredItem[], signature: (item: StoredItem) => string): Map<string, StoredItem[]> {
  const groups = new Map<string, StoredItem[]>()
  for (const item of items) {
    const value = signature(item)
    if (!groups.has(value)) groups.set(value, [])
    groups.get(value)?.push(item)
  }
  return groups
}

/**
 * A test for whether an item went from one heading to another, as "Run the tests" from "Backend" to "Frontend".
 * A heading that was only renamed is in one of the two lists alone, and an added item had none of its own.
 */
function headingChangeIn(earlier: StoredItem[], later: StoredItem[]): (from: StoredItem, to: StoredItem) => boolean {
  const groupsBefore = new Set(earlier.map(({ group }) => group))
  const groupsAfter = new Set(later.map(({ group }) => group))
  return (from, to) =>
    from.group !== to.group && from.group !== ADDED_GROUP && (groupsAfter.has(from.group) || groupsBefore.has(to.group))
}

/** By the id of an earlier item, the later one that carries it on. */
export function matchItems(earlier: StoredItem[], later: StoredItem[]): Map<string, ItemMatch> {
  const matches = new Map<string, ItemMatch>()
  const taken = new Set<StoredItem>()
  const changesHeading = headingChangeIn(earlier, later)
  for (const { signature, exact, alone } of LIKENESSES) {
    // Once the first pass has matched most items, the few that are left seldom have a signature in common.
    const sought = new Set(earlier.filter(({ id }) => !matches.has(id)).map(signature))
    if (!later.some((item) => !taken.has(item) && sought.has(signature(item)))) continue
    const laterBySignature = bySignature(later, signature)
    for (const [value, twins] of bySignature(earlier, signature)) {
      const candidates = laterBySignature.get(value) ?? []
      if (alone && (twins.length > 1 || candidates.length > 1)) continue
      const free = candidates.filter((item) => !taken.has(item))
      for (const [index, twin] of twins.filter(({ id }) => !matches.has(id)).entries()) {
        const item = free[index]
        if (!item) break
        const isCertain = exact && twins.length === candidates.length && !changesHeading(twin, item)
        matches.set(twin.id, { item, exact: isCertain })
        taken.add(item)
      }
    }
  }
  return matches
}

export interface Inheritance {
  revisions: StoredRevision[]
  /** The ids that its items go on under. */
  carriedOn: Set<string>
  leftOut: Brief['left_out']
  /** Items that were finished when a draft left them out, and that the new hand-off lists as work all the same. */
  writtenAgain: StoredItem[]
  /** Items that an edit or a judgment had struck, and that are open since they may now be other work. */
  changed: StoredItem[]
  /** Items that a revision had added, with when. The new hand-off now carries them. */
  adopted: { item: StoredItem; since: string }[]
}

/** Where an item goes on, and which of its changes no longer hold there. */
interface Heir {
  id: string
  lapsed: Set<StoredChange['op']>
}

/** For each open item that goes on, the one that it followed among those; null for the first. */
function anchorsOf(items: Item[], heirs: Map<string, Heir>): Map<string, string | null> {
  const anchors = new Map<string, string | null>()
  let above: string | null = null
  for (const { id, state, aside } of items) {
    const heir = heirs.get(id)
    if (!heir || aside || state === 'struck') continue
    anchors.set(id, above)
    above = heir.id
  }
  return anchors
}

/** The changes that still hold, under the items' new ids: every note, and the last of each other kind. */
function lastingRevisions({ brief, revisions }: Predecessor, heirs: Map<string, Heir>): StoredRevision[] {
  const anchors = anchorsOf(brief.items, heirs)
  const changes = revisions.flatMap((revision) => revision.changes.filter((change) => change.op !== 'section'))
  const latest = new Map(changes.map((change) => [`${change.op} ${change.item}`, change]))
  const moves = new Map<string, StoredRevision>()

  const lasting = revisions.map((revision): StoredRevision => {
    const edit = { ...revision, summary: '', judgment: false, basis: '' }
    const kept = revision.changes.flatMap((change): StoredChange[] => {
      if (change.op === 'section') return []
      const heir = heirs.get(change.item)
      const overruled = change.op !== 'note' && latest.get(`${change.op} ${change.item}`) !== change
      if (!heir || overruled || heir.lapsed.has(change.op)) return []
      if (change.op !== 'move') return [{ ...change, item: heir.id }]
      const move = { ...change, item: heir.id, after: anchors.get(change.item) }
      if (anchors.has(change.item)) moves.set(change.item, { ...edit, changes: [move], added: [] })
      return []
    })
    const added = revision.added.filter(({ id }) => heirs.get(id)?.id === id)
    return { ...edit, changes: kept, added: added.map(({ position: _old, ...item }) => item) }
  })
  // From the top down, so that each item's anchor is in its place already.
  const movesInOrder = brief.items.flatMap(({ id }) => moves.get(id) ?? [])
  return [...lasting.filter((revision) => revision.changes.length > 0), ...movesInOrder]
}

/** An item may only have been reworded, so what its notes say, such as a warning, is kept with its name. */
function leftOutEntry(handoff: string, item: Item): Brief['left_out'][number] {
  const notes = item.notes.filter(({ op }) => op === 'note').map(({ text }) => text)
  const note = notes.length > 0 ? shortened(notes.reverse().join(' · '), LEFT_OUT_NOTE_CHARACTERS) : undefined
  return { handoff, text: headline(item, LEFT_OUT_CHARACTERS), note }
}

/** `draftedAt` is when a draft was last made from the predecessor, if one was. */
export function inherit(predecessor: Predecessor, later: StoredItem[], draftedAt?: string): Inheritance {
  const { brief, items, revisions } = predecessor
  const added = new Set(addedBy(revisions).map(({ id }) => id))
  const doneInFile = new Set(items.filter(({ done }) => done).map(({ id }) => id))
  const matches = matchItems([...items, ...addedBy(revisions)], later)
  const heirs = new Map<string, Heir>()
  const result: Omit<Inheritance, 'revisions' | 'carriedOn'> = {
    leftOut: [],
    writtenAgain: [],
    changed: [],
    adopted: [],
  }

  for (const item of brief.items) {
    const match = matches.get(item.id)
    if (!match) {
      if (!isOpen(item)) continue
      if (added.has(item.id)) heirs.set(item.id, { id: item.id, lapsed: new Set() })
      else result.leftOut.push(leftOutEntry(brief.freshness.handoff?.id ?? '', item))
      continue
    }

    const lapsed: Heir['lapsed'] = new Set(['add'])
    const leftOutOfDraft = Boolean(draftedAt && item.struck_at && item.struck_at <= draftedAt)
    if (leftOutOfDraft && !match.item.done) result.writtenAgain.push(match.item)
    else if (isStruckByHand(item) && !match.exact && !match.item.done) result.changed.push(match.item)
    const staysStruck = item.state === 'struck' && match.exact && !leftOutOfDraft && !match.item.done
    if (!staysStruck) lapsed.add('strike')
    // A new tick overrules an undo. The tick that was undone, written again, does not.
    const undidTick = doneInFile.has(item.id) && isOpen(item)
    if (match.item.done && !undidTick) lapsed.add('restore')
    if (!item.snoozed_until) lapsed.add('snooze')
    if (added.has(item.id)) result.adopted.push({ item: match.item, since: item.carried_since })
    heirs.set(item.id, { id: match.item.id, lapsed })
  }
  const carriedOn = new Set([...heirs.values()].map(({ id }) => id))
  return { ...result, carriedOn, revisions: lastingRevisions(predecessor, heirs) }
}
