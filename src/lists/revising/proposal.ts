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

export interface Resolving {
  /** The list at this moment. */
  brief: Brief
  /** The id that the revision gets. */
  id: string
  highestPosition: number
  reader: Reader
  reading: ReadSettings
  now: number
}

/** Redacts the changes, names each item by its id, reads the added items and leaves out those that are open already. */
export function resolveChanges(
  proposed: ProposedChange[],
  resolving: Resolving,
): { changes: StoredChange[]; added: StoredItem[] } {
  const { brief, reader, reading, now } = resolving
  const added: StoredItem[] = []
  const adds = proposed.some(({ op }) => op === 'add')
  const openWordings = new Set(adds ? brief.items.filter(isOpen).map(wordingOf) : [])
  // The list as the changes so far leave it, since a move's position counts the items that are open by then.
  const order: Placed[] = brief.items.map(({ id, state, aside }) => ({ id, state, aside }))

  function add(text: string, reason: string, index: number): StoredChange[] {
    const item = reader.readAdded(digest(`${resolving.id} ${index}`, 8), text, reading)
    if (!wordingOf(item)) {
      throw new OndeckError(
        'invalid',
        `${JSON.stringify(shortened(text, 60))} shows no text as Markdown, so it cannot be an item.`,
      )
    }
    if (openWordings.has(wordingOf(item))) return []
    openWordings.add(wordingOf(item))
    added.push({ ...item, position: resolving.highestPosition + added.length + 1 })
    order.push({ id: item.id, state: 'open' })
    return [{ op: 'add', item: item.id, text, reason }]
  }

  function placedItem(named: string, index: number): Placed {
    const numbered = brief.items.find(({ position }) => String(position) === named)
    const item = order.find(({ id }) => id === named) ?? order.find(({ id }) => id === numbered?.id)
    if (item) return item
    throw new OndeckError('invalid', `changes.${index}: the list has no item "${named}". Nothing was applied.`)
  }

  const changes = proposed.flatMap((change, index): StoredChange[] => {
    const reason = 'reason' in change ? reader.redact(change.reason) : ''
    if (change.op === 'section') return [{ ...change, reason }]
    if (change.op === 'add') return add(reader.redact(change.text), reason, index)

    const placed = placedItem(change.item, index)
    const item = placed.id
    if (change.op === 'note') return [{ op: 'note', item, text: reader.redact(change.text) }]
    if (change.op === 'snooze') return [{ op: 'snooze', item, until: snoozeEnd(change.until, now), reason }]
    if (change.op === 'move') {
      const after = anchorFor(
        order.filter((other) => other !== placed),
        change.position,
      )
      const anchored = { ...change, item, reason, after }
      move(order, anchored)
      return [anchored]
    }
    if (change.op !== 'keep') placed.state = change.op === 'strike' ? 'struck' : 'open'
    return [{ op: change.op, item, reason }]
  })
  return { changes, added }
}
