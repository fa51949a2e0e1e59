import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { filler, SECRET_PART } from '../history/logs.ts'
import { answers, asks, runs, transcript } from '../search/sessions.ts'
import { CHROMIUM } from '../support/browser.ts'
import { createUser } from '../support/cli.ts'
import { eventually, isSeen, press, shows, showsAll, topOf, useHistorySite } from './history-site.ts'

const numbered = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, index) => `línea ${from + index}. ${'of some output '.repeat(5)}\n`).join('')
const line = (number: number) => `.line:has-text("línea ${number}.")`
const scrollTo = (page, selector: string) =>
  page.locator(selector).evaluate((element) => element.scrollIntoView({ block: 'center' }))

describe.skipIf(!CHROMIUM)("a session's page", () => {
  const site = useHistorySite('node')

  beforeAll(() => site.append('long', numbered(0, 9000), 'ended=true'))

  test("keeps the reader's place through earlier, reload and Back", async () => {
    const page = await site.open('/log?id=long')
    await press(page, 'End')
    await eventually(() => isSeen(page, line(8999))).toBe(true)
    await scrollTo(page, '#earlier')
    const first = line(Number(/\d+/.exec(await page.locator('.line').first().innerText())))
    const before = await topOf(page, first)
    await press(page, /Show earlier/)
    await page.locator(line(4000)).waitFor()
    expect(await topOf(page, first)).toBeCloseTo(before, -0.5)

    await scrollTo(page, line(4000))
    const top = await topOf(page, line(4000))
    await page.reload()
    await eventually(() => topOf(page, line(4000))).toBeCloseTo(top, -0.5)
    await page.goto('/history')
    await page.goBack()
    await eventually(() => topOf(page, line(4000))).toBeCloseTo(top, -0.5)
  })

  test('keeps a place inside an open tool result', async () => {
    await site.append('folds', transcript(asks('Build it'), runs('make', numbered(0, 300)), answers('Built.')))
    const page = await site.open('/log?id=folds')
    await page.locator('.fold summary').click()
    await scrollTo(page, line(150))
    const top = await topOf(page, line(150))
    await page.reload()
    await eventually(() => topOf(page, line(150))).toBeCloseTo(top, -0.5)
  })

  test('reads on as the reader scrolls, and repeats and skips no line', async () => {
    const page = await site.open('/log?id=long')
    await eventually(async () => {
      await page.evaluate('scrollTo(0, document.body.scrollHeight)')
      return page.locator(line(8999)).count()
    }).toBe(1)
    expect(await page.locator('#log').textContent()).toBe(numbered(0, 9000))
  })

  test('keeps what is loaded when a request fails, and offers it again', async () => {
    const page = await site.open('/log?id=long&offset=600000')
    await page.locator(line(7000)).waitFor()
    await page.route(/before=/, (route) => route.fulfill({ status: 502, body: '<h1>Bad gateway</h1>' }))
    await press(page, /Show earlier/)
    await shows(page, '#problem').toContain('The server did not answer properly.')
    await page.waitForResponse(/max_bytes=0/)
    expect(await page.locator(line(7000)).count()).toBe(1)
    await page.unrouteAll()
    await press(page, 'Try again')
    await page.locator(line(4000)).waitFor()
    await page.locator('#problem').waitFor({ state: 'hidden' })
  })

  test('says so when the server cannot be reached, and recovers by itself', async () => {
    await site.append('away', 'before\n')
    const page = await site.open('/log?id=away')
    await shows(page, '#log').toBe('before\n')
    site.goOffline()
    await shows(page, '#problem').toContain('The server cannot be reached.')
    await site.append('away', 'after\n')
    site.goOnline()
    await showsAll(page, '.line').toEqual(['before\n', 'after\n'])
    await page.locator('#problem').waitFor({ state: 'hidden' })
  })

  test('goes on when a session that was no longer live wakes', async () => {
    await site.append('quiet', 'first\n', 'ended=true')
    const page = await site.open('/log?id=quiet')
    await shows(page, '#log').toBe('first\n')
    expect(await page.locator('#live').isVisible()).toBe(false)
    await site.append('quiet', 'second\n')
    await shows(page, '#log').toContain('second')
    expect(await page.locator('#live').isVisible()).toBe(true)
  })

  test('follows the end through a burst of 2 MB', async () => {
    await site.append('burst', numbered(0, 100))
    const page = await site.open('/log?id=burst')
    await eventually(() => isSeen(page, line(99))).toBe(true)
    await site.append('burst', filler(2_200_000) + numbered(100, 101))
    await eventually(() => isSeen(page, line(100))).toBe(true)
    await site.append('burst', numbered(101, 200))
    await eventually(() => isSeen(page, line(199))).toBe(true)
  })

  test('goes on when opened from a hit, without moving the reader', async () => {
    await site.append('hit', `${numbered(0, 100)}a zeppelin\n${numbered(100, 200)}`)
    const page = await site.open('/history?q=zeppelin')
    await page.locator('.name').click()
    await shows(page, '#count').toBe('1 of 1')
    const top = await topOf(page, 'mark.hit')
    await site.append('hit', 'another zeppelin\n')
    await shows(page, '#count').toBe('1 of 2')
    await showsAll(page, '#log mark').toEqual(['zeppelin', 'zeppelin'])
    expect(await topOf(page, 'mark.hit')).toBe(top)
  })

  test('redraws a progress line in place', async () => {
    await site.append('progress', 'start\nfetching 10%')
    const page = await site.open('/log?id=progress')
    await shows(page, '#log').toContain('10%')
    await site.append('progress', '\rfetching 60%')
    await shows(page, '#log').toContain('60%')
    await site.append('progress', '\rfetching 100%\n')
    await showsAll(page, '.line').toEqual(['start\n', 'fetching 100%\n'])
  })

  test('replaces the text of a file that was rewritten', async () => {
    const user = createUser(site.server.env)
    onTestFinished(user.remove)
    const upload = (text: string) => user.json(['session', 'upload', user.write('build.log', text)])
    await upload('the old run\n')
    const { hits } = await site.server.json('/api/history/search?q="the old run"')
    const page = await site.open(`/log?id=${hits[0].session_id}`)
    await shows(page, '#log').toBe('the old run\n')
    await upload('a new run, which is longer\n')
    await shows(page, '#log').toBe('a new run, which is longer\n')
  })

  test('takes a password off the screen once the store has redacted it', async () => {
    const password = SECRET_PART.repeat(3)
    await site.append('secret', `connecting to postgres://app:${password}`)
    const page = await site.open('/log?id=secret')
    await shows(page, '#log').toContain('postgres://app:')
    await site.append('secret', '@db.example/app\n')
    await shows(page, '#log').toContain('@db.example/app')
    expect(await page.content()).not.toContain(SECRET_PART)
  })

  test('lets go of a session that is forgotten', async () => {
    await site.append('private', transcript(asks('The merger plan')), 'project=acme/merger&ended=true')
    const page = await site.open('/log?id=private')
    await shows(page, '#log').toContain('The merger plan')
    await site.forget('private')
    await shows(page, '#problem').toContain('It was forgotten')
    expect(await page.content()).not.toContain('merger')
  })
})
