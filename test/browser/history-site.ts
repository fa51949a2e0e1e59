import type { Page } from 'playwright-core'
import { expect } from 'vitest'
import type { Runtime } from '../support/runtimes.ts'
import { button, PATIENT, useSite } from './site.ts'

export const eventually = <Value>(read: () => Value) => expect.poll(read, PATIENT)
export const shows = (page: Page, selector: string) => eventually(() => page.locator(selector).first().innerText())
export const showsAll = (page: Page, selector: string) => eventually(() => page.locator(selector).allInnerTexts())
export const press = (page: Page, name: string | RegExp) => button(page, name).click()

/** An element's distance from the top of the window. */
export const topOf = async (page: Page, selector: string) =>
  Math.round((await page.locator(selector).first().boundingBox())?.y ?? Number.NaN)

/** Whether the reader sees the element: it is in the window, and under no bar. */
export const isSeen = (page: Page, selector: string) =>
  page.locator(selector).evaluate((element) => {
    const { x, y, height } = element.getClientRects()[0]
    return element.contains(document.elementFromPoint(x + 2, y + Math.min(height / 2, 8)))
  })

export function useHistorySite(runtime: Runtime) {
  const site = useSite(runtime)
  return Object.assign(site, {
    append: (id: string, log: string, query = '') => site.server.json(`/api/history/${id}/append?${query}`, log),
    forget: (id: string) => site.server.json(`/api/history/${id}`, undefined, { method: 'DELETE' }),
  })
}
