/** Turning a revision as it was posted into one that can be stored. */
import { wordingOf } from '../../brief/inherit.ts'
import { anchorFor, move, type Placed } from '../../brief/revise.ts'
import { snoozeEnd } from '../../brief/snooze.ts'
import { isOpen } from '../../brief/state.ts'
import type { StoredChange, StoredItem } from '../../brief/stored.ts'
import type { Brief, Change } from '../../brief/types.ts'
import { OndeckError } from '../../errors.ts'
import { digest } from '../../text/digest.ts'
import { shortened } from '../../text/phrases.ts'
import type { ReadSettings } from '../intake/reader.ts'
import type { Reader } from '../wrap-up.ts'

/** An added item has no id yet, and a snooze may end in words such as "monday". */
export type ProposedChange = Exclude<Change, { op: 'add' }> | { op: 'add'; text: string; reason: string }

export interface Proposal {
  handoff: string
  summary?: string
  changes: ProposedChange[]
  /** False for an edit. */
  judgment?: boolean
  /** The judge's run that this answers. */
  run?: string
  basis?: string
  ideas_triaged_until?: string
  idempotency_key?: string
}

/** A change to an item that is on the list already. */
export type ProposedItemChange = Exclude<ProposedChange, { op: 'add' | 'section' }>

/** A list's order and states, in a form that `resolveItemChange` may alter. */
export const orderOf = ({ items }: Brief): Placed[] => items.map(({ id, state, aside }) => ({ id, state, aside }))

/**
 * The stored form of a change to `placed`, which is one of `order`. The change is applied to `order` too, since the
 * position of a later move counts the items that are open by then. A snooze in words counts from `now`.
 */
export function resolveItemChange(
  change: ProposedItemChange,
  placed: Placed,
  order: Placed[],
  now: number,
): StoredChange {
  const item = placed.id
  if (change.op === 'note') return { op: 'note', item, text: change.text }
  const { reason } = change
  if (change.op === 'snooze') return { op: 'snooze', item, until: snoozeEnd(change.until, now), reason }
  if (change.op === 'move') {
    const others = order.filter((other) => other !== placed)
    const anchored = { ...change, item, after: anchorFor(others, change.position) }
    move(order, anchored)
    return anchored
  }
  if (change.op !== 'keep') placed.state = change.op === 'strike' ? 'struck' : 'open'
  return { op: change.op, item, reason }
}

/** A change with all its free text redacted. */
export const redactedChange = <Given extends ProposedChange>(change: Given, redact: Reader['redact']): Given => ({
  ...change,
  ...('text' in change && { text: redact(change.text) }),
  ...('reason' in change && { reason: redact(change.reason) }),
})

/** What changes are resolved against. */
export interface ChangeContext {
  /** The list at this moment. */
  brief: Brief
  /** The id that the revision gets. */
  id: string
  highestPosition: number
  reader: Reader
  readSettings: ReadSettings
  now: number
}

/** Redacts the changes, names each item by its id, reads the added items and leaves out those that are open already. */
export function resolveChanges(
  proposed: ProposedChange[],
  context: ChangeContext,
): { changes: StoredChange[]; added: StoredItem[] } {
  const { brief, reader, readSettings, now } = context
  const added: StoredItem[] = []
  const adds = proposed.some(({ op }) => op === 'add')
  const openWordings = new Set(adds ? brief.items.filter(isOpen).map(wordingOf) : [])
  const order = orderOf(brief)

  function add(text: string, reason: string, index: number): StoredChange[] {
    const item = reader.readAdded(digest(`${context.id} ${index}`, 8), text, readSettings)
    const wording = wordingOf(item)
    if (!wording) {
      const quoted = JSON.stringify(shortened(text, 60))
      throw new OndeckError('invalid', `${quoted} shows no text as Markdown, so it cannot be an item.`)
    }
    if (openWordings.has(wording)) return []
    openWordings.add(wording)
    added.push({ ...item, position: context.highestPosition + added.length + 1 })
    order.push({ id: item.id, state: 'open' })
    return [{ op: 'add', item: item.id, text, reason }]
  }

  /** The item with this id, or else with this number. */
  function requireItem(named: string, index: number): Placed {
    const numbered = brief.items.find(({ position }) => String(position) === named)
    const item = order.find(({ id }) => id === named) ?? order.find(({ id }) => id === numbered?.id)
    if (item) return item
    throw new OndeckError('invalid', `changes.${index}: the list has no item "${named}". Nothing was applied.`)
  }

  const changes = proposed.flatMap((given, index): StoredChange[] => {
    const change = redactedChange(given, reader.redact)
    if (change.op === 'section') return [change]
    if (change.op === 'add') return add(change.text, change.reason, index)
    return [resolveItemChange(change, requireItem(change.item, index), order, now)]
  })
  return { changes, added }
}
