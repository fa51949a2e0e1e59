/** What the store's operations share: the schemas of common fields, and the choice of a project. */
import * as z from 'zod/mini'
import { mayReadHistory, maySee, requireHistory } from '../../access/authorize.ts'
import type { Caller } from '../../access/scopes.ts'
import { PROJECT_NAME, PROJECT_NAME_RULE } from '../../lists/settings.ts'
import type { Store } from '../../lists/store.ts'
import { described, operationsOf } from '../operation.ts'

export const storeOperation = operationsOf<Store>('store')

export const text = (most: number): z.ZodMiniString<string> => z.string().check(z.maxLength(most))

/** Text that must say something. */
export const nonEmptyText = (most: number): z.ZodMiniString<string> =>
  z.string().check(z.trim(), z.minLength(1), z.maxLength(most))

const lowerCaseName = (): z.ZodMiniString<string> =>
  text(140).check(z.regex(PROJECT_NAME, PROJECT_NAME_RULE), z.toLowerCase())

export const projectName = described('OWNER/REPO', lowerCaseName())

export const time = z.iso.datetime({
  offset: true,
  error: 'expected a time with its zone, such as 2027-01-02T09:30:00Z',
})

export const settings = z.object({
  aliases: z.optional(z.record(text(100), text(140).check(z.regex(/^[\w.-]+\/[\w.-]+$/, 'expected OWNER/REPO')))),
  watch: z.optional(z.array(lowerCaseName()).check(z.maxLength(200))),
  ideas: z.optional(z.object({ repository: z.optional(lowerCaseName()), category: nonEmptyText(200) })),
  host: z.optional(text(253)),
  upstream: z.optional(lowerCaseName()),
})

/** Where the caller works, which decides the list that it means. */
export const viewerFields = {
  branch: z.optional(described("The checkout's branch.", text(300))),
  checkout: z.optional(described('An opaque id of the checkout.', text(200))),
}

/** Fields that the CLI fills in for a model. */
export const VIEWER_FIELD_NAMES = Object.keys(viewerFields)

export const byAgent = z.optional(
  described("A model makes this change, so its author is the token's agent.", z.boolean()),
)

/** The caller under the name that its change is shown with. */
export const asAuthor = (caller: Caller, isAgent?: boolean): Caller =>
  isAgent ? { ...caller, name: `${caller.name}'s agent` } : caller

export const handoffId = text(64)

/** The project that a call means: the one that it names, else the only one that the caller may see. */
export const projectMeant = ({ lists }: Store, named: string | undefined, caller: Caller): string =>
  lists.meant(named, (project) => maySee(caller, project))

/** Like `meant`, for a call that would quote the list: one that is a session's to-dos is part of history. */
export function projectToQuote(store: Store, named: string | undefined, caller: Caller, handoff?: string): string {
  const project = projectMeant(store, named, caller)
  if (!mayReadHistory(caller) && store.lists.isFromSession(project, handoff)) requireHistory(caller)
  return project
}
