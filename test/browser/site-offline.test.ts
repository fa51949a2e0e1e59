import { expect, test } from 'vitest'
import { hoursAgo } from '../support/cli.ts'
import { describeSite, keptBy, PATIENT, poke, shows, whenKept } from './site.ts'

const HOUR = 3_600_000

describeSite((site) => {
  /** A list that is final, open in a browser that has kept it. */
  async function keptList() {
    const { project, path, published } = await site.publish(['Fix the build'])
    await site.server.json('/api/refresh', { project })
    await site.server.json('/api/revisions', { project, handoff: published, changes: [] })
    const page = await site.open(path)
    await shows(page, '.heading').toContain('final')
    await whenKept(page, path)
    return { page, project, path }
  }

  test('keeps one copy for each project, whatever address it was seen at', async () => {
    const { project, path } = await site.publish(['Older work'])
    const page = await site.open('/')
    await whenKept(page, path)
    await site.publish(['Newer work'], { project, at: hoursAgo(1) })
    await page.goto(`/?project=${project.toUpperCase()}&from=a-link`)
    const copy = () =>
      page.evaluate(async (address) => (await caches.match(address)).text(), `/?project=${encodeURIComponent(project)}`)
    await expect.poll(copy, PATIENT).toContain('Newer work')
    expect((await keptBy(page)).filter((address) => !address.startsWith('/_astro'))).toEqual([path])

    site.goOffline()
    await page.goto('/')
    await shows(page, '#list').toContain('Newer work')
    await page.getByRole('link', { name: 'List', exact: true }).click()
    await shows(page).toMatch(/Newer work.*Offline/s)
  })

  test('opens the overview offline, and says of a project that it never saw that it has no copy', async () => {
    const [seen, unseen] = [await site.publish(['Fix the build']), await site.publish(['Other work'])]
    const page = await site.open(seen.path)
    await whenKept(page, seen.path)
    await page.goto('/')
    await whenKept(page, '/')
    site.goOffline()
    await page.reload()
    await page.getByRole('main').getByRole('link', { name: unseen.project }).click()
    await shows(page).toContain('no copy of this page')
    await page.getByRole('link', { name: 'Back to the list' }).click()
    await page.getByRole('main').getByRole('link', { name: seen.project }).click()
    await shows(page, '#list').toContain('Fix the build')
  })

  test.each([200, 404, 429, 502])(
    "lets a proxy's own %i page replace neither the list nor its copy",
    async (status) => {
      const { page } = await keptList()
      site.relay.fault = (_incoming, outgoing) =>
        outgoing.writeHead(status, { 'content-type': 'text/html' }).end('<div id="view"><main>A proxy</main></div>')
      await poke(page)
      await shows(page).toMatch(/Fix the build.*Offline/s)
      await page.reload()
      await shows(page).toMatch(/Fix the build.*Offline/s)
      site.goOffline()
      await page.reload()
      await shows(page).toMatch(/Fix the build.*Offline/s)
    },
  )

  test('never calls its copy final during a hang, and comes back while the lost requests are still open', async () => {
    const { page, project } = await keptList()
    site.relay.fault = () => {}
    await page.reload()
    expect(await page.locator('body').innerText()).toMatch(/copy.*Fix the build.*Offline/s)
    expect(await page.locator('.heading').innerText()).not.toContain('final')
    site.goOnline()
    await site.edit(project, { op: 'add', text: 'Added later' })
    await shows(page, '#list').toContain('Added later')
    await shows(page).not.toContain('Offline')
  })

  test("goes on ageing offline, by the server's clock", async () => {
    const { path } = await site.publish(['Fix the build'], { at: hoursAgo(5.5) })
    const page = await site.open('/pair')
    await page.clock.install({ time: Date.now() + 48 * HOUR })
    await page.goto(path)
    await whenKept(page, path)
    site.goOffline()
    await page.reload()
    await shows(page, '.freshness').toContain('5 h ago')
    await page.clock.fastForward(3 * HOUR)
    await shows(page, '.freshness').toContain('8 h ago')
    await shows(page, '#offline').toMatch(/saw [23] h ago/)
  })

  test('drops the copy of a project that was erased', async () => {
    const { page, project, path } = await keptList()
    await site.server.json('/api/forget', { project })
    await shows(page, 'h1').toBe('No such project')
    expect(await keptBy(page)).not.toContain(path)
  })

  test('can be installed to the home screen', async () => {
    const { page } = await keptList()
    const session = await page.context().newCDPSession(page)
    const { errors, data } = await session.send('Page.getAppManifest')
    expect(errors).toEqual([])
    expect(JSON.parse(data).display).toBe('standalone')
    const { installabilityErrors } = await session.send('Page.getInstallabilityErrors')
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([])
  })
})
