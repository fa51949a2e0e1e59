import type { Browser, BrowserContextOptions, Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest'
import { list } from '../support/app.ts'
import { CHROMIUM, launchBrowser } from '../support/browser.ts'
import { hoursAgo } from '../support/cli.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'
import { startRelay } from '../support/relay.ts'
import { type Runtime, type Server, startRuntime } from '../support/runtimes.ts'

export const PATIENT = { timeout: 30_000 }
export const PHONE = { width: 390, height: 720 }

export const shows = (page: Page, selector = 'body') =>
  expect.poll(async () => (await page.locator(selector).allInnerTexts()).join('\n'), PATIENT)

export const itemOf = (page: Page, text: string) => page.locator('.item', { hasText: text })

export const button = (within, name: string | RegExp) => within.getByRole('button', { name, exact: true })

/** Makes an open page poll now, and not at its next turn. */
export const poke = (page: Page) => page.evaluate("dispatchEvent(new Event('online'))")

/** The addresses of all that the device keeps. */
export const keptBy = (page: Page): Promise<string[]> =>
  page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()))
    return stores.flat().map(({ url }) => decodeURIComponent(url.slice(location.origin.length)))
  })

/** Waits until the page could be opened with no connection. */
export async function whenKept(page: Page, address: string) {
  await expect.poll(() => page.evaluate('Boolean(navigator.serviceWorker.controller)'), PATIENT).toBe(true)
  const scripts = await page.evaluate(() =>
    performance.getEntriesByType('resource').flatMap(({ name }) => name.match(/\/_astro\/.*/) ?? []),
  )
  await expect.poll(() => keptBy(page), PATIENT).toEqual(expect.arrayContaining([address, ...scripts]))
}

/** A server behind a relay that can misbehave, and Chromium. Each test starts with no project. */
export function useSite(runtime: Runtime) {
  let browser: Browser
  /** Dialogs, script errors, policy violations and requests to elsewhere. */
  const alarms: string[] = []
  let projects = 0

  const site = {
    github: undefined as GitHubStandIn,
    server: undefined as Server,
    relay: undefined as Awaited<ReturnType<typeof startRelay>>,

    /** Publishes a list, or any Markdown, as a new project unless `more` names one. */
    async publish(items: string[] | string, more = {}) {
      const markdown = Array.isArray(items) ? list(...items) : items
      const fields = { project: `acme/app${++projects}`, source: 'HANDOFF.md', markdown, at: hoursAgo(5), ...more }
      const brief = await site.server.json('/api/handoffs', fields)
      return { ...brief, path: `/?project=${brief.project}` }
    },
    brief: (project: string) => site.server.json(`/api/brief?project=${project}&fresh=true`),
    edit: (project: string, edit: object) => site.server.json('/api/edits', { project, ...edit }),
    link: async (pairing = {}) =>
      `${site.relay.url}/pair?code=${(await site.server.json('/api/pairings', pairing)).code}`,
    goOffline() {
      site.relay.fault = (incoming) => incoming.destroy()
    },
    goOnline() {
      site.relay.fault = undefined
    },

    /** A browser that is not signed in. */
    async newPage(options: BrowserContextOptions = {}) {
      const context = await browser.newContext({ viewport: PHONE, baseURL: site.relay.url, ...options })
      context.on('dialog', (dialog) => alarms.push(dialog.message()))
      context.on('weberror', (failure) => alarms.push(failure.error().message))
      context.on('console', (message) => /Content Security Policy/.test(message.text()) && alarms.push(message.text()))
      context.on('request', (request) => /^data:|\/\/127\.0\.0\.1:/.test(request.url()) || alarms.push(request.url()))
      return context.newPage()
    },

    /** A paired browser at `path`. */
    async open(path: string, options: BrowserContextOptions = {}, pairing = {}) {
      const page = await site.newPage(options)
      const link = new URL(await site.link(pairing))
      await page.request.post('/pair', { form: { code: link.searchParams.get('code') }, maxRedirects: 0 })
      await page.goto(path)
      return page
    },
  }

  beforeAll(async () => {
    site.github = await startGitHub()
    site.server = await startRuntime(runtime, { GITHUB_API_URL: site.github.url })
    site.relay = await startRelay(site.server.url)
    browser = await launchBrowser()
  })
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()))
    site.goOnline()
    for (const project of (await site.server.json('/api/projects')).projects) {
      await site.server.json('/api/forget', { project })
    }
    // KV's list of projects follows a moment later.
    await expect.poll(async () => (await site.server.request('/')).text(), PATIENT).toContain('Nothing on deck')
    expect(alarms.splice(0)).toEqual([])
  })
  afterAll(async () => {
    await browser?.close()
    site.relay.close()
    await site.server.close()
    await site.github.close()
  })
  return site
}

/** Runs the tests that `define` declares in Chromium, against Node and against workerd. */
export function describeSite(define: (site: ReturnType<typeof useSite>) => void) {
  describe.skipIf(!CHROMIUM).each(['node', 'workerd'] as const)('on %s', (runtime) => define(useSite(runtime)))
}
