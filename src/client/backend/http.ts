import type { IncomingMessage } from 'node:http'
import { type Route, requestFor } from '../../api/route.ts'
import { type ErrorBody, messageOf, OndeckError } from '../../errors.ts'
import { VERSION } from '../../version.ts'
import type { Server } from '../config.ts'
import type { Deadline } from './backend.ts'

const TIMEOUT_MS = 120_000
/** The Date header has whole seconds, and travels. */
const LEAST_SKEW_MS = 5000

/** One exchange, on `node:http`, which starts in a third of the time of `fetch` and follows no redirect. */
async function exchange(
  server: Server,
  route: Route,
  input: Record<string, unknown>,
  timeoutMs: number,
): Promise<[IncomingMessage, string]> {
  const { request } = server.url.startsWith('https:')
    ? process.getBuiltinModule('node:https')
    : process.getBuiltinModule('node:http')
  const { path, body } = requestFor(route, input)
  const headers = {
    // Cloudflare's bot protection turns away a request that has none.
    'user-agent': `ondeck/${VERSION}`,
    ...(server.token && { authorization: `Bearer ${server.token}` }),
    ...(body && { 'content-type': 'application/json' }),
  }
  let timer: NodeJS.Timeout | undefined
  return new Promise<[IncomingMessage, string]>((resolve, reject) => {
    const outgoing = request(server.url + path, { method: route.method, headers }, (response) => {
      const chunks: Buffer[] = []
      response.on('data', (chunk) => chunks.push(chunk))
      response.on('end', () => resolve([response, Buffer.concat(chunks).toString()]))
      response.on('error', reject)
    })
    timer = setTimeout(() => outgoing.destroy(new Error('no answer in time')), timeoutMs)
    outgoing.on('error', reject).end(body)
  }).finally(() => clearTimeout(timer))
}

function parseAnswer(text: string): { error?: ErrorBody } | undefined {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** Calls a route. `skew` is how far the server's clock is ahead of this one, in milliseconds. */
export async function send(
  server: Server,
  route: Route,
  input: Record<string, unknown>,
  deadline?: Deadline,
): Promise<{ output: unknown; skew: number }> {
  const timeoutMs = deadline ? deadline - process.uptime() * 1000 : TIMEOUT_MS
  const [response, text] = await exchange(server, route, input, Math.max(timeoutMs, 1)).catch((error) => {
    throw new OndeckError(
      'unavailable',
      `The server at ${server.url} cannot be reached (${error.code ?? messageOf(error)}).`,
    )
  })
  const ahead = Date.parse(response.headers.date ?? '') - Date.now()
  const skew = Math.abs(ahead) > LEAST_SKEW_MS ? ahead : 0

  const { statusCode = 0, headers } = response
  const answer = parseAnswer(text)
  if (statusCode === 200 && answer) return { output: answer, skew }
  if (answer?.error?.message) throw OndeckError.fromJSON(answer.error)
  const fault = headers.location
    ? `redirects to ${headers.location}, and a token follows no redirect. If that is its address, run \`ondeck login\` with it`
    : `answered ${statusCode}, and not as ondeck does`
  throw new OndeckError('unavailable', `The server at ${server.url} ${fault}.`)
}
