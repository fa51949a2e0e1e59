import { Octokit } from '@octokit/rest'
import * as z from 'zod/mini'
import { messageOf } from '../../errors.ts'
import { digest } from '../../text/digest.ts'
import { iso } from '../../text/phrases.ts'
import { isLoopback } from '../hosts.ts'
import type { DeltaOptions } from '../types.ts'
import {
  Halt,
  isLimitSpent,
  NOT_UNDERSTOOD,
  outOfRequests,
  rateLimited,
  requestRefused,
  timedOut,
  UNENCRYPTED,
  unreachable,
  waitOf,
} from './failures.ts'

/** GitHub itself gives up on a query after ten seconds. */
const TIMEOUT_MS = 15_000
const MAX_REDIRECTS = 4
const SILENT = { debug() {}, info() {}, warn() {}, error() {} }

const Fault = z.object({
  type: z.optional(z.string()),
  message: z.string(),
  path: z.optional(z.array(z.union([z.string(), z.number()]))),
})
const GraphqlAnswer = z.object({
  data: z.nullish(z.record(z.string(), z.unknown())),
  errors: z.optional(z.array(Fault)),
})

export type Fault = z.infer<typeof Fault>

export interface RestAnswer {
  status: 'ok' | 'unchanged' | 'absent'
  data?: unknown
  etag?: string
  more?: boolean
}

export type GitHubConnection = Awaited<ReturnType<typeof connectToGitHub>>

/** One sweep's or one call's connection. It counts requests, obeys rate limits, and throws only {@link Halt}. */
export async function connectToGitHub(options: DeltaOptions) {
  const { sql, now, fetch, apiUrl, maxRequests = Number.POSITIVE_INFINITY, timeoutMs = TIMEOUT_MS } = options
  const token = (await options.token())?.trim() || undefined
  const credential = digest(`${apiUrl} ${token}`, 16)
  let requests = 0
  let began: string | undefined
  let last = { headers: new Headers(), githubNow: 0 }

  function startWaiting(): Halt {
    const until = now() + waitOf(last.headers, last.githubNow)
    sql.run('DELETE FROM delta_waits WHERE until <= ?', now())
    sql.run('INSERT OR REPLACE INTO delta_waits VALUES (?, ?)', credential, Math.ceil(until))
    return rateLimited(until, Boolean(token))
  }

  async function exchange(url: URL, init: RequestInit): Promise<Response> {
    const wait = sql.get<{ until: number }>('SELECT until FROM delta_waits WHERE credential = ?', credential)
    if (wait && wait.until > now()) throw rateLimited(wait.until, Boolean(token))
    if (++requests > maxRequests) throw new Halt('budget', outOfRequests(maxRequests))
    const sent = now()
    const signal = AbortSignal.timeout(timeoutMs)
    let response: Response
    try {
      const head = await fetch(url.href, { ...init, signal, redirect: 'manual' })
      // Read here, because Octokit takes a body that breaks off for an empty one.
      response = new Response((await head.text()) || null, head)
    } catch (error) {
      throw signal.aborted ? timedOut(timeoutMs) : unreachable(url.host, messageOf((error as Error).cause ?? error))
    }
    last = { headers: response.headers, githubNow: Date.parse(response.headers.get('date') ?? '') || now() }
    began ??= iso(last.githubNow - (now() - sent))
    if (isLimitSpent(response.headers)) startWaiting()
    return response
  }

  /** Follows redirects itself, so that each is counted and the token stays with its host. */
  async function send(address: string, init: RequestInit): Promise<Response> {
    let url = new URL(address)
    if (token && url.protocol !== 'https:' && !isLoopback(url.hostname)) throw new Halt('fatal', UNENCRYPTED)
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const response = await exchange(url, init)
      const location = response.status >= 301 && response.status <= 308 && response.headers.get('location')
      if (!location) return response
      const next = new URL(location, url)
      if (next.origin !== url.origin) throw requestRefused(response.status, `a redirect to ${next.host}`)
      url = next
    }
    throw new Halt('fatal', NOT_UNDERSTOOD)
  }

  const baseUrl = apiUrl?.replace(/\/+$/, '') || undefined
  const octokit = new Octokit({
    auth: token,
    baseUrl,
    userAgent: 'ondeck',
    log: SILENT,
    request: { fetch: send, log: SILENT },
  })

  function haltOf(error: unknown): Halt {
    const { cause, status, response } = error as { cause?: unknown; status?: number; response?: unknown }
    if (cause instanceof Halt) return cause
    if (!status || !response) return new Halt('fatal', NOT_UNDERSTOOD)
    const { headers } = last
    const limited = /rate limit/i.test(messageOf(error)) || headers.has('retry-after') || isLimitSpent(headers)
    return status === 429 || (status === 403 && limited) ? startWaiting() : requestRefused(status, messageOf(error))
  }

  return {
    signedIn: Boolean(token),
    /** GitHub's time before the first answer was made: all that this connection read is at least as new. */
    began: (): string => began ?? iso(now()),

    /** Partial answers are returned with their errors. */
    async graphql(query: string): Promise<{ data: Record<string, unknown>; errors: Fault[] }> {
      const body = await octokit.graphql(query).then(
        (data) => ({ data }),
        (error) => (error.name === 'GraphqlResponseError' ? error.response : Promise.reject(haltOf(error))),
      )
      const { data, errors = [] } = GraphqlAnswer.safeParse(body).data ?? {}
      if (errors.some(({ type }) => type?.startsWith('RATE_LIMIT'))) throw startWaiting()
      if (!data && errors.length === 0) throw new Halt('fatal', NOT_UNDERSTOOD)
      return { data: data ?? {}, errors }
    },

    async rest(path: string, parameters: Record<string, string | number>, etag?: string): Promise<RestAnswer> {
      try {
        const conditions = etag ? { 'if-none-match': etag } : {}
        const { data, headers } = await octokit.request(`GET ${path}`, { ...parameters, headers: conditions })
        return { status: 'ok', data, etag: headers.etag, more: /rel="next"/.test(headers.link ?? '') }
      } catch (error) {
        const { status = 0 } = error as { status?: number }
        if (status === 304) return { status: 'unchanged', etag }
        const denied = status === 403 && /not accessible|SAML|access blocked/i.test(messageOf(error))
        if (denied || [404, 410, 451].includes(status)) return { status: 'absent' }
        throw haltOf(error)
      }
    },
  }
}
