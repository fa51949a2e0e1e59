/** One small hand-off for each way of writing that is easy to misread. */
import { describe, expect, it } from 'vitest'
import { openOf, read, textsOf } from './reading.ts'

/** A report with finished work, and then the given sections. */
const report = (sections: string): string => `# Orchard\n\n## Done\n- Planted the rows\n\n${sections}`
const next = (body: string): string => report(`## Next steps\n${body}`)

describe('where the list is', () => {
  it('reads sections that tags mark, and shows no tag', () => {
    const markdown =
      '<completed_work>\n- Planted the rows\n</completed_work>\n\n<remaining_work>\n- Prune the pears\n</remaining_work>\n' +
      '<next_action>\nOrder the ladder.\n</next_action>'
    expect(read(markdown).items.map(({ group, text }) => [group, text])).toEqual([
      ['Remaining work', 'Prune the pears'],
      ['Next action', 'Order the ladder.'],
    ])
  })

  it('does not let a title with "Next steps" take the whole file', () => {
    const markdown =
      '# Orchard: next steps\n## Status\n- Forty trees\n## To do\n- Prune the pears\n## If you get stuck\n### Pump errors\n- Check the fuse'
    expect(textsOf(markdown)).toEqual(['Prune the pears'])
  })

  it('reads a file that is wholly in a fence', () => {
    expect(textsOf(`\`\`\`markdown\n${next('- Prune the pears')}\n\`\`\``)).toEqual(['Prune the pears'])
  })

  it('keeps reading a fenced file when a section is added under the fence', () => {
    const fenced = `\`\`\`markdown\n${next('- Prune the pears')}\n\`\`\`\n`
    expect(textsOf(`${fenced}\n## To do\n- Water`)).toEqual(['Prune the pears', 'Water'])
    expect(textsOf(`${fenced}\n## Commands\n\`\`\`sh\npump on\n\`\`\``)).toEqual(['Prune the pears'])
  })

  it('leaves a piece of code at the start of a file as code', () => {
    expect(textsOf('```\n# TODO\n- a\n```\n## Next steps\n- Water')).toEqual(['Water'])
  })

  it('finds a sentence that says what is still needed', () => {
    const status = '## Status\nThe rows are planted. The pump still needs a fuse.'
    expect(openOf(next(`- Prune\n${status}`))).toEqual(['Prune', 'The pump still needs a fuse.'])
  })

  it('keeps a group whose name only has a word of background in it', () => {
    expect(openOf(next('- Prune\n\n**Status light repair**\n- The red bulb'))).toEqual(['Prune', 'The red bulb'])
  })

  it('takes orders that name issues in a file titled as a plan', () => {
    const markdown = '# Orchard roadmap\n## Spring\n- Add netting (#11)\n## Next\n- Water'
    expect(openOf(markdown)).toEqual(['Add netting (#11)', 'Water'])
  })

  it.each([
    'Next steps to complete the migration',
    'Tasks to complete',
    'Not done yet',
    'Next harvests',
    'Fences to fix',
    'Recommended additions',
  ])('takes "%s" for next work', (heading) =>
    expect(openOf(report(`## ${heading}\n- The pears`))).toEqual(['The pears']),
  )

  it('finds "Next:" in running text, and keeps the whole paragraph in the rest', () => {
    const paragraph = 'The rows are planted. Next: prune the pears.'
    const { items, rest } = read(`## Status\n${paragraph}`)
    expect(items.map(({ text }) => text)).toEqual(['Next: prune the pears.'])
    expect(rest.map(({ markdown }) => markdown)).toEqual([paragraph])
  })

  it.each(['[TODO] Netting', 'Netting (not started)', '⏳ Netting'])('finds "%s" among finished lines', (line) => {
    expect(openOf(next(`- Prune\n## Equipment\n- Ladder\n- ${line}`))).toEqual(['Prune', line])
  })

  it('takes no line for its label "Priority:"', () => {
    expect(textsOf(next('- Prune\n## Notes\n- Priority: pears over plums'))).toEqual(['Prune'])
  })

  it.each(['How to resume', 'Resume instructions', 'Notes for the next session'])(
    'takes "%s" beside the list only if it gives orders',
    (heading) => {
      const orders = `## ${heading}\n1. Check the pump\n2. **The shed:**\n   - Fix the door`
      expect(openOf(next(`- Pick\n${orders}`))).toEqual(['Pick', 'Check the pump', '**The shed:**\n- Fix the door'])
      expect(openOf(next(`- Pick\n## ${heading}\n- The key is in the shed`))).toEqual(['Pick'])
    },
  )

  it('gives the lists of a report that shows no sign of work as notes', () => {
    const { items, notices } = read('# Orchard\n## Overview\nForty trees.\n## Varieties\n- Conference\n- Comice')
    expect(items).toMatchObject([{ aside: true }, { aside: true }])
    expect(notices).toEqual([expect.stringContaining('shown as notes')])
  })
})

describe('what is not open', () => {
  it.each([
    '### ✅ Recently completed\n- The fence',
    '### Priority 1: the fence (done)\n- Posts\n### Priority 2\n',
    '### The fence\n**Status:** complete\n- Posts',
    '### The fence (done)\n**Tasks:**\n- Posts',
    '### What NOT to do\n- Spray in the wind',
    '### Roadmap context\n- The fence is due in May',
    '### Gotchas (carried over)\n- The gate sticks',
    '- [ ] Soil test: N/A (nothing was dug)',
    '- Blockers: none',
    '2. No open issues or PRs remain.',
    '- **Updated:** 2 May',
    '- ~~Mend the gate~~ (2 May)',
    '### Task 4 ✅ — the fence\n- Get: posts from the yard',
    '## Form\n```\n- [ ] First job\n```',
    '- **Current branch:** main',
    '- **Status:** ✅ Complete',
    '- Fixed the gate on Monday',
    '- Never spray in the wind',
    '- The fence\n  - [x] Posts\n  - [x] Wire',
  ])('does not count %j inside the list', (lines) => {
    expect(openOf(next(`- Prune the pears\n${lines}`))).toEqual(['Prune the pears'])
  })

  it.each([
    'Smoke test once the migration is complete',
    'Built-in retries for the pump',
    'No tests cover the pump',
    '~~Mend the gate~~ (replace it by 2 May)',
    'A way for pickers to mark a whole row complete',
    'Mend the fence\n- [x] Posts\n- [ ] Wire',
  ])('still counts %j', (text) => {
    expect(openOf(next(`- ${text.replaceAll('\n', '\n  ')}`))).toEqual([text])
  })

  it('takes a bold paragraph above a labelled list for a note', () => {
    const markdown = report('## Start here\n**Weather:** dry all week.\n\n**Next actions:**\n1. Water')
    expect(openOf(markdown)).toEqual(['Water'])
  })

  it('finds nothing open in a to-do file whose boxes are all ticked', () => {
    const markdown = '# The fence\n## Plan\n- [x] Posts\n- [x] Wire\n- [x] Gate\n## Outcome\n- No more deer'
    expect(openOf(markdown, 'tasks/todo.md')).toEqual([])
  })

  it('shows "None" under "Blockers" as a note', () => {
    expect(read(next('- Prune\n## Blockers\nNone.')).items[1]).toMatchObject({ text: 'None.', aside: true })
  })

  it('prefers the newest session, even where its list is one line', () => {
    const session = (day: number, work: string): string => `## 2026-07-0${day}\n- Dug a row\n- Next: ${work}\n`
    expect(textsOf(session(1, 'plant') + session(2, 'water'))).toEqual(['Next: water'])
  })

  it('does not let an old session beat a list with no date', () => {
    const markdown = '## Start here\n- Water\n## Previous session\n### Next steps\n- Plant'
    expect(textsOf(markdown)).toEqual(['Water'])
  })
})

describe('what one item is', () => {
  const firstLines = (markdown: string): string[] => textsOf(markdown).map((text) => text.split('\n')[0] as string)

  it.each([
    ['Replace the old pump', '- It leaks\n- The spare is in the shed\n- Two hours'],
    ['The pump', '- **Why:** it leaks\n- **Where:** the shed\n- **Effort:** two hours'],
    ['Priority 1: replace the pump', 'It is in the shed.\n- The red one'],
    ['Next: a second water tank', 'The first one runs dry in August.'],
    ['Frost alarms at night', 'They could go to:\n- The phone\n- The bell'],
    ['Issue 2: fix the pump', '**Cause:**\n- A fuse\n\n**Success criteria:**\n- [ ] It runs'],
    ['Step 4: commit pending changes', '**Files:**\n- pump.ts'],
    ['The pump', '- **File:** pump.ts\n- **Today:** it leaks'],
  ])('makes one item of the heading "%s" and its details', (heading, details) => {
    expect(firstLines(next(`### ${heading}\n${details}`))).toEqual([heading])
  })

  it.each(['Infrastructure', 'Testing', 'Bug fixes'])('keeps the group "%s", which is background elsewhere', (name) => {
    expect(textsOf(next(`### ${name}\n- The shed`))).toEqual(['The shed'])
    expect(textsOf(`# TODO\n## ${name}\n- The shed\n## Garden\n- The well`)).toEqual(['The shed', 'The well'])
    expect(textsOf(next(`- The well\n## ${name}\n- The shed`))).toEqual(['The well'])
  })

  it('keeps every step of a series, whatever words its heading has', () => {
    const steps = ['Check that the picking completed', 'Config files', 'Weigh the crop']
    const markdown = next(steps.map((step, at) => `### ${at + 1}. ${step}\nIn the shed.\n`).join(''))
    expect(firstLines(markdown)).toEqual(steps)
  })

  it('makes a group of a heading whose points each have their own reference', () => {
    const markdown = next('### Finish the new pump\n1. **#11** The pipe\n2. **#12** The valve')
    expect(textsOf(markdown)).toEqual(['**#11** The pipe', '**#12** The valve'])
  })

  it('spells out a column that gives a reference another meaning', () => {
    const markdown = next('| Task | Issue | Blocked by |\n|-|-|-|\n| The pump | #11 | #12 |')
    expect(textsOf(markdown)).toEqual(['The pump · #11 · Blocked by: #12'])
  })

  it('finds a reference in a code span', () => {
    expect(read(next('- Decide on PR `#502`')).items[0]?.refs).toEqual(['acme/web#502'])
  })
})
