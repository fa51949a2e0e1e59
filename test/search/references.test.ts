import { expect, it } from 'vitest'
import { localHistory } from '../history/local.ts'
import { asks, runs, transcript } from './sessions.ts'

async function finds(log: string, project: string | undefined, ref = 'acme/api#41') {
  const { append, found } = localHistory()
  await append('one', `${log}\n`, { project })
  return (await found(undefined, { ref })).length === 1
}

const ANYWHERE = [
  'see acme/api#41',
  'Fixes Acme/API#41.',
  'https://github.com/acme/api/pull/41/files',
  '[it](https://github.com/acme/api/issues/41#issuecomment-1)',
  'gh api repos/acme/api/pulls/41',
  'gh pr view 41 --repo acme/api',
  'gh issue close -R github.com/acme/api 41',
  'merged #41 in acme/api',
  'mcp__github__get_pull_request\nacme\napi\n41',
]
const AT_HOME = [
  'Closes #41',
  '#41 is merged',
  'Add retries (#41)',
  'gh pr checkout 41',
  'gh pr merge --squash 41 && git pull',
  'gh pr create --title "Retries" --body "Closes #41"',
  'git fetch origin pull/41/head',
  'Review PR 41',
  'look at issue#41',
  'GH-41 again',
  'fixed #41 in src/main.py',
]
const NEVER = [
  'GET /api/41 200',
  'GET /api/issues/41 200',
  '#41 [build 3/9] RUN npm ci',
  '#41 0.412 added 12 packages',
  '#41 DONE 0.3s',
  '2026-03-04T05:06:07.1Z #41 CACHED',
  '#41  0x000055d0 in main ()',
  'Step #41 failed',
  'see #141 and #410',
  'see other/api#41 and web#41',
  'PR #41 in other/api',
  'https://github.com/other/api/pull/41',
  'https://github.com/not-acme/api/pull/41',
  'gh pr checkout 41 -R other/api',
  'gh pr list --limit 41',
  'gh pr comment 7 --body "all 41 pass"',
  'a bracket: &#41;',
]

it.each(ANYWHERE)('finds %j in any project', async (log) => {
  expect(await finds(log, 'other/thing')).toBe(true)
  expect(await finds(log, undefined)).toBe(true)
})

it.each(AT_HOME)('finds %j only in its own repository', async (log) => {
  expect(await finds(log, 'acme/api')).toBe(true)
  expect(await finds(log, 'acme/web')).toBe(false)
})

it.each(NEVER)('does not find %j', async (log) => expect(await finds(log, 'acme/api')).toBe(false))

it("resolves a repository's bare name under the session's owner", async () => {
  expect(await finds('waits for api#41', 'acme/web')).toBe(true)
  expect(await finds('waits for api#41', 'other/web')).toBe(false)
})

it('puts work on it before a mention, and marks only the reference', async () => {
  const { append, search } = localHistory()
  const project = 'acme/api'
  await append('work', transcript(asks('Port 41 is free. Finish #41')), { project })
  await append('mention', transcript(runs('git log', 'a1 Retries (#41)')), { project })
  for (const input of [{ ref: 'https://github.com/acme/api/pull/41' }, { ref: '#41', current_project: project }]) {
    const hits = await search(undefined, input)
    expect(hits.map((hit) => hit.session_id)).toEqual(['work', 'mention'])
    expect(hits[0].highlights.map((span) => hits[0].match_snippet.slice(...span))).toEqual(['#41'])
  }
})

it.each(['#41', '41', 'acme/api', 'acme/api#x'])('says what to give in place of %j', async (ref) => {
  await expect(finds('', undefined, ref)).rejects.toMatchObject({
    code: 'invalid',
    message: expect.stringContaining('owner/repo#41'),
  })
})

it('takes several references, of which a session needs one', async () => {
  const { append, found } = localHistory()
  await append('api', 'Closes #7\n', { project: 'acme/api' })
  await append('web', 'gh pr checkout 41\n', { project: 'acme/web' })
  await append('crossed', 'Closes #41\n', { project: 'acme/api' })
  expect((await found(undefined, { ref: 'api#7, #41', current_project: 'acme/web' })).sort()).toEqual(['api', 'web'])
  await expect(found(undefined, { ref: Array(21).fill('a/b#1').join() })).rejects.toThrow('at most 20')
})
