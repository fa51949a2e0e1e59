import * as z from 'zod/mini'
import { type Observation, released, type SweepStamp, stateOf, updated } from './facts.ts'
import { folded, isRepository } from './names.ts'
import { instant } from './targets.ts'
import type { Subject } from './types.ts'

export const Time = z.pipe(z.iso.datetime({ offset: true }), z.transform(instant))
export const Address = z.url({ protocol: /^https?$/ })
export const RepositoryName = z.pipe(z.string().check(z.refine(isRepository)), z.transform(folded))
export const Ordinal = z.int().check(z.positive())

/** An issue, pull request or discussion, as REST answers and webhooks give it. Each source omits some fields. */
export const ThreadPayload = z.object({
  number: Ordinal,
  title: z.string(),
  html_url: Address,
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
})

export const ReleasePayload = z.object({
  tag_name: z.string(),
  name: z.nullish(z.string()),
  html_url: Address,
  draft: z.boolean(),
  published_at: z.nullable(Time),
})

export type Thread = z.infer<typeof ThreadPayload>

/** Nothing where the payload does not say whether the thread is open: absence never means closed. */
export function observeThread(
  repository: string,
  given: Exclude<Subject['kind'], 'release'>,
  thread: Thread,
  reading?: SweepStamp,
): Observation[] {
  // A discussion may also be "locked" or "converting".
  if (thread.state !== 'open' && thread.state !== 'closed') return []
  const kind = thread.pull_request ? 'pull' : given
  const mergedAt = thread.merged_at ?? thread.pull_request?.merged_at
  const fields = {
    about: { kind, title: thread.title, url: thread.html_url, createdAt: thread.created_at },
    state: mergedAt
      ? stateOf('merged', mergedAt, null)
      : stateOf(thread.state, thread.closed_at ?? thread.updated_at, thread.state_reason),
    draft: kind === 'pull' ? thread.draft : undefined,
    head: thread.head?.sha,
    assigned: kind === 'issue' && thread.assignees ? thread.assignees.length > 0 : undefined,
    category: thread.category?.name.toLowerCase(),
  }
  return [{ ref: `${repository}#${thread.number}`, facts: updated(fields, thread.updated_at, reading) }]
}

export function observeRelease(
  repository: string,
  { tag_name: tag, name: title, html_url: url, draft, published_at: at }: z.infer<typeof ReleasePayload>,
  reading?: SweepStamp,
): Observation[] {
  return draft || !at ? [] : [released(repository, { tag, title, url, at }, reading)]
}
