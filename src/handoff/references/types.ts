/**
 * What a reference is to its item.
 *
 * - `work`: closing it is what the item asks for. "Land the export fix (#41)"
 * - `precondition`: the item is due once it has closed. "After #41 merges, deploy"
 * - `context`: anything else, and whatever is in doubt. "Check the alert added in #41"
 */
export type Role = 'work' | 'precondition' | 'context'

/** How an item uses one of its references. */
export interface Use {
  role: Role
}

export interface ItemReferences {
  /** Lower-case `owner/repo#12`, each once. One that cannot be resolved stays as written (`#12`), with no slash. */
  refs: string[]
  /** By reference. One that is absent is context, as are all those of an item that was stored without roles. */
  uses?: Record<string, Use>
  /** Every clause and sub-point is covered by a reference that is the work. Only such an item can be struck. */
  covered?: true
}
