import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { createHighlighter } from '../../src/history/search/highlights.ts'

const marked = (query: string, text: string, options = {}) =>
  createHighlighter(query, options)(text).map((span) => text.slice(...span))

it.each([
  ['#41', '141, 41, #410 and #41', ['#41']],
  ['in', 'linking in a bin', ['in']],
  ['why is the test failing', 'The tests fail, and the attestation too', ['tests', 'fail']],
  ['"connection refused" port', 'Connection refused: no connection on that port', ['Connection refused', 'port']],
  ['src/main.py', 'main.py is in src/main.py', ['src/main.py']],
  ['api#7', 'GET /api/7, then api#7', ['api#7']],
  ['file ok', '🙂 ﬁﬁ ﬁle … ｏｋ', ['ﬁle', 'ｏｋ']],
  ['istanbul now', 'İstanbul now', ['İstanbul', 'now']],
  ['timer', 'resetTimer, multimeter', ['Timer']],
  ['', 'anything', []],
])('%j in %j', (query, text, expected) => expect(marked(query, text)).toEqual(expected))

it('marks a longer word only where the search took a prefix', () => {
  expect(marked('port', 'a portal')).toEqual([])
  expect(marked('port', 'a portal', { prefixes: ['port'] })).toEqual(['portal'])
})

it('gives spans in order and inside the text, whatever the text', async () => {
  const piece = fc.constantFrom(...'aB1 #/é\u0301ﬁ½会ﾃﾞİ…\n', '🙂', '\u{20000}', 'resetTimer', '#1')
  const text = fc.string({ unit: piece, maxLength: 30 })
  const property = fc.property(text, text, (query, other) => {
    const whole = other + query + other
    const places = createHighlighter(query)(whole).flat()
    expect(places).toEqual(places.toSorted((one, next) => one - next))
    expect(places.at(-1) ?? 0).toBeLessThanOrEqual(whole.length)
  })
  await fc.assert(property, { seed: 1, numRuns: 1000 })
})
