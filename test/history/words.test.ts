import { expect, it } from 'vitest'
import { createWordWriter } from '../../src/history/search/words.ts'

const writeWords = createWordWriter()

/** What the index gets of these texts, as the stretches between its gaps. */
const written = (...texts: string[]): string[] => Buffer.from(writeWords(texts)).toString().split(' qzq ').slice(0, -1)

it('gives the parts of a name wherever in its text it stands', () => {
  for (let indent = 0; indent < 9; indent++) {
    const text = `${' '.repeat(indent)}utf8HTTPServer`
    expect(written(text)).toEqual([text, 'utf8', 'HTTP', 'Server'])
  }
})

it('gives each part and each signed word once, and splits no plain word', () => {
  const texts = ['resetTimer in C++', 'TimerReset, URLs, C++ and Éa']
  expect(written(...texts)).toEqual([...texts, 'Cǁǁ', 'reset', 'Timer'])
})

it.each([
  ['an escape code', 're\x1b[1md', 'red'],
  ['a delete character', 'r\x7fed', 'red'],
  ['a ligature', 'ﬁle', 'file'],
])('sees %s wherever in its text it stands', (_what, stored, seen) => {
  for (let length = 0; length < 9; length++) {
    const before = 'x'.repeat(length)
    expect(written('plain', before + stored)).toEqual(['plain', before + seen])
  }
})

it('loses nothing of a text that is longer than all before it', () => {
  const long = 'aB '.repeat(100_000)
  expect(written('short', long)).toEqual(['short', long, 'a', 'B'])
})
