import type { Context, MiddlewareHandler } from 'hono'
import { deleteCookie, getCookie } from 'hono/cookie'
import { LEAVING_COOKIE, type SignIn, signInHtml } from '../../../brief/html/sign-in.ts'
import { OndeckError, toOndeckError } from '../../../errors.ts'
import type { Call } from '../../operation.ts'
import { acceptPairing, revokeToken } from '../../operations/access.ts'
import { type App, requireOwnOrigin } from '../auth.ts'
import { readBodyText } from '../body.ts'
import type { Pages } from './site.ts'

const FORM_BYTES = 4096

export function signInPage(
  c: Context,
  { site }: Pages,
  form: Omit<SignIn, 'browser'>,
  status: 200 | 401 = 200,
): Promise<Response> {
  return site.page(c, 'sign-in', signInHtml({ ...form, browser: crypto.randomUUID() }), { status })
}

async function revoke(id: string | undefined, { edge }: Pages, asOwner: Call): Promise<void> {
  // It may be revoked already, and the browser must be signed out whatever the store says.
  if (id) await asOwner(revokeToken, { id }).catch(() => undefined)
  edge.wrote([])
}

async function signOut(c: Context, pages: Pages, asOwner: Call): Promise<void> {
  await revoke(await pages.auth.signedIn(c), pages, asOwner)
  pages.auth.signOut(c)
  deleteCookie(c, LEAVING_COOKIE, { path: '/' })
}

const isLeaving = (c: Context): boolean => getCookie(c, LEAVING_COOKIE) !== undefined

/** Ends the pairing of a browser that signed out with no connection, on its first request since. */
export const finishSignOut =
  (pages: Pages, asOwner: Call): MiddlewareHandler =>
  async (c, next) => {
    if (!isLeaving(c)) return next()
    await signOut(c, pages, asOwner)
    throw new OndeckError('unauthorized', 'This browser has signed out. Run `ondeck pair` to sign in again.')
  }

export function addSignInPages(app: App, pages: Pages, asOwner: Call): void {
  const { auth } = pages
  const isPaired = async (c: Context): Promise<boolean> =>
    !isLeaving(c) && Boolean(await auth.pairing(c).catch(() => undefined))

  // A GET only shows the form, so that a chat app's preview of the link does not use the code up.
  app.get('/pair', async (c) => signInPage(c, pages, { code: c.req.query('code'), signedIn: await isPaired(c) }))

  app.post('/pair', async (c) => {
    auth.ready()
    requireOwnOrigin(c)
    const form = new URLSearchParams(await readBodyText(c.req.raw, FORM_BYTES))
    const typed = form.get('code') ?? c.req.query('code') ?? ''
    const earlier = await auth.signedIn(c)
    let paired: { id: string }
    try {
      paired = await asOwner(acceptPairing, {
        code: typed.trim().replace(/^.*code=/, ''),
        user_agent: c.req.header('user-agent'),
        browser: form.get('browser') ?? undefined,
      })
    } catch (error) {
      // A browser that is signed in has no need of the link that it opened again.
      const isSpent = toOndeckError(error).status === 401
      if (isSpent && (await isPaired(c))) return c.redirect('/', 303)
      throw error
    }
    // A new link replaces the browser's pairing, which is how a read-only one comes to edit.
    await revoke(earlier === paired.id ? undefined : earlier, pages, asOwner)
    await auth.signIn(c, paired.id)
    if (isLeaving(c)) deleteCookie(c, LEAVING_COOKIE, { path: '/' })
    return c.redirect('/', 303)
  })

  app.post('/sign-out', async (c) => {
    requireOwnOrigin(c)
    await signOut(c, pages, asOwner)
    c.header('clear-site-data', '"storage"')
    return c.redirect('/pair', 303)
  })
}
