import type { Context } from 'hono'
import { etag } from 'hono/etag'
import { maySee } from '../../../access/authorize.ts'
import { earlierHtml, listHtml } from '../../../brief/html/list.ts'
import { noticeHtml, welcomeHtml } from '../../../brief/html/page.ts'
import type { OndeckError } from '../../../errors.ts'
import { listHandoffs, listProjects } from '../../operations/list.ts'
import type { App, Guarded } from '../auth.ts'
import type { Edge } from '../edge.ts'
import type { Pages } from './site.ts'

const HANDOFFS_A_PAGE = 50

/** The projects that the caller may see. */
async function projectNames({ var: { caller, call } }: Context<Guarded>, edge: Edge): Promise<string[]> {
  let manifest = await edge.manifest()
  if (!manifest?.projects.length || manifest.paused) {
    try {
      return (await call(listProjects, {})).projects
    } catch (error) {
      manifest = await edge.manifest(true)
      if (!manifest) throw error
    }
  }
  return manifest.projects.map(({ project }) => project).filter((project) => maySee(caller, project))
}

/** With KV and the store both gone, what is left is the list that the site was built with. */
export async function builtPage(
  c: Context<Guarded>,
  cause: OndeckError,
  { auth, site }: Pages,
): Promise<Response | undefined> {
  const { caller } = c.var
  const allowed = caller ? !caller.projects : await auth.signedIn(c).catch(() => undefined)
  const { built } = await site.template('index').catch(() => ({ built: '' }))
  if (!allowed || !built.includes('data-project')) return undefined
  const missing = `The server's storage did not answer (${cause.message}). This is the list from the last build: newer hand-offs, GitHub's state and revisions are missing.`
  return site.page(c, 'shell', (await noticeHtml(missing)) + built)
}

export function addListPages(app: App, { host, edge, site }: Pages): void {
  app.get('/', etag(), async (c) => {
    const projects = await projectNames(c, edge)
    const project = c.req.query('project') ?? projects[0]
    if (!project) return site.page(c, 'shell', welcomeHtml())
    // An open page polls with this header. It reads the store, since KV can lag by a minute.
    const fresh = c.req.header('ondeck-fresh') !== undefined
    const brief = await edge.brief({ project, handoff: c.req.query('handoff'), fresh }, c.var.caller)
    return site.page(c, 'shell', listHtml(brief, { now: host.now(), projects }))
  })

  app.get('/handoffs', async (c) => {
    const project = c.req.query('project') ?? ''
    const offset = Number(c.req.query('offset') ?? 0)
    const { handoffs, more } = await c.var.call(listHandoffs, { project, offset, limit: HANDOFFS_A_PAGE })
    const view = { now: host.now(), projects: await projectNames(c, edge) }
    return site.page(c, 'shell', earlierHtml(project, handoffs, more ? offset + HANDOFFS_A_PAGE : undefined, view))
  })
}
