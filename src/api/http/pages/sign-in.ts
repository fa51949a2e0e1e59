import type { Context } from 'hono'
import { type SignIn, signInHtml } from '../../../brief/html/sign-in.ts'
import { toOndeckError } from '../../../errors.ts'
import type { Call } from '../../operation.ts'
import { acceptPairing } from '../../operations/access.ts'
import { type App, requireOwnOrigin } from '../auth.ts'
import { readForm } from '../body.ts'
import type { PageServices } from './site.ts'

/** Anyone may post this form, so little of it is read. */
const SIGN_IN_BYTES = 4096

export function signInPage(
  c: Context,
  { site }: PageServices,
  form: Omit<SignIn, 'browser'>,
  status: 200 | 401 = 200,
): Promise<Response> {
  return site.page(c, 'sign-in', signInHtml({ ...form, browser: crypto.randomUUID() }), { status })
}

export function addSignInPages(app: App, pages: PageServices, asOwner: Call): void {
  const { auth } = pages

  // A GET only shows the form, so that a chat app's preview of the link does not use the code up.
  app.get('/pair', async (c) => signInPage(c, pages, { code: c.req.query('code'), signedIn: await auth.isPaired(c) }))

  app.post('/pair', async (c) => {
    auth.requireAdminToken()
    requireOwnOrigin(c)
    const form = await readForm(c.req.raw, SIGN_IN_BYTES)
    const typed = form.code ?? c.req.query('code') ?? ''
    let paired: { id: string }
    try {
      paired = await asOwner(acceptPairing, {
        // The whole link may have been pasted.
        code: typed.trim().replace(/^.*code=/, ''),
        user_agent: c.req.header('user-agent'),
        browser: form.browser,
      })
    } catch (error) {
      // A browser that is signed in has no need of the link that it opened again.
      const isSpent = toOndeckError(error).status === 401
      if (isSpent && (await auth.isPaired(c))) return c.redirect('/', 303)
      throw error
    }
    // A new link replaces the browser's pairing, which is how a read-only one comes to edit.
    await auth.signIn(c, paired.id)
    return c.redirect('/', 303)
  })

  app.post('/sign-out', async (c) => {
    requireOwnOrigin(c)
    await auth.signOut(c)
    c.header('clear-site-data', '"storage"')
    return c.redirect('/pair', 303)
  })
}
