/**
 * What a reference is to its item.
 *
 * - `work`: closing it is what the item asks for. "Land the export fix (#41)"
 * - `precondition`: the item is due once it has closed. "After #41 merges, deploy"
 * - `context`: anything else, and whatever is in doubt. "Check the alert added in #41"
 */
export type ReferenceRole = 'work' | 'precondition' | 'context'

/** How an item uses one of its references. */
export interface Use {
  role: ReferenceRole
  /** What the item calls it. If GitHub has another kind of thread under that number, it is in doubt. */
  kind?: 'pull' | 'issue'
  /** For a doubtful number: the reference that it would be. */
  candidate?: string
  /** The stems of the words around it. A title that shares them settles a doubt. */
  stems?: string[]
}

export interface ItemReferences {
  /** Lower-case `owner/repo#12`, each once. One that cannot be resolved stays as written (`#12`), with no slash. */
  refs: string[]
  /** By reference. One that is absent is context, as are all those of an item that was stored without roles. */
  uses?: Record<string, Use>
  /** Every clause and sub-point is covered by a reference that is the work. Only such an item can be struck. */
  covered?: true
  /** It is covered only if the titles of those references hold all these stems. */
  titleStems?: string[]
  /** The stems of details that are an issue's own work. Beside a pull request, the titles must hold these too. */
  detailStems?: string[]
}

/** The references that an item's doubtful numbers would be. They are looked up, because a title can settle them. */
export const candidatesOf = ({ uses = {} }: ItemReferences): string[] =>
  Object.values(uses).flatMap(({ candidate }) => candidate ?? [])
