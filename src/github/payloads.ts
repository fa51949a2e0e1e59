/** GitHub's JSON in webhooks and REST answers. The large schemas are lazy, since most commands use none. */
import * as z from 'zod/mini'
import { datedFacts, type Observation, releaseObservation, type SweepStamp, stateField } from './facts.ts'
import { canonicalName, isRepository } from './names.ts'
import { canonicalTime } from './targets.ts'
import type { Subject } from './types.ts'

export const Time = z.pipe(z.iso.datetime({ offset: true }), z.transform(canonicalTime))
export const WebAddress = z.url({ protocol: /^https?$/ })
export const RepositoryName = z.pipe(z.string().check(z.refine(isRepository)), z.transform(canonicalName))
export const ThreadNumber = z.int().check(z.positive())

/** An issue, pull request or discussion, as REST answers and webhooks give it. Each source omits some fields. */
export const ThreadPayload = z.lazy(() =>
  z.object({
    number: ThreadNumber,
    title: z.string(),
    html_url: WebAddress,
    state: z.optional(z.string()),
    state_reason: z.nullish(z.string()),
    created_at: Time,
    updated_at: Time,
    closed_at: z.nullish(Time),
    merged_at: z.nullish(Time),
    pull_request: z.nullish(z.object({ merged_at: z.nullish(Time) })),
    draft: z.optional(z.boolean()),
    mergeable: z.nullish(z.boolean()),
    head: z.optional(z.object({ sha: z.string() })),
    assignees: z.nullish(z.array(z.unknown())),
    category: z.optional(z.object({ name: z.string() })),
  }),
)

export const ReleasePayload = z.lazy(() =>
  z.object({
    tag_name: z.string(),
    name: z.nullish(z.string()),
    html_url: WebAddress,
    draft: z.boolean(),
    published_at: z.nullable(Time),
  }),
)

export type Thread = z.infer<typeof ThreadPayload>

/** Nothing where the payload does not say whether the thread is open: absence never means closed. */
export function observeThread(
  repository: string,
  given: Exclude<Subject['kind'], 'release'>,
  thread: Thread,
  stamp?: SweepStamp,
): Observation[] {
  // A discussion may also be "locked" or "converting".
  if (thread.state !== 'open' && thread.state !== 'closed') return []
  const kind = thread.pull_request ? 'pull' : given
  const mergedAt = thread.merged_at ?? thread.pull_request?.merged_at
  const fields = {
    about: { kind, title: thread.title, url: thread.html_url, createdAt: thread.created_at },
    state: mergedAt
      ? stateField('merged', mergedAt, null)
      : stateField(thread.state, thread.closed_at ?? thread.updated_at, thread.state_reason),
    draft: kind === 'pull' ? thread.draft : undefined,
    head: thread.head?.sha,
    assigned: kind === 'issue' && thread.assignees ? thread.assignees.length > 0 : undefined,
    category: thread.category?.name.toLowerCase(),
  }
  return [{ ref: `${repository}#${thread.number}`, facts: datedFacts(fields, thread.updated_at, stamp) }]
}

export function observeRelease(
  repository: string,
  { tag_name: tag, name: title, html_url: url, draft, published_at: at }: z.infer<typeof ReleasePayload>,
  stamp?: SweepStamp,
): Observation[] {
  return draft || !at ? [] : [releaseObservation(repository, { tag, title, url, at }, stamp)]
}
