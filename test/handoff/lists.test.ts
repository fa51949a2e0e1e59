import { describe, expect, it } from 'vitest'
import { readHandoff } from '../../src/handoff/read.ts'
import { OPTIONS, read, textsOf } from './reading.ts'

describe('next-work headings', () => {
  it.each([
    'Next steps',
    'NEXT STEPS (in order)',
    '4. Recommended next priorities',
    'Next session: loose ends',
    '🙋 ToDo',
    'To-do',
    '🧭 Decisions needed',
    '🚦 Release candidates needing review',
    'Open items / blockers',
    'Pending',
    'Queue',
    "What's left",
    'For the next agent',
    'Tasks for this session',
    'Not done: hosting',
    'Secondary priorities',
    'Bugs to fix',
    'To be fixed',
    'Before merging',
    '下一步',
    '待辦事項',
    '下次第一步',
    '次のステップ',
    '未完了の作業',
    '다음 작업',
    '해야 할 일',
    'Nächste Schritte',
    'Offene Punkte',
    'Prochaines étapes',
    'À faire',
    'Próximos pasos',
    'Pendientes',
    'Próximos passos',
    'Pendências',
  ])('takes the list under "%s"', (heading) => {
    const { items, hasList } = read(`# Report\n## Design\n- a fact\n## ${heading}\n- the work\n## Done\n- history`)
    expect(items.map(({ text, group }) => [text, group])).toEqual([['the work', heading]])
    expect(hasList).toBe(true)
  })

  it.each([
    'Context for next session',
    'Next-session prompt',
    'Message queue design',
    'Next.js upgrade',
    'Blockers resolved',
    'Completed TODOs',
    'Thin regions (blocked on data)',
    'Overview',
    'Known issues',
    'How to fix',
    'Files to review',
  ])('passes over "%s"', (heading) => {
    expect(textsOf(`## ${heading}\n- a fact\n## Next steps\n- the work`)).toEqual(['the work'])
  })

  it.each([
    '**Next:**',
    '**Next steps**',
    'Next steps:',
    'Next steps\n----------',
    '<h2>Next steps</h2>',
    '##Next steps',
  ])('takes %j as a heading', (label) =>
    expect(textsOf(`**Files:**\n- a.ts\n\n${label}\n1. one\n2. two`)).toEqual(['one', 'two']),
  )

  it('ends a label at the next one, even with no blank line', () => {
    expect(textsOf('**Done:**\n- old\n**Next:**\n- new\n**Files:**\n- a.ts')).toEqual(['new'])
  })

  it('takes a label with its work on the same line', () => {
    expect(textsOf('**State:** green\n**Next:** push main\n**Blockers:** none')).toEqual(['**Next:** push main'])
  })

  it('takes the list nested under a bullet that is only a label', () => {
    expect(textsOf('## Status\n- green\n- **Next actions:**\n  1. one\n  2. two')).toEqual(['one', 'two'])
  })

  it('looks inside a report that is titled "Next session"', () => {
    const { items } = read('# Next session\n## Status\n- green\n## Launch\n- domain\n## To do\n- work')
    expect(items.map(({ text }) => text)).toEqual(['work'])
  })

  it('takes all but the finished work of a file titled TODO', () => {
    expect(textsOf('# TODO\n## Bugs\n- a\n## History search\n- b\n## Done\n- c')).toEqual(['a', 'b'])
  })

  it('takes open check boxes outside the list', () => {
    expect(textsOf('## Next\n- a\n## Release\n- [ ] tag\n- [x] build')).toEqual(['a', 'tag', 'build'])
  })
})

describe('several sessions in one file', () => {
  const session = (name: string, work: string): string => `## ${name}\nText.\n\n### Next steps\n- ${work}\n`

  it.each([
    ['2026-07-12', '2026-07-09'],
    ['2026-07-12 19:08', '2026-07-12 09:30'],
    ['Session 10', 'Session 9'],
    ['August 2, 2026', '28 July 2026'],
    ['2026年10月1日', '2026年9月30日'],
  ])('prefers "%s" to "%s", whichever comes first', (newer, older) => {
    expect(textsOf(session(newer, 'new') + session(older, 'old'))).toEqual(['new'])
    expect(textsOf(session(older, 'old') + session(newer, 'new'))).toEqual(['new'])
  })

  it('tells sessions apart when all headings have one level', () => {
    const { items, rest } = read('## 2026-07-09\n## Next\n- old\n## 2026-07-12\n## Next\n- new')
    expect(items.map(({ text }) => text)).toEqual(['new'])
    expect(rest[0]).toMatchObject({ markdown: '- old', mayHoldWork: true })
  })

  it('says when the newest session has no list', () => {
    expect(read(`## 2026-07-12\nNothing.\n${session('2026-07-09', 'old')}`).notices.join()).toContain('has no list')
  })

  it.each(['##', '###'])('takes the open boxes of the newest session alone, under %s', (level) => {
    const day = (date: string): string => `## ${date}\n${level} Next\n- a\n${level} Release\n- [ ] ${date}\n`
    expect(textsOf(day('2026-07-09') + day('2026-07-12'))).toEqual(['a', '2026-07-12'])
  })

  it.each([
    'by @',
    'due: Friday, @',
    'until @',
    'before @',
    'deadline @',
    'bis zum @',
    "d'ici le @",
    'antes del @',
    'até @',
    '@まで',
    '截止日期：@',
    '@까지',
  ])('does not take the deadline "%s" for a session', (deadline) => {
    const list = (date: string): string => `## Next steps (${deadline.replace('@', date)})\n- ${date}\n`
    expect(textsOf(list('2027-01-15') + list('2027-02-01'))).toEqual(['2027-01-15', '2027-02-01'])
  })

  it('dates a session that also names a deadline or an author', () => {
    const older = session('Ship by 2026-09-01 (2026-07-09)', 'old')
    expect(textsOf(older + session('Written by Dana, 2026-07-12', 'new'))).toEqual(['new'])
  })

  it('keeps groups that only carry a due date', () => {
    expect(textsOf('## Next\n### By 2026-08-01\n- a\n### By 2026-08-05\n- b')).toEqual(['a', 'b'])
  })
})

describe('with no heading that is recognised', () => {
  it('shows every list that is not finished work, and says that it is a guess', () => {
    const { items, notices } = read('- loose\n## Garden\n- weed\n## What was done\n- dug')
    expect(items.map(({ text }) => text)).toEqual(['loose', 'weed'])
    expect(notices).toEqual([expect.stringContaining('likeliest lists')])
  })

  it('needs no heading in the next-session memory', () => {
    expect(read('1. a', {}, 'memory/next-session-todo.md')).toMatchObject({ items: [{ text: 'a' }], notices: [] })
  })

  it('gives no items and a notice for text without a list', () => {
    expect(read('All quiet.')).toMatchObject({
      items: [],
      hasList: false,
      notices: [expect.stringContaining('No list')],
    })
  })

  it('takes the section that is named, in any case', () => {
    expect(read('## Next\n- a\n## 🌱 Garden\n- b', { section: '## garden' }).items).toMatchObject([{ text: 'b' }])
  })

  it('lists the headings when the named section is not there', () => {
    expect(() => read('## Next\n- a\n## Garden', { section: 'Shed' })).toThrow(/"Shed".*"Next", "Garden"/)
  })
})

describe('session notes', () => {
  const path = '.claude/session-notes/2026-07-11.md'
  const notes =
    '## Overview\n<!-- session-init #2 -->\n\n### Mine\n- [ ] 1. Land it\n- [x] 2. Draft it\n\n### Waiting on @dana\n- [ ] 3. Approve\n\n' +
    '## Todo\n- [x] Ticked\n- [ ] Straggler\n- [ ] Approve\n\n## Log\n- 21:00 started'

  it.each([path, 'stdin'])('reads the overview and the unchecked to-dos from %s', (source) => {
    expect(
      read(notes, {}, source).items.map(({ group, number, checked, text }) => [group, number, checked, text]),
    ).toEqual([
      ['Mine', '1.', false, 'Land it'],
      ['Mine', '2.', true, 'Draft it'],
      ['Waiting on @dana', '3.', false, 'Approve'],
      ['Todo', null, false, 'Straggler'],
    ])
  })

  it.each([
    [notes, true],
    ['## Overview\n- plain', true],
    ['## Overview\nSee yesterday.', false],
    ['## Todo\n- [x] a', false],
    ['## Log\n- a', false],
  ])('has a list only if the overview or the to-dos hold one: %j', (markdown, hasList) => {
    expect(read(markdown, {}, path).hasList).toBe(hasList)
  })
})

describe('several sources', () => {
  it('adds from a later source only what the earlier ones lack', () => {
    const { items } = readHandoff(
      [
        { source: 'diary/2026-07-11.md', markdown: '## ToDo\n1. Merge [#7](https://github.com/acme/web/pull/7).' },
        { source: 'next-session-todo.md', markdown: '---\nname: x\n---\n## Next\n- [ ] **merge** #7\n- Announce #7' },
      ],
      OPTIONS,
    )
    expect(items.map(({ group }) => group)).toEqual(['ToDo', 'Next'])
    expect(items[1]?.text).toBe('Announce #7')
  })

  it('keeps the same words when they are about two repositories', () => {
    const sources = ['api', 'cli'].map((name) => ({ source: name, markdown: `## Open issues (${name})\n- Fix #7` }))
    const { items } = readHandoff(sources, OPTIONS)
    expect(items.flatMap(({ refs }) => refs)).toEqual(['acme/api#7', 'acme/cli#7'])
    expect(items[0]?.id).not.toBe(items[1]?.id)
  })
})
