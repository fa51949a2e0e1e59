import { afterEach, beforeEach, describe, expect, it } from 'vitest'
import { createUser, hoursAgo, type User } from '../support/cli.ts'
import { type GitHubStandIn, startGitHub } from '../support/github/index.ts'
import { RUNTIMES, startRuntime } from '../support/runtimes.ts'

let github: GitHubStandIn
let user: User

beforeEach(async () => {
  github = await startGitHub()
  user = createUser({ GITHUB_API_URL: github.url })
})

afterEach(async () => {
  user.remove()
  await github.close()
})

/** Wraps up with these items, sweeps, and gives the cue or else the state of each, by its text. */
async function outcomesOf(...items: string[]) {
  user.write('HANDOFF.md', `## Next steps\n${items.map((item) => `- ${item}\n`).join('')}`, hoursAgo(2))
  await user.run(['wrapup'])
  const brief = await user.json(['refresh'])
  return Object.fromEntries(brief.items.map(({ text, cue, state }) => [text, cue ?? state]))
}

describe('the command line', () => {
  it('strikes the work, and gives the other items their cues', async () => {
    github.merge('acme/web#41')
    github.issue('acme/web#50')
    const expected = {
      'Land the export fix (`#41`)': 'struck',
      'After #41 merges, deploy': 'ready',
      'Merge #41, then tag v2': 'check',
      'Merge #41 and fix the nightly job #50': 'open',
      'Write the guide (blocked on #50)': 'open',
    }
    expect(await outcomesOf(...Object.keys(expected))).toEqual(expected)
    const { stdout } = await user.run()
    expect(stdout).toContain('#41 merged; anything left?')
    expect(stdout).toContain('waiting on #50')
  })

  it('says that a pull request was closed without merging', async () => {
    github.pull('acme/web#41', { title: 'Export fix', state: 'closed' })
    expect(await outcomesOf('Merge #41')).toEqual({ 'Merge #41': 'struck' })
    const { stdout } = await user.run()
    expect(stdout).toContain('#41 closed, not merged')
  })

  it("takes details for an issue's own work, but not for a pull request's", async () => {
    github.issue('acme/web#41', { title: 'Slow export', state: 'closed' })
    github.merge('acme/web#42')
    const expected = { '#41: export fix, index warm-up': 'struck', '#42: search fix, index warm-up': 'check' }
    expect(await outcomesOf(...Object.keys(expected))).toEqual(expected)
  })

  it('looks a doubtful number up, and lets only its title settle it', async () => {
    github.issue('acme/web#50', { title: 'The nightly job runs twice', state: 'closed' })
    github.issue('acme/web#51', { title: 'A typo in the README', state: 'closed' })
    const expected = { 'Fix the nightly job #50': 'struck', 'Fix the weekly job #51': 'check' }
    expect(await outcomesOf(...Object.keys(expected))).toEqual(expected)
  })

  it.each(['git@gitlab.com:acme/web.git', 'https://github.company.com/acme/web.git'])(
    'asks github.com only for what links to it, in a clone of %s',
    async (remote) => {
      user.git(['remote', 'set-url', 'origin', remote])
      for (const ref of ['acme/web#41', 'acme/api#7', 'other/tool#3']) github.merge(ref)
      const expected = {
        'Merge #41': 'open',
        'Merge acme/api#7': 'open',
        'Merge https://github.com/other/tool/pull/3': 'struck',
      }
      expect(await outcomesOf(...Object.keys(expected))).toEqual(expected)
      expect(JSON.stringify(github.requests)).not.toContain('acme')
    },
  )
})

describe("github.com's stand-in is sent GH_TOKEN, and no other token,", () => {
  const TOKENS = { GH_TOKEN: 'gh', GITHUB_TOKEN: 'github', GH_ENTERPRISE_TOKEN: 'enterprise' }
  const tokensSent = () => [...new Set(github.requests.map(({ token }) => token))]

  it('by the command line', async () => {
    await user.run(['refresh'], { env: TOKENS })
    expect(tokensSent()).toEqual(['gh'])
  })

  it.each(RUNTIMES)('by a server on %s', { timeout: 120_000 }, async (runtime) => {
    const server = await startRuntime(runtime, { GITHUB_API_URL: github.url, ...TOKENS })
    await server.json('/api/refresh', { project: 'acme/web' }).finally(server.close)
    expect(tokensSent()).toEqual(['gh'])
  })
})
