import { hash } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { answerGraphql } from './graphql.ts'
import { type Answer, answerRest, deliveryOf } from './rest.ts'
import { createWorld, type World } from './world.ts'

export type { ReleaseFields, ThreadFields } from './world.ts'

/** 'slow' never answers. 'hollow' is well-formed JSON with nothing in it. */
export type FailureMode =
  'rate-limit' | 'rate-limit-200' | 'secondary-limit' | 'bad-token' | 'down' | 'slow' | 'nonsense' | 'hollow'

export interface ReceivedRequest {
  method: string
  path: string
  token: string | undefined
  query?: string
  status?: number
  /** What GitHub would charge for a GraphQL query. */
  points?: number
}

export type GitHubStandIn = World['controls'] & {
  url: string
  requests: ReceivedRequest[]
  /** Fails every request from now on, or once `after` more were answered. A limit lasts `seconds` (60). */
  fail(mode: FailureMode | null, options?: { after?: number; seconds?: number }): void
  /** Replaces what the token may not read; `Denied` lists the names. */
  deny(...rights: string[]): void
  /** The webhook that GitHub would send about a thread as it now stands. */
  delivery(ref: string, action: string): ReturnType<typeof deliveryOf>
  close(): Promise<void>
}

const HOUR = 3_600_000
const ANONYMOUS_QUOTA = 60

const quota = (remaining: number, reset: number) => ({
  'x-ratelimit-remaining': String(remaining),
  'x-ratelimit-reset': String(Math.floor(reset / 1000)),
})

function failureOf(mode: Exclude<FailureMode, 'slow'>, now: number, seconds: number): Answer {
  const headers = quota(0, now + seconds * 1000)
  const message = 'API rate limit exceeded'
  const answers = {
    'rate-limit': { status: 403, body: { message }, headers },
    'rate-limit-200': { status: 200, body: { errors: [{ type: 'RATE_LIMITED', message }] }, headers },
    'secondary-limit': {
      status: 403,
      body: { message: 'You have exceeded a secondary rate limit.' },
      headers: { 'retry-after': String(seconds) },
    },
    'bad-token': { status: 401, body: { message: 'Bad credentials' } },
    down: { status: 503, body: { message: 'Service Unavailable' } },
    nonsense: { status: 200, body: '<html>Sign in to this network</html>', headers: { 'content-type': 'text/html' } },
    hollow: { status: 200, body: { data: {} } },
  }
  return answers[mode]
}

/** Starts a GitHub on loopback, at the root and under Enterprise's `/api`. `now` is GitHub's clock. */
export async function startGitHub({ now = Date.now }: { now?: () => number } = {}): Promise<GitHubStandIn> {
  const world = createWorld(now)
  const requests: ReceivedRequest[] = []
  let failure: { mode: FailureMode; after: number; seconds: number } | null = null
  let denied = new Set<string>()
  let anonymous = { left: 0, reset: 0 }

  function answerAnonymous(url: URL): Answer {
    if (now() >= anonymous.reset) anonymous = { left: ANONYMOUS_QUOTA, reset: now() + HOUR }
    if (anonymous.left === 0) return failureOf('rate-limit', anonymous.reset, 0)
    anonymous.left--
    const answer = answerRest(world, url, false)
    return { ...answer, headers: { ...answer.headers, ...quota(anonymous.left, anonymous.reset) } }
  }

  async function answer(request: IncomingMessage, received: ReceivedRequest): Promise<Answer | undefined> {
    const url = new URL(received.path, `http://${request.headers.host}`)
    const body = await text(request)
    if (body) received.query = JSON.parse(body).query
    if (failure && failure.after-- <= 0) {
      return failure.mode === 'slow' ? undefined : failureOf(failure.mode, now(), failure.seconds)
    }
    if (!/^(\/api)?\/graphql$/.test(url.pathname)) {
      return received.token ? answerRest(world, url, true) : answerAnonymous(url)
    }
    if (!received.token) return { status: 401, body: { message: 'This endpoint requires you to be authenticated.' } }
    const result = await answerGraphql(world, received.query ?? '', denied)
    received.points = result.points
    return { status: 200, body: result.body }
  }

  const server = createServer(async (request, response) => {
    const token = request.headers.authorization?.split(' ')[1]
    const received: ReceivedRequest = { method: request.method ?? 'GET', path: request.url ?? '/', token }
    requests.push(received)
    const reply = await answer(request, received).catch((error): Answer => ({ status: 400, body: String(error) }))
    if (!reply) return
    const body = typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body)
    const etag = `"${hash('sha1', body)}"`
    received.status = reply.status === 200 && request.headers['if-none-match'] === etag ? 304 : reply.status
    const date = new Date(now()).toUTCString()
    response.writeHead(received.status, { 'content-type': 'application/json', date, etag, ...reply.headers }).end(body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    ...world.controls,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    fail(mode, { after = 0, seconds = 60 } = {}) {
      failure = mode && { mode, after, seconds }
    },
    deny(...rights) {
      denied = new Set(rights)
    },
    delivery: (ref, action) => deliveryOf(world.thread(ref), action),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve())
        server.closeAllConnections()
      }),
  }
}
