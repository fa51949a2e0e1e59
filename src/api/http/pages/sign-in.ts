import { signInHtml } from '../../../brief/html/page.ts'
import type { Call } from '../../operation.ts'
import { acceptPairing, revokeToken } from '../../operations/access.ts'
import { type App, requireOwnOrigin } from '../auth.ts'
import { readBodyText } from '../body.ts'
import type { Pages } from './site.ts'

const FORM_BYTES = 4096

export function addSignInPages(app: App, { auth, edge, site }: Pages, asOwner: Call): void {
  // A GET only shows the form, so that a chat app's preview of the link does not use the code up.
  app.get('/pair', (c) => site.page(c, 'sign-in', signInHtml({ code: c.req.query('code') })))

  app.post('/pair', async (c) => {
    auth.ready()
    requireOwnOrigin(c)
    const form = new URLSearchParams(await readBodyText(c.req.raw, FORM_BYTES))
    const typed = form.get('code') ?? c.req.query('code') ?? ''
    const paired = await asOwner(acceptPairing, { code: typed.trim().replace(/^.*code=/, '') })
    edge.wrote([])
    await auth.signIn(c, paired.id)
    return c.redirect('/', 303)
  })

  app.post('/sign-out', async (c) => {
    requireOwnOrigin(c)
    const id = await auth.signedIn(c)
    // It may be revoked already, and the browser must forget its copy whatever the store says.
    if (id) await asOwner(revokeToken, { id }).catch(() => undefined)
    edge.wrote([])
    auth.signOut(c)
    c.header('clear-site-data', '"storage"')
    return c.redirect('/pair', 303)
  })
}
