import { describe, expect, it } from 'vitest'
import { searchSessions } from '../../src/api/operations/history-search.ts'
import { periodIn } from '../../src/history/search/dates.ts'
import { DAY, MINUTE } from '../../src/text/phrases.ts'
import { localHistory } from '../history/local.ts'
import { filler } from '../history/logs.ts'
import { answers, asks, edits, reads, runs, transcript } from './sessions.ts'

async function historyOf(logs: Record<string, string>) {
  const history = localHistory()
  for (const [id, log] of Object.entries(logs)) await history.append(id, log, { ended: true })
  return history
}

describe('which sessions match', () => {
  const logs = { both: 'the webhook retried twice', one: 'a webhook arrived', neither: 'what did we do about it' }

  it('answers a question, and says which of its words a session lacks', async () => {
    const { search } = await historyOf(logs)
    expect(await search('Why did the webhook retry on Fridays?')).toMatchObject([
      { session_id: 'both', missing: ['Fridays'] },
      { session_id: 'one', missing: ['retry', 'Fridays'] },
    ])
  })

  it('finds nothing when no telling word occurs', async () => {
    const { found } = await historyOf(logs)
    expect(await found('what did we do about the zeppelin')).toEqual([])
    expect(await found('WEBHOOK_NOT_SIGNED')).toEqual([])
  })

  it('searches for common words when there are no others', async () => {
    expect(await (await historyOf(logs)).found('about it')).toEqual(['neither'])
  })

  it('requires a quoted phrase, unless any one term is enough', async () => {
    const { found } = await historyOf(logs)
    expect(await found('"webhook arrived" twice')).toEqual(['one'])
    expect(await found('"webhook departed" twice')).toEqual([])
    expect(await found('"webhook departed" twice', { any: true })).toEqual(['both'])
  })

  it.each([{ match: 'all' }, { any: false }])('requires every word with %j', async (options) => {
    const { found } = await historyOf(logs)
    expect(await found('webhook retry', options)).toEqual(['both'])
    expect(await found('webhook about', options)).toEqual([])
  })

  it('does not match a phrase across two names or two turns', async () => {
    const { found } = await historyOf({
      apart: transcript(asks('resetTimer; x; stopClock alpha'), answers('ok'), asks('beta')),
    })
    expect(await found('"timer stop"')).toEqual([])
    expect(await found('"alpha beta"')).toEqual([])
  })
})

it.each([
  ['timer', 'call resetTimer() first', 'Timer'],
  ['resettimer', 'call resetTimer() first', 'resetTimer'],
  ['resetTimer', 'call reset_timer() first', 'reset_timer'],
  ['reset_timer', 'call resetTimer() first', 'resetTimer'],
  ['server', 'class HTTPServer {', 'Server'],
  ['ECONNREF', 'connect ECONNREFUSED 127.0.0.1', 'ECONNREFUSED'],
  ['kubern', 'deployed to Kubernetes', 'Kubernetes'],
  ['migrati', 'the migration ran', 'migration'],
  ['8f3a9c1', 'commit 8f3a9c1d2e4b5a6f', '8f3a9c1d2e4b5a6f'],
  ['error', 'ＥＲＲＯＲ：５０３ again', 'ＥＲＲＯＲ'],
  ['ＥＲＲＯＲ', 'an error again', 'error'],
  ['workflow', 'the ﬁrst workﬂow ran', 'workﬂow'],
  ['データ', 'ﾃﾞｰﾀ 2', 'ﾃﾞｰﾀ'],
  ['cafe', 'met at the cafe\u0301 today', 'cafe\u0301'],
  ['write', 'who wrote this', 'wrote'],
  ["the parser's", 'a parser failed', 'parser'],
  ['(#41)', 'line 141, then #41', '#41'],
  ['为什么会议取消了', '下午的会议很长', '会议'],
])('%s finds "%s"', async (query, line, marked) => {
  const { search } = await historyOf({ right: `é\n${line}\n`, other: 'nothing of the kind' })
  const hits = await search(query)
  expect(hits).toMatchObject([{ session_id: 'right', match_snippet: line, offset: 3 }])
  expect(hits[0].highlights.map((span) => line.slice(...span))).toEqual([marked])
})

it('takes a word as a prefix only where no session has it whole, and never a number', async () => {
  const { found, call } = await historyOf({ whole: 'the port is open', longer: 'a portal on 54321' })
  expect(await found('port')).toEqual(['whole'])
  expect(await found('5432')).toEqual([])
  expect(await call(searchSessions, { q: 'porta' })).toMatchObject({ total: 1, prefixes: ['porta'] })
})

describe('the order', () => {
  it('puts a pasted error before any talk about it', async () => {
    const error = "TypeError: Cannot read properties of undefined (reading 'map')"
    const { search } = await historyOf({
      printed: transcript(asks('Run it'), runs('npm test', `${filler(50_000)}${error}\n${filler(20_000)}`)),
      talk: transcript(asks('Reading a map of undefined properties: a TypeError? Read the map, TypeError, undefined.')),
      similar: transcript(runs('npm test', error.replace('map', 'length'))),
    })
    const [first] = await search(error)
    expect(first).toMatchObject({ session_id: 'printed', role: 'tool_result' })
    expect(first.match_snippet).toContain(error)
  })

  it('puts a long pasted line first, also where many sessions hold all its words', async () => {
    const line = 'could not open the lock file of the package cache'
    const shuffled = transcript(asks('Package cache: open the lock file. Cache package, lock, file, open.'))
    const { append, found } = await historyOf(
      Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`shuffled-${index}`, shuffled])),
    )
    expect(await found(line, { limit: 50 })).toHaveLength(30)
    await append('printed', transcript(runs('apt update', `${filler(5000)}${line}`)))
    expect(await found(line, { limit: 1 })).toEqual(['printed'])
  })

  it('puts an id as it was typed before the same words', async () => {
    const { found } = await historyOf({
      exact: transcript(runs('make', `${filler(9000)}ERR_MODULE_MISSING`)),
      words: transcript(asks('err, module missing; err, module missing')),
    })
    expect(await found('ERR_MODULE_MISSING')).toEqual(['exact', 'words'])
  })

  it('puts what was asked or edited before what was printed, however often and among however many', async () => {
    const printed = transcript(reads('/app/a.ts', 'throttle(login); '.repeat(50)))
    const { found } = await historyOf({
      asked: transcript(asks('Throttle the login'), runs('make', filler(200_000))),
      edited: transcript(edits('/app/b.ts', 'send()', 'throttle(login)'), runs('make', filler(20_000))),
      ...Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`printed-${index}`, printed])),
    })
    for (const query of ['throttle', 'throttle login', 'why did we throttle the login']) {
      expect((await found(query)).slice(0, 2).sort(), query).toEqual(['asked', 'edited'])
    }
  })

  it('finds the best session for a word that thousands have said, wherever it is stored', async () => {
    const { append, call } = localHistory()
    await append('first', transcript(asks('Gasket, gasket: a gasket')))
    const passing = transcript(asks('A gasket, and other things'))
    for (let count = 0; count < 2100; count++) await append(`passing-${count}`, passing)
    await append('last', transcript(asks('Gasket, gasket: gasket')))
    for (let count = 0; count < 30; count++) await append(`printing-${count}`, transcript(runs('ls', 'gasket')))
    const { hits, total } = await call(searchSessions, { q: 'gasket', limit: 2 })
    expect(hits.map((hit) => hit.session_id)).toEqual(['last', 'first'])
    expect(total).toBe(2132)
  })

  it('puts all of a short query, though printed, before one of its words', async () => {
    const { append, found } = localHistory()
    await append('both', transcript(asks('Run it'), runs('npm test', 'webhook timed out')))
    await append('one', 'webhook sent\n'.repeat(20))
    expect(await found('webhook time')).toEqual(['both', 'one'])
  })

  it('puts a changed line before one that only stood beside the change', async () => {
    const { found } = await historyOf({
      changed: transcript(edits('/app/a.ts', 'open()\nsend()', 'open()\nflush()')),
      beside: transcript(edits('/app/a.ts', 'flush()\nsend()', 'flush()\nopen()')),
    })
    expect(await found('flush')).toEqual(['changed', 'beside'])
  })

  it('lets the current project win a tie, and no more', async () => {
    const { append, found, clock } = localHistory()
    await append('here', 'a needle', { project: 'acme/web' })
    clock.now += MINUTE
    await append('there', 'a needle', { project: 'acme/api' })
    expect(await found('needle')).toEqual(['there', 'here'])
    expect(await found('needle', { current_project: 'Acme/Web' })).toEqual(['here', 'there'])
    await append('there', ' and thread')
    expect(await found('needle thread', { current_project: 'acme/web' })).toEqual(['there', 'here'])
  })

  it.each(['in March 2026', 'on 9 March, 2026', 'on March 9th 2026', 'on 2026-03-09'])(
    'favours sessions %s',
    async (when) => {
      const on = (day: string) => transcript(asks('Rotate the keys', { timestamp: `${day}T10:00:00Z` }))
      const { found } = await historyOf({ before: on('2026-01-09'), during: on('2026-03-09'), after: on('2026-06-09') })
      expect(await found(`which keys were rotated ${when}`)).toEqual(['during', 'after', 'before'])
    },
  )
})

it('takes "today" for a date only where it is a word of its own', () => {
  expect(periodIn("today's deploy", 10 * DAY)).toEqual([9 * DAY, 10 * DAY])
  expect(periodIn('getToday crashed', 10 * DAY)).toBeUndefined()
})

it('pages to the end, and neither repeats nor skips a session', async () => {
  const logs = Array.from({ length: 230 }, (_, index) => [
    `s${index}`,
    `${'needle '.repeat(1 + (index % 7))}${filler(index * 9 + 1)}`,
  ])
  const { call } = await historyOf(Object.fromEntries(logs))
  const seen: string[] = []
  for (let offset: number | null = 0; offset !== null; ) {
    const page = await call(searchSessions, { q: 'needle', limit: 17, offset })
    expect(page.total).toBe(230)
    seen.push(...page.hits.map((hit) => hit.session_id))
    offset = page.next_offset
  }
  expect(seen.toSorted()).toEqual(logs.map(([id]) => id).sort())
  const atOnce = await call(searchSessions, { q: 'needle', limit: 200 })
  expect(atOnce.hits.map((hit) => hit.session_id)).toEqual(seen.slice(0, 200))
})
