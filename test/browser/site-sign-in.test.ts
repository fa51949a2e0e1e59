import { beforeEach, expect, test } from 'vitest'
import { button, describeSite, keptBy, PATIENT, poke, shows, whenKept } from './site.ts'

const IPHONE = 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Mobile/15E148 Safari/604.1'

describeSite((site) => {
  const tokens = async () => (await site.server.json('/api/tokens')).tokens
  async function revokeAll() {
    for (const { id } of await tokens()) await site.server.request(`/api/tokens/${id}`, { method: 'DELETE' })
  }
  async function signOut(page) {
    await page.getByText('More', { exact: true }).click()
    await page.getByText('Sign out…').click()
    await button(page, 'Sign out').click()
  }
  /** Two tabs of one browser that has kept a private list: one on the list, and one on a page that does not poll. */
  async function twoTabs() {
    const { project, path } = await site.publish(['A private plan'])
    const page = await site.open(path)
    await whenKept(page, path)
    const other = await page.context().newPage()
    await other.goto(`/handoffs?project=${project}`)
    return { page, other, path }
  }
  beforeEach(revokeAll)

  test('pairs under the name of the browser, with a cookie that no script can read', async () => {
    await site.publish(['A private plan'])
    const page = await site.newPage({ userAgent: IPHONE })
    await page.goto('/')
    await shows(page, 'h1').toBe('Sign in to ondeck')
    await page.getByLabel('Pairing link').fill(await site.link())
    await button(page, 'Sign in').click()
    await shows(page, '#list').toContain('A private plan')
    expect(await page.evaluate('document.cookie')).toBe('')
    expect(await tokens()).toMatchObject([{ name: 'Safari on iPhone', scope: 'edit' }])
  })

  test('signs in on a second tap, when the answer to the first was never seen', async () => {
    await site.publish(['A private plan'])
    const page = await site.newPage()
    await page.goto(await site.link())
    const body = await page.evaluate("String(new URLSearchParams(new FormData(document.querySelector('form'))))")
    await site.server.request('/pair', { body, token: null })
    await button(page, 'Sign in').dblclick()
    await shows(page, '#list').toContain('A private plan')
    expect(await tokens()).toHaveLength(1)
  })

  test('takes a signed-in browser that opens its link again to the list, and tells a stranger that it is used', async () => {
    await site.publish(['A private plan'])
    const link = await site.link()
    const [page, stranger] = [await site.newPage(), await site.newPage()]
    for (const heading of ['Sign in to ondeck', 'You are signed in']) {
      await page.goto(link)
      await shows(page, 'h1').toBe(heading)
      await button(page, 'Sign in').click()
      await shows(page, '#list').toContain('A private plan')
    }
    await stranger.goto(link)
    await button(stranger, 'Sign in').click()
    await shows(stranger, '.problem').toContain('was used or has expired')
  })

  test('replaces a read-only pairing with a new link', async () => {
    const page = await site.open((await site.publish(['A private plan'])).path, {}, { read_only: true })
    await page.goto(await site.link())
    await button(page, 'Sign in').click()
    await button(page, 'Done: item 1').waitFor()
    expect(await tokens()).toMatchObject([{ scope: 'edit' }])
  })

  test.each([true, false])('asks before it signs out, with JavaScript %s', async (javaScriptEnabled) => {
    const page = await site.open((await site.publish(['A private plan'])).path, { javaScriptEnabled })
    await signOut(page)
    await shows(page, 'h1').toBe('Sign in to ondeck')
    expect(await tokens()).toEqual([])
    expect(await page.context().cookies()).toEqual([])
  })

  test('signs out with no connection: the device and its tabs at once, the server on the next request', async () => {
    const { page, other, path } = await twoTabs()
    site.goOffline()
    await button(page, 'Done: item 1').click()
    await signOut(page)
    for (const tab of [page, other]) await shows(tab, 'h1').toBe('Signed out')
    await expect.poll(() => keptBy(page), PATIENT).toEqual([])
    await page.goto(path)
    await shows(page).toContain('no copy')

    site.goOnline()
    await page.goto(path)
    await shows(page, 'h1').toBe('Sign in to ondeck')
    expect(await tokens()).toEqual([])
  })

  test('clears the device and its tabs when a poll is refused', async () => {
    const { page, other } = await twoTabs()
    await revokeAll()
    await poke(page).catch(() => undefined)
    await shows(page, 'h1').toBe('Sign in to ondeck')
    await shows(other, 'h1').toBe('Signed out')
    expect(await keptBy(page)).toEqual([])
  })

  test('clears the device and its tabs when History is refused', async () => {
    const { page, other, path } = await twoTabs()
    await page.goto('/history')
    await revokeAll()
    await page.reload()
    await shows(other, 'h1').toBe('Signed out')
    site.goOffline()
    await page.goto(path)
    await shows(page).toContain('no copy')
  })
})
