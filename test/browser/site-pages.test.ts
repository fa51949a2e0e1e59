import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { violations } from '../support/browser.ts'
import { hoursAgo } from '../support/cli.ts'
import { EXAMPLE, exampleTime, playNight } from '../support/example.ts'
import { button, describeSite, itemOf, PATIENT, PHONE, shows } from './site.ts'

const HOSTILE =
  '<img src=x onerror=alert(1)> [go](javascript:alert(2)) ![pic](http://127.0.0.1:9/a.png) </title><script>alert(3)</script>'

describeSite((site) => {
  let played = false
  /** The example after its night, on a branch, with an earlier hand-off, a parallel list and a session since. */
  async function busyProject() {
    if (!played) playNight(site.github)
    played = true
    const project = 'acme/web'
    const earlier = await site.publish(['Rotate the keys'], { project, branch: 'main', at: hoursAgo(40) })
    await site.publish(['Index the searches'], { project, branch: 'searches', at: hoursAgo(20) })
    const { path, published } = await site.publish(EXAMPLE, { project, branch: 'main', at: exampleTime() })
    const sessions = [
      { session_id: 'abc', at: hoursAgo(2), last_answer: 'A fixture is missing.', resume: 'codex resume abc' },
    ]
    await site.server.json('/api/since', { project, handoff: published, commits: 3, sessions })
    await site.server.json('/api/refresh', { project })
    return { project, path, published, earlier: earlier.published }
  }

  test('shows cues, what was left out and what happened since, with JavaScript off', async () => {
    const { project, path, published } = await busyProject()
    await site.server.json('/api/revisions', { project, handoff: published, summary: 'Looked', changes: [] })
    const page = await site.open(path, { javaScriptEnabled: false })
    await shows(page, '.is-ready').toMatch(/turn exports back on.*Ready #41 merged/s)
    await shows(page, '#list').toMatch(/#43 open, CI failed.*Check api#7 merged.*waiting on api#12/s)
    await shows(page, '#glance').toMatch(/Ready\s+After #41 merges.*Finished\s+Land the CSV/s)
    await shows(page, '#beside').toMatch(/New since the hand-off.*Login loops.*Looked\s+judgment by owner/s)
    for (const fold of ['#left-out', '#since', '#finished']) await page.locator(`${fold} > summary`).click()
    await shows(page, '#left-out').toMatch(/left out 1 open item\s+Rotate the keys/)
    await shows(page, '#since').toMatch(/3 commits, 1 session.*A fixture is missing.*codex resume abc/s)
    await shows(page, '#finished').toContain('#41 merged: "Stream CSV exports"')
  })

  test('opens a parallel list, edits it, and dismisses it', async () => {
    const { path } = await busyProject()
    const page = await site.open(path)
    await page.getByRole('link', { name: 'List on searches' }).click()
    await page.getByLabel('New item').fill('Test the index')
    await button(page, 'Add').click()
    await shows(page, '.tally').toContain('2 open')
    await page.getByRole('link', { name: 'List on main' }).click()
    await shows(page, '.other').toMatch(/searches\s+2 open/)
    await page.getByText('Dismiss…').click()
    await button(page, 'Dismiss this list').click()
    await shows(page, '.other').toBe('')
    await shows(page, '#list').toContain('Ship rate limits')
  })

  test('starts the work high on the first screen, clamps a long item, and folds notes away', async () => {
    const long = `Move the importer. ${'It has many steps, and each of them needs care. '.repeat(12)}The end.`
    const { path } = await site.publish(['Blockers: none', long, 'Fix the build'])
    const page = await site.open(path, { javaScriptEnabled: false })
    const first = page.locator('.item').first()
    const clamped = await first.boundingBox()
    expect(clamped.y).toBeLessThan(200)
    expect(clamped.height).toBeLessThan(130)
    expect((await page.locator('.freshness').boundingBox()).height).toBeLessThan(40)
    await shows(page, '.tally').toBe('2 open')
    await shows(page, '#asides').toBe('Notes in the list 1')
    await page.getByLabel('All of item').click()
    expect((await first.boundingBox()).height).toBeGreaterThan(300)
  })

  test('links each item to its sessions, by its references or its words', async () => {
    const { path } = await site.publish(['Fix the flaky test (#38)', 'Write the "setup" guide'], {
      project: 'acme/links',
    })
    const page = await site.open(path)
    async function queryOf(text: string) {
      const href = await itemOf(page, text).locator('a[href^="/sessions"]').first().getAttribute('href')
      const searchPage = await page.evaluate(async (address) => (await fetch(address)).url, href)
      return Object.fromEntries(new URL(searchPage).searchParams)
    }
    expect(await queryOf('flaky')).toEqual({
      ref: 'acme/links#38',
      words: 'Fix the flaky test (#38)',
      current_project: 'acme/links',
    })
    expect(await queryOf('guide')).toEqual({ q: 'Write the setup guide', project: 'acme/links' })
  })

  test("leads an item's relative link to the file on GitHub, and names the file in the rest", async () => {
    const markdown =
      '## Background\n\nSee [the design](docs/design.md).\n\n## Next steps\n\n- Follow [the plan](docs/plan.md)\n'
    const { project, path } = await site.publish(markdown)
    const page = await site.open(path)
    const href = await page.getByRole('link', { name: 'the plan' }).getAttribute('href')
    expect(href).toBe(`https://github.com/${project}/blob/HEAD/docs/plan.md`)
    await page.locator('#rest > summary').click()
    await shows(page, '#parts').toContain('See the design (docs/design.md).')
  })

  test('shows every project at /, with what needs attention first', async () => {
    const { project } = await busyProject()
    const quiet = await site.publish(['Water the plants'], { at: hoursAgo(0) })
    await site.server.json(`/api/history/run/append?project=${project}`, 'still working\n')
    // KV's list of projects follows a moment later, and until then `/` is one project's list.
    await expect.poll(async () => (await site.server.request('/')).text(), PATIENT).toMatch(/Ship rate.*Water the/s)
    const page = await site.open('/')
    expect(await page.locator('.project h2').allInnerTexts()).toEqual([project, quiet.project])
    await shows(page, '.project').toMatch(
      /14 h ago.*Ship rate limits.*Ready After #41.*CI failed: #43.*1 session running.*List on searches 1 open/s,
    )
    await page.getByRole('main').getByRole('link', { name: quiet.project }).click()
    await shows(page, '#list').toContain('Water the plants')
  })

  test('gives an earlier hand-off its own title, a local date and a way back, and no controls', async () => {
    const { project, path } = await site.publish(['Earlier work'], { at: '2026-03-01T22:30:00Z' })
    await site.publish(['Later work'], { project })
    const page = await site.open(path, { timezoneId: 'Asia/Tokyo', locale: 'en-GB' })
    await page.getByRole('link', { name: 'Earlier hand-offs' }).click()
    await page.getByRole('link', { name: '2 Mar 2026, 07:30' }).click()
    await shows(page).toMatch(/earlier.*The hand-off of 2 Mar 2026, 07:30.*Earlier work/s)
    await expect.poll(() => page.title(), PATIENT).toContain(`${project}, hand-off of 2 Mar 2026, 07:30`)
    expect(await page.locator('main form').count()).toBe(0)
    await page.getByRole('link', { name: 'Back to the current list' }).click()
    await shows(page, '#list').toContain('Later work')
  })

  test('says that a mistyped project does not exist, and names those that do', async () => {
    const { project } = await site.publish(['Fix the build'])
    const page = await site.open('/')
    expect((await page.goto('/?project=acme/typo')).status()).toBe(404)
    await shows(page, 'main').toMatch(new RegExp(`no project called acme/typo.*${project}`, 's'))
  })

  test('shows a limited token only its projects, and nothing from history', async () => {
    const { project, path } = await busyProject()
    const secret = await site.publish(['A private plan'], { project: 'acme/secret' })
    const { token } = await site.server.json('/api/tokens', { scope: 'edit', project, history: false })
    for (const address of ['/', path, `/handoffs?project=${project}`, `/rest?project=${project}`, '/?project=x/y']) {
      const text = await (await site.server.request(address, { token })).text()
      expect(text, address).not.toMatch(/acme(\/|%2F)secret|private plan|href="\/(history|log)|fixture is missing/)
    }
    for (const page of ['/', '/handoffs', '/rest']) {
      expect((await site.server.request(`${page}?project=${secret.project}`, { token })).status, page).toBe(403)
    }
  })

  test('keeps hostile text as text, wherever it comes from', async () => {
    const project = 'acme/bad'
    site.github.issue(`${project}#1`, { title: HOSTILE, createdAt: hoursAgo(1) })
    await site.publish([`Dropped ${HOSTILE}`], { project, branch: 'main', at: hoursAgo(9) })
    await site.publish([`Other ${HOSTILE}`], { project, branch: HOSTILE, at: hoursAgo(8) })
    const markdown = `## About ${HOSTILE}\n\n${HOSTILE}\n\n## Next steps\n\n- Work ${HOSTILE}\n`
    const { path, published, items } = await site.publish(markdown, { project, source: HOSTILE, branch: 'main' })
    const changes = [{ op: 'note', item: items[0].id, text: HOSTILE }]
    await site.server.json('/api/revisions', { project, handoff: published, summary: HOSTILE, changes })
    await site.server.json('/api/refresh', { project })
    await site.publish(['Other work'])
    const page = await site.open(path, {}, { name: HOSTILE.slice(0, 90) })
    await page.getByLabel('New item').fill(`Typed ${HOSTILE}`)
    await button(page, 'Add').click()
    await shows(page, '#list').toContain('added by <img')
    await shows(page, '#new').toContain(HOSTILE)
    for (const address of [
      path,
      '/',
      `/rest?project=${project}`,
      `/handoffs?project=${project}`,
      `/?project=${HOSTILE}`,
    ]) {
      await page.goto(address)
      expect(await page.locator('main img, main script, a[href^="javascript"]').count(), address).toBe(0)
    }
  })

  test('sends a list of 30 items within 14 kB, with nothing that blocks its paint', async () => {
    const items = Array.from({ length: 30 }, (_, index) => `Review ${crypto.randomUUID()} (#${index + 1})`)
    const page = await (await site.server.request((await site.publish(items)).path)).text()
    expect(page.match(/data-item=/g)).toHaveLength(30)
    expect(gzipSync(page).length).toBeLessThanOrEqual(14_000)
    expect(page).not.toMatch(/<link[^>]*stylesheet|<script(?![^>]*type="module")/)
  })

  test.each(['light', 'dark'] as const)('gives axe no violation, and fits a phone, in %s', async (colorScheme) => {
    const page = await site.open('/', { colorScheme })
    async function expectClean(what: string) {
      expect(await violations(page), what).toEqual([])
      expect(await page.evaluate('document.documentElement.scrollWidth'), what).toBeLessThanOrEqual(PHONE.width)
    }
    await expectClean('the welcome')
    const { project, path, earlier } = await busyProject()
    await site.edit(project, { op: 'snooze', item: 7, until: '3d' })
    await site.publish(['Other work'])
    const others = [`/handoffs?project=${project}`, `/rest?project=${project}`, `${path}&handoff=${earlier}`]
    for (const address of ['/', ...others, '/?project=none', '/pair', '/nowhere', path]) {
      await page.goto(address)
      await page.evaluate("for (const fold of document.querySelectorAll('main details:not(.popup)')) fold.open = true")
      await expectClean(address)
    }
    await page.locator('#parts').waitFor()
    site.goOffline()
    await button(page, 'Done: item 3').click()
    await page.getByLabel('Actions for item 4').click()
    await shows(page, '#offline').toContain('1 edit')
    await expectClean('offline, with a menu open')
  })
})
