import * as z from 'zod/mini'
import { OndeckError } from '../errors.ts'
import { eventFact, type Observation, type SubjectFacts } from './facts.ts'
import { canonicalName, ownerOf } from './names.ts'
import {
  observeRelease,
  observeThread,
  ReleasePayload,
  RepositoryName,
  type Thread,
  ThreadNumber,
  ThreadPayload,
  Time,
} from './payloads.ts'
import type { Move } from './subject-rows.ts'

/** What one webhook delivery says. */
export interface Delivery {
  moves?: Move[]
  observations?: Observation[]
  /** Facts for whichever pull requests have this commit as their newest. */
  commit?: { sha: string; facts: SubjectFacts }
}

const Login = z.object({ login: z.string() })
const Repository = z.object({ full_name: RepositoryName, created_at: z.optional(Time), updated_at: z.optional(Time) })
const Envelope = z.object({ action: z.optional(z.string()), repository: Repository })
const checkSchema = () =>
  z.object({
    head_sha: z.string(),
    conclusion: z.nullable(z.string()),
    pull_requests: z.array(
      z.object({
        number: ThreadNumber,
        base: z.optional(z.object({ repo: z.optional(z.object({ url: z.string() })) })),
      }),
    ),
  })

const FAILURES = ['failure', 'error', 'timed_out', 'startup_failure', 'action_required']

function parse<Schema extends z.ZodMiniType>(schema: Schema, payload: unknown): z.infer<Schema> {
  const result = schema.safeParse(payload)
  if (result.success) return result.data
  const field = result.error.issues[0]?.path.join('.') || 'body'
  throw new OndeckError('invalid', `This is not a payload that GitHub sends for the event: check its ${field}.`)
}

/** A delivery with what all events have in common already read. */
interface Received {
  repository: string
  action: string
  payload: unknown
  /** When the repository was last changed. */
  at: string
}

const threadIn = (payload: unknown, member: string): Thread =>
  parse(z.object({ [member]: ThreadPayload }), payload)[member] as Thread

/** The thread as the payload shows it, with `events` and whatever else the action implies. */
function observationsOf(
  { repository, action }: Received,
  kind: 'issue' | 'pull' | 'discussion',
  thread: Thread,
  events: SubjectFacts = {},
): Observation[] {
  const { number, head, mergeable, updated_at: at } = thread
  const conflicts = head && typeof mergeable === 'boolean' && { head: head.sha, holds: !mergeable }
  const facts = {
    ...events,
    ...(action === 'reopened' && eventFact('reopened', true, at)),
    ...(conflicts && eventFact('conflicts:delivery', conflicts, at)),
  }
  return [...observeThread(repository, kind, thread), { ref: `${repository}#${number}`, facts }]
}

function threadChanged(received: Received, kind: 'issue' | 'discussion'): Delivery {
  const { repository, action, payload } = received
  const thread = threadIn(payload, kind)
  const deleted = action === 'deleted' ? eventFact('deleted', true, thread.created_at) : {}
  if (action !== 'transferred') return { observations: observationsOf(received, kind, thread, deleted) }
  const TransferChanges = z.object({
    new_repository: z.optional(Repository),
    new_issue: z.optional(ThreadPayload),
    new_discussion: z.optional(ThreadPayload),
  })
  const { new_repository, new_issue, new_discussion } = parse(z.object({ changes: TransferChanges }), payload).changes
  const [home, successor] = [new_repository?.full_name, new_issue ?? new_discussion]
  if (!home || !successor) return {}
  return {
    moves: [
      { name: `${repository}#${thread.number}`, target: `${home}#${successor.number}`, at: successor.updated_at },
    ],
    observations: observeThread(home, kind, successor),
  }
}

function threadCommented(received: Received, kind: 'issue' | 'discussion'): Delivery {
  const { comment } = parse(z.object({ comment: z.object({ created_at: Time }) }), received.payload)
  const thread = threadIn(received.payload, kind)
  const events = received.action === 'deleted' ? {} : eventFact('commented', true, comment.created_at)
  return { observations: observationsOf(received, kind, thread, events) }
}

function pullChanged(received: Received, events?: SubjectFacts): Delivery {
  return { observations: observationsOf(received, 'pull', threadIn(received.payload, 'pull_request'), events) }
}

function pullReviewed(received: Received): Delivery {
  const Review = z.object({ state: z.string(), submitted_at: z.nullish(Time), user: z.nullish(Login) })
  const Payload = z.object({ review: Review, pull_request: z.object({ updated_at: Time }) })
  const { review, pull_request } = parse(Payload, received.payload)
  const verdict = received.action === 'dismissed' ? 'dismissed' : review.state.toLowerCase()
  if (verdict !== 'approved' && verdict !== 'changes_requested' && verdict !== 'dismissed') return pullChanged(received)
  const at = verdict === 'dismissed' ? pull_request.updated_at : review.submitted_at
  return pullChanged(received, eventFact(`review:${review.user?.login ?? ''}`, verdict, at))
}

function checkEnded(
  { repository }: Received,
  source: string,
  check: z.infer<ReturnType<typeof checkSchema>>,
  at?: string | null,
): Delivery {
  const { head_sha: sha, conclusion, pull_requests } = check
  const facts = eventFact(`ci:${source}`, { head: sha, holds: FAILURES.includes(conclusion ?? '') }, at)
  // A fork's deliveries list pull requests of the repository that it was forked from.
  const own = pull_requests.filter(({ base }) => !base?.repo || canonicalName(base.repo.url).endsWith(`/${repository}`))
  return { observations: own.map(({ number }) => ({ ref: `${repository}#${number}`, facts })), commit: { sha, facts } }
}

function repositoryMoved({ repository, payload, at }: Received): Delivery {
  const Renamed = z.object({ name: z.optional(z.object({ from: z.string() })) })
  const Transferred = z.object({ from: z.object({ user: z.optional(Login), organization: z.optional(Login) }) })
  const Changes = z.object({ repository: z.optional(Renamed), owner: z.optional(Transferred) })
  const { changes } = parse(z.object({ changes: Changes }), payload)
  const owner = (changes.owner?.from.organization ?? changes.owner?.from.user)?.login ?? ownerOf(repository)
  const name = changes.repository?.name?.from ?? repository.split('/')[1]
  return { moves: [{ name: parse(RepositoryName, `${owner}/${name}`), target: repository, at }] }
}

const EVENTS: Record<string, (received: Received) => Delivery> = {
  issues: (received) => threadChanged(received, 'issue'),
  discussion: (received) => threadChanged(received, 'discussion'),
  issue_comment: (received) => threadCommented(received, 'issue'),
  discussion_comment: (received) => threadCommented(received, 'discussion'),
  pull_request: (received) => pullChanged(received),
  pull_request_review: pullReviewed,
  check_suite(received) {
    const Suite = z.extend(checkSchema(), { id: z.number(), updated_at: Time })
    const { check_suite: suite } = parse(z.object({ check_suite: Suite }), received.payload)
    return checkEnded(received, `suite ${suite.id}`, suite, suite.updated_at)
  },
  check_run(received) {
    const CheckRun = z.extend(checkSchema(), {
      name: z.string(),
      started_at: z.nullish(Time),
      completed_at: z.nullish(Time),
    })
    const { check_run: run } = parse(z.object({ check_run: CheckRun }), received.payload)
    return checkEnded(received, `run ${run.name}`, run, run.completed_at ?? run.started_at)
  },
  status(received) {
    const Status = z.object({ sha: z.string(), context: z.string(), state: z.string(), updated_at: Time })
    const status = parse(Status, received.payload)
    const check = { head_sha: status.sha, conclusion: status.state, pull_requests: [] }
    return checkEnded(received, `status ${status.context}`, check, status.updated_at)
  },
  release({ repository, action, payload }) {
    const { release } = parse(z.object({ release: ReleasePayload }), payload)
    if (action !== 'deleted' && action !== 'unpublished') return { observations: observeRelease(repository, release) }
    const facts = eventFact('deleted', true, release.published_at)
    return { observations: [{ ref: `${repository}@${release.tag_name}`, facts }] }
  },
  repository: (received) => (['renamed', 'transferred'].includes(received.action) ? repositoryMoved(received) : {}),
}

/** `receivedAt` dates a rename whose payload has no time. Events that ondeck does not use say nothing. */
export function readDelivery(event: string, payload: unknown, receivedAt: string): Delivery {
  if (!Object.hasOwn(EVENTS, event)) return {}
  const { action = '', repository } = parse(Envelope, payload)
  const { full_name: name, created_at, updated_at: at = receivedAt } = repository
  const delivery = EVENTS[event]?.({ repository: name, action, payload, at })
  // A repository that was created after another gave up the name is not that other one.
  const claim = created_at ? [{ name, target: name, at: created_at }] : []
  return { ...delivery, moves: [...claim, ...(delivery?.moves ?? [])] }
}
