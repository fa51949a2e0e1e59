import { describe, expect, it } from 'vitest'
import { itemOf, read } from './reading.ts'

const API = 'https://github.com/acme/api'
const refsOf = (markdown: string): string[] => read(markdown).items.map(({ refs }) => refs.join(' '))

describe('reference forms', () => {
  it.each([
    ['#12 and again #12', 'acme/web#12'],
    ['GH-12, PR 13, issue 14, PR#15, **PR** #16', 'acme/web#12 acme/web#13 acme/web#14 acme/web#15 acme/web#16'],
    ['Other/Thing.js#12', 'other/thing.js#12'],
    ['api#7/#8, then #9', 'acme/api#7 acme/api#8 acme/web#9'],
    ['api#7/cli#8', 'acme/api#7 acme/cli#8'],
    ['api#7→#8', 'acme/api#7 acme/api#8'],
    ['PRs 7, 8 and 9', 'acme/web#7 acme/web#8 acme/web#9'],
    ['#30-32', 'acme/web#30 acme/web#31 acme/web#32'],
    ['#30–#31', 'acme/web#30 acme/web#31'],
    [`(${API}/pull/4/files#r1).`, 'acme/api#4'],
    [`[web#9](${API}/issues/4)`, 'acme/api#4'],
    [`[#7](${API}/pull/7)/#8`, 'acme/api#7 acme/api#8'],
    [`[a-team#7/#8](${API}/pull/7)`, 'acme/api#7 acme/api#8'],
    [`[#7–#9](${API}/pull/7)`, 'acme/api#7 acme/api#8 acme/api#9'],
    [`[the fix][1]\n\n[1]: ${API}/pull/4`, 'acme/api#4'],
    ['acme/api PR #4 and #5 in acme/cli', 'acme/api#4 acme/cli#5'],
    ['#4 and #5 in acme/cli', 'acme/cli#4 acme/cli#5'],
    ['Fix login (#2)', 'acme/web#2'],
    ['Test #412', 'acme/web#412'],
    ['合并#12，然后', 'acme/web#12'],
    ['Land #41', 'acme/web#41'],
    ['Decide whether open PR `#502` is still wanted', 'acme/web#502'],
    ['Merge `other/api#7`', 'other/api#7'],
    ['Merge `PR #8`', 'acme/web#8'],
    ['Merge `api#7`', 'acme/api#7'],
    ['Deploy #41', 'acme/web#41'],
    ['MERGE #41', 'acme/web#41'],
    ['TODO: #41', 'acme/web#41'],
    ['Merge the auth PR #12', 'acme/web#12'],
    ['Merge Dependabot PR #12', 'acme/web#12'],
    ['fix login bug #12', 'acme/web#12'],
    ['Write release notes for PR #12', 'acme/web#12'],
    ['Implement ADR 12 (#41)', 'acme/web#41'],
    ['Fix repo settings (#41)', 'acme/web#41'],
    ['In this repo: merge #41', 'acme/web#41'],
    ['In the web repo: merge #41', 'acme/web#41'],
    ['Land #41, then #5 in acme/cli', 'acme/web#41 acme/cli#5'],
    ['Merge #41 and 43', 'acme/web#41 acme/web#43'],
    ['Merge #41 and 43 before Friday', 'acme/web#41 acme/web#43'],
    ['Merge #41 (export), 43 or 45-46.', 'acme/web#41 acme/web#43 acme/web#45 acme/web#46'],
    ['PRs 41, 43 and 44', 'acme/web#41 acme/web#43 acme/web#44'],
    ['PRs #41, 43 and 44 look ready', 'acme/web#41 acme/web#43 acme/web#44'],
    ['#7/8', 'acme/web#7 acme/web#8'],
    ['#41 through 43', 'acme/web#41 acme/web#42 acme/web#43'],
    ['#41 and 43 in acme/cli', 'acme/cli#41 acme/cli#43'],
    [`[#41](${API}/pull/41) and 43`, 'acme/api#41 acme/api#43'],
    ['Land #42 and issue no. 43', 'acme/web#42 acme/web#43'],
    ['Land #42 and PR number 43', 'acme/web#42 acme/web#43'],
    ['Land #42 and bug 43', 'acme/web#42 #43'],
    ['Land #42 and 43 quickly', 'acme/web#42 #43'],
    ['Merge #41 and 3 others', 'acme/web#41'],
    ['#41 and 2 tests', 'acme/web#41'],
    ['#41 and 12 flaky specs', 'acme/web#41'],
    ['PRs 41, 43 and 3 others', 'acme/web#41 acme/web#43'],
    ['#41, 2026-07-11', 'acme/web#41'],
    ['#41, 3/5 done', 'acme/web#41'],
    ['api PR #12 and issue #13, after api#7', 'acme/api#12 #13 acme/api#7'],
    ['Fix the colour bug #333', 'acme/web#333'],
  ])('reads %j', (bullet, refs) => expect(itemOf(bullet).refs.join(' ')).toBe(refs))

  it.each([
    'Implement ADR #12 and #13',
    'Pay invoice #1042 and 1043',
    'the #1 priority',
    'use #005bc1',
    'background: #333',
    'set the theme to #111318',
    'issue 3 refunds',
    'PR 2 of 5',
    'README.md#12',
    'C#9',
    '`#333`',
    '`git log --grep #12`',
    'https://example.com/a#12',
    '[#12](https://example.com/a)',
  ])('finds none in %j', (bullet) => expect(itemOf(bullet).refs).toEqual([]))

  it('leaves "(#2)" unresolved when the list has a second item', () => {
    expect(refsOf('## Next\n1. Wait for resolution (#2)\n2. Build resolution')).toEqual(['#2', ''])
  })
})

describe('doubtful references', () => {
  it.each([
    ['upstream PR #12', '#12'],
    ['#12 in the billing repo', '#12'],
    ['In the api repo: merge #41', '#41'],
    ['`api` repo: merge #41', '#41'],
    ['In repository api, merge PR #41', '#41'],
    ['Merge #41 (repo: api)', '#41'],
    ['Merge #41\n  - It is in the billing repository', '#41'],
    ['Wait for upstream to merge #41', '#41'],
    ['Answer Zendesk ticket #42', '#42'],
    ['Close Jira issue 42', '#42'],
    ['Close #42 in Linear', '#42'],
    ['Dismiss the security alert #4', '#4'],
    ['Update KB #42', '#42'],
    ['Answer Kayako #42', '#42'],
    ['other/thing #12', '#12'],
    ['some-other-project #12', '#12'],
    ['Finish task #45', '#45'],
    ['blog post #3', '#3'],
    ['Do TODO #2 in parser.ts', '#2'],
    ['findings #1, #2', '#1 #2'],
    ['all 14 issues: rename (#2), scale (#4), video (#6)', '#2 #4 #6'],
    ['Mend the flaky test #45', '#45'],
    ['#1-300', '#1-300'],
    ['https://gitlab.com/a/b/-/issues/3', 'gitlab.com#3'],
  ])('leaves %j unresolved', (bullet, refs) => expect(itemOf(bullet).refs.join(' ')).toBe(refs))

  it('resolves only full names where the project is not on GitHub', () => {
    expect(itemOf('#1, then api#2, then a/b#3', { repository: null }).refs).toEqual(['#1', 'api#2', 'a/b#3'])
  })

  it('does not choose between two repositories of one short name', () => {
    const links = `[x#1](${API}/pull/1) [x#2](https://github.com/acme/cli/pull/2)`
    expect(refsOf(`## Done\n${links}\n## Next\n- x#3`)).toEqual(['x#3'])
  })

  it('does not take a plain word for a repository that a link happens to go to', () => {
    expect(refsOf('## Done\nhttps://github.com/acme/docs\n## Next\n- Update docs #3')).toEqual(['#3'])
  })
})

describe('short names', () => {
  it('learns them from links anywhere in the hand-off', () => {
    expect(refsOf(`## Done\n- [hub#1](${API}/pull/1)\n## Next\n- hub#2\n- hub PR #3`)).toEqual([
      'acme/api#2',
      'acme/api#3',
    ])
  })

  it('is wary of a name that is joined to a number elsewhere', () => {
    expect(refsOf('## Next\n- api#7\n- api #8\n- api PR #9')).toEqual(['acme/api#7', '#8', 'acme/api#9'])
  })

  it.each([
    ['Review api PR #12', 'acme/api#12'],
    ['Review `api` PR #12', 'acme/api#12'],
    [`Review [api](${API}) PR #12`, 'acme/api#12'],
    ["Review api's draft PR #12", '#12'],
    ['Review api (PR #12)', '#12'],
    ['Over in api, review PR #12', '#12'],
    ['Deploy api after PR #12', 'acme/web#12'],
  ])('never takes the number of a known name for its own in %j', (bullet, ref) => {
    for (const lesson of ['api#7', `${API}/pull/7`])
      expect(refsOf(`## Done\n${lesson}\n## Next\n- ${bullet}`)).toEqual([ref])
    expect(itemOf(bullet, { aliases: { api: 'acme/api' } }).refs).toEqual([ref])
  })

  it('prefers those that are configured', () => {
    const { refs } = itemOf(`[hub#1](${API}/pull/1) then hub#2`, { aliases: { Hub: 'Other/Hub' } })
    expect(refs).toEqual(['acme/api#1', 'other/hub#2'])
  })
})

describe('headings', () => {
  it('gives the references of a sub-heading to its items', () => {
    expect(refsOf('## Next\n### If Dana replied on issue #10\n- a\n### Else\n- b')).toEqual(['acme/web#10', ''])
  })

  it.each(['## Next steps for PR #10', '# Work on #10\n## Next'])(
    'does not give the reference of %j to its items',
    (headings) => expect(refsOf(`${headings}\n- a`)).toEqual(['']),
  )

  it.each([
    ['Open issues (buoys)', 'acme/buoys#5'],
    ['Open issues (prioritized)', 'acme/web#5'],
    ['Open issues (buoys)\n### Urgent', 'acme/buoys#5'],
    ['Next\n### other/thing', 'other/thing#5'],
    ['Next steps (buoys)', '#5'],
  ])('places a bare number under %j', (heading, ref) => expect(refsOf(`## ${heading}\n- #5`)).toEqual([ref]))
})

it('reads and writes the addresses of GitHub Enterprise', () => {
  const { refs, lines } = itemOf('https://git.example.com/a/b/pull/1 then #2', { webUrl: 'https://git.example.com/' })
  expect(refs).toEqual(['a/b#1', 'acme/web#2'])
  expect(lines[0]?.spans.at(-1)).toEqual({ text: '#2', href: 'https://git.example.com/acme/web/issues/2' })
})

it('looks up a number in the repository named after it, also where it goes on from a doubtful one', () => {
  expect(itemOf('Close task #41 (slow) and 42 (acme/api)').uses?.['acme/api#42']).toEqual({ role: 'work' })
})
