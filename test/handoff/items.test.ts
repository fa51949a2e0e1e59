import { describe, expect, it } from 'vitest'
import { readItem } from '../../src/handoff/read.ts'
import { itemOf, OPTIONS, read, shown, textsOf } from './reading.ts'

describe('item shapes', () => {
  it('keeps sub-bullets, wrapped lines and code with their item', () => {
    const { text, lines } = itemOf('Ship the\n  export\n  - [x] write\n    1. deep\n\n  ```\n  a  b\n  ```')
    expect(text).toBe('Ship the\nexport\n- [x] write\n  1. deep\n\n```\na  b\n```')
    expect(lines).toEqual([
      { depth: 0, spans: ['Ship the export'] },
      { depth: 1, marker: '[x]', spans: ['write'] },
      { depth: 2, marker: '1.', spans: ['deep'] },
      { depth: 0, pre: true, spans: [{ text: 'a  b', code: true }] },
    ])
  })

  it.each([
    ['a sub-bullet indented too little', '1. a\n  - b\n2. c', ['a\n- b', 'c']],
    ['a list indented too far', '\n    - a\n    - b', ['a', 'b']],
    ['a list behind a tab, straight after a label', '**Mine:**\n\t- a\n\t- b', ['a', 'b']],
    ['a list that starts at 2, straight after a label', '**Mine:**\n2. a\n3. b', ['a', 'b']],
    ['a quoted list', '> - a\n>   b\n> - c', ['a\nb', 'c']],
    ['typed bullets and bare boxes', '• a\n• b\n\n[ ] c', ['a', 'b', 'c']],
    ['a list in <details>', '<details>\n<summary>More</summary>\n\n- a\n</details>', ['a']],
    ['a list after a tag that is never closed', '<script>\n\n- a', ['<script>', 'a']],
    ['sub-headings', '### 1. Fix it\nWhy.\n- how\n### Tidy\nLater.', ['Fix it\n\nWhy.\n\n- how', 'Tidy\n\nLater.']],
    ['bold paragraphs', '**1. Fix it**\n- how\n\n**2. Tidy** later', ['**Fix it**\n\n- how', '**Tidy** later']],
    ['a paragraph above a rule', 'Push main.\n---', ['Push main.']],
    ['a list above a signature', '- a\n\n---\n*Drafted by an agent*', ['a']],
  ])('reads %s', (_shape, body, texts) => expect(textsOf(`## Next\n${body}`)).toEqual(texts))

  it('shows a plain paragraph as prose, and a bold one as work', () => {
    const { items } = read('## Next\nIn this order:\n\n**Push** main.')
    expect(items.map(({ prose }) => prose)).toEqual([true, false])
  })

  it('reads table rows, with their order, repository and status', () => {
    const table =
      '| # | Repo | PR | Task | Status |\n|-|-|-|-|-|\n| 1 | api | 7 | Run `a|b` | open |\n| 2 | web | #8 | Tag | ✅ |'
    expect(read(`## Next\n${table}`).items).toMatchObject([
      { number: '1.', text: 'api · api#7 · Run `a|b` · open', refs: ['acme/api#7'], done: false },
      { number: '2.', refs: ['acme/web#8'], done: true },
    ])
  })

  it('reads HTML lists', () => {
    const { items } = read(
      '## Next\n<ul>\n  <li>Review <a href="https://github.com/acme/api/pull/4">PR #4</a> &amp;\n  merge\n' +
        '    <ol><li>first</li></ol>\n  </li>\n\n      <li><b>Tag</b></li>\n</ul>\n## Done\n<ul><li>old</li></ul>',
    )
    expect(items.map(({ lines }) => lines.map(shown))).toEqual([['Review PR #4 & merge', 'first'], ['Tag']])
    expect(items[0]?.refs).toEqual(['acme/api#4'])
  })
})

describe('text', () => {
  it.each([
    ['Return Vec<T> and Map<S>', 'Return Vec<T> and Map<S>'],
    ['Escape <script>alert(1)</script>', 'Escape <script>alert(1)</script>'],
    ['Keep <!-- not #9 --> this `<!-- too -->`', 'Keep this <!-- too -->'],
    ['See ![the chart](https://example.com/a.png)', 'See the chart'],
    ['[WIP]: parser', '[WIP]: parser'],
  ])('shows %j as %j', (bullet, text) => expect(itemOf(bullet).lines.map(shown)).toEqual([text]))

  it.each([
    '[a](javascript:alert(1))',
    '[a](#setup)',
    '[a](../a.md)',
    '[a](//example.com)',
    '<a href="data:text/html,x">a</a>',
  ])('does not link %s', (link) => expect(itemOf(link).lines[0]?.spans).toEqual(['a']))

  it.each([
    ['plan.md#api', 'docs/plan.md#api'],
    ['../src/a%20b.ts', 'src/a%20b.ts'],
    ['/README.md', 'README.md'],
  ])('links the file %s to its page on GitHub', (target, path) => {
    const [item] = read(`## Next\n- [a](${target})`, {}, 'docs/HANDOFF.md').items
    expect(item?.lines[0]?.spans).toEqual([{ text: 'a', href: `https://github.com/Acme/Web/blob/HEAD/${path}` }])
  })

  it('links no file of a project that is not on GitHub', () => {
    expect(itemOf('[a](plan.md)', { repository: null }).lines[0]?.spans).toEqual(['a'])
  })

  it('reads the text of a single item', () => {
    expect(readItem('**Merge** #12', OPTIONS)).toMatchObject({
      refs: ['acme/web#12'],
      lines: [
        {
          depth: 0,
          spans: [{ text: 'Merge', bold: true }, ' ', { text: '#12', href: 'https://github.com/acme/web/issues/12' }],
        },
      ],
    })
  })
})

describe('finished items', () => {
  it.each([
    '[x] Ship',
    '~~Ship~~',
    '~~Ship~~ ✅ DONE (May)',
    '✅ Ship',
    '[x] Ship\n  - [x] tag\n  - went out on Monday',
  ])('takes %j as done', (bullet) => expect(itemOf(bullet).done).toBe(true))

  it.each([
    '[ ] ~~Ship~~',
    '[x] Ship\n  - [ ] tag',
    '[x] Ship\n  - Add tests',
    '~~Ship~~ ✅ DONE\n  - screenshots pending',
    '~~Ship~~ ✅ MOSTLY DONE',
    '~~Use Redis~~ use SQLite',
    'Make the badge show ✅',
    'Ship\n  - [x] tag',
  ])('keeps %j open', (bullet) => expect(itemOf(bullet).done).toBe(false))
})

describe('identity', () => {
  const { id, key } = itemOf('[ ] 1. Land the export fix\n  - [ ] add a test')

  it.each([
    '[x] 1. Land the export fix\n  - [ ] add a test',
    '[ ] 1. Land the export fix\n  - [x] add a test',
    '7. Land the export fix\n  1. add a test',
    'Land the\n  export   fix\n    * add a\n      test',
    '✅ ~~Land the export fix~~\r\n  + add a test',
  ])('stays the same for %j', (bullet) => expect(itemOf(bullet)).toMatchObject({ id, key }))

  it('differs when only the target of a link does', () => {
    expect(itemOf('Read [this](https://example.com/1)').key).not.toBe(itemOf('Read [this](https://example.com/2)').key)
  })
})
