import { GraphQLError } from 'graphql'
import { newestFirst, type Release, type Repository, releaseUrl, type Thread, threadUrl, type World } from './world.ts'

/**
 * What the token may not read: 'checks', 'boards', 'discussions', 'project-scope' (a classic token without
 * read:project, for which the whole query is refused), `saml:owner/repo`, or `broken:owner/repo` for a server fault.
 */
export type Denied = ReadonlySet<string>

interface Paging {
  first?: number
  last?: number
  after?: string
}

interface Listing extends Paging {
  states?: string[]
  orderBy?: { field: string; direction: string }
  filterBy?: { assignee?: string }
}

const TYPES = { issue: 'Issue', pull: 'PullRequest', discussion: 'Discussion' }

function refuse(type: string, message: string): never {
  throw new GraphQLError(message, { extensions: { type } })
}

function connection<Entry>(entries: Entry[], { first, last, after }: Paging, nodeOf: (entry: Entry) => unknown) {
  const start = last ? Math.max(0, entries.length - last) : Number(after ? atob(after) : 0)
  const end = first ? start + first : entries.length
  return {
    totalCount: entries.length,
    nodes: () => entries.slice(start, end).map(nodeOf),
    pageInfo: { hasNextPage: end < entries.length, endCursor: btoa(String(end)) },
  }
}

const optional =
  <Value>(value: Value | null | undefined, nodeOf: (value: Value) => unknown) =>
  (paging: Paging) =>
    connection(value ? [value] : [], paging, nodeOf)

export function queryRoot(world: World, denied: Denied) {
  const guarded =
    <Input>(right: string, resolve: (input: Input) => unknown) =>
    (input: Input) =>
      denied.has(right) ? refuse('FORBIDDEN', 'Resource not accessible by personal access token') : resolve(input)

  const threadNode = (thread: Thread) => ({
    ...thread,
    __typename: TYPES[thread.kind],
    url: threadUrl(thread),
    state: thread.state?.toUpperCase(),
    closed: thread.state !== 'open',
    stateReason: thread.state === 'open' ? thread.reopenedAt && 'REOPENED' : thread.reason?.toUpperCase(),
    isDraft: thread.draft ?? false,
    headRefOid: thread.head,
    mergeable: thread.conflicts === null ? 'UNKNOWN' : thread.conflicts ? 'CONFLICTING' : 'MERGEABLE',
    reviewDecision: thread.review?.toUpperCase(),
    latestOpinionatedReviews: optional(thread.review, (review) => ({
      state: review.toUpperCase(),
      author: { __typename: 'User', login: 'dana' },
    })),
    statusCheckRollup: guarded('checks', () => thread.ci && { state: thread.ci.toUpperCase() }),
    category: { name: thread.category },
    assignees: optional(thread.assignee, (login) => ({ login })),
    timelineItems: optional(thread.reopenedAt, (createdAt) => ({ __typename: 'ReopenedEvent', createdAt })),
    comments: (paging: Paging) =>
      connection(thread.comments, paging, ({ author, body, at }) => ({
        author: { __typename: 'User', login: author },
        body,
        createdAt: at,
      })),
    projectItems: guarded(
      'boards',
      optional(thread.board, ({ status, at }) => ({
        fieldValueByName: { __typename: 'ProjectV2ItemFieldSingleSelectValue', name: status, updatedAt: at },
      })),
    ),
  })

  const releaseNode = (release: Release) => ({
    tagName: release.tag,
    name: release.title,
    url: releaseUrl(release),
    isDraft: release.draft ?? false,
    createdAt: release.createdAt,
    updatedAt: release.publishedAt ?? release.createdAt,
    publishedAt: release.draft ? null : (release.publishedAt ?? release.createdAt),
  })

  function repositoryNode(repository: Repository) {
    if (denied.has(`saml:${repository.name}`))
      refuse('FORBIDDEN', 'Resource protected by organization SAML enforcement.')
    if (denied.has(`broken:${repository.name}`)) refuse('INTERNAL', 'Something went wrong while executing your query.')
    const threads = (kind: Thread['kind']) => [...repository.threads.values()].filter((thread) => thread.kind === kind)
    const list = (kind: Thread['kind']) => (listing: Listing) => {
      const { states, filterBy, orderBy } = listing
      const matches = threads(kind)
        .filter(({ state = '' }) => !states?.length || states.includes(state.toUpperCase()))
        .filter(({ assignee }) => !filterBy?.assignee || (assignee && ['*', assignee].includes(filterBy.assignee)))
      const sorted = newestFirst(
        matches,
        (thread) => thread[orderBy?.field === 'UPDATED_AT' ? 'updatedAt' : 'createdAt'],
      )
      return connection(orderBy?.direction === 'DESC' ? sorted : sorted.reverse(), listing, threadNode)
    }
    const one =
      (...kinds: Thread['kind'][]) =>
      ({ number }: { number: number }) => {
        const thread = repository.threads.get(number)
        if (thread && kinds.includes(thread.kind)) return threadNode(thread)
        return refuse('NOT_FOUND', `Could not resolve to a node with the number of ${number}.`)
      }
    return {
      nameWithOwner: repository.name,
      issueOrPullRequest: one('issue', 'pull'),
      discussion: guarded('discussions', one('discussion')),
      issues: list('issue'),
      pullRequests: list('pull'),
      discussions: guarded('discussions', list('discussion')),
      discussionCategories(paging: Paging) {
        const names = new Set(['General', 'Ideas', ...threads('discussion').map(({ category }) => category)])
        return connection([...names], paging, (name) => ({ name }))
      },
      release({ tagName }: { tagName: string }) {
        const release = repository.releases.get(tagName)
        return release && releaseNode(release)
      },
      releases(paging: Paging) {
        const releases = newestFirst(repository.releases.values(), ({ createdAt }) => createdAt)
        return connection(releases, paging, releaseNode)
      },
    }
  }

  return {
    repository({ owner, name }: { owner: string; name: string }) {
      const repository = world.find(`${owner}/${name}`)
      if (repository) return repositoryNode(repository)
      return refuse('NOT_FOUND', `Could not resolve to a Repository with the name '${owner}/${name}'.`)
    },
    repositoryOwner({ login }: { login: string }) {
      const owned = world.ownedBy(login)
      const repositories = (paging: Paging) => connection(owned, paging, repositoryNode)
      return owned.length > 0 ? { __typename: 'Organization', repositories } : null
    },
  }
}
