import { beforeAll, describe, expect, test } from 'vitest'
import { conversation, filler } from '../history/logs.ts'
import { answers, asks, runs, transcript } from '../search/sessions.ts'
import { CHROMIUM, violations } from '../support/browser.ts'
import { eventually, isSeen, press, shows, showsAll, useHistorySite } from './history-site.ts'

const HOSTILE =
  '<img src=x onerror=alert(1)> [go](javascript:alert(2)) ![pic](http://127.0.0.1:9/a.png) <script>alert(3)</script>'
const ANSWER = `## Fixed

The **timer** was \`reset\`, see [the docs](https://example.com/timer).

3. one
4. two

| Timer | State |
|---|---|
| work | ${'wide'.repeat(40)} |

\`\`\`js
resetTimer()
\`\`\``
const COLOURED = [
  '\x1b[1;31mFAIL\x1b[0m plain \x1b[38;5;40mgreen\x1b[39m \x1b[48;2;0;0;200mbadge\x1b[m',
  '\x1b[33m10%\r\x1b[K\x1b[36mdone',
  'still cyan\x1b[0m',
].join('\r\n')
const CLAUDE_ID = '3f2a0000-0000-4000-8000-000000000001'

const lineOfHit = (page) =>
  eventually(() => page.evaluate("document.querySelector('mark.hit')?.parentNode.textContent"))

describe.skipIf(!CHROMIUM).each(['node', 'workerd'] as const)("a session's page on %s", (runtime) => {
  const site = useHistorySite(runtime)
  const hitFor = async (q: string) => {
    const page = await site.open(`/history?${new URLSearchParams({ q })}`)
    await page.locator('.name').first().click()
    return page
  }

  beforeAll(async () => {
    await site.append(CLAUDE_ID, conversation(), 'project=acme/web&ended=true')
    await site.append('prose', transcript(asks('Mend the timer'), answers(ANSWER)), 'ended=true')
    await site.append('colours', `${COLOURED}\r\n`, 'ended=true')
  })

  test('shows prompts and answers, with tool calls folded and failures marked', async () => {
    const page = await site.open('/log?id=3f2a')
    await showsAll(page, '.prompt .said').toEqual(['Why does the test fail?\n', 'Plan the release\n'])
    await shows(page, '.answer').toBe('The quota had no default. It has one now.')
    await shows(page, '.failed summary').toMatch(/Bash\s+npm test\s+failed/)
    await shows(page, '#log').not.toContain('TypeError')
    await page.locator('.failed summary').click()
    await shows(page, '.failed').toContain('TypeError: quota is undefined')
  })

  test('has the facts and the resume command in its bar', async () => {
    const page = await site.open('/log?id=3f2a', { permissions: ['clipboard-read', 'clipboard-write'] })
    await shows(page, '#facts').toMatch(/^acme\/web · Claude Code · Mar 4.* · fix-quota$/)
    await page.getByText('Resume', { exact: true }).click()
    await press(page, 'Copy')
    await eventually(() => page.evaluate('navigator.clipboard.readText()')).toMatch(
      /^cd \/home\/dana\/web && claude --resume /,
    )
  })

  test('shows an answer as Markdown, with marks in all of its parts', async () => {
    const page = await site.open('/log?id=prose&q=timer')
    await showsAll(page, '.answer :is(strong, th, pre) mark').toEqual(['timer', 'Timer', 'Timer'])
    await shows(page, '.answer h2').toBe('Fixed')
    await showsAll(page, '.answer ol[start="3"] li').toEqual(['one', 'two'])
    expect(await page.locator('.answer a').getAttribute('href')).toBe('https://example.com/timer')
  })

  test("keeps a log's markup as text, and fetches nothing that it names", async () => {
    await site.append('hostile', transcript(asks(HOSTILE), runs(HOSTILE, HOSTILE), answers(HOSTILE)))
    const page = await hitFor('onerror')
    await shows(page, '.prompt').toContain(HOSTILE)
    await shows(page, '.answer').toContain('<script>alert(3)</script>')
    expect(await page.locator('main :is(img, script, [href^="javascript"])').count()).toBe(0)
  })

  test('shows terminal output in colour, also on a line that was redrawn', async () => {
    const page = await site.open('/log?id=colours')
    await showsAll(page, '#log .red.bold').toEqual(['FAIL'])
    await showsAll(page, '#log .green').toEqual(['green'])
    await showsAll(page, '#log .blue.washed').toEqual(['badge'])
    await showsAll(page, '#log .cyan').toEqual(['done', 'still cyan'])
  })

  test('marks what the server matches, and no more', async () => {
    await site.append(
      'marks',
      'Closes #41\nnot 141 or 41\nlinking in a bin\nECONNREFUSED by Kubernetes\n',
      'project=a/b',
    )
    for (const [query, marks] of [
      ['q=%2341', ['#41']],
      ['q=in', ['in']],
      ['q=kubern+ECONNREF', ['ECONNREFUSED', 'Kubernetes']],
      ['ref=a/b%2341', ['#41']],
    ]) {
      await showsAll(await site.open(`/log?id=marks&${query}`), '#log mark').toEqual(marks)
    }
  })

  test('opens at the hit, and steps through matches that are far apart or folded away', async () => {
    const steps = [asks('né zeppelin one'), runs('make', `${filler(400_000)}é zeppelin two\n${filler(9000)}`)]
    await site.append('steps', transcript(...steps, answers(`${'Word. '.repeat(900)}A zeppelin lands`)), 'ended=true')
    const page = await hitFor('"zeppelin lands"')
    await shows(page, '#count').toBe('1 of 1')
    await eventually(() => isSeen(page, 'mark.hit')).toBe(true)

    await page.getByRole('searchbox').fill('zeppelin')
    await page.keyboard.press('Enter')
    await shows(page, '#count').toBe('3 of 3')
    for (const [button, count, line] of [
      ['Next match', '1 of 3', 'zeppelin one'],
      ['Next match', '2 of 3', 'zeppelin two'],
      ['Previous match', '1 of 3', 'zeppelin one'],
      ['Previous match', '3 of 3', 'zeppelin lands'],
    ]) {
      await press(page, button)
      await shows(page, '#count').toBe(count)
      await lineOfHit(page).toContain(line)
      expect(await isSeen(page, 'mark.hit')).toBe(true)
      expect(await isSeen(page, '#name')).toBe(true)
    }
  })

  test("knows a hit's number among many, and goes on into a subagent's log", async () => {
    await site.append('many', `${'an airship\n'.repeat(119)}the last airship moors\n`, 'ended=true')
    await site.append('many~agent-1', 'one more airship\n', 'ended=true')
    const page = await hitFor('airship moors')
    await shows(page, '#count').toBe('120 of 121')
    await press(page, 'Next match')
    await shows(page, '#log').toBe('one more airship\n')
    await shows(page, '#count').toBe('121 of 121')
    await press(page, 'Previous match')
    await lineOfHit(page).toContain('the last airship')
  })

  test.runIf(runtime === 'node').each(['light', 'dark'] as const)('is accessible in %s', async (colorScheme) => {
    for (const id of ['3f2a&q=quota', 'prose&q=timer', 'colours', 'none']) {
      const page = await site.open(`/log?id=${id}`, { colorScheme })
      await page.waitForLoadState('networkidle')
      await page.evaluate("for (const fold of document.querySelectorAll('#log details')) fold.open = true")
      expect(await violations(page), id).toEqual([])
      expect(await page.evaluate('document.documentElement.scrollWidth'), id).toBeLessThanOrEqual(390)
    }
  })
})
