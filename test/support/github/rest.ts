import { newestFirst, type Release, type Repository, releaseUrl, type Thread, threadUrl, type World } from './world.ts'

export interface Answer {
  status: number
  body?: unknown
  headers?: Record<string, string>
}

const NOT_FOUND: Answer = { status: 404, body: { message: 'Not Found' } }

const repositoryJson = ({ name }: Repository) => ({
  full_name: name,
  name: name.split('/')[1],
  owner: { login: name.split('/')[0] },
})

const mergedAt = (thread: Thread) => (thread.state === 'merged' ? thread.closedAt : null)

const threadJson = (thread: Thread) => ({
  number: thread.number,
  title: thread.title,
  html_url: threadUrl(thread),
  state: thread.state === 'open' ? 'open' : 'closed',
  state_reason: thread.reason ?? null,
  created_at: thread.createdAt,
  updated_at: thread.updatedAt,
  closed_at: thread.closedAt,
  assignees: thread.assignee ? [{ login: thread.assignee }] : [],
})

const issueJson = (thread: Thread) => ({
  ...threadJson(thread),
  ...(thread.kind === 'pull' && { draft: thread.draft ?? false, pull_request: { merged_at: mergedAt(thread) } }),
})

const releaseJson = (release: Release) => ({
  tag_name: release.tag,
  name: release.title ?? null,
  html_url: releaseUrl(release),
  draft: release.draft ?? false,
  published_at: release.publishedAt ?? release.createdAt,
})

/** The event name and payload that GitHub would deliver for a thread as it now stands. */
export function deliveryOf(thread: Thread, action: string): { event: string; payload: Record<string, unknown> } {
  const envelope = { action, repository: repositoryJson(thread.repository) }
  if (thread.kind === 'issue') return { event: 'issues', payload: { ...envelope, issue: issueJson(thread) } }
  if (thread.kind === 'discussion') {
    const discussion = { ...threadJson(thread), category: { name: thread.category } }
    return { event: 'discussion', payload: { ...envelope, discussion } }
  }
  const own = { draft: thread.draft ?? false, merged_at: mergedAt(thread), head: { sha: thread.head }, mergeable: null }
  return { event: 'pull_request', payload: { ...envelope, pull_request: { ...threadJson(thread), ...own } } }
}

function page(url: URL, entries: unknown[]): Answer {
  const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30))
  const number = Number(url.searchParams.get('page') ?? 1)
  const next = new URL(url)
  next.searchParams.set('page', String(number + 1))
  const headers = number * size < entries.length ? { link: `<${next}>; rel="next"` } : undefined
  return { status: 200, body: entries.slice((number - 1) * size, number * size), headers }
}

function movedTo(url: URL, path: string): Answer {
  const location = url.href.replace(/\/repos\/[^?]*/, `/repos/${path}`)
  return { status: 301, body: { message: 'Moved Permanently' }, headers: { location } }
}

function answerIssue(url: URL, repository: Repository, number: number, comments: boolean): Answer {
  const successor = repository.departed.get(number)
  if (successor === null) return { status: 410, body: { message: 'This issue was deleted' } }
  if (successor) return movedTo(url, `${successor.repository.name}/issues/${successor.number}`)
  const thread = repository.threads.get(number)
  if (!thread || thread.kind === 'discussion') return NOT_FOUND
  if (!comments) return { status: 200, body: issueJson(thread) }
  const since = Date.parse(url.searchParams.get('since') ?? '1970')
  const later = thread.comments.filter(({ at }) => Date.parse(at) >= since)
  return page(
    url,
    later.map(({ author, body, at }) => ({ user: { login: author }, body, created_at: at })),
  )
}

export function answerRest(world: World, url: URL, signedIn: boolean): Answer {
  const path = url.pathname.replace(/^\/api\/v3/, '')
  const [, root, owner = '', name, ...rest] = path.split('/').map(decodeURIComponent)
  const visible = (repository: Repository) => signedIn || !repository.private
  if (root === 'users' && name === 'repos') {
    const owned = world.ownedBy(owner)
    return owned.length > 0 ? page(url, owned.filter(visible).map(repositoryJson)) : NOT_FOUND
  }
  const repository = world.find(`${owner}/${name}`)
  if (root !== 'repos' || !repository || !visible(repository)) return NOT_FOUND
  if (repository.name.toLowerCase() !== `${owner}/${name}`.toLowerCase()) {
    return movedTo(url, [repository.name, ...rest].join('/'))
  }
  const [collection, key, detail] = rest
  if (collection === 'issues' && key) return answerIssue(url, repository, Number(key), detail === 'comments')
  if (collection === 'issues') {
    const all = url.searchParams.get('state') === 'all'
    const threads = newestFirst(repository.threads.values(), ({ updatedAt }) => updatedAt)
    return page(
      url,
      threads.filter(({ kind, state }) => kind !== 'discussion' && (all || state === 'open')).map(issueJson),
    )
  }
  if (collection !== 'releases') return NOT_FOUND
  const releases = newestFirst(repository.releases.values(), ({ createdAt }) => createdAt).filter(({ draft }) => !draft)
  if (key !== 'tags') return page(url, releases.map(releaseJson))
  const release = releases.find(({ tag }) => tag === detail)
  return release ? { status: 200, body: releaseJson(release) } : NOT_FOUND
}
