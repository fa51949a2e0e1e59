import { expect, it } from 'vitest'
import { writeHandoff } from '../../src/handoff/write.ts'
import { read } from './reading.ts'

const API = 'https://github.com/acme/api'

it('writes groups, boxes, numbers and prose', () => {
  const { items } = read('## Done\n## Next\n### Web\nIn order:\n\n3. [ ] Merge\n   - then tag\n4. [x] Test')
  expect(writeHandoff(items)).toBe(
    '## Next steps\n\n### Web <!-- group -->\n\nIn order: <!-- note -->\n\n- [ ] 3. Merge\n  - then tag\n- [x] 4. Test\n',
  )
})

it('keeps a bullet that is a note one', () => {
  const { items } = read('## Overview\nForty trees.\n## Varieties\n- Conference')
  expect(read(writeHandoff(items)).items).toMatchObject([{ text: 'Conference', aside: true }])
})

it.each([
  ['table rows', '## Next\n| # | Repo | Issue | Status |\n|-|-|-|-|\n| 1 | api | 7 | done |\n| 2 | cli | #8 | |'],
  ['heading items', '## Next\n### 1. Fix #7\nWhy.\n```sh\nmake\n```\n#### How\n- so\n### 2. Tag'],
  ['reference-style links', `## Next\n- [fix][a] and [b]\n\n[a]: ${API}/pull/1\n[b]: ${API}/pull/2`],
  ['a repository in a heading', '## Open issues (buoys)\n- #1\n### Urgent\n- #2'],
  ['links and code in a heading', `## Next\n### [PR 4](${API}/pull/4) *x_y* \`#9\`\n- a\n### [core](${API})\n- #5`],
  [
    'short names taught elsewhere',
    `## Done\n[hub#1](${API}/pull/1)\n## Next\nSee hub#2.\n\n- hub #3\n- api #6\n### hub\n- #4`,
  ],
  [
    'a group of prose alone',
    '## Notes\nText.\n## Next\n### Mine\n- a\n### Later\n- b\n\n**Blockers:**\n\nNone so far.',
  ],
  ['groups that sound like something else', '## Overview\n### Done\n- [x] 1. a\n### 2. Step\n- b\n### Ideas\nNone.'],
  ['code under a heading', '## Next\n```\nmake #1\n```\n- a\n\n```\nb\n```'],
  ['HTML lists', `## Next\n<ol><li><a href="${API}/pull/1">a</a><ul><li>b</li></ul></li></ol>`],
])('reads back %s as they were', (_shape, markdown) => {
  const { items } = read(markdown)
  expect(items).not.toEqual([])
  expect(read(writeHandoff(items)).items).toEqual(items)
})
