import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import axe from 'axe-core'
import { chromium, type Page } from 'playwright-core'

export const CHROMIUM = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync)

export const launchBrowser = () =>
  chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  })

/** What axe finds on a page, as one line a rule. */
export async function violations(page: Page): Promise<string[]> {
  const found = await page.evaluate(`${axe.source}; axe.run({ preload: false })`)
  return found.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)
}
