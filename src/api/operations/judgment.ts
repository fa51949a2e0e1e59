import * as z from 'zod/mini'
import { described } from '../operation.ts'
import { briefShape, projectName, storeOperation, text, time, words } from './shapes.ts'

const item = text(64)
const sentence = words(4000)

/** The part of a revision that a model writes. Strict, so that a misspelt field is refused and not dropped. */
export const verdict = z.strictObject({
  summary: z.optional(text(4000)),
  changes: z
    .array(
      z.discriminatedUnion(
        'op',
        [
          z.strictObject({ op: z.literal('note'), item, text: sentence }),
          z.strictObject({ op: z.literal('move'), item, position: z.int().check(z.gte(1)), reason: sentence }),
          z.strictObject({ op: z.enum(['strike', 'restore']), item, reason: sentence }),
          z.strictObject({ op: z.literal('add'), text: sentence, reason: sentence }),
        ],
        { error: 'expected one of note, move, strike, restore, add' },
      ),
    )
    .check(z.maxLength(200)),
  ideas_triaged_until: z.optional(time),
})

export const postRevision = storeOperation({
  name: 'revise',
  description:
    'Revise the list after judging it, with item ids from the brief. "changes": [] says that it stands as it is.',
  scope: 'revise',
  route: { method: 'POST', path: '/api/revisions' },
  tool: { name: 'revise' },
  input: z.extend(verdict, {
    project: z.optional(projectName),
    handoff: described("The brief's freshness.handoff.id.", text(64)),
    basis: z.optional(described("The brief's freshness.judgment.basis.", text(64))),
    idempotency_key: z.optional(described('Makes a retry safe.', words(200))),
  }),
  output: briefShape,
  handler: ({ project, ...proposal }, { lists }, caller) => lists.revise(project, proposal, caller.name),
})

export const startJudgment = storeOperation({
  name: 'judgment_start',
  description: 'Mark a judgment pass as running. `run` is null while another one is.',
  scope: 'revise',
  route: { method: 'POST', path: '/api/judgments' },
  input: z.object({
    project: projectName,
    handoff: text(64),
    timeout_seconds: z._default(z.number().check(z.gt(0), z.lte(86_400)), 300),
  }),
  output: z.object({ run: z.nullable(z.string()), brief: briefShape }),
  handler: ({ project, handoff, timeout_seconds }, { lists }) =>
    lists.startJudgment(project, handoff, timeout_seconds * 1000),
})

export const failJudgment = storeOperation({
  name: 'judgment_fail',
  description: 'Record why a judgment pass failed.',
  scope: 'revise',
  route: { method: 'POST', path: '/api/judgments/{run}/failure' },
  input: z.object({ project: projectName, run: text(64), error: words(500) }),
  output: briefShape,
  handler: ({ project, run, error }, { lists }) => lists.failJudgment(project, run, error),
})

export const readComments = storeOperation({
  name: 'comments',
  description: 'The comments made since the hand-off on the references that it carries, read from GitHub now.',
  scope: 'revise',
  route: { method: 'GET', path: '/api/comments' },
  input: z.object({ project: projectName }),
  output: z.object({
    comments: z.array(z.object({ ref: z.string(), author: z.string(), at: z.string(), body: z.string() })),
  }),
  handler: async ({ project }, { lists }) => ({ comments: await lists.comments(project) }),
})

export const judgmentOperations = [postRevision, startJudgment, failJudgment, readComments]
