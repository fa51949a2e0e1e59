import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, onTestFinished, test } from 'vitest'
import { list } from '../support/app.ts'
import { CHROMIUM, launchBrowser } from '../support/browser.ts'
import { BIN, createUser, hoursAgo } from '../support/cli.ts'
import { ADMIN, restClient } from '../support/runtimes.ts'
import { button, PATIENT, shows } from './site.ts'

test.skipIf(!CHROMIUM)('`npm start` shows a working example, labelled, and never ahead of a real project', async () => {
  const user = createUser({ ONDECK_TOKEN: ADMIN })
  const args = [BIN, 'serve', '--example', '--port', '0']
  const serving = spawn(process.execPath, args, { cwd: user.repo, env: user.env })
  const ended = once(serving, 'close')
  let output = ''
  serving.stdout.on('data', (text) => {
    output += text
  })
  const browser = await launchBrowser()
  onTestFinished(async () => {
    await browser.close()
    serving.kill()
    await ended
    user.remove()
  })

  await expect.poll(() => output, PATIENT).toMatch(/code=\w+\s/)
  const link = new URL(/http\S+code=\w+/.exec(output)[0])
  const page = await browser.newPage()
  await page.goto(link.href)
  await button(page, 'Sign in').click()
  await shows(page, '#head').toMatch(/example.*Made-up work.*Ready.*Finished/s)
  await shows(page, '#list').toMatch(/CI failed.*waiting on/s)
  await shows(page).not.toContain('unknown')

  const server = restClient((path, init) => fetch(link.origin + path, init))
  await server.json('/api/handoffs', { project: 'real', markdown: list('Fix the build'), at: hoursAgo(500) })
  await expect.poll(async () => (await server.request('/')).text(), PATIENT).toContain('Fix the build')
  await page.goto(link.origin)
  await shows(page, '.project h2').toBe('real\nexample')
})
