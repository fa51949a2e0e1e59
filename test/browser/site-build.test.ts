import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createUser, ROOT, type User } from '../support/cli.ts'
import { EXAMPLE } from '../support/example.ts'
import { type Server, startRuntime } from '../support/runtimes.ts'

let server: Server
let user: User

beforeAll(async () => {
  server = await startRuntime('node')
  user = createUser(server.env)
  await server.json('/api/handoffs', { project: 'acme/web', markdown: EXAMPLE })
})
afterAll(async () => {
  await server.close()
  user.remove()
})

test.each(['a file', 'the server'])('`astro build` puts the list from %s in the page, as unreconciled', (origin) => {
  const out = join(ROOT, 'node_modules', '.cache', 'built-site')
  const env = {
    ...user.env,
    ONDECK_PROJECT: 'acme/web',
    ONDECK_FROM: origin === 'a file' ? user.write('HANDOFF.md', EXAMPLE) : '',
  }
  const astro = join(ROOT, 'node_modules', 'astro', 'bin', 'astro.mjs')
  execFileSync(process.execPath, [astro, 'build', '--outDir', out], { cwd: ROOT, env, stdio: 'pipe' })
  expect(readFileSync(join(out, 'index.html'), 'utf8')).toMatch(
    /unreconciled.*Land the CSV export fix.*Ship rate limits/s,
  )
  expect(readFileSync(join(out, 'shell.html'), 'utf8')).not.toContain('CSV')
})
