import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import axe from 'axe-core'
import type { Browser, BrowserContextOptions, Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { list, signed } from '../support/app.ts'
import { CHROMIUM, launchBrowser } from '../support/browser.ts'
import { createUser, hoursAgo, ROOT, type User } from '../support/cli.ts'
import { EXAMPLE, exampleTime, playNight } from '../support/example.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'
import { startRelay } from '../support/relay.ts'
import { type Server, startRuntime } from '../support/runtimes.ts'

const PATIENT = { timeout: 30_000 }
const HOSTILE =
  '<img src=x onerror=alert(1)> [go](javascript:alert(2)) ![pic](http://127.0.0.1:9/a.png) <script>alert(3)</script>'

describe.skipIf(!CHROMIUM)('in Chromium', () => {
  let github: GitHubStandIn
  let server: Server
  let relay: Awaited<ReturnType<typeof startRelay>>
  let browser: Browser
  let user: User
  /** Dialogs, script errors, policy violations and requests to elsewhere. */
  let alarms: string[] = []

  async function signedIn(path = '/?project=acme/web', options: BrowserContextOptions = {}) {
    const context = await browser.newContext({ viewport: { width: 390, height: 844 }, ...options })
    const page = await context.newPage()
    page.on('dialog', (dialog) => alarms.push(dialog.message()))
    page.on('pageerror', (error) => alarms.push(error.message))
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && alarms.push(message.text()))
    page.on('request', (request) => request.url().startsWith(relay.url) || alarms.push(request.url()))
    await page.goto((await user.json(['pair', '--url', relay.url])).url)
    await page.getByRole('button', { name: 'Sign in' }).click()
    await page.waitForURL(`${relay.url}/`)
    await page.goto(relay.url + path)
    return page
  }
  const shows = (page: Page, selector = 'body') =>
    expect.poll(() => page.locator(selector).first().innerText(), PATIENT)

  beforeAll(async () => {
    github = await startGitHub()
    playNight(github)
    server = await startRuntime('node', { GITHUB_API_URL: github.url })
    relay = await startRelay(server.url)
    user = createUser(server.env)
    browser = await launchBrowser()
    const { published, items } = await server.json('/api/handoffs', {
      project: 'acme/web',
      markdown: EXAMPLE,
      at: exampleTime(),
    })
    await server.json('/api/revisions', {
      project: 'acme/web',
      handoff: published,
      summary: 'Looked',
      changes: [{ op: 'note', item: items[2].id, text: 'A note' }],
    })
    await server.cron()
    await server.json('/api/history/old/append?ended=true&name=Old work', 'we discussed #38 and a zeppelin\n')
    await server.json(
      '/api/history/build/append?name=Nightly build',
      `${'filler line\n'.repeat(20_000)}the zeppelin ${HOSTILE}\n${'more filler\n'.repeat(200)}`,
    )
  })
  afterEach(async () => {
    relay.fault = undefined
    await Promise.all(browser.contexts().map((context) => context.close()))
    const raised = alarms
    alarms = []
    expect(raised).toEqual([])
  })
  afterAll(async () => {
    await browser?.close()
    relay.close()
    await server.close()
    await github.close()
    user.remove()
  })

  test('pairs once, with a cookie that no script can read', async () => {
    const page = await signedIn()
    await shows(page, 'h1').toBe('acme/web')
    expect([await page.evaluate('document.cookie'), (await page.context().cookies()).length]).toEqual(['', 1])
    const stranger = await browser.newPage()
    await stranger.goto(relay.url)
    await shows(stranger, 'h1').toBe('Sign in to ondeck')
  })

  test('shows the reconciled list with JavaScript off', async () => {
    const page = await signedIn(undefined, { javaScriptEnabled: false })
    await shows(page).toMatch(
      /provisional.*checked.*#43 open, CI failed.*Finished.*New since the hand-off.*Login loops/s,
    )
    await page.locator('#finished summary').click()
    await shows(page, '#finished').toContain('#41 merged: "Stream CSV exports"')
  })

  test('strikes an item on the open page after a signed webhook, and keeps what is unfolded', async () => {
    const page = await signedIn()
    await page.locator('#finished summary').click()
    await page.evaluate('window.sameDocument = true')
    github.merge('acme/api#12')
    await server.request('/webhooks/github', await signed(github.delivery('acme/api#12', 'closed')))
    await shows(page, '#finished').toContain('Approve the schema change')
    expect(await page.evaluate('window.sameDocument')).toBe(true)
  })

  test('rests while hidden', async () => {
    const page = await signedIn(undefined, { serviceWorkers: 'block' })
    await page.clock.install()
    await page.addInitScript("Object.defineProperty(document, 'hidden', { get: () => !window.shown })")
    await page.reload()
    await page.evaluate('window.polls = 0; window.fetch = async () => { window.polls++; throw new Error() }')
    await page.clock.runFor(60_000)
    expect(await page.evaluate('window.polls')).toBe(0)
    await page.evaluate("window.shown = true; document.dispatchEvent(new Event('visibilitychange'))")
    expect(await page.evaluate('window.polls')).toBe(1)
  })

  test('offline, shows the last list with its true age; signing out clears that copy', async () => {
    const page = await signedIn()
    const kept = () =>
      page.evaluate(async () =>
        (await caches.has('ondeck')) ? (await (await caches.open('ondeck')).keys()).map(({ url }) => url).join() : '',
      )
    await expect.poll(kept, PATIENT).toMatch(/(?=.*project=acme)(?=.*phrases)(?=.*polling)/)
    relay.fault = (incoming) => incoming.destroy()
    await page.clock.setFixedTime(Date.now() + 3.5 * 3_600_000)
    await page.reload()
    await shows(page).toMatch(/17 h ago.*checked 3 h ago.*Fix the flaky.*Offline/s)

    relay.fault = undefined
    await page.locator('#menu summary').click()
    await page.getByRole('button', { name: 'Sign out' }).click()
    await shows(page, 'h1').toBe('Sign in to ondeck')
    expect(await kept()).toBe('')
  })

  test('can be installed to the home screen', async () => {
    const page = await signedIn()
    const session = await page.context().newCDPSession(page)
    const { errors, data } = await session.send('Page.getAppManifest')
    expect([errors, JSON.parse(data).display]).toEqual([[], 'standalone'])
    const { installabilityErrors } = await session.send('Page.getInstallabilityErrors')
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([])
  })

  test('keeps hostile text in a hand-off, a title and a revision inert', async () => {
    github.issue('acme/bad#1', { title: HOSTILE, createdAt: hoursAgo(1) })
    const { published, items } = await server.json('/api/handoffs', {
      project: 'acme/bad',
      source: HOSTILE,
      markdown: list(`Work ${HOSTILE}`),
      at: hoursAgo(5),
    })
    const changes = [
      { op: 'note', item: items[0].id, text: HOSTILE },
      { op: 'add', text: `More ${HOSTILE}`, reason: HOSTILE },
    ]
    await server.json('/api/revisions', { project: 'acme/bad', handoff: published, summary: HOSTILE, changes })
    await server.cron()
    const page = await signedIn('/?project=acme/bad')
    await shows(page, '#new').toContain(HOSTILE)
    expect(await page.locator('main img, main script, a[href^="javascript"]').count()).toBe(0)
  })

  test('switches project, and opens an earlier hand-off', async () => {
    for (const [work, age] of [
      ['Earlier work', 9],
      ['Later work', 1],
    ] as const) {
      await server.json('/api/handoffs', { project: 'second', markdown: list(work), at: hoursAgo(age) })
    }
    const page = await signedIn()
    await page.locator('#menu summary').click()
    await page.getByRole('link', { name: 'second' }).click()
    await page.getByRole('link', { name: 'Earlier hand-offs' }).click()
    await page.locator('main li a').last().click()
    await shows(page).toMatch(/an earlier hand-off.*Earlier work/s)
  })

  test('searches as one types, shows the Live badge, opens the hit and follows the session', async () => {
    const page = await signedIn('/history')
    await shows(page, '#results').toMatch(/Nightly build.*Old work/s)
    await page.getByRole('searchbox').pressSequentially('zeppelins')
    await shows(page, '#results mark').toBe('zeppelin')
    await expect.poll(() => page.locator('.session:has(.live) .name').allInnerTexts()).toEqual(['Nightly build'])
    await page.getByRole('link', { name: 'Nightly build' }).click()
    await shows(page, 'mark.hit').toBe('zeppelin')
    const { y } = await page.locator('mark.hit').boundingBox()
    expect(y > 0 && y < 844).toBe(true)
    await shows(page, '#log').toContain(HOSTILE)
    await server.json('/api/history/build/append', 'and now it lands\n')
    await shows(page, '#log').toContain('more filler\nand now it lands')
  })

  test('links an item to the sessions that mention its references', async () => {
    const page = await signedIn()
    await page.getByRole('link', { name: /Sessions that mention Fix the flaky/ }).click()
    await expect.poll(() => page.locator('.name').allInnerTexts(), PATIENT).toEqual(['Old work'])
  })

  test.each(['light', 'dark'] as const)('gives axe no violation in %s', async (colorScheme) => {
    const page = await signedIn(undefined, { colorScheme })
    for (const path of [
      '/?project=acme/web',
      '/?project=none',
      '/handoffs?project=acme/web',
      '/history?q=zeppelin',
      '/log?id=old&offset=0&mark=zeppelin',
      '/pair',
    ]) {
      await page.goto(relay.url + path, { waitUntil: 'networkidle' })
      await page.evaluate("for (const fold of document.querySelectorAll('main details')) fold.open = true")
      const { violations } = await page.evaluate(`${axe.source}; axe.run({ preload: false })`)
      expect([path, violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)]).toEqual([path, []])
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(390)
    }
  })

  test.each(['a file', 'the server'])(
    '`astro build` puts the list from %s in the page, as unreconciled',
    async (origin) => {
      const out = join(ROOT, 'node_modules', '.cache', 'built-site')
      const env = {
        ...user.env,
        ONDECK_PROJECT: 'acme/web',
        ONDECK_FROM: origin === 'a file' ? user.write('HANDOFF.md', EXAMPLE) : '',
      }
      execFileSync(
        process.execPath,
        [join(ROOT, 'node_modules', 'astro', 'bin', 'astro.mjs'), 'build', '--outDir', out],
        { cwd: ROOT, env, stdio: 'pipe' },
      )
      const page = await (await browser.newContext({ javaScriptEnabled: false })).newPage()
      await page.setContent(readFileSync(join(out, 'index.html'), 'utf8'))
      await shows(page).toMatch(/unreconciled.*Land the CSV export fix.*Ship rate limits/s)
      expect(readFileSync(join(out, 'shell.html'), 'utf8')).not.toContain('CSV')
    },
  )
})
