import type { Context, Hono, MiddlewareHandler } from 'hono'
import { deleteCookie, getCookie, getSignedCookie, setSignedCookie } from 'hono/cookie'
import { type Caller, OWNER } from '../../access/scopes.ts'
import { callerOf, type Token, type TokenKey } from '../../access/tokens.ts'
import { LEAVING_COOKIE } from '../../brief/html/sign-in.ts'
import type { Brief } from '../../brief/types.ts'
import { OndeckError } from '../../errors.ts'
import { digest } from '../../text/digest.ts'
import { connect, type Engines } from '../engine.ts'
import type { Call } from '../operation.ts'
import { findToken, revokeToken } from '../operations/access.ts'
import { BRIEF_ROUTE } from '../route.ts'
import type { Edge } from './edge.ts'

const COOKIE = 'ondeck'
const COOKIE_SECONDS = 400 * 86_400

const NO_ADMIN_TOKEN =
  'This server has no admin token, so it serves no data. Set ONDECK_TOKEN to a long random value (on Cloudflare: `npx wrangler secret put ONDECK_TOKEN`).'

/** What the guard gives every route behind it, in `c.var`. */
export interface Guarded {
  Variables: {
    caller: Caller
    /** Calls an operation as the caller, so that the engine refuses whatever the token does not allow. */
    call: Call
  }
}

export type App = Hono<Guarded>

export interface Auth {
  /** Who makes the request. Throws unless that is a known token or a paired browser. */
  identify(c: Context): Promise<Caller>
  /** Lets through only those whom `identify` knows. */
  guard: MiddlewareHandler<Guarded>
  /** The token id in a cookie that this server signed. Needs neither KV nor the store. */
  signedIn(c: Context): Promise<string | undefined>
  /** Whether the browser has a pairing that the store has not revoked, and has not signed out. */
  isPaired(c: Context): Promise<boolean>
  /** Gives the browser this pairing, and revokes the one that it had. */
  signIn(c: Context, tokenId: string): Promise<void>
  /** Revokes the browser's pairing, and takes its cookies away. */
  signOut(c: Context): Promise<void>
  /** Gives the admin token, which also signs the cookies. Throws where the server has none. */
  requireAdminToken(): string
}

/** Compares two digests in constant time. Hono's comparison hashes again, and awaits, for each token that it tries. */
function sameHash(a: string, b: string): boolean {
  let difference = a.length ^ b.length
  for (let index = 0; index < a.length; index++) difference |= a.charCodeAt(index) ^ b.charCodeAt(index)
  return difference === 0
}

export const isRead = ({ method }: { method: string }): boolean => method === 'GET' || method === 'HEAD'

/** A browser that signs out with no connection sets this cookie, so that its next request ends the pairing. */
const hasSignedOut = (c: Context): boolean => getCookie(c, LEAVING_COOKIE) !== undefined

function unknownCaller(c: Context): OndeckError {
  const cause = c.req.header('authorization')
    ? 'The server does not know this token'
    : 'This needs a token ("Authorization: Bearer TOKEN")'
  return new OndeckError('unauthorized', `${cause}. Get one with \`ondeck token create\`, then run \`ondeck login\`.`)
}

export function createAuth(adminToken: string | undefined, edge: Edge, engines: Engines): Auth {
  const adminHash = digest(adminToken ?? '')
  const asOwner = connect(engines, OWNER)

  function requireAdminToken(): string {
    if (!adminToken) throw new OndeckError('unavailable', NO_ADMIN_TOKEN)
    return adminToken
  }

  async function inKv(key: TokenKey): Promise<Token | undefined> {
    const manifest = await edge.manifest()
    return manifest?.tokens.find((token) => ('id' in key ? token.id === key.id : sameHash(token.hash, key.hash)))
  }

  async function inStore({ req }: Context, key: TokenKey): Promise<Token | undefined> {
    try {
      return (await asOwner(findToken, { key })).token
    } catch (error) {
      const known = isRead(req) && (await inKv(key))
      if (known) return known
      throw error
    }
  }

  /**
   * The store is asked, so that a revoked token ends at once. KV's copy of the tokens serves only the brief's route,
   * which must not wait for the store, and other reads while the store is down.
   */
  async function find(c: Context, key: TokenKey): Promise<Caller | undefined> {
    const isBrief = isRead(c.req) && c.req.path === BRIEF_ROUTE.path
    const token = (isBrief && (await inKv(key))) || (await inStore(c, key))
    return token && callerOf(token)
  }

  const signedIn = async (c: Context): Promise<string | undefined> =>
    (await getSignedCookie(c, requireAdminToken(), COOKIE)) || undefined

  async function pairing(c: Context): Promise<Caller | undefined> {
    const id = await signedIn(c)
    return id ? find(c, { id }) : undefined
  }

  async function revoke(id: string | undefined): Promise<void> {
    // It may be revoked already, and the browser must be signed out whatever the store says.
    if (id) await asOwner(revokeToken, { id }).catch(() => undefined)
    edge.wrote([])
  }

  async function signOut(c: Context): Promise<void> {
    await revoke(await signedIn(c))
    deleteCookie(c, COOKIE, { path: '/' })
    deleteCookie(c, LEAVING_COOKIE, { path: '/' })
  }

  async function byCookie(c: Context): Promise<Caller | undefined> {
    if (hasSignedOut(c)) {
      await signOut(c)
      throw new OndeckError('unauthorized', 'This browser has signed out. Run `ondeck pair` to sign in again.')
    }
    if (isRead(c.req)) return pairing(c)
    // A browser names the origin of every write. Without one, a cookie proves nothing about who made the request.
    if (c.req.header('origin') === undefined) return undefined
    requireOwnOrigin(c)
    return pairing(c)
  }

  function byBearer(c: Context, token: string): Caller | Promise<Caller | undefined> {
    const hash = digest(token)
    return sameHash(hash, adminHash) ? OWNER : find(c, { hash })
  }

  async function identify(c: Context): Promise<Caller> {
    requireAdminToken()
    const bearer = /^Bearer +(.+)$/i.exec(c.req.header('authorization') ?? '')?.[1]
    const caller = await (bearer ? byBearer(c, bearer) : byCookie(c))
    if (!caller) throw unknownCaller(c)
    return caller
  }

  const callAs =
    (caller: Caller): Call =>
    async (operation, input) => {
      const output = await connect(engines, caller)(operation, input)
      if (operation.engine === 'store' && operation.route?.method !== 'GET') edge.wrote([output as Partial<Brief>])
      return output
    }

  return {
    requireAdminToken,
    identify,
    signedIn,
    signOut,
    isPaired: async (c) => !hasSignedOut(c) && Boolean(await pairing(c).catch(() => undefined)),
    async guard(c, next) {
      const caller = await identify(c)
      c.set('caller', caller)
      c.set('call', callAs(caller))
      await next()
    },
    async signIn(c, tokenId) {
      const earlier = await signedIn(c)
      await revoke(earlier === tokenId ? undefined : earlier)
      // Behind a proxy that ends TLS, only the form's own origin tells that the browser is on HTTPS.
      const secure = [c.req.url, c.req.header('origin')].some((address) => address?.startsWith('https:'))
      await setSignedCookie(c, COOKIE, tokenId, requireAdminToken(), {
        httpOnly: true,
        sameSite: 'Lax',
        secure,
        path: '/',
        maxAge: COOKIE_SECONDS,
      })
      if (hasSignedOut(c)) deleteCookie(c, LEAVING_COOKIE, { path: '/' })
    },
  }
}

/** Refuses a request that another site's page made. Programs send no Origin. */
export function requireOwnOrigin(c: Context): void {
  const origin = c.req.header('origin')
  const hosts = [new URL(c.req.url).host, c.req.header('x-forwarded-host')]
  if (origin === undefined || (URL.canParse(origin) && hosts.includes(new URL(origin).host))) return
  throw new OndeckError('forbidden', 'A page on another site may not make this request.')
}
