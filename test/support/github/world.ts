/** What a test can set on an issue, a pull request or a discussion. Times are ISO strings. */
export interface ThreadFields {
  title?: string
  state?: 'open' | 'closed' | 'merged'
  createdAt?: string
  /** Implies `state: 'closed'` where no state is given. */
  closedAt?: string | null
  /** By default every change moves it to the present. */
  updatedAt?: string
  reopenedAt?: string
  reason?: 'completed' | 'not_planned' | 'duplicate'
  draft?: boolean
  ci?: 'success' | 'failure' | 'error' | 'pending' | null
  review?: 'approved' | 'changes_requested' | null
  /** Null while GitHub is still working it out. */
  conflicts?: boolean | null
  head?: string
  board?: string | { status: string; at: string } | null
  category?: string
  assignee?: string | null
}

export interface Thread extends ThreadFields {
  kind: 'issue' | 'pull' | 'discussion'
  repository: Repository
  number: number
  createdAt: string
  updatedAt: string
  board?: { status: string; at: string } | null
  comments: { author: string; body: string; at: string }[]
}

export interface ReleaseFields {
  title?: string
  createdAt?: string
  /** Defaults to `createdAt`. */
  publishedAt?: string
  draft?: boolean
}

export interface Release extends ReleaseFields {
  repository: Repository
  tag: string
  createdAt: string
}

export interface Repository {
  name: string
  private: boolean
  threads: Map<number, Thread>
  releases: Map<string, Release>
  /** Numbers that once were here: the thread that each became, or null where it was deleted. */
  departed: Map<number, Thread | null>
}

export type World = ReturnType<typeof createWorld>

const PATHS = { issue: 'issues', pull: 'pull', discussion: 'discussions' }

export const threadUrl = ({ repository, kind, number }: Thread): string =>
  `https://github.com/${repository.name}/${PATHS[kind]}/${number}`

export const releaseUrl = ({ repository, tag }: Release): string =>
  `https://github.com/${repository.name}/releases/tag/${encodeURIComponent(tag)}`

export const newestFirst = <Entry>(entries: Iterable<Entry>, timeOf: (entry: Entry) => string): Entry[] =>
  [...entries].sort((a, b) => Date.parse(timeOf(b)) - Date.parse(timeOf(a)))

/** The stand-in's repositories, and the ways in which a test changes them. */
export function createWorld(now: () => number) {
  /** By every name that a repository has had. */
  const repositories = new Map<string, Repository>()
  const present = () => new Date(now()).toISOString()

  function repository(name: string, fields: { private?: boolean } = {}): Repository {
    const blank = { name, private: false, threads: new Map(), releases: new Map(), departed: new Map() }
    const found = repositories.get(name.toLowerCase()) ?? blank
    repositories.set(name.toLowerCase(), found)
    return Object.assign(found, fields)
  }

  function locate(ref: string): [Repository, number] {
    const [name = '', number] = ref.split('#')
    return [repository(name), Number(number)]
  }

  function thread(ref: string): Thread {
    const [home, number] = locate(ref)
    const found = home.threads.get(number)
    if (!found) throw new Error(`The stand-in has no ${ref}. Create it first.`)
    return found
  }

  function put(kind: Thread['kind'], ref: string, { board, ...fields }: ThreadFields = {}): void {
    const [home, number] = locate(ref)
    const before = home.threads.get(number)
    const times = [fields.createdAt, fields.closedAt, fields.reopenedAt].map((at) => (at ? Date.parse(at) : 0))
    const updatedAt = new Date(Math.max(now(), ...times, before ? Date.parse(before.updatedAt) + 1 : 0)).toISOString()
    const after: Thread = before ?? {
      kind,
      repository: home,
      number,
      title: `${kind} ${number}`,
      state: 'open',
      createdAt: fields.closedAt ?? present(),
      updatedAt,
      head: number.toString(16).padStart(40, '0'),
      category: 'General',
      comments: [],
    }
    // As on GitHub, checks, conflicts and boards change without touching the update time.
    if (Object.keys(fields).some((field) => field !== 'ci' && field !== 'conflicts')) after.updatedAt = updatedAt
    if (fields.closedAt && after.state === 'open') after.state = 'closed'
    Object.assign(after, fields, { kind })
    after.closedAt = after.state === 'open' ? null : (after.closedAt ?? present())
    if (board !== undefined) after.board = typeof board === 'string' ? { status: board, at: present() } : board
    home.threads.set(number, after)
  }

  function change(ref: string, fields: ThreadFields): void {
    const [home, number] = locate(ref)
    put(home.threads.get(number)?.kind ?? 'issue', ref, fields)
  }

  function depart(ref: string, successor: Thread | null): void {
    const [home, number] = locate(ref)
    home.threads.delete(number)
    home.departed.set(number, successor)
  }

  const controls = {
    repository: (name: string, fields?: { private?: boolean }): void => void repository(name, fields),
    issue: (ref: string, fields?: ThreadFields) => put('issue', ref, fields),
    pull: (ref: string, fields?: ThreadFields) => put('pull', ref, fields),
    discussion: (ref: string, fields?: ThreadFields) => put('discussion', ref, fields),
    release(name: string, tag: string, fields: ReleaseFields = {}): void {
      const home = repository(name)
      const createdAt = fields.publishedAt ?? present()
      home.releases.set(tag, { repository: home, tag, createdAt, ...home.releases.get(tag), ...fields })
    },
    merge: (ref: string, at = present()) => put('pull', ref, { state: 'merged', closedAt: at }),
    closeIssue: (ref: string, at = present()) => change(ref, { state: 'closed', closedAt: at }),
    reopen: (ref: string, at = present()) => change(ref, { state: 'open', reopenedAt: at, reason: undefined }),
    comment(ref: string, body: string, at = present()): void {
      thread(ref).comments.push({ author: 'dana', body, at })
      change(ref, { state: thread(ref).state })
    },
    rename(from: string, to: string): void {
      repositories.set(to.toLowerCase(), Object.assign(repository(from), { name: to }))
    },
    transfer(from: string, to: string): void {
      const [home, number] = locate(to)
      const moved = { ...thread(from), repository: home, number }
      home.threads.set(number, moved)
      change(to, { state: moved.state })
      depart(from, moved)
    },
    /** Deletes a thread, or a release given as `owner/repo@tag`. */
    remove(ref: string): void {
      const [name = '', tag] = ref.split('@')
      if (tag) repository(name).releases.delete(tag)
      else depart(ref, null)
    },
  }

  return {
    controls,
    thread,
    find: (name: string): Repository | undefined => repositories.get(name.toLowerCase()),
    ownedBy: (owner: string): Repository[] =>
      [...new Set(repositories.values())].filter(({ name }) =>
        name.toLowerCase().startsWith(`${owner.toLowerCase()}/`),
      ),
  }
}
