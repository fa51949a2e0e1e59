import { expect, it } from 'vitest'
import { LEXICONS, says, without } from '../../src/handoff/lexicon/lexicon.ts'
import type { Meaning } from '../../src/handoff/lexicon/types.ts'
import { wordsOf } from '../../src/handoff/lexicon/words.ts'

it('finds every phrase of every lexicon', () => {
  const unfound = LEXICONS.flatMap(({ phrases }) =>
    Object.entries(phrases).flatMap(([meaning, list]) =>
      list.split(',').filter((phrase) => !says(meaning as Meaning, wordsOf(phrase.replaceAll('*', 'xyz')), 'whole')),
    ),
  )
  expect(unfound).toEqual([])
})

it.each([
  ['next steps', true],
  ['our next three big steps', true],
  ['next one two three steps', false],
  ['annext steps', false],
  ['still broken', true],
  ['standing still', false],
])('keeps to whole words, gaps of two and the start of the text: %s', (words, found) => {
  expect(says('next', words)).toBe(found)
})

it('takes the longest phrase out', () => {
  expect(without('qualifier', 'the backlog in order')).toBe('backlog')
})
