import type { Context } from 'hono'
import { html } from 'hono/html'
import { encodeBase64 } from 'hono/utils/encode'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import { mayCall, mayReadHistory } from '../../../access/authorize.ts'
import { type PageView, SLOT_END, SLOT_START } from '../../../brief/html/page.ts'
import type { Html } from '../../../brief/html/text.ts'
import { OndeckError } from '../../../errors.ts'
import { editList } from '../../operations/edit.ts'
import { dismissList } from '../../operations/projects.ts'
import type { Auth, Guarded } from '../auth.ts'
import type { Edge } from '../edge.ts'
import type { Host } from '../host.ts'

interface Template {
  before: string
  /** What the build put between the markers. */
  built: string
  after: string
  policy: string
}

interface PageOptions {
  status?: ContentfulStatusCode
  /** For the browser's tab, in place of the one that was built. */
  title?: string
  /** The page is a list or the overview as it stands now, so it may replace an open one and be kept on the device. */
  live?: boolean
}

/** The pages that Astro built. */
export interface Site {
  template(name: string): Promise<Template>
  /** Answers with a page, and `content` between its markers. */
  page(c: Context, name: string, content: Html | string, options?: PageOptions): Promise<Response>
}

/** What every page's route works with. */
export interface PageServices {
  host: Host
  auth: Auth
  edge: Edge
  site: Site
}

/** What the caller's pages show and offer. */
export function viewOf(
  { var: { caller } }: Context<Guarded>,
  { host }: PageServices,
  projects: string[] = [],
): PageView {
  return {
    now: host.now(),
    projects,
    mayEdit: mayCall(caller, editList),
    mayDismiss: mayCall(caller, dismissList),
    mayReadHistory: mayReadHistory(caller),
  }
}

/** Allows the page's own inline style sheets, by their hashes, and nothing else inline or remote. */
async function policyFor(page: string): Promise<string> {
  const hashes = await Promise.all(
    [...page.matchAll(/<style[^>]*>(.*?)<\/style>/gs)].map(async ([, css]) => {
      return `'sha256-${encodeBase64(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(css)))}'`
    }),
  )
  const own = ['script-src', 'connect-src', 'img-src', 'manifest-src', 'worker-src', 'form-action'].map(
    (kind) => `${kind} 'self'`,
  )
  return [
    "default-src 'none'",
    `style-src ${hashes.join(' ')}`,
    ...own,
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ')
}

export function createSite({ asset }: Host): Site {
  const templates = new Map<string, Template>()

  async function load(name: string): Promise<Template> {
    const bytes = await asset(`/${name}.html`)
    if (!bytes) throw new OndeckError('unavailable', 'The site has not been built. Run `npm run build`.')
    const page = new TextDecoder().decode(bytes)
    const start = page.indexOf(SLOT_START)
    const end = page.lastIndexOf(SLOT_END)
    const [before, after] = [page.slice(0, start), page.slice(end + SLOT_END.length)]
    return { before, built: page.slice(start + SLOT_START.length, end), after, policy: await policyFor(before) }
  }

  async function template(name: string): Promise<Template> {
    const found = templates.get(name) ?? (await load(name))
    templates.set(name, found)
    return found
  }

  return {
    template,
    async page(c, name, content, { status = 200, title, live } = {}) {
      const { before, after, policy } = await template(name)
      const titleTag = title && String(await html`<title>${title} · ondeck</title>`)
      const head = titleTag ? before.replace(/<title>.*?<\/title>/, () => titleTag) : before
      return c.html(head + (await content) + after, status, {
        // Tells the browser's scripts that ondeck answered, and not a proxy in front of it.
        'ondeck-page': live ? 'live' : 'plain',
        'content-security-policy': policy,
        'cache-control': 'private, no-store',
        'referrer-policy': 'same-origin',
        'x-content-type-options': 'nosniff',
        'x-robots-tag': 'noindex',
      })
    },
  }
}
