import { HOUR, iso, MINUTE } from '../../text/phrases.ts'
import { SIGN_IN } from '../notices.ts'

/**
 * Ends a sweep early. Its kind is 'heavy' where a smaller query may succeed, 'budget' where the sweep has made all the
 * requests that it may, and otherwise 'fatal'.
 */
export class Halt extends Error {
  readonly kind: 'fatal' | 'heavy' | 'budget'

  constructor(kind: Halt['kind'], message: string) {
    super(message)
    this.kind = kind
  }
}

const AGAIN = 'The next sweep tries again; if this lasts, check'

export const NOT_UNDERSTOOD = `GitHub's answer could not be understood. ${AGAIN} GITHUB_API_URL and any proxy.`

export const UNENCRYPTED = 'The GitHub token is never sent over plain HTTP. Give GITHUB_API_URL an https address.'

export const outOfRequests = (limit: number): string =>
  `GitHub was read only in part: one sweep may make ${limit} requests. The next goes on from there; if this lasts, watch fewer repositories.`

export const unreachable = (host: string, cause: string): Halt =>
  new Halt('fatal', `GitHub could not be reached at ${host} (${cause}). ${AGAIN} the network and GITHUB_API_URL.`)

export function timedOut(ms: number): Halt {
  return new Halt('heavy', `GitHub did not answer within ${ms / 1000} s. ${AGAIN} the network and GitHub's status.`)
}

export const couldNotAnswer = (said: string): string =>
  `GitHub could not answer (${said.slice(0, 200)}). ${AGAIN} GitHub's status.`

export function rateLimited(until: number, signedIn: boolean): Halt {
  const fix = signedIn ? 'Sweeps go on by themselves then' : `${SIGN_IN} for more than 60 requests an hour`
  return new Halt('fatal', `GitHub's rate limit is used up until ${iso(until).slice(11, 16)} UTC. ${fix}.`)
}

export function requestRefused(status: number, said: string): Halt {
  if (status === 401) return new Halt('fatal', `GitHub refused the token (401). ${SIGN_IN}.`)
  if (status >= 500)
    return new Halt(status === 502 || status === 504 ? 'heavy' : 'fatal', couldNotAnswer(`HTTP ${status}`))
  const cause = `${status}: ${said.slice(0, 200)}`
  return new Halt('fatal', `GitHub refused the request (${cause}). Check GITHUB_API_URL and the token's rights.`)
}

export const isLimitSpent = (headers: Headers): boolean => headers.get('x-ratelimit-remaining') === '0'

/** How long GitHub asks to be left alone, in milliseconds, by its own clock. */
export function waitOf(headers: Headers, githubNow: number): number {
  const retryAfter = Number.parseFloat(headers.get('retry-after') ?? '') * 1000
  const resetAt = Number.parseFloat(headers.get('x-ratelimit-reset') ?? '') * 1000
  const asked = isLimitSpent(headers) ? [retryAfter, resetAt - githubNow] : [retryAfter]
  return Math.min(HOUR, asked.find(Number.isFinite) ?? MINUTE)
}
