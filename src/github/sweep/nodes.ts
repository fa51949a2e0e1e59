import * as z from 'zod/mini'
import { compare } from '../../text/phrases.ts'
import {
  datedFacts,
  eventFact,
  type Observation,
  polledFacts,
  type ReviewState,
  releaseObservation,
  type SubjectFacts,
  type SweepStamp,
  stateField,
} from '../facts.ts'
import type { Gap } from '../notices.ts'
import { ThreadNumber, Time, WebAddress } from '../payloads.ts'

/** GitHub puts null in the place of a node that it may not or could not give. */
export const nodesOf = <Node extends z.ZodMiniType>(node: Node) =>
  z.pipe(
    z.object({ nodes: z.array(z.nullable(node)) }),
    z.transform(({ nodes }) => nodes.filter((entry) => entry !== null) as z.infer<Node>[]),
  )

const Dated = z.nullish(nodesOf(z.object({ createdAt: Time })))
const Status = z.nullable(z.object({ name: z.nullish(z.string()), updatedAt: z.optional(Time) }))
const Review = z.object({ state: z.string(), author: z.nullable(z.object({ login: z.string() })) })

const Thread = z.object({
  number: ThreadNumber,
  title: z.string(),
  url: WebAddress,
  createdAt: Time,
  updatedAt: Time,
  closedAt: z.nullable(Time),
  comments: Dated,
  timelineItems: Dated,
  projectItems: z.nullish(nodesOf(z.object({ fieldValueByName: Status }))),
})

const Pull = z.extend(Thread, {
  type: z.literal('PullRequest'),
  pullState: z.enum(['OPEN', 'CLOSED', 'MERGED']),
  isDraft: z.boolean(),
  headRefOid: z.string(),
  mergeable: z.optional(z.string()),
  reviewDecision: z.nullish(z.string()),
  latestOpinionatedReviews: z.nullish(nodesOf(Review)),
  statusCheckRollup: z.nullish(z.object({ state: z.string() })),
})

export const ThreadNode = z.discriminatedUnion('type', [
  Pull,
  z.extend(Thread, {
    type: z.literal('Issue'),
    issueState: z.enum(['OPEN', 'CLOSED']),
    reason: z.nullable(z.string()),
    assignees: z.object({ totalCount: z.number() }),
  }),
  z.extend(Thread, {
    type: z.literal('Discussion'),
    closed: z.boolean(),
    discussionReason: z.nullable(z.string()),
    category: z.object({ name: z.string() }),
  }),
])

export const ReleaseNode = z.object({
  tagName: z.string(),
  name: z.nullable(z.string()),
  url: WebAddress,
  publishedAt: z.nullable(Time),
})

type ThreadNode = z.infer<typeof ThreadNode>

export type GraphqlNode = ThreadNode | z.infer<typeof ReleaseNode>

const STATES = { OPEN: 'open', CLOSED: 'closed', MERGED: 'merged' } as const
const REVIEW_STATES: Record<string, ReviewState> = { APPROVED: 'approved', CHANGES_REQUESTED: 'changes_requested' }

/** Null for a release that is still a draft. */
export const changedAt = (node: GraphqlNode): string | null => ('tagName' in node ? node.publishedAt : node.updatedAt)

function fieldsOf(node: ThreadNode) {
  const about = { title: node.title, url: node.url, createdAt: node.createdAt }
  const closedAt = node.closedAt ?? node.updatedAt
  switch (node.type) {
    case 'Issue':
      return {
        about: { kind: 'issue', ...about },
        state: stateField(STATES[node.issueState], closedAt, node.reason),
        assigned: node.assignees.totalCount > 0,
      } as const
    case 'PullRequest':
      return {
        about: { kind: 'pull', ...about },
        state: stateField(STATES[node.pullState], closedAt, null),
        draft: node.isDraft,
        head: node.headRefOid,
      } as const
    case 'Discussion':
      return {
        about: { kind: 'discussion', ...about },
        state: stateField(
          node.closed ? 'closed' : 'open',
          closedAt,
          node.discussionReason?.replace('OUTDATED', 'NOT_PLANNED'),
        ),
        category: node.category.name.toLowerCase(),
      } as const
  }
}

export function observeNode(repository: string, node: GraphqlNode, stamp: SweepStamp): Observation[] {
  if (!('tagName' in node)) {
    return [{ ref: `${repository}#${node.number}`, facts: datedFacts(fieldsOf(node), node.updatedAt, stamp) }]
  }
  const { tagName: tag, name: title, url, publishedAt: at } = node
  return at ? [releaseObservation(repository, { tag, title, url, at }, stamp)] : []
}

function pullSignalsOf(pull: z.infer<typeof Pull>, gaps: Gap[]) {
  const { headRefOid: head, mergeable, statusCheckRollup } = pull
  const states = (pull.latestOpinionatedReviews ?? []).flatMap(({ state, author }) =>
    REVIEW_STATES[state] ? [[author?.login ?? '', REVIEW_STATES[state]]] : [],
  )
  // Where more reviews are required, one approval is not the decision. Where none is, GitHub gives no decision.
  const decision = pull.reviewDecision ? (REVIEW_STATES[pull.reviewDecision] ?? 'dismissed') : null
  return {
    ci: gaps.includes('checks') ? null : { head, holds: ['FAILURE', 'ERROR'].includes(statusCheckRollup?.state ?? '') },
    conflicts: mergeable === 'UNKNOWN' ? undefined : { head, holds: mergeable === 'CONFLICTING' },
    review: { decision, by: Object.fromEntries(states) },
  }
}

export function signalsOf(node: ThreadNode, gaps: Gap[], stamp: SweepStamp): SubjectFacts {
  const statuses = (node.projectItems ?? []).flatMap(({ fieldValueByName: value }) =>
    value?.name && value.updatedAt ? [{ status: value.name, at: value.updatedAt }] : [],
  )
  const board = statuses.sort((a, b) => compare(a.at, b.at)).at(-1) ?? null
  return {
    ...eventFact('commented', true, node.comments?.[0]?.createdAt),
    ...eventFact('reopened', true, node.timelineItems?.[0]?.createdAt),
    ...polledFacts({ board, ...(node.type === 'PullRequest' && pullSignalsOf(node, gaps)) }, stamp),
  }
}
