import type { Context } from 'hono'
import { encodeBase64 } from 'hono/utils/encode'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import type { Html } from '../../../brief/html/item.ts'
import { SLOT_END, SLOT_START } from '../../../brief/html/page.ts'
import { OndeckError } from '../../../errors.ts'
import type { Auth } from '../auth.ts'
import type { Edge } from '../edge.ts'
import type { Host } from '../host.ts'

interface Template {
  before: string
  /** What the build put between the markers. */
  built: string
  after: string
  policy: string
}

/** The pages that Astro built. */
export interface Site {
  template(name: string): Promise<Template>
  /** Answers with a page, and `content` between its markers. */
  page(c: Context, name: string, content: Html | string, status?: ContentfulStatusCode): Promise<Response>
}

/** What every page's route works with. */
export interface Pages {
  host: Host
  auth: Auth
  edge: Edge
  site: Site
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
    async page(c, name, content, status = 200) {
      const { before, after, policy } = await template(name)
      return c.html(before + (await content) + after, status, {
        'content-security-policy': policy,
        'cache-control': 'private, no-store',
        'referrer-policy': 'same-origin',
        'x-content-type-options': 'nosniff',
        'x-robots-tag': 'noindex',
      })
    },
  }
}
