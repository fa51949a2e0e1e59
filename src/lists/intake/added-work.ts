/**
 * What someone added is work, whatever its words. Once a draft has written "Fixed width columns overflow" into a
 * hand-off, the reader would take it for a note or for finished work. Pure.
 */
import type { StoredItem } from '../../brief/stored.ts'

/** Whether the reader went by an item's words in not counting it as open. A ticked box is the writer's own word. */
export const isReadAsNoWork = ({ aside, done, checked }: StoredItem): boolean => Boolean(aside || done) && !checked

/** The items, with those that repeat an added one word for word as open work. */
export function withAddedWork(items: StoredItem[], added: StoredItem[]): StoredItem[] {
  const groupByText = new Map(added.map(({ text, group }) => [text, group]))
  return items.map((item) => {
    const group = groupByText.get(item.text)
    // Another heading can say that it is finished.
    const isStillWork = group !== undefined && isReadAsNoWork(item) && (!item.done || item.group === group)
    return isStillWork ? { ...item, aside: undefined, done: false, wasAdded: true } : item
  })
}
