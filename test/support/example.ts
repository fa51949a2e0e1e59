import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { hoursAgo, ROOT } from './cli.ts'
import type { GitHubStandIn } from './github/index.ts'

export const EXAMPLE = readFileSync(join(ROOT, 'docs', 'example-handoff.md'), 'utf8')

/** When the example is taken to have been written. */
export const exampleTime = () => hoursAgo(14)

/** Sets the stand-in to what happened during the night after the example hand-off. */
export function playNight(github: GitHubStandIn) {
  const createdAt = hoursAgo(100)
  github.pull('acme/web#41', { title: 'Stream CSV exports', createdAt })
  github.pull('acme/api#7', { title: 'Rate-limit middleware', createdAt })
  github.pull('acme/web#43', { title: 'Rate-limit dashboard', createdAt, ci: 'failure' })
  github.issue('acme/web#38', { title: 'Checkout test is flaky', createdAt })
  github.pull('acme/web#29', { title: 'Saved searches', createdAt })
  github.pull('acme/api#12', { title: 'Split the orders table', createdAt, review: 'approved' })
  github.issue('acme/web#17', { title: 'Retire the legacy importer?', createdAt })

  github.merge('acme/web#29', hoursAgo(40))
  github.merge('acme/web#41', hoursAgo(9))
  github.merge('acme/api#7', hoursAgo(7))
  github.comment('acme/web#38', 'It fails only when the clock passes midnight.', hoursAgo(5))
  github.issue('acme/web#44', { title: 'Login loops on Safari', createdAt: hoursAgo(3) })
  github.pull('acme/api#15', { title: 'Cache the price list', createdAt: hoursAgo(6) })
  github.release('acme/api', 'v2.4.0', { title: 'Rate limits', createdAt: hoursAgo(4) })
}
