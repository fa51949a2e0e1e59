/** The operations of a judge: its run, what it reads, and its revision. */
import * as z from 'zod/mini'
import { modelText } from '../../brief/model-text.ts'
import { brief } from '../../brief/shape.ts'
import { described } from '../operation.ts'
import {
  asAuthor,
  byAgent,
  handoffId,
  nonEmptyText,
  projectMeant,
  projectName,
  storeOperation,
  text,
  time,
} from './shapes.ts'

/** One change that a judge makes. Strict, so that a misspelt field is refused and not dropped. */
function judgeChange() {
  // An id, or a number on the list, which a model may well write without quotes.
  const item = z.pipe(z.union([text(64), z.int()]), z.transform(String))
  const sentence = nonEmptyText(4000)
  return z.discriminatedUnion(
    'op',
    [
      z.strictObject({ op: z.literal('note'), item, text: sentence }),
      z.strictObject({ op: z.literal('move'), item, position: z.int().check(z.gte(1)), reason: sentence }),
      z.strictObject({ op: z.enum(['strike', 'restore', 'keep']), item, reason: sentence }),
      z.strictObject({ op: z.literal('snooze'), item, until: nonEmptyText(100), reason: z._default(text(4000), '') }),
      z.strictObject({ op: z.literal('section'), section: nonEmptyText(500), on: z.boolean(), reason: sentence }),
      z.strictObject({ op: z.literal('add'), text: sentence, reason: sentence }),
    ],
    { error: 'expected one of note, move, strike, restore, keep, snooze, section, add' },
  )
}

/** The part of a revision that a model writes. */
export const judgeAnswer = () =>
  z.strictObject({
    summary: z.optional(text(4000)),
    changes: z.array(judgeChange()).check(z.maxLength(200)),
    ideas_triaged_until: z.optional(time),
  })

export const postRevision = storeOperation({
  name: 'revise',
  description:
    'Post a judgment of the whole list, naming items by number or id. "changes": [] says that it stands. For your own work use edit.',
  scope: 'revise',
  route: { method: 'POST', path: '/api/revisions' },
  checksProjects: true,
  tool: {
    name: 'revise',
    omit: ['run', 'by_agent'],
    defaults: { by_agent: true },
    text: (revised, { now }) => modelText(revised, now),
  },
  input: () =>
    z.extend(judgeAnswer(), {
      project: z.optional(projectName),
      handoff: described("The brief's freshness.handoff.id.", handoffId),
      judgment: z.optional(described('False for an edit, which does not make the list final.', z.boolean())),
      run: z.optional(described("The judge's run that this answers, and ends.", text(64))),
      basis: z.optional(described("The brief's freshness.judgment.basis.", text(64))),
      idempotency_key: z.optional(described('Makes a retry safe.', nonEmptyText(200))),
      by_agent: byAgent,
    }),
  output: brief,
  handler: ({ project, by_agent, ...proposal }, store, caller) =>
    store.revising.revise(projectMeant(store, project, caller), proposal, asAuthor(caller, by_agent)),
})

export const startJudgment = storeOperation({
  name: 'judgment_start',
  description: "Begin a judge's run. `run` is null while another one goes on.",
  scope: 'revise',
  route: { method: 'POST', path: '/api/judgments' },
  input: () =>
    z.object({
      project: projectName,
      handoff: handoffId,
      judge: z._default(described('The name that its revision is shown under.', nonEmptyText(100)), 'judge'),
      timeout_seconds: z._default(z.number().check(z.gt(0), z.lte(86_400)), 300),
    }),
  output: () => z.object({ run: z.nullable(z.string()), brief: brief() }),
  handler: ({ project, handoff, judge, timeout_seconds }, { revising }) =>
    revising.startRun(project, { handoff, judge, timeoutMs: timeout_seconds * 1000 }),
})

export const failJudgment = storeOperation({
  name: 'judgment_fail',
  description: "Record why a judge's run failed.",
  scope: 'revise',
  route: { method: 'POST', path: '/api/judgments/{run}/failure' },
  input: () => z.object({ project: projectName, run: text(64), error: nonEmptyText(500) }),
  output: brief,
  handler: ({ project, run, error }, { revising }) => revising.failRun(project, run, error),
})

export const readComments = storeOperation({
  name: 'comments',
  description: 'The comments made since the hand-off on the references that it carries, read from GitHub now.',
  scope: 'revise',
  route: { method: 'GET', path: '/api/comments' },
  input: () => z.object({ project: projectName, handoff: z.optional(handoffId) }),
  output: () =>
    z.object({
      comments: z.array(z.object({ ref: z.string(), author: z.string(), at: z.string(), body: z.string() })),
    }),
  handler: async ({ project, handoff }, { lists }) => ({ comments: await lists.comments(project, { handoff }) }),
})

export const judgmentOperations = [postRevision, startJudgment, failJudgment, readComments]
