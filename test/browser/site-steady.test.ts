import { expect, test } from 'vitest'
import { signed } from '../support/app.ts'
import { hoursAgo } from '../support/cli.ts'
import { button, describeSite, itemOf, PATIENT, poke, shows } from './site.ts'

const TASKS = Array.from({ length: 30 }, (_, index) => `Write chapter ${index + 1} of the guide`)

const setHidden = (page, hidden: boolean) =>
  page.evaluate(
    `Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true }); document.dispatchEvent(new Event('visibilitychange'))`,
  )

describeSite((site) => {
  test('stays on its project when another gets a wrap-up', async () => {
    const { project } = await site.publish(['Fix the build'])
    const page = await site.open('/')
    await site.publish(['Other work'], { at: hoursAgo(0) })
    await site.edit(project, { op: 'add', text: 'Added later' })
    await shows(page, '#list').toMatch(/Fix the build.*Added later/s)
  })

  test('stays on its list when another checkout wraps up, and follows its own next hand-off', async () => {
    const { project, path } = await site.publish(['Fix the build'], { branch: 'main' })
    const page = await site.open(path)
    await site.publish(['Other work'], { project, branch: 'feature', at: hoursAgo(1) })
    await shows(page, '.other').toContain('List on feature')
    await shows(page, '#list').toContain('Fix the build')
    await site.publish(['Ship it'], { project, branch: 'main', at: hoursAgo(0) })
    await shows(page, '#list').toContain('Ship it')
  })

  test('comes back from History to the same project', async () => {
    const { project, path } = await site.publish(['Fix the build'])
    await site.publish(['Other work'], { at: hoursAgo(0) })
    const page = await site.open(path)
    await page.getByRole('link', { name: 'History' }).click()
    await page.waitForURL(/history/)
    await page.goto('/history?q=anything')
    await page.getByRole('link', { name: 'List', exact: true }).click()
    await shows(page, 'h1').toBe(project)
  })

  test('keeps the place, the selection, the folds and what is being typed through an update', async () => {
    const { project, path, published } = await site.publish([...TASKS, '[x] Outline it'])
    const page = await site.open(path)
    await page.locator('#finished > summary').click()
    await page.getByLabel('New item').fill('Half a thou')
    const reading = itemOf(page, 'chapter 20 ')
    await reading.locator('.text p').selectText()
    await reading.evaluate((row) => row.scrollIntoView({ block: 'center' }))
    const { y } = await reading.boundingBox()

    const { items } = await site.brief(project)
    const changes = [
      { op: 'note', item: items[1].id, text: 'A long note. '.repeat(20) },
      { op: 'strike', item: items[4].id, reason: 'It was in the old guide' },
      { op: 'move', item: items[28].id, position: 1, reason: 'Urgent' },
    ]
    await site.server.json('/api/revisions', { project, handoff: published, summary: 'Looked', changes })
    await shows(page, '#revisions').toContain('Looked')
    expect(Math.abs((await reading.boundingBox()).y - y)).toBeLessThanOrEqual(1)
    expect(await page.evaluate('String(getSelection())')).toBe('Write chapter 20 of the guide')
    await shows(page, '#finished').toContain('Outline it')
    expect(await page.getByLabel('New item').inputValue()).toBe('Half a thou')
  })

  test('keeps an open menu, and the note in it, through an update', async () => {
    const { project, path } = await site.publish(TASKS.slice(0, 3))
    const page = await site.open(path)
    await page.getByLabel('Actions for item 2').click()
    await itemOf(page, 'chapter 2 ').getByLabel('Note').fill('Half a')
    await site.edit(project, { op: 'top', item: 3 })
    await shows(page, '#list').toMatch(/chapter 3.*chapter 1/s)
    await page.keyboard.type(' note')
    await button(page, 'Add note').click()
    await shows(page, '.note').toContain('Half a note')
  })

  test('strikes an item where it stands after a webhook, and folds it once the reader has looked away', async () => {
    const project = 'acme/hooked'
    site.github.pull(`${project}#1`, { title: 'Exports', createdAt: hoursAgo(50) })
    const { path } = await site.publish(['Write the guide', 'Merge #1', 'Call the vendor'], { project })
    await site.server.json('/api/refresh', { project })
    const page = await site.open(path)
    site.github.merge(`${project}#1`)
    await site.server.request('/webhooks/github', await signed(site.github.delivery(`${project}#1`, 'closed')))
    await shows(page, '#list').toMatch(/Write the guide.*#1 merged: "Exports".*Call the vendor/s)

    await setHidden(page, true)
    await setHidden(page, false)
    await shows(page, '#list').not.toContain('Merge #1')
    await shows(page, '#glance').toMatch(/Finished\s+Merge #1/)
  })

  test('answers an unchanged poll with 304, and a changed one with the page', async () => {
    const { project, path } = await site.publish(['Fix the build'])
    await site.server.json('/api/refresh', { project })
    const page = await site.open(path)
    await page.waitForResponse((response) => response.status() === 304, PATIENT)
    await site.edit(project, { op: 'add', text: 'Added later' })
    await poke(page)
    await shows(page, '#list').toContain('Added later')
  })

  test('rests while hidden', async () => {
    const page = await site.open((await site.publish(['Fix the build'])).path, { serviceWorkers: 'block' })
    await page.clock.install()
    await page.addInitScript("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    await page.reload()
    await page.evaluate('window.polls = 0; window.fetch = async () => { window.polls++; throw new Error() }')
    await page.clock.runFor(60_000)
    expect(await page.evaluate('window.polls')).toBe(0)
    await setHidden(page, false)
    await expect.poll(() => page.evaluate('window.polls'), PATIENT).toBeGreaterThan(0)
  })

  test('closes the menu on Escape and on a tap outside it', async () => {
    const page = await site.open((await site.publish(['Fix the build'])).path, { hasTouch: true })
    for (const close of [() => page.keyboard.press('Escape'), () => page.touchscreen.tap(20, 600)]) {
      await page.getByText('More', { exact: true }).click()
      await shows(page, '#menu').toContain('Sign out')
      await close()
      await shows(page, '#menu').toBe('More')
    }
  })
})
