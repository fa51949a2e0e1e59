import { beforeAll, describe, expect, test } from 'vitest'
import { answers, asks, runs, transcript } from '../search/sessions.ts'
import { CHROMIUM, violations } from '../support/browser.ts'
import { eventually, press, shows, showsAll, topOf, useHistorySite } from './history-site.ts'
import { poke } from './site.ts'

const BUILDS = 230

describe.skipIf(!CHROMIUM)('the search page', () => {
  const site = useHistorySite('node')
  const rowCount = (page) => eventually(() => page.locator('.session').count())

  beforeAll(async () => {
    const pieces = Array.from({ length: BUILDS }, (_, number) => ({
      id: `build-${number}`,
      name: `Build ${number}.`,
      project: 'acme/ci',
      created_at: Date.now() - number * 60_000,
      text: 'nightly output\n',
      after: null,
      mark: 'end',
    }))
    await site.server.json('/api/history/upload', { pieces })
    const mended = [asks('Mend the hook'), runs('npm test', 'webhook timed out'), answers('I raised the limit.')]
    await site.append('api', transcript(...mended, asks('Closes #7')), 'project=acme/api&ended=true')
    await site.append('web', 'webhook sent\ngh pr checkout 41\n', 'project=acme/web&name=Deploy&ended=true')
    await site.append('noise', 'GET /api/7 200\n#41 [build 3/9] RUN make\n', 'project=acme/web&ended=true')
  })

  test('searches as one types, and shows each hit with its outcome and what it lacks', async () => {
    const page = await site.open('/history')
    await page.getByRole('searchbox').pressSequentially('why did webhooks time out')
    await shows(page, '#status').toBe('2 sessions for “why did webhooks time out”')
    await shows(page, '.session').toMatch(/Mend the hook.*webhook timed out.*outcome I raised the limit\./is)
    await shows(page, '.session:last-child').toMatch(/Deploy.*missing time/is)
  })

  test('filters by project, agent and date, and keeps the filters in the address', async () => {
    const page = await site.open('/history?q=webhook', { timezoneId: 'America/Los_Angeles' })
    await page.getByLabel('Project', { exact: true }).selectOption('acme/web')
    await showsAll(page, '.name').toEqual(['Deploy'])
    await page.getByLabel('Project', { exact: true }).selectOption('')
    await page.getByLabel('Agent').selectOption('Claude Code')
    await showsAll(page, '.name').toEqual(['Mend the hook'])
    await page.getByLabel('Date').selectOption('Past week')
    await shows(page, '#status').toBe('No session matches.')

    // The session started on 4 March in UTC, and on the 3rd for this reader.
    await page.getByLabel('Date').selectOption('Between…')
    await page.getByLabel('From').fill('2026-03-03')
    await page.getByLabel('To', { exact: true }).fill('2026-03-03')
    await eventually(() => new URL(page.url()).search).toBe(
      '?q=webhook&source=claude&since=2026-03-03&until=2026-03-03',
    )
    await page.reload()
    await showsAll(page, '.name').toEqual(['Mend the hook'])
    expect(await page.getByLabel('Agent').inputValue()).toBe('claude')
    expect(await page.getByLabel('From').inputValue()).toBe('2026-03-03')
  })

  test('offers a search without the filters where they leave nothing', async () => {
    const page = await site.open('/history?ref=acme/api%2399&words=Mend+the+hook')
    await press(page, 'Search all sessions for “Mend the hook”')
    await shows(page, '.name').toBe('Mend the hook')
    expect(await page.locator('#unfilter').isHidden()).toBe(true)

    await page.goBack()
    await page.getByRole('searchbox').fill('checkout')
    await press(page, 'Search all sessions for “checkout”')
    await showsAll(page, '.name').toEqual(['Deploy'])
  })

  test("lists the sessions that worked on any of an item's references", async () => {
    const page = await site.open('/history?ref=acme/api%237,acme/web%2341')
    await eventually(async () => (await page.locator('.name').allInnerTexts()).sort()).toEqual([
      'Deploy',
      'Mend the hook',
    ])
    await page.getByRole('link', { name: 'Deploy' }).click()
    await showsAll(page, '#log mark').toEqual(['gh pr checkout 41'])
    await page.goBack()
    await press(page, /remove this filter/)
    await rowCount(page).toBe(30)
  })

  test.each(['q=nightly', 'project=acme/ci'])(
    'pages %s to the end, each row once, as sessions arrive',
    async (query) => {
      const page = await site.open(`/history?${query}`)
      await rowCount(page).toBe(30)
      await site.append(`late-${query[0]}`, 'nightly output\n', 'project=acme/ci&name=Late')
      while (await page.locator('#more').isVisible()) {
        const before = await page.locator('.session').count()
        await press(page, 'Show more')
        await rowCount(page).toBeGreaterThan(before)
      }
      const builds = (await page.locator('.name').allInnerTexts()).filter((name) => name !== 'Late')
      expect(builds).toEqual(Array.from({ length: BUILDS }, (_, number) => `Build ${number}.`))
    },
  )

  test("keeps the reader's place through Back and reload", async () => {
    const row = '.name:text-is("Build 50.")'
    const page = await site.open('/history?q=nightly')
    await press(page, 'Show more')
    await page.locator(row).evaluate((element) => element.scrollIntoView({ block: 'center' }))
    const top = await topOf(page, row)
    await page.locator(row).click()
    await shows(page, '#name').toBe('Build 50.')
    await page.goBack()
    await eventually(() => topOf(page, row)).toBeCloseTo(top, -0.5)
    await page.reload()
    await eventually(() => topOf(page, row)).toBeCloseTo(top, -0.5)
  })

  test('keeps its rows when a request fails, and offers it again', async () => {
    const page = await site.open('/history?q=nightly')
    await rowCount(page).toBe(30)
    await page.route(/api\/history/, (route) => route.abort())
    await press(page, 'Show more')
    await shows(page, '#problem').toContain('The server cannot be reached.')
    await rowCount(page).toBe(30)
    await page.unrouteAll()
    await press(page, 'Try again')
    await rowCount(page).toBe(60)
  })

  test('drops a session that is forgotten', async () => {
    await site.append('private', 'the merger plan\n')
    const page = await site.open('/history?q=merger')
    await rowCount(page).toBe(1)
    await site.forget('private')
    await poke(page)
    await rowCount(page).toBe(0)
  })

  test.each(['light', 'dark'] as const)('is accessible in %s', async (colorScheme) => {
    for (const query of ['', 'q=webhook+time&since=2020-01-01&match=any', 'ref=nonsense']) {
      const page = await site.open(`/history?${query}`, { colorScheme })
      await page.waitForLoadState('networkidle')
      expect(await violations(page), query).toEqual([])
      expect(await page.evaluate('document.documentElement.scrollWidth'), query).toBeLessThanOrEqual(390)
    }
  })
})
