import type { Item } from './types.ts'

/** Work that is still to do, snoozed or not. */
export const isOpen = ({ state, aside }: Pick<Item, 'state' | 'aside'>): boolean => state === 'open' && !aside

/** Work to do now. */
export const isActive = (item: Item): boolean => isOpen(item) && !item.snoozed_until

export const isSnoozed = (item: Item): boolean => isOpen(item) && item.snoozed_until !== null

/** Its deadline is near or past. */
export const isDue = ({ deadline }: Item): boolean => deadline !== undefined && deadline.state !== 'later'

/** Whether an edit or a judgment struck it. What only GitHub struck comes back if its reference reopens. */
export const isStruckByHand = ({ notes }: Item): boolean =>
  notes.findLast(({ op }) => op === 'strike' || op === 'restore')?.op === 'strike'
