import type { Context } from 'hono'
import { getMimeType } from 'hono/utils/mime'
import { addressOf } from '../../../brief/html/page.ts'
import { failureHtml } from '../../../brief/html/sign-in.ts'
import { OndeckError } from '../../../errors.ts'
import type { Call } from '../../operation.ts'
import type { App, Guarded } from '../auth.ts'
import { addForms } from './forms.ts'
import { addHistoryPages } from './history.ts'
import { addListPages, builtPage } from './lists.ts'
import { addSignInPages, signInPage } from './sign-in.ts'
import type { PageServices } from './site.ts'

/** Files that hold nothing of anyone's, and that a browser fetches without its cookie. */
const PUBLIC_FILES = ['/icon.svg', '/icon-192.png', '/icon-512.png', '/manifest.webmanifest', '/sw.js']

async function fileAnswer(c: Context, { host }: PageServices, caching: string): Promise<Response> {
  const { path } = c.req
  const bytes = await host.asset(path)
  if (!bytes) throw new OndeckError('not_found', 'There is no such page.')
  return c.body(bytes, 200, {
    'content-type': getMimeType(path) ?? 'application/octet-stream',
    'cache-control': caching,
    'x-content-type-options': 'nosniff',
  })
}

/** What anyone may open. */
export function addOpenPages(app: App, pages: PageServices, asOwner: Call): void {
  addSignInPages(app, pages, asOwner)
  for (const path of PUBLIC_FILES) app.get(path, (c) => fileAnswer(c, pages, 'no-cache'))
}

/** What only a token or a paired browser reaches. */
export function addGuardedPages(app: App, pages: PageServices): void {
  addListPages(app, pages)
  addForms(app)
  addHistoryPages(app, pages)
  app.get('/_astro/:script{[\\w.-]+\\.js}', (c) => fileAnswer(c, pages, 'private, max-age=31536000, immutable'))
}

export async function failurePage(c: Context<Guarded>, failure: OndeckError, pages: PageServices): Promise<Response> {
  const { status, message } = failure
  const built = status >= 500 && c.req.path === '/' && (await builtPage(c, failure, pages))
  if (built) return built
  // The service worker clears a device that is refused a page, but it never sees a form's post.
  if (status === 401 && c.req.method === 'POST') c.header('clear-site-data', '"storage"')
  if (status === 401) return signInPage(c, pages, { problem: c.req.path === '/pair' ? message : undefined }, 401)
  const back = addressOf('/', { project: c.req.method === 'POST' ? c.req.query('project') : undefined })
  return pages.site.page(c, 'sign-in', failureHtml(message, back), { status })
}
