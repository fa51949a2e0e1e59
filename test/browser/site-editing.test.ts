import { describe, expect, test } from 'vitest'
import { statesOf } from '../support/app.ts'
import { hoursAgo } from '../support/cli.ts'
import { button, describeSite, itemOf, PATIENT, poke, shows, whenKept } from './site.ts'

const WORK = ['Write the guide', 'Fix the build', 'Call the vendor']

describeSite((site) => {
  const stored = (project: string, read = statesOf) => expect.poll(async () => read(await site.brief(project)), PATIENT)
  async function menuOf(page, text: string) {
    await itemOf(page, text).getByLabel('Actions for').click()
    return itemOf(page, text)
  }

  describe.each([true, false])('with JavaScript %s', (javaScriptEnabled) => {
    test('ticks an item, leaves it in view, and undoes that', async () => {
      const { project, path } = await site.publish(WORK)
      const page = await site.open(path, { javaScriptEnabled }, { name: 'my phone' })
      await button(page, 'Done: item 2').click()
      await shows(page, '#list .struck').toMatch(/Fix the build.*struck by my phone/s)
      await stored(project).toMatchObject({ 'Fix the build': 'struck', 'Call the vendor': 'open' })
      expect((await site.brief(project)).revisions).toMatchObject([{ judgment: false, author: 'my phone' }])

      await button(page, 'Undo: item 2').click()
      await stored(project).toMatchObject({ 'Fix the build': 'open' })
      await shows(page, '.tally').toBe('3 open')
    })

    test('adds, notes, moves to the top and snoozes', async () => {
      const { project, path } = await site.publish(WORK)
      const page = await site.open(path, { javaScriptEnabled })
      await page.getByLabel('New item').fill('Buy <b>milk</b> & 茶')
      await page.keyboard.press('Enter')
      await shows(page, '.tally').toBe('4 open')
      expect(await page.getByLabel('New item').inputValue()).toBe('')

      await (await menuOf(page, 'Fix the build')).getByLabel('Note').fill('Not on a Friday')
      await page.keyboard.press('Enter')
      await shows(page, '.note').toMatch(/^note by .* Not on a Friday$/)
      await button(await menuOf(page, 'Call the vendor'), 'Move to top').click()
      await shows(page, '#list').toMatch(/Call the vendor.*moved by.*Write the guide/s)
      await button(await menuOf(page, 'Write the guide'), 'Tomorrow').click()
      await shows(page, '#snoozed > summary').toBe('Snoozed 1')
      await shows(page, '#list').not.toContain('Write the guide')

      expect((await site.brief(project)).items).toMatchObject([
        { text: 'Call the vendor' },
        { text: 'Write the guide', snoozed_until: expect.any(String) },
        { text: 'Fix the build', notes: [{ text: 'Not on a Friday' }] },
        { text: 'Buy <b>milk</b> & 茶' },
      ])
    })

    test('settles a check with one tap, either way', async () => {
      const project = `acme/checks-${javaScriptEnabled}`
      site.github.pull(`${project}#1`, { title: 'Exports', createdAt: hoursAgo(50) })
      const { path } = await site.publish(['Merge #1, then tag v1.2', 'Merge #1, then tell support'], { project })
      site.github.merge(`${project}#1`)
      await site.server.json('/api/refresh', { project })
      const page = await site.open(path, { javaScriptEnabled })
      await shows(page, '.cue').toContain('#1 merged; anything left?')
      await button(itemOf(page, 'tag v1.2'), 'Nothing left').click()
      await button(itemOf(page, 'tell support'), 'Still open').click()
      await stored(project, ({ items }) => items).toMatchObject([
        { text: 'Merge #1, then tell support', state: 'open', cue: null },
        { text: 'Merge #1, then tag v1.2', state: 'struck' },
      ])
      await shows(page, '.cue').toBe('')
    })

    test('makes one edit of a double tap', async () => {
      const { project, path } = await site.publish(WORK)
      const page = await site.open(path, { javaScriptEnabled })
      await button(page, 'Done: item 1').dblclick()
      await shows(page, '.tally').toBe('2 open · 1 finished')
      await page.getByLabel('New item').fill('Once only')
      await button(page, 'Add').dblclick()
      await shows(page, '.tally').toBe('3 open · 1 finished')
      expect((await site.brief(project)).revisions).toHaveLength(2)
    })

    test('takes a section onto the list from the rest of the hand-off, and off it again', async () => {
      const { path } = await site.publish('## Decisions\n\n- We chose **SQLite**\n\n## Next steps\n\n- Fix the build\n')
      const page = await site.open(path, { javaScriptEnabled })
      expect(await page.content()).not.toContain('SQLite')
      async function openRest() {
        await page.getByText('Rest of the hand-off', { exact: false }).first().click()
        if (!javaScriptEnabled) await page.getByRole('link', { name: 'Read the rest' }).click()
      }
      await openRest()
      await shows(page, '#parts').toMatch(/Decisions.*We chose SQLite/s)
      await button(page, 'Put on the list').click()
      await shows(page, '#list').toContain('We chose SQLite')
      await openRest()
      await button(page.locator('li.part', { hasText: 'Decisions' }), 'Take off the list').click()
      await shows(page, '.tally').toBe('1 open')
    })
  })

  test('can be ticked and undone with the keyboard alone', async () => {
    const { project, path } = await site.publish(WORK)
    const page = await site.open(path)
    await button(page, 'Done: item 1').press('Enter')
    await shows(page, '.tally').toBe('2 open · 1 finished')
    await page.keyboard.press('Enter')
    await stored(project).toMatchObject({ 'Write the guide': 'open' })
  })

  test('shows an edit before the server has answered', async () => {
    const page = await site.open((await site.publish(WORK)).path)
    site.relay.fault = () => {}
    await button(page, 'Done: item 1').click()
    await shows(page, '.struck').toContain('Write the guide')
  })

  test('queues edits offline, keeps them through a reload, and sends each once, in order', async () => {
    const { project, path } = await site.publish(WORK)
    const page = await site.open(path)
    await whenKept(page, path)
    site.goOffline()
    await button(page, 'Done: item 1').click()
    await button(page, 'Done: item 2').click()
    await button(page, 'Undo: item 2').click()
    await page.getByLabel('New item').fill('Thought of on the train')
    await button(page, 'Add').click()
    await shows(page, '#offline').toContain('4 edits will be sent')

    await page.reload()
    await shows(page, '.struck').toContain('Write the guide')
    await shows(page, '#list').toContain('Thought of on the train')
    const otherTab = await page.context().newPage()
    await otherTab.goto(path)
    site.goOnline()
    await Promise.all([poke(page), poke(otherTab)])
    await shows(page, '.tally').toBe('3 open · 1 finished')
    const { revisions } = await site.brief(project)
    expect(revisions.map(({ changes }) => changes[0].op)).toEqual(['strike', 'strike', 'restore', 'add'])
    await expect.poll(() => itemOf(page, 'on the train').count()).toBe(1)
  })

  test('says which queued edit was refused and why, with its text, and sends the next', async () => {
    const { project, path } = await site.publish(WORK)
    const page = await site.open(path)
    site.goOffline()
    await (await menuOf(page, 'Fix the build')).getByLabel('Note').fill('Ask about the cache')
    await page.keyboard.press('Enter')
    await button(page, 'Done: item 3').click()
    await shows(page, '#offline').toContain('2 edits')
    await site.publish(['Call the vendor', 'Plan the launch'], { project, at: hoursAgo(0) })
    site.goOnline()
    await shows(page, '#refusals').toMatch(/Ask about the cache.*is not on the newer hand-off/)
    await stored(project).toEqual({ 'Call the vendor': 'struck', 'Plan the launch': 'open' })
    await page.reload()
    await button(page, 'OK').click()
    await shows(page, '#refusals').toBe('')
  })

  test('gives a read-only pairing no controls, and refuses its posts', async () => {
    const { project, path } = await site.publish(WORK)
    const page = await site.open(path, {}, { read_only: true })
    await shows(page, '#list').toContain('Fix the build')
    expect(await page.locator('main form').count()).toBe(0)
    const headers = { origin: site.relay.url }
    expect((await page.request.post(`/edit?project=${project}&op=done&item=1`, { headers })).status()).toBe(403)
  })

  test("refuses a form that another site's page posts", async () => {
    const { project, path } = await site.publish(WORK)
    const page = await site.open(path, { serviceWorkers: 'block' })
    // Another port is another origin on the same site, so the browser does send the cookie.
    await page.goto(`${site.server.url}/healthz`)
    await page.setContent(
      `<form method="post" action="${site.relay.url}/edit?project=${project}&op=done&item=1"><button>Go</button></form>`,
    )
    await button(page, 'Go').click()
    await shows(page).toContain('another site')
    expect((await site.brief(project)).revisions).toEqual([])
  })
})
