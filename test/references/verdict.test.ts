import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { readHandoff, readItem } from '../../src/handoff/read.ts'
import type { ItemReferences } from '../../src/handoff/references/types.ts'
import { writeHandoff } from '../../src/handoff/write.ts'
import { outcomeOf, verdictIn } from './closing.ts'

const OPEN = { state: 'open', closedAt: null } as const

const itemsOf = (markdown: string) =>
  readHandoff([{ source: 'HANDOFF.md', markdown }], { repository: 'acme/web' }).items
const itemOf = (text: string) => readItem(text, { repository: 'acme/web' })
const lastUnder = (markdown: string) => itemsOf(`## Next steps\n\n${markdown}`).at(-1) as ItemReferences

describe('once every reference has closed', () => {
  it.each([
    'Land the export fix (#41)',
    'Flaky checkout test, #38',
    'Review and merge PRs #42 and #43',
    'Merge #41',
    '#41',
    'Merge `#41` into main today',
    'Merge #41 once CI is green',
    'Merge #41, then #42',
    'Merge #41, then merge #42',
    'Merge #41 (export) and #42 (search)',
    'Merge #42 (blocked on #41)',
    'Once PR #41 is merged, close issue #42',
    'Dana to review PR #41',
    'Next: pick up issue #41',
    'Fix CI on #41',
    'Review #41 and merge it',
    '**#41**: Add a retry to the exporter (high priority, 2 hours)',
    '#41 — export times out on large files. CI green, needs a review.',
    'Fix #41: the export drops the last row',
    'Search has no paging: issue #41',
    'Merge [the export fix](https://github.com/acme/web/pull/41)',
    'Merge [PR #41](https://github.com/acme/web/pull/41)',
    'Review https://github.com/acme/web/pull/41',
    'Review these PRs:\n- #41\n- #42',
    'Merge #41\n- [x] Update the docs',
    'Get #41 merged',
    'Merge #41 in acme/api',
    'Wait for CI on PR #41',
    'Mark PR #41 ready for review',
    'Address the review comments on #41 and merge',
    'Open a PR for #41',
    'Close #41 as a duplicate',
    'Merge PR #41 (export) → main',
    "Merge PR #41 into `main` with the owner's approval",
    'Merge #41: `gh pr merge 41 --squash`',
    'Land #41 first, then #42',
    'Merge #41\n- Branch: `fix/export`\n- All unit tests passing',
    '**1.2** PR #41: stricter path checks',
    'Fix the crash on the login page (#41)',
    'Add dark mode (#41)',
    'Wave 2: #41 (dark mode), #42 (search)',
    '#41: the importer has two faults, both known. Close once the reporter confirms.',
  ])('%j is struck', (text) => expect(outcomeOf(itemOf(text))).toBe('struck'))

  it.each([
    'Merge #42, then tag v1.2.0 and tell support',
    'Merge #41 and deploy',
    'Merge #41 and the docs PR',
    'Merge #41 and 3 others',
    'Merge #41 and close the issue',
    'Merge #41 and fix CI',
    'Merge #41 + docs',
    'Merge #41 / deploy',
    'Merge #41 before the release',
    'Merge #41 — update the docs',
    'Merge #41 (then deploy)',
    'Merge #41 (and docs)',
    'Merge #41 (repaint the theme)',
    'Merge #41 (`npm publish`)',
    'Merge #41. The docs are out of date.',
    'Merge #41; CI is failing on main',
    'Merge #41 once CI is green, celebrate',
    'Merge #41 when green so Dana can start the importer',
    'Merge #41 and rebase',
    'Merge #41, review comments',
    'Merge #41\n- Update the docs',
    'Merge #41\n- docs',
    'Merge #41\n- [ ] Review',
    'Merge #41\n\n```\nnpm publish\n```',
    'Do not merge #41',
    'Deploy #41',
    'Test #41',
    'Backport: #41',
    'Follow up on #41',
    'Release notes for #41',
    'Renew the domain, #41',
    'Renew the domain; review #41',
    'Document the export fix (#41)',
    'Test the export fix (#41)',
    'Docs for the export fix (#41)',
    'Fix the regression from #41',
    'Check that the alert added in #41 really fires',
    '#41 broke the export',
    '#41 needs docs',
    '#41 follow-up: rename the flag',
    "#41's migration has to be run",
    '#41: merged, to be deployed',
    '#41: export fix; announce it',
    '#41: export fix, then the importer',
    '#41: export fix, and write a post',
    '#41 — verify on a real phone',
    'PR #41: export fix. Customers on the old plan have no export.',
    'House rules\n- Never push to main\n- Releases follow the steps in #43',
    '#41 mergen und ausrollen',
    '#41: Kunden anrufen',
    'Sloučit #41',
    '合并#41，然后部署',
    'Merge #41 → 部署',
    'Merge #41 then deploy',
    'Fix acme/web#41 in acme/api',
    'Review #41 once it is merged',
    '#41: check CI when merged',
    'Merge #41 (Dana handles the mail)',
    'Merge #41, then continue',
    'Merge #41, then ship it',
    'Merge #41 → 1.2.0',
    'Merge #41 into dev → main',
    'Merge #41 / press kit',
    'Merge #41 (migration not run)',
    'Merge #41 (Dana to write the guide)',
    'Merge #41 — export fix, warm caches',
    'Merge #41. Includes a migration to run.',
    'Merge #41\n- Migration tested?',
    'Review open PRs (#41, #42, …)',
    'Review open PRs (#41 first)',
    'Review #41 as an example',
    'Review #41 and open a PR',
    'Rebase on #41',
    'Revert #41',
    'Check CI on main for #41',
    'Fix the export (#41) for all customers',
    'Fix the #41 regression',
    'Migration guide (#41)',
    'Customer call (#41)',
    'Remove the workaround (#41)',
    'Add tests (#41)',
    '#41 — remove the flag when it is stable',
    '#41 — on Friday drop the table',
    'Exportfehler beheben (#41)',
    'If #41 is rejected, write our own',
    'Check if #41 fixed it',
  ])('%j is to be checked', (text) => expect(outcomeOf(itemOf(text))).toBe('check'))

  it.each([
    'After #41 merges, deploy to production',
    'Deploy once PR #41 has landed',
    'Write the migration guide (blocked on #41)',
    'Write the guide. Blocked by: #41',
    'When the export fix (#41) is in, tell support',
    'Remove the flag; depends on #41 and #42',
    'Tag v2 (#41 must land first)',
    'Wait for #41 to merge, then deploy',
    'Upon merge of #41, deploy',
    'Watch CI after #41 merges',
    'After #41 merges:\n- deploy\n- tell support',
  ])('%j is ready', (text) => expect(outcomeOf(itemOf(text))).toBe('ready'))

  it('strikes nothing that has an unknown clause added', async () => {
    const word = fc.stringMatching(/^z[a-z]{4,8}$/)
    const joint = fc.constantFrom(', ', '; ', '. ', ' and ', ', then ', ' + ', ' → ', '\n- ')
    const work = fc.constantFrom('Merge #41', 'Land the export fix (#41)', 'Fix issue #41', 'Flaky test, #41')
    const property = fc.property(work, joint, fc.array(word, { minLength: 1, maxLength: 4 }), (a, between, words) => {
      expect(outcomeOf(itemOf(a + between + words.join(' ')))).toBe('check')
      expect(outcomeOf(itemOf(`${words.join(' ')} the thing${between}${a}`))).toBe('check')
    })
    await fc.assert(property, { seed: 1, numRuns: 500 })
  })

  it('never strikes an item that was stored without roles', () => {
    expect(verdictIn({ refs: ['acme/web#41'] })).toMatchObject({
      cue: 'check',
      cue_reason: '#41 closed; anything left?',
    })
  })
})

describe('headings, lead-ins, tables and numbering', () => {
  it.each([
    ['### Once #41 lands\n- Deploy', 'ready'],
    ['### If the vendor has answered on #38\n- Update the contract', 'ready'],
    ['### Blocked on #41\n#### Web\n- Deploy', 'ready'],
    ['When all is quiet and once #41 has landed:\n\n- Tag\n- Deploy', 'ready'],
    ['### Review of PR #41\n- Rename the flag', 'check'],
    ['### To verify in production\n- #41: export of large files', 'check'],
    ['### Needs docs\n- #41', 'check'],
    ['These have to be backported:\n\n- #41', 'check'],
    ['| Task | Blocked by |\n|---|---|\n| Flaky test | #41 |', 'ready'],
    ['| Task | Found in |\n|---|---|\n| Flaky test | #41 |', 'check'],
    ['| PR | Title |\n|---|---|\n| #41 | Export fix |', 'struck'],
    ['1. Issue #1: Slow answers\n2. Issue #2: Wrong answers', 'check'],
    ['- PR 2: add the settings page', 'check'],
    ['### Before the release\n- Merge #41', 'struck'],
    ['### Open issues\n- #7: export of large files', 'struck'],
  ])('%j gives %s', (markdown, outcome) => expect(outcomeOf(lastUnder(markdown))).toBe(outcome))

  it('keeps a condition through a draft', () => {
    const draft = writeHandoff(itemsOf('## Next steps\n### Once #41 lands\n#### Web\n- Deploy'))
    expect(outcomeOf(itemsOf(draft)[0] as ItemReferences)).toBe('ready')
  })
})

describe('while some references are open', () => {
  it('says what an item is waiting on', () => {
    const verdict = verdictIn(itemOf('Deploy after #41 and #42'), { 42: OPEN })
    expect(verdict).toMatchObject({ cue: null, waiting_on: ['acme/web#42'] })
  })

  it.each([
    ['Review #41 and #42', null],
    ['Merge #41 and fix the cron job #42', null],
    ['After #41 merges, merge #42', 'ready'],
    ['Merge #41 (part of #42)', null],
    ['Ship rate limits: the middleware (#41), then its dashboard (#42)', null],
  ])('%j with #42 open gives %s', (text, outcome) => expect(outcomeOf(itemOf(text), { 42: OPEN })).toBe(outcome))

  it.each([{ kind: 'pull' }, { reason: 'not_planned' }] as const)(
    'asks about a precondition that closed as %j',
    (how) => {
      expect(outcomeOf(itemOf('After #41, deploy'), { 41: how })).toBe('check')
    },
  )

  it('is not struck by what closed before it was written or restored', () => {
    expect(outcomeOf(itemOf('Merge #41'), { 41: { closedAt: '2026-06-01T00:00:00Z' } })).toBeNull()
    expect(verdictIn(itemOf('Merge #41'), {}, '2026-07-03T00:00:00Z').reason).toBeUndefined()
  })

  it('is not struck while one is unknown', () => {
    expect(outcomeOf(itemOf('Merge #41 and #42'), { 42: null })).toBe('check')
  })
})

describe('a doubtful number', () => {
  it.each(['job', 'build', 'notes', 'order', 'version', 'forum reply'])('after %j is unknown and blocks', (noun) => {
    const verdict = verdictIn(itemOf(`Merge #12 and fix the ${noun} #41`))
    expect(verdict.refs).toMatchObject([{ state: 'closed' }, { ref: '#41', state: 'unknown' }])
    expect(verdict.reason).toBeUndefined()
  })

  it.each([
    '1. Repair the screen\n2. Fix #1',
    '2. Repaint the theme. Depends on #1 landing first.',
    '### Open TECH_DEBT\n- #111 Narrow the type',
    '### Audit findings\n- #31 Narrow the type',
  ])('in %j does not resolve', (markdown) => {
    expect(verdictIn(lastUnder(markdown)).refs).toMatchObject([{ state: 'unknown' }])
  })

  it('is settled by a title that shares words with the item', () => {
    const verdict = verdictIn(itemOf('Fix the cron job #41'), { 41: { title: 'Cron jobs run twice' } })
    expect(verdict).toMatchObject({ refs: [{ ref: 'acme/web#41' }], reason: '#41 closed: "Cron jobs run twice"' })
  })

  it('includes a "PR 5" that is an issue', () => {
    const verdict = verdictIn(itemOf('Finish PR 5'), { 5: { kind: 'issue', state: 'closed' } })
    expect(verdict).toMatchObject({ refs: [{ state: 'unknown' }], cue: 'check' })
  })
})

describe("a thread's title", () => {
  it.each([
    ['Rewrite the exporter (#41)', 'Rewrite the exporter in Rust', 'struck'],
    ['Add tests for dark mode (#41)', 'Dark mode', 'check'],
    ['Remove the feature flag (#41)', 'Add a feature flag', 'check'],
    ['#41: publish the CLI', 'Publish the CLI to a registry', 'struck'],
    ['#41: publish the CLI', 'A new CLI', 'check'],
    ['#3 Narrow the request type', 'Narrow the type of a request', 'struck'],
    ['#3 Narrow the request type', 'Typo in the README', 'check'],
  ])('for %j, %j gives %s', (text, title, outcome) => {
    expect(outcomeOf(itemOf(text), { 41: { title }, 3: { title } })).toBe(outcome)
  })
})
