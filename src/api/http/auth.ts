import type { Context } from 'hono'
import { deleteCookie, getSignedCookie, setSignedCookie } from 'hono/cookie'
import { allows, type Caller, OWNER, type Scope } from '../../access/scopes.ts'
import type { HashedToken } from '../../access/tokens.ts'
import { OndeckError } from '../../errors.ts'
import { digest } from '../../text/digest.ts'
import type { Call } from '../operation.ts'
import { hashedTokens } from '../operations/access.ts'
import type { Edge } from './edge.ts'

const COOKIE = 'ondeck'
const COOKIE_SECONDS = 400 * 86_400

const NO_ADMIN_TOKEN =
  'This server has no admin token, so it serves no data. Set ONDECK_TOKEN to a long random value (on Cloudflare: `npx wrangler secret put ONDECK_TOKEN`).'

export interface Auth {
  /** Who is calling. Throws unless they hold the scope. A cookie counts only for a GET of scope read. */
  require(c: Context, scope: Scope): Promise<Caller>
  /** The token id in a cookie that this server signed. Needs neither KV nor the store. */
  signedIn(c: Context): Promise<string | undefined>
  signIn(c: Context, tokenId: string): Promise<void>
  signOut(c: Context): void
  /** Throws where the server has no admin token. */
  ready(): string
}

/** Compares two digests in constant time. Hono's comparison hashes again, and awaits, for each token that it tries. */
function sameHash(a: string, b: string): boolean {
  let difference = a.length ^ b.length
  for (let index = 0; index < a.length; index++) difference |= a.charCodeAt(index) ^ b.charCodeAt(index)
  return difference === 0
}

export function createAuth(adminToken: string | undefined, edge: Edge, call: Call): Auth {
  const adminHash = digest(adminToken ?? '')

  function ready(): string {
    if (!adminToken) throw new OndeckError('unavailable', NO_ADMIN_TOKEN)
    return adminToken
  }

  /** A write is checked against the store. A read asks it only about a token that KV does not know. */
  async function find(matches: (token: HashedToken) => boolean, reading: boolean): Promise<Caller | undefined> {
    const known = reading ? (await edge.manifest())?.tokens.find(matches) : undefined
    const token = known ?? (await call(hashedTokens, {})).find(matches)
    return token && { name: token.name, scope: token.scope }
  }

  const signedIn = async (c: Context): Promise<string | undefined> =>
    (await getSignedCookie(c, ready(), COOKIE)) || undefined

  async function identify(c: Context, scope: Scope): Promise<Caller | undefined> {
    const reading = scope === 'read' && (c.req.method === 'GET' || c.req.method === 'HEAD')
    const bearer = /^Bearer +(.+)$/i.exec(c.req.header('authorization') ?? '')?.[1]
    if (bearer) {
      const hash = digest(bearer)
      return sameHash(hash, adminHash) ? OWNER : find((token) => sameHash(hash, token.hash), reading)
    }
    const id = reading && (await signedIn(c))
    return id ? find((token) => token.id === id, true) : undefined
  }

  return {
    ready,
    signedIn,
    async require(c, scope) {
      ready()
      const caller = await identify(c, scope)
      if (!caller) {
        const sent = c.req.header('authorization')
        const cause = sent
          ? 'The server does not know this token'
          : 'This needs a token ("Authorization: Bearer TOKEN")'
        throw new OndeckError(
          'unauthorized',
          `${cause}. Get one with \`ondeck token create\`, then run \`ondeck login\`.`,
        )
      }
      if (allows(caller.scope, scope)) return caller
      throw new OndeckError(
        'forbidden',
        `This needs a token with scope ${scope}; "${caller.name}" has ${caller.scope}.`,
      )
    },
    async signIn(c, tokenId) {
      // Behind a proxy that ends TLS, only the form's own origin tells that the browser is on HTTPS.
      const secure = [c.req.url, c.req.header('origin')].some((address) => address?.startsWith('https:'))
      await setSignedCookie(c, COOKIE, tokenId, ready(), {
        httpOnly: true,
        sameSite: 'Lax',
        secure,
        path: '/',
        maxAge: COOKIE_SECONDS,
      })
    },
    signOut: (c) => void deleteCookie(c, COOKIE, { path: '/' }),
  }
}

/** Refuses a request that another site's page made. Programs send no Origin. */
export function requireOwnOrigin(c: Context): void {
  const origin = c.req.header('origin')
  const hosts = [new URL(c.req.url).host, c.req.header('x-forwarded-host')]
  if (origin === undefined || (URL.canParse(origin) && hosts.includes(new URL(origin).host))) return
  throw new OndeckError('forbidden', 'A page on another site may not make this request.')
}
