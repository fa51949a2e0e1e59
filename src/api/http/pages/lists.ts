/** The overview, a project's list, and the pages one step from it. */
import type { Context } from 'hono'
import { maySee } from '../../../access/authorize.ts'
import type { Caller } from '../../../access/scopes.ts'
import { WARM_MS } from '../../../brief/freshness.ts'
import { handoffsHtml, restHtml } from '../../../brief/html/handoffs.ts'
import { listHtml, listTitle } from '../../../brief/html/list.ts'
import { overviewHtml } from '../../../brief/html/overview.ts'
import { MOST_SHOWN, noticeHtml, type PageView, unknownProjectHtml, welcomeHtml } from '../../../brief/html/page.ts'
import type { Brief } from '../../../brief/types.ts'
import { type OndeckError, toOndeckError } from '../../../errors.ts'
import { MINUTE } from '../../../text/phrases.ts'
import { readRest, readVersion } from '../../operations/list.ts'
import { listHandoffs, listProjects, readOverview } from '../../operations/projects.ts'
import type { App, Guarded } from '../auth.ts'
import type { Edge } from '../edge.ts'
import { type PageServices, viewOf } from './site.ts'

const HANDOFFS_A_PAGE = 50

type PageContext = Context<Guarded>

/** The projects that the caller may see. */
async function projectNames({ var: { caller, call } }: PageContext, edge: Edge): Promise<string[]> {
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
  c: PageContext,
  cause: OndeckError,
  { auth, site }: PageServices,
): Promise<Response | undefined> {
  const { caller } = c.var
  // The guard may have failed before it knew the caller. A cookie that this server signed is then enough.
  const allowed = caller ? !caller.projects : await auth.signedIn(c).catch(() => undefined)
  const { built } = await site.template('index').catch(() => ({ built: '' }))
  if (!allowed || !built.includes('data-project')) return undefined
  const missing = `The server's storage did not answer (${cause.message}). This is the list from the last build: newer hand-offs, GitHub's state and revisions are missing.`
  return site.page(c, 'shell', (await noticeHtml(missing)) + built)
}

/** Gives undefined in place of a failure of the server, for a caller that has another way. */
function unlessDown(error: unknown): undefined {
  if (toOndeckError(error).status < 500) throw error
}

/** Undefined while the store is down, when KV still has each project's own list. */
async function overviewPage(c: PageContext, pages: PageServices): Promise<Response | undefined> {
  const found = await c.var.call(readOverview, {}).catch(unlessDown)
  if (!found) return undefined
  const content = overviewHtml(found.overview, viewOf(c, pages, found.projects))
  return pages.site.page(c, 'shell', content, { title: 'Projects', live: true })
}

/** A list changes with the time too: a snooze ends, a judge becomes overdue, GitHub's state goes stale. */
function holdsUntil({ freshness: { delta, judgment } }: Brief, now: number): number {
  const goesStale = delta.state === 'warm' && delta.at ? Date.parse(delta.at) + WARM_MS : Number.POSITIVE_INFINITY
  return Math.min(goesStale, now + (judgment.state === 'running' ? MINUTE / 2 : 5 * MINUTE))
}

/** The brief that the address names. An open page stays on its list when another checkout wraps up. */
async function requestedBrief(c: PageContext, project: string, fresh: boolean, edge: Edge): Promise<Brief> {
  const min_version = Number.parseInt(c.req.query('min_version') ?? '', 10) || undefined
  const read = (handoff?: string): Promise<Brief> => edge.brief({ project, handoff, fresh, min_version }, c.var.caller)
  const pinned = c.req.query('handoff')
  const following = c.req.header('ondeck-handoff')
  if (pinned || !following) return read(pinned)
  const followed = await read(following).catch(() => undefined)
  return followed && !followed.freshness.handoff?.superseded ? followed : read()
}

/** All that a list's page depends on, apart from the time. */
const stateOf = ({ version, checked }: { version: number; checked: string | null }, { scope }: Caller): string =>
  `${version}.${checked}.${scope}`

const etagOf = (state: string, expiresAt: number): string => `W/"${state}~${expiresAt}"`

function isCurrent(etag: string, state: string, now: number): boolean {
  const [, taggedState, expiresAt] = /"(.*)~(\d+)"/.exec(etag) ?? []
  return taggedState === state && now < Number(expiresAt)
}

const unknownProjectPage = (
  c: PageContext,
  project: string,
  view: PageView,
  { site }: PageServices,
): Promise<Response> =>
  site.page(c, 'shell', unknownProjectHtml(project, view), { status: 404, title: 'No such project' })

/**
 * An open page polls with `ondeck-fresh`, which reads the store, since KV can lag by a minute. Its ETag holds the
 * project's version and when the page expires, so an unchanged poll reads only that version.
 */
async function listPage(c: PageContext, project: string, pages: PageServices): Promise<Response> {
  const { host, edge, site } = pages
  const { caller, call } = c.var
  const etag = c.req.header('if-none-match')
  const fresh = etag !== undefined || c.req.header('ondeck-fresh') !== undefined
  const current = fresh ? await call(readVersion, { project }).catch(unlessDown) : undefined
  if (etag && current && isCurrent(etag, stateOf(current, caller), host.now())) {
    return c.body(null, 304, { etag, 'cache-control': 'private, no-store' })
  }

  const [brief, projects] = await Promise.all([requestedBrief(c, project, fresh, edge), projectNames(c, edge)])
  const view = viewOf(c, pages, projects)
  if (brief.version === 0 && !brief.freshness.handoff && !projects.includes(brief.project)) {
    return unknownProjectPage(c, project, view, pages)
  }
  const state = stateOf(current ?? { version: brief.version, checked: brief.freshness.delta.at }, caller)
  if (!brief.freshness.fallback) c.header('etag', etagOf(state, holdsUntil(brief, view.now)))
  const shown = (c.req.header('ondeck-shown') ?? c.req.query('edited'))?.split(',', MOST_SHOWN)
  const content = listHtml(brief, { ...view, pinned: c.req.query('handoff'), shown })
  return site.page(c, 'shell', content, { title: listTitle(brief), live: true })
}

export function addListPages(app: App, pages: PageServices): void {
  const { edge, site } = pages

  app.get('/', async (c) => {
    const named = c.req.query('project')
    if (named) return listPage(c, named, pages)
    const [newest, ...others] = await projectNames(c, edge)
    if (!newest) return site.page(c, 'shell', welcomeHtml(viewOf(c, pages)), { live: true })
    const overview = others.length > 0 ? await overviewPage(c, pages) : undefined
    return overview ?? listPage(c, newest, pages)
  })

  app.get('/handoffs', async (c) => {
    const project = c.req.query('project') ?? ''
    const offset = Number(c.req.query('offset') ?? 0)
    const { handoffs, more } = await c.var.call(listHandoffs, { project, offset, limit: HANDOFFS_A_PAGE })
    const view = viewOf(c, pages, await projectNames(c, edge))
    if (handoffs.length === 0 && !view.projects.includes(project.toLowerCase())) {
      return unknownProjectPage(c, project, view, pages)
    }
    const content = handoffsHtml(project, handoffs, more ? offset + HANDOFFS_A_PAGE : undefined, view)
    return site.page(c, 'shell', content, { title: `Hand-offs of ${project}` })
  })

  app.get('/rest', async (c) => {
    const { project, handoff, pinned } = c.req.query()
    const [brief, rest, projects, { linesOf }] = await Promise.all([
      edge.brief({ project, handoff }, c.var.caller),
      c.var.call(readRest, { project, handoff }),
      projectNames(c, edge),
      import('../../../handoff/markdown/lines.ts'),
    ])
    const content = restHtml(brief, rest, { ...viewOf(c, pages, projects), pinned, linesOf })
    return site.page(c, 'shell', content, { title: `Rest of the hand-off of ${brief.project}` })
  })
}
