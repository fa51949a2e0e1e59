import { expect, it } from 'vitest'
import { MAX_BYTES, MAX_DEPTH, MAX_ITEMS, MAX_REFERENCES } from '../../src/handoff/limits.ts'
import { readHandoff } from '../../src/handoff/read.ts'
import { OPTIONS, read } from './reading.ts'

const refusal = (code: string, cause: string): Error =>
  expect.objectContaining({ code, message: expect.stringContaining(cause) })
const lines = (length: number, line: (at: number) => string): string =>
  Array.from({ length }, (_, at) => line(at)).join('\n')
const nested = (depth: number): string => `## Next\n${lines(depth, (at) => `${'  '.repeat(at)}- a`)}`

it('accepts an ordinary list of the full size, with a reference in every item', () => {
  const markdown = `## Next\n${lines(12_000, (at) => `- [ ] Review the export fix, then merge PR #${at + 1}`)}\n`
  const { items } = read(markdown.padEnd(MAX_BYTES, 'x'))
  expect(new Set(items.flatMap(({ refs }) => refs)).size).toBe(12_000)
})

it('counts bytes, over all sources', () => {
  const source = { source: 'a.md', markdown: 'é'.repeat(MAX_BYTES / 4 + 1) }
  expect(() => readHandoff([source, source], OPTIONS)).toThrow(refusal('too_large', '1 MiB'))
})

it('keeps every level of the deepest list that it accepts', () => {
  expect(read(nested(MAX_DEPTH)).items[0]?.lines).toHaveLength(MAX_DEPTH)
})

it.each([
  [`${MAX_DEPTH} levels`, nested(MAX_DEPTH + 1)],
  [`${MAX_DEPTH} levels`, `${'>'.repeat(500)} a`],
  [`${MAX_ITEMS} items`, '- a\n'.repeat(MAX_ITEMS + 1)],
  [`${MAX_REFERENCES} references`, '- #1-20\n'.repeat(MAX_REFERENCES / 20 + 1)],
  ['8 MiB', `## Next\n### ${'a'.repeat(10_000)}\n${'- a\n'.repeat(1000)}`],
])('refuses a hand-off past %s', (limit, markdown) => expect(() => read(markdown)).toThrow(refusal('too_large', limit)))

it.each(['', ' \r\n\t', '\ufeff'])('refuses the empty source %j', (markdown) => {
  expect(() => read(markdown)).toThrow(refusal('invalid', 'HANDOFF.md is empty'))
})

it('refuses UTF-16 that was read as UTF-8', () => {
  expect(() => read(Buffer.from('## Next\n- a', 'utf16le').toString())).toThrow(refusal('invalid', 'UTF-16'))
})
