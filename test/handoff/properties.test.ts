import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { OndeckError } from '../../src/errors.ts'
import { writeHandoff } from '../../src/handoff/write.ts'
import { read } from './reading.ts'

const RUNS = { seed: 2027, numRuns: 300 }

const word = fc.constantFrom(
  'fix',
  'Done',
  'next',
  '#12',
  'api#7/#8',
  '**bold**',
  '`a|b`',
  'Vec<T>',
  '[a](https://example.com)',
  '导出',
  '~~old~~',
  'TODO:',
)
const phrase = fc.array(word, { maxLength: 4 }).map((words) => words.join(' '))
const item = fc.record({
  mark: fc.constantFrom('- ', '- [ ] ', '- [x] ', '- [ ] 3. ', '1. '),
  text: phrase,
  details: fc.array(phrase, { maxLength: 2 }),
})
const groups = fc.array(fc.array(item, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 3 })

/** A hand-off whose items each hold a word of their own. */
const handoff = groups.map((lists) => {
  const tags: string[] = []
  const sections = lists.map((items, group) => {
    const bullets = items.map(({ mark, text, details }) => {
      tags.push(`tag${tags.length}x`)
      return [`${mark}${text} ${tags.at(-1)}`, ...details.map((detail) => `    - detail ${detail}`)].join('\n')
    })
    return `### Area ${group}\n${bullets.join('\n')}\n`
  })
  return { tags, markdown: `# Report\n\n## Done\n- shipped\n\n## Next steps\n\n${sections.join('\n')}` }
})

it('shows every list item exactly once, in order', async () => {
  const property = fc.property(handoff, ({ tags, markdown }) => {
    const { items } = read(markdown)
    expect(
      items.map(({ lines }) =>
        JSON.stringify(lines)
          .match(/tag\d+x/g)
          ?.join(),
      ),
    ).toEqual(tags)
    expect(new Set(items.map(({ id }) => id)).size).toBe(tags.length)
  })
  await fc.assert(property, RUNS)
})

it('reads back what it writes', async () => {
  const property = fc.property(handoff, ({ markdown }) => {
    const { items } = read(markdown)
    expect(read(writeHandoff(items)).items).toEqual(items)
  })
  await fc.assert(property, RUNS)
})

const VARIANTS: Record<string, (markdown: string) => string> = {
  CRLF: (markdown) => markdown.replaceAll('\n', '\r\n'),
  'a byte-order mark': (markdown) => `\ufeff${markdown}`,
  'front matter': (markdown) => `---\ntodo:\n  - not this\n---\n${markdown}`,
  tabs: (markdown) => markdown.replace(/^ {4}/gm, '\t'),
  'star bullets': (markdown) => markdown.replace(/^( *)- /gm, '$1* '),
  'plus bullets': (markdown) => markdown.replace(/^( *)- /gm, '$1+ '),
  'deeper headings': (markdown) => markdown.replace(/^#+ /gm, '##$&'),
  'upper-case headings': (markdown) => markdown.replace(/^## .*/gm, (heading) => heading.toUpperCase()),
  'no last newline': (markdown) => markdown.trimEnd(),
}

it.each(Object.entries(VARIANTS))('gives the same items with %s', async (_name, vary) => {
  const itemsOf = (markdown: string): unknown => read(markdown).items.map(({ text, ...item }) => item)
  const property = fc.property(handoff, ({ markdown }) => {
    expect(itemsOf(vary(markdown))).toEqual(itemsOf(markdown))
  })
  await fc.assert(property, { ...RUNS, numRuns: 50 })
})

it('answers any input with a list or a refusal', async () => {
  const syntax = fc.constantFrom(
    ...'\n|\n\n|## Next\n|### |- |1. |[ ] |> |    |\t|```|`|**|~~|[|](|]: |)|<ul>|<li>|</ul>|<!--|-->|<a href="|#1|/|-|:|\\|https://github.com/a/b/pull/1|constructor|__proto__'.split(
      '|',
    ),
    '|',
    '\n|-|-|\n',
  )
  const input = fc.oneof(
    fc.uint8Array({ maxLength: 200 }).map((bytes) => new TextDecoder().decode(bytes)),
    fc
      .array(fc.oneof(syntax, syntax, fc.string({ unit: 'binary', maxLength: 3 })), { size: 'large', maxLength: 60 })
      .map((parts) => `## Next\n${parts.join('')}`),
  )
  const property = fc.property(input, (markdown) => {
    try {
      for (const { lines } of read(markdown).items) expect(lines).not.toEqual([])
    } catch (error) {
      if (!(error instanceof OndeckError)) throw error
    }
  })
  await fc.assert(property, { ...RUNS, numRuns: 2000 })
})
