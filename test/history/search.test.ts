import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { listSessions, searchSessions, sessionLog } from '../../src/api/operations/history.ts'
import { DAY, MINUTE } from '../../src/text/phrases.ts'
import { PLAIN } from '../../src/text/terminal.ts'
import { localHistory } from './local.ts'
import { claudeRecord, filler, jsonLines } from './logs.ts'
import { historySuite } from './suite.ts'

describe('in process', () => historySuite(localHistory().call))

it('ranks sessions by how close together the terms are', async () => {
  const { append, found } = localHistory()
  await append('adjacent', 'connection refused')
  await append('sentence', 'the connection to the database was refused')
  await append('screen', `connection\n${filler(3000)}refused`)
  await append('far', `connection\n${filler(60_000)}refused`)
  await append('half', 'connection')
  expect(await found('connection refused')).toEqual(['adjacent', 'sentence', 'screen', 'far', 'half'])
  expect(await found('connection refused', { limit: 2 })).toEqual(['adjacent', 'sentence'])
})

it.each([' ', '\n'])('finds every phrase across the cuts between passages (words apart by %j)', async (separator) => {
  const { append, search } = localHistory()
  const words = Array.from({ length: 1000 }, (_, index) => `${'w'.repeat(30)}${index}`)
  await append('cuts', words.join(separator))
  for (let index = 0; index + 3 <= words.length; index += 2) {
    const phrase = words.slice(index, index + 3).join(' ')
    expect((await search(`"${phrase}"`))[0]?.match_snippet).toContain(phrase)
  }
})

it('filters by project, source and start', async () => {
  const { append, found, clock } = localHistory()
  await append('old', jsonLines(claudeRecord('user', 'needle')), { project: 'acme/web' })
  await append('new', 'needle', { project: 'acme/api' })
  clock.now += DAY
  expect(await found('needle')).toEqual(['old', 'new'])
  expect(await found('needle', { project: 'Acme/Web' })).toEqual(['old'])
  expect(await found('needle', { source: 'text' })).toEqual(['new'])
  expect(await found('needle', { since: '2026-06-01' })).toEqual(['new'])
  expect(await found('needle', { since: '12h' })).toEqual([])
  await expect(found('needle', { since: 'lately' })).rejects.toMatchObject({ code: 'invalid' })
})

it('archives a session that falls silent, and lets it resume', async () => {
  const { append, search, clock } = localHistory()
  await append('quiet', 'needle ')
  clock.now += 11 * MINUTE
  expect(await search('needle', { include_live: false })).toMatchObject([{ live: false }])
  await append('quiet', 'again')
  expect(await search('needle again')).toMatchObject([{ live: true }])
})

it('writes nothing to search', async () => {
  const { append, search, sql } = localHistory()
  await append('one', 'needle in hay')
  sql.script('PRAGMA query_only = ON')
  expect(await search('needle hay')).toHaveLength(1)
})

it('highlights other forms of a word, and opens a coloured log at its line', async () => {
  const { append, search, call } = localHistory()
  await append('forms', `é${filler(40_000)}\x1b[31mTests\x1b[0m were FAILING happily\r\n`)
  const [hit] = await search('test fails happily')
  expect(hit?.highlights.map((span) => hit.match_snippet.slice(...span))).toEqual(['Tests', 'FAILING', 'happily'])
  expect((await call(sessionLog, { id: 'forms', offset: hit?.offset, strip_ansi: true })).text).toBe(
    'Tests were FAILING happily\n',
  )
})

it('keeps base64 out of the index, and in the log', async () => {
  const { append, found, text } = localHistory()
  const log = `url(data:image/png;base64,${'iVBORw0K/GgoAAAA+'.repeat(40)}) logo`
  await append('image', log)
  expect(await found('iVBORw0K')).toEqual([])
  expect(await found('png logo')).toEqual(['image'])
  expect(await text('image')).toBe(log)
})

it('reads a log window by window without losing a character', async () => {
  const { append, call } = localHistory()
  const log = '日本語のログ 🙂\n'.repeat(4000)
  await append('windows', log)
  let read = ''
  for (let offset = 0; offset < Buffer.byteLength(log); ) {
    const window = await call(sessionLog, { id: 'windows', offset, tail_bytes: 7001 })
    read += window.text
    offset = window.offset + window.bytes
  }
  expect(read).toBe(log)
})

it('prints nothing that steers a terminal but colours', async () => {
  const { append, call } = localHistory()
  await append('hostile', 'needle \x1b]0;title\x07\x1b[2J\x1b[31mred', { ended: true })
  const text = sessionLog.text?.(await call(sessionLog, { id: 'hostile' }), { style: PLAIN, now: 0 })
  expect(text).toBe('needle ]0;title[2J\x1b[31mred\x1b[0m')
})

it('tells an engine that is away from an empty history', () => {
  for (const operation of [searchSessions, sessionLog, listSessions]) {
    const answer = operation.unreachable?.('The server is down.')
    expect(operation.text?.(answer as never, { style: PLAIN, now: 0 })).toContain('The server is down.')
  }
})

it('answers any query', async () => {
  const { append, search } = localHistory()
  await append('any', 'a b OR NEAR( "c" * ^ - : 会 é #1 \u{20000}')
  const syntax = fc.constantFrom(...'"\'*^-+:(){}#%\0 ,\ud800会ǂ\u0301', 'OR', 'NOT', 'NEAR(', 'a', 'b', '1')
  const query = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: syntax }))
  const property = fc.asyncProperty(
    query,
    fc.boolean(),
    async (q, any) => void (q.trim() && (await search(q, { any }))),
  )
  await fc.assert(property, { seed: 1, numRuns: 1000 })
})
