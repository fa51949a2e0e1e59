import { type Context, Hono } from 'hono'
import { compress } from 'hono/compress'
import { etag } from 'hono/etag'
import { getMimeType } from 'hono/utils/mime'
import { earlierHtml, listHtml } from '../../brief/html/list.ts'
import { barHtml, noticeHtml, signInHtml, welcomeHtml } from '../../brief/html/page.ts'
import { OndeckError, toOndeckError } from '../../errors.ts'
import type { Call } from '../operation.ts'
import { acceptPairing, revokeToken } from '../operations/access.ts'
import { listHandoffs, listProjects } from '../operations/list.ts'
import { type Auth, requireOwnOrigin } from './auth.ts'
import { readBodyText } from './body.ts'
import type { Edge } from './edge.ts'
import type { Host } from './host.ts'
import { createSite } from './site.ts'

/** Files that hold nothing of anyone's, and that a browser fetches without its cookie. */
const PUBLIC = /^\/(icon[\w-]*\.(svg|png)|manifest\.webmanifest|sw\.js)$/
const SCRIPT = /^\/_astro\/[\w.-]+\.js$/
const FORM_BYTES = 4096
const HANDOFFS_A_PAGE = 50

/** The site: its pages with the current list laid over them, and signing in and out. */
export function createPages(host: Host, auth: Auth, edge: Edge, call: Call): Hono {
  const site = createSite(host)
  const pages = new Hono()
  if (host.compress) pages.use(compress())

  async function projectNames(): Promise<string[]> {
    const manifest = await edge.manifest()
    if (manifest?.projects.length && !manifest.paused) return manifest.projects.map(({ project }) => project)
    try {
      return (await call(listProjects, {})).projects
    } catch (error) {
      const old = await edge.manifest(true)
      if (!old) throw error
      return old.projects.map(({ project }) => project)
    }
  }

  async function listPage(c: Context): Promise<Response> {
    const projects = await projectNames()
    const project = c.req.query('project') ?? projects[0]
    if (!project) return site.page(c, 'shell', welcomeHtml())
    // An open page polls with this header. It reads the store, since KV can lag by a minute.
    const fresh = c.req.header('ondeck-fresh') !== undefined
    const brief = await edge.brief({ project, handoff: c.req.query('handoff'), fresh })
    return site.page(c, 'shell', listHtml(brief, { now: host.now(), projects }))
  }

  /** With KV and the store both gone, what is left is the list that the site was built with. */
  async function builtPage(c: Context, cause: OndeckError): Promise<Response> {
    const { built } = await site.template('index').catch(() => ({ built: '' }))
    if (!built.includes('data-project')) throw cause
    const missing = `The server's storage did not answer (${cause.message}). This is the list from the last build: newer hand-offs, GitHub's state and revisions are missing.`
    return site.page(c, 'shell', (await noticeHtml(missing)) + built)
  }

  pages.get('/', etag(), async (c) => {
    let known = false
    try {
      await auth.require(c, 'read')
      known = true
      return await listPage(c)
    } catch (error) {
      const failure = toOndeckError(error)
      if (failure.status >= 500 && (known || (await auth.signedIn(c)))) return builtPage(c, failure)
      throw failure
    }
  })

  pages.get('/handoffs', async (c) => {
    await auth.require(c, 'read')
    const project = c.req.query('project') ?? ''
    const offset = Number(c.req.query('offset') ?? 0)
    const { handoffs, more } = await call(listHandoffs, { project, offset, limit: HANDOFFS_A_PAGE })
    const view = { now: host.now(), projects: await projectNames() }
    return site.page(c, 'shell', earlierHtml(project, handoffs, more ? offset + HANDOFFS_A_PAGE : undefined, view))
  })

  for (const name of ['history', 'log']) {
    pages.get(`/${name}`, async (c) => {
      await auth.require(c, 'read')
      return site.page(c, name, barHtml({ place: 'history', projects: [] }))
    })
  }

  // A GET only shows the form, so that a chat app's preview of the link does not use the code up.
  pages.get('/pair', (c) => site.page(c, 'sign-in', signInHtml({ code: c.req.query('code') })))

  pages.post('/pair', async (c) => {
    auth.ready()
    requireOwnOrigin(c)
    const typed =
      new URLSearchParams(await readBodyText(c.req.raw, FORM_BYTES)).get('code') ?? c.req.query('code') ?? ''
    const paired = await call(acceptPairing, { code: typed.trim().replace(/^.*code=/, '') })
    edge.wrote([])
    await auth.signIn(c, paired.id)
    return c.redirect('/', 303)
  })

  pages.post('/sign-out', async (c) => {
    requireOwnOrigin(c)
    const id = await auth.signedIn(c)
    // It may be revoked already, and the browser must forget its copy whatever the store says.
    if (id) await call(revokeToken, { id }).catch(() => undefined)
    edge.wrote([])
    auth.signOut(c)
    c.header('clear-site-data', '"storage"')
    return c.redirect('/pair', 303)
  })

  pages.get('*', async (c) => {
    const { path } = c.req
    if (!PUBLIC.test(path)) await auth.require(c, 'read')
    const bytes = (PUBLIC.test(path) || SCRIPT.test(path)) && (await host.asset(path))
    if (!bytes) throw new OndeckError('not_found', 'There is no such page.')
    return c.body(bytes, 200, {
      'content-type': getMimeType(path) ?? 'application/octet-stream',
      'cache-control': SCRIPT.test(path) ? 'private, max-age=31536000, immutable' : 'no-cache',
      'x-content-type-options': 'nosniff',
    })
  })

  pages.onError((error, c) => {
    const { status, message } = toOndeckError(error)
    const content =
      status === 401
        ? signInHtml({ problem: c.req.method === 'POST' ? message : undefined })
        : signInHtml({ failure: message })
    return site.page(c, 'sign-in', content, status)
  })
  return pages
}
