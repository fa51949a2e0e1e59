import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, expect } from 'vitest'
import { launchBrowser } from '../support/browser.ts'
import { createUser, type User } from '../support/cli.ts'
import { type Runtime, type Server, startRuntime } from '../support/runtimes.ts'

const PATIENT = { timeout: 30_000 }

export const eventually = <Value>(read: () => Value) => expect.poll(read, PATIENT)
export const shows = (page: Page, selector: string) => eventually(() => page.locator(selector).first().innerText())
export const showsAll = (page: Page, selector: string) => eventually(() => page.locator(selector).allInnerTexts())
export const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).click()

/** An element's distance from the top of the window. */
export const topOf = async (page: Page, selector: string) =>
  Math.round((await page.locator(selector).first().boundingBox())?.y ?? Number.NaN)

/** Whether the reader sees the element: it is in the window, and under no bar. */
export const isSeen = (page: Page, selector: string) =>
  page.locator(selector).evaluate((element) => {
    const { x, y, height } = element.getClientRects()[0]
    return element.contains(document.elementFromPoint(x + 2, y + Math.min(height / 2, 8)))
  })

/** A server and a paired phone-sized browser for one file of tests. A script error or an outside request fails a test. */
export function useHistorySite(runtime: Runtime) {
  let browser: Browser
  let paired: BrowserContextOptions['storageState']
  const contexts: BrowserContext[] = []
  const alarms: string[] = []

  const site = {
    server: undefined as unknown as Server,
    user: undefined as unknown as User,
    append: (id: string, log: string, query = '') => site.server.json(`/api/history/${id}/append?${query}`, log),
    forget: (id: string) => site.server.json(`/api/history/${id}`, undefined, { method: 'DELETE' }),
    async open(path: string, options: BrowserContextOptions = {}) {
      const phone = { viewport: { width: 390, height: 844 }, serviceWorkers: 'block' as const }
      const context = await browser.newContext({ ...phone, storageState: paired, ...options })
      contexts.push(context)
      const page = await context.newPage()
      page.on('dialog', (dialog) => alarms.push(dialog.message()))
      page.on('pageerror', (error) => alarms.push(error.message))
      page.on('console', (message) => /Content Security Policy/.test(message.text()) && alarms.push(message.text()))
      page.on('request', (request) => request.url().startsWith(site.server.url) || alarms.push(request.url()))
      await page.goto(new URL(path, site.server.url).href)
      return page
    },
  }

  beforeAll(async () => {
    site.server = await startRuntime(runtime)
    site.user = createUser(site.server.env)
    browser = await launchBrowser()
    const page = await site.open((await site.user.json(['pair', '--url', site.server.url])).url)
    await press(page, 'Sign in')
    await page.waitForURL(`${site.server.url}/`)
    paired = await page.context().storageState()
  })
  afterEach(async () => {
    for (const context of contexts.splice(0)) await context.close()
    expect(alarms.splice(0)).toEqual([])
  })
  afterAll(async () => {
    await browser?.close()
    await site.server?.close()
    site.user?.remove()
  })
  return site
}
