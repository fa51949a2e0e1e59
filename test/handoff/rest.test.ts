import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { explanationOf, findSection } from '../../src/handoff/explain.ts'
import { readHandoff, survey } from '../../src/handoff/read.ts'
import { OPTIONS, read } from './reading.ts'

/** Each `@` becomes a word that stands nowhere else in the file. */
const HEADINGS = [
  ...['Next steps', 'Done', 'Context', 'What not to do', 'Known issues', 'Previous session', 'Overview', 'Todo'],
  ...['2026-07-01', '2026-07-02', 'Tasks', '@', '1. Fix @', 'Next: add @', 'Replace the old @', '@ (done)'],
]
const BLOCKS = [
  ...['- @', '- [ ] @', '- [x] @', '1. Add @', '- Fixed @ today', '- @\n  - [ ] @', '- **Next:**\n  - @', '- [TODO] @'],
  ...['@', 'All is @. Next: @', '**Next:** @\n**State:** @', '**Why:** @', 'These remain @:', 'Updated by @', '> @'],
  ...['```\n@\n```', '    @', '---', '| @ | Status |\n|-|-|\n| @ | pending |\n| @ | done |', '**Next:**', '**@**'],
  ...['<remaining_work>\n@\n</remaining_work>', '<details><summary>@</summary>\n\n- @\n</details>'],
]

const heading = fc
  .tuple(fc.integer({ min: 1, max: 4 }), fc.constantFrom(...HEADINGS))
  .map(([level, name]) => `${'#'.repeat(level)} ${name}`)
const block = fc.constantFrom(...BLOCKS)
const file = fc.array(fc.oneof(heading, block, block), { minLength: 1, maxLength: 20 }).map((blocks) => {
  let count = 0
  return `# Report\n\n${blocks.join('\n\n').replaceAll('@', () => `word${count++}x`)}`
})
const corrections = fc.array(fc.record({ section: fc.constantFrom(...HEADINGS), on: fc.boolean() }), { maxLength: 2 })
const source = fc.constantFrom('HANDOFF.md', 'TODO.md', '.claude/session-notes/2026-07-11.md')

it('puts every block of a file on the list or in the rest', async () => {
  const property = fc.property(file, corrections, source, (markdown, corrections, source) => {
    const { items, rest } = read(markdown, { corrections }, source)
    const shown = [
      ...items.flatMap(({ group, text }) => [group, text]),
      ...rest.flatMap(({ path, heading, markdown }) => [...path, heading, markdown]),
    ].join('\n')
    expect(markdown.match(/word\d+x/g)?.filter((word) => !shown.includes(word)) ?? []).toEqual([])
  })
  await fc.assert(property, { seed: 2027, numRuns: 1000 })
})

const REPORT =
  '---\nphase: 3\n---\n# Orchard\n## Context\nForty *trees*.\n## Known issues\n- The pump leaks\n## Next steps\n- Prune'

it('gives the rest as written, with what may hold work first', () => {
  expect(read(REPORT).rest.map(({ heading, markdown, mayHoldWork }) => [heading, markdown, mayHoldWork])).toEqual([
    ['Known issues', '- The pump leaks', true],
    ['Front matter', '    ---\n    phase: 3\n    ---', false],
    ['Context', 'Forty *trees*.', false],
  ])
})

it('says why each section was taken or left', () => {
  const explanation = explanationOf(read(REPORT).sections)
  expect(explanation).toMatch(/left +Known issues\n +its heading speaks of trouble \(\+2\); score 2, of the 4 needed/)
  expect(explanation).toMatch(/taken +Next steps\n +its heading names next work \(\+7\)/)
})

describe('corrections', () => {
  const textsWith = (...corrections: [string, boolean][]): string[] =>
    read(REPORT, { corrections: corrections.map(([section, on]) => ({ section, on })) }).items.map(({ text }) => text)

  it('take a section onto the list, however its heading is spelled', () => {
    expect(textsWith(['KNOWN ISSUES:', true])).toEqual(['The pump leaks', 'Prune'])
  })

  it('take a section off the list', () => {
    expect(textsWith(['Known issues', true], ['Next steps', false])).toEqual(['The pump leaks'])
  })

  it('count in their order, and do nothing for a section that is not there', () => {
    expect(textsWith(['Known issues', true], ['Known issues', false], ['Shed', true])).toEqual(['Prune'])
  })

  it('need a name that fits one heading', () => {
    const { sections } = read(REPORT)
    expect(findSection(sections, 'known')).toBe('Known issues')
    expect(() => findSection(sections, 'ext')).toThrow('"ext" fits several headings: "Context", "Next steps"')
  })
})

it('reads a file the same after discovery has surveyed it', () => {
  const fresh = read(REPORT)
  expect(survey({ source: 'HANDOVER.md', markdown: REPORT })).toEqual({ hasList: true, items: 1 })
  expect(readHandoff([{ source: 'HANDOFF.md', markdown: REPORT }], OPTIONS)).toEqual(fresh)
})
