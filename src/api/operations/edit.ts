/** The operations by which a person or a working agent changes a list. */
import * as z from 'zod/mini'
import { allows } from '../../access/scopes.ts'
import { brief } from '../../brief/shape.ts'
import { OndeckError } from '../../errors.ts'
import { EDIT_OPS } from '../../lists/revising/edits.ts'
import { described } from '../operation.ts'
import {
  asAuthor,
  byAgent,
  handoffId,
  nonEmptyText,
  projectMeant,
  projectName,
  projectToQuote,
  storeOperation,
  time,
  VIEWER_FIELD_NAMES,
  viewerFields,
} from './shapes.ts'

const op = z.enum(EDIT_OPS)

export const editList = storeOperation({
  name: 'edit',
  description:
    'Change one item: done, undo, add (text), note (text), snooze (until), top, or keep (an item marked "check" is still open).',
  scope: 'edit',
  checksProjects: true,
  route: { method: 'POST', path: '/api/edits' },
  tool: {
    name: 'edit',
    omit: [...VIEWER_FIELD_NAMES, 'time_zone', 'at', 'idempotency_key', 'by_agent'],
    defaults: { by_agent: true },
  },
  input: () =>
    z.object({
      project: z.optional(projectName),
      ...viewerFields,
      op,
      item: z.optional(
        described('Its number, its id, or words that only it holds.', z.union([nonEmptyText(500), z.int()])),
      ),
      text: z.optional(nonEmptyText(4000)),
      until: z.optional(described('3d, monday, or a date.', nonEmptyText(100))),
      time_zone: z.optional(
        described('Where a day in `until` begins, such as Europe/Berlin. UTC by default.', nonEmptyText(100)),
      ),
      handoff: z.optional(described('The hand-off whose numbers you saw.', handoffId)),
      at: z.optional(described('When an edit that waited in a queue was made.', time)),
      idempotency_key: z.optional(described('Makes a retry safe.', nonEmptyText(200))),
      by_agent: byAgent,
    }),
  output: () =>
    z.extend(brief(), {
      edited: z.object({
        op,
        item: z.string(),
        changed: z.boolean(),
        queued: z.optional(described('Set by the CLI where the edit waits for the server.', z.boolean())),
        message: z.string(),
      }),
    }),
  handler({ project: named, item, by_agent, ...edit }, store, caller) {
    const project = projectToQuote(store, named, caller, edit.handoff)
    if (!allows(caller.scope, 'write') && !store.upkeep.knows(project)) {
      throw new OndeckError(
        'not_found',
        `There is no project ${project}, and adding one needs a token with scope write.`,
      )
    }
    return store.revising.edit(project, { ...edit, item: item?.toString() }, asAuthor(caller, by_agent))
  },
  text: ({ edited }) => edited.message,
})

export const correctSection = storeOperation({
  name: 'section',
  description: 'Take a section of the hand-off onto the list, or off it. The project remembers that.',
  scope: 'edit',
  checksProjects: true,
  route: { method: 'POST', path: '/api/sections' },
  input: () =>
    z.object({
      project: z.optional(projectName),
      ...viewerFields,
      section: described('Its heading.', nonEmptyText(500)),
      on: z.boolean(),
    }),
  output: brief,
  handler: ({ project, section, on, ...place }, store, caller) =>
    store.revising.correct(projectMeant(store, project, caller), { section, on }, place, caller),
})

export const editOperations = [editList, correctSection]
