import * as zlib from 'node:zlib'
import { describe, expect, it } from 'vitest'
import { validate } from '../../src/api/operation.ts'
import { sessionLog, sessionTurns } from '../../src/api/operations/history.ts'
import { searchSessions } from '../../src/api/operations/history-search.ts'
import { createHistory } from '../../src/history/history.ts'
import { PLAIN } from '../../src/text/terminal.ts'
import { localHistory } from '../history/local.ts'
import { filler } from '../history/logs.ts'
import { answers, asks, edits, reads, runs, transcript, uses } from './sessions.ts'

describe('file', async () => {
  const { append, search, found } = localHistory()
  await append('changer', transcript(reads('/app/src/main.py', 'x'), edits('/app/src/main.py', 'one', 'two')))
  await append('reader', transcript(asks('Explain the two loops'), reads('/app/src/main.py', 'two loops')))
  await append('talker', transcript(asks('What about src/main.py and its two loops?')))
  await append('lookalike', transcript(edits('/app/src/old-main.py', 'a', 'b'), edits('/app/src/main.pyc', 'a', 'b')))

  it.each(['main.py', 'src/main.py', './src/main.py', '/app/src/main.py', 'src\\main.py'])(
    '%s gives the sessions that changed it, then those that read it',
    async (file) => {
      expect(await search(undefined, { file })).toMatchObject([
        { session_id: 'changer', file_use: 'changed', role: 'tool_call' },
        { session_id: 'reader', file_use: 'read', role: 'tool_call' },
      ])
    },
  )

  it('keeps that order when there are words too', async () => {
    expect(await found('two loops', { file: 'src/main.py' })).toEqual(['changer', 'reader'])
    expect(await found('loops', { file: 'src/main.py' })).toEqual(['reader'])
  })

  it('takes a folder', async () => expect(await found(undefined, { file: 'app/src/' })).toHaveLength(3))

  it('needs something to look for', async () => {
    await expect(found(undefined)).rejects.toMatchObject({ code: 'invalid' })
    await expect(found(undefined, { file: './' })).rejects.toMatchObject({ code: 'invalid' })
  })
})

it('looks only in the turns of one role', async () => {
  const { append, search } = localHistory()
  await append('asked', transcript(runs('grep', 'a gasket'), asks('Replace the gasket')))
  await append('printed', transcript(asks('Look at the valve'), runs('grep', 'one gasket')))
  expect(await search('gasket valve', { role: 'tool_result' })).toMatchObject([
    { missing: ['valve'] },
    { missing: ['valve'] },
  ])
  expect(await search('gasket', { role: 'user' })).toMatchObject([
    { session_id: 'asked', role: 'user', match_snippet: expect.stringContaining('Replace the gasket'), matches: 1 },
  ])
})

it("keeps a snippet within its turn, and without the log's sign for the speaker", async () => {
  const { append, search } = localHistory()
  await append('one', transcript(asks('Add a pause'), answers('The pause is in.')))
  expect(await search('pause', { session: 'one' })).toMatchObject([
    { role: 'user', match_snippet: 'Add a pause', highlights: [[6, 11]], offset: 0 },
    { role: 'assistant', match_snippet: 'The pause is in.' },
  ])
})

it('gives every match of one session in order, each once', async () => {
  const { append, call, search } = localHistory()
  const lines = Array.from({ length: 150 }, (_, index) => `needle ${index} of the needles\n`)
  await append('sewing', lines.map((line) => line + filler(330)).join(''))
  await append('other', 'needle')
  const { hits, total } = await call(searchSessions, { q: 'needle', session: 'sewi', limit: 200 })
  expect(total).toBe(150)
  const opened = await Promise.all(hits.map(({ offset }) => call(sessionLog, { id: 'sewing', offset, tail_bytes: 40 })))
  expect(opened.map(({ text }) => text.slice(0, text.indexOf('\n') + 1))).toEqual(lines)
  expect(await search('needle', { session: 'sewing', offset: 149 })).toEqual(hits.slice(149))
  expect(await search('needle')).toContainEqual(expect.objectContaining({ matches: 150, matches_exact: true }))
})

it("starts a session's matches at a byte of its log, and says how many lie before", async () => {
  const { append, call } = localHistory()
  await append('log', `né zeppelin\n${filler(30_000)}`.repeat(4))
  const { hits } = await call(searchSessions, { q: 'zeppelin', session: 'log' })
  const from = (around) => call(searchSessions, { q: 'zeppelin', session: 'log', around, limit: 1 })
  expect(await from(hits[2].offset)).toMatchObject({ offset: 2, total: 4, next_offset: 3, hits: [hits[2]] })
  expect(await from(hits[2].offset + 100)).toMatchObject({ offset: 3, next_offset: null, hits: [hits[3]] })
  expect(await from(hits[3].offset + 100)).toMatchObject({ offset: 4, hits: [] })
  await expect(call(searchSessions, { q: 'zeppelin', around: 0 })).rejects.toThrow('around: give a session too')
})

it('shows how the request of a hit ended, and how to resume its session', async () => {
  const { append, search } = localHistory()
  await append(
    'fixed',
    transcript(
      asks('Start the server', { cwd: '/app', gitBranch: 'ports' }),
      runs('npm start', 'Error: listen EADDRINUSE'),
      answers('Another server held the port. I stopped it.'),
      asks('Thanks'),
      answers('You are welcome.'),
    ),
  )
  expect(await search('EADDRINUSE')).toMatchObject([
    { role: 'tool_result', cwd: '/app', branch: 'ports', outcome: 'Another server held the port. I stopped it.' },
  ])
})

it("finds a request's end many passages behind its hit", async () => {
  const { append, search } = localHistory()
  const steps = [asks('Start it'), runs('npm start', 'EADDRINUSE'), answers('Looking.'), runs('ps', filler(60_000))]
  await append('long', transcript(...steps, answers('Stopped the other server.'), asks('Thanks'), answers('Welcome.')))
  expect(await search('EADDRINUSE')).toMatchObject([{ outcome: 'Stopped the other server.' }])
})

it('finds sessions whose numbers lie far apart', async () => {
  const { append, found, sql } = localHistory()
  await append('early', 'a worn gasket')
  sql.run("UPDATE sqlite_sequence SET seq = 900000000 WHERE name = 'sessions'")
  await append('late', 'the worn gasket ring')
  expect(await found('worn gasket ring')).toEqual(['late', 'early'])
})

it('counts a subagent under its parent', async () => {
  const { append, call } = localHistory()
  await append('lead', transcript(asks('Audit the billing code')))
  await append('lead~agent-1', transcript(asks('Look at rounding'), answers('A rounding fault in invoices')))
  await append('lead~agent-2', transcript(answers('No rounding here')))
  const answer = await call(searchSessions, { q: 'billing rounding fault', match: 'all' })
  expect(answer).toMatchObject({
    total: 1,
    hits: [{ session_id: 'lead~agent-1', parent: 'lead', session_name: 'Audit the billing code', matches: 4 }],
  })
  const { hits } = await call(searchSessions, { q: 'billing rounding', session: 'lead' })
  expect(hits.map((hit) => hit.session_id)).toEqual(['lead', 'lead~agent-1', 'lead~agent-1', 'lead~agent-2'])
})

it('answers a caller with a limit as if the other projects were not there', async () => {
  const [alone, among] = [localHistory(), localHistory()]
  for (const { append } of [alone, among]) {
    await append('ours', transcript(asks('The portal needs a gasket, see acme/web#7')), { project: 'acme/web' })
  }
  const secret = transcript(asks('port gasket merger acme/web#7'), edits('/app/plan.md', 'a', 'b'))
  await among.append('theirs', secret, { project: 'acme/secret' })
  await among.append('ours~agent-1', secret, { project: 'acme/secret' })
  await among.append('nobodys', secret)
  const limited = ({ sql, clock }, input: object) => {
    const history = createHistory({ sql, now: () => clock.now, retentionDays: 30, zlib })
    const caller = { name: 'guest', scope: 'read', projects: ['acme/web'] }
    return searchSessions.handler(validate(searchSessions.input, input), history, caller)
  }
  for (const input of [
    { q: 'gasket merger' },
    { q: 'port' },
    { q: 'merger' },
    { file: 'plan.md' },
    { ref: 'acme/web#7' },
  ]) {
    expect(limited(among, input)).toEqual(limited(alone, input))
  }
  expect(() => limited(among, { q: 'gasket', session: 'theirs' })).toThrow(/no session/)
})

describe('the views', () => {
  it('gives a model under 4 kB by default, and says how to read on', async () => {
    const { append, call } = localHistory()
    for (let count = 0; count < 8; count++) {
      const log = transcript(asks(`${'長い題名'.repeat(40)} needle ${'本文'.repeat(200)}`), answers('答え'.repeat(400)))
      await append(`${count}0000000-0000-4000-8000-000000000000`, log, { project: `acme/${'p'.repeat(90)}` })
    }
    const q = `needle ${Array.from({ length: 30 }, (_, index) => `absent${index}`).join(' ')}`
    const answer = await call(searchSessions, { ...searchSessions.tool.defaults, q })
    const text = searchSessions.tool.text(answer, { style: PLAIN, now: 0 })
    expect(Buffer.byteLength(text)).toBeLessThan(4000)
    expect(text).toContain('session_show')
    expect(text).toContain('3 more hits: search again with offset 5.')
  })

  it('tells a history without sessions from a word that no session holds', async () => {
    const { append, call } = localHistory()
    const shown = async () => searchSessions.text(await call(searchSessions, { q: 'needle' }), { style: PLAIN, now: 0 })
    expect(await shown()).toBe('There is no session to search. `ondeck session upload` adds those of this project.')
    await append('one', 'hay')
    expect(await shown()).toBe('No session matches.')
  })

  it('does not give an answer twice, as the snippet and as the outcome', async () => {
    const { append, call } = localHistory()
    await append('one', transcript(asks('Why is it slow?'), answers('The index was missing.')))
    const answer = await call(searchSessions, { q: 'index' })
    for (const text of [searchSessions.text, searchSessions.tool.text]) {
      expect(text(answer, { style: PLAIN, now: 0 }).match(/The index was missing/g)).toHaveLength(1)
    }
  })

  it('puts no colon behind a tool call whose input is not kept', async () => {
    const { append, call } = localHistory()
    await append('one', transcript(asks('Strike it'), uses('mcp__ondeck__edit', { item: 1 }, 'Done.')))
    const text = sessionTurns.text(await call(sessionTurns, { id: 'one' }), { style: PLAIN, now: 0 })
    expect(text).toMatch(/^Tool mcp__ondeck__edit$/m)
  })

  it("wraps a hit between words, at the terminal's width", async () => {
    const { append, call } = localHistory()
    await append('long', transcript(asks('Mend the linker, '.repeat(12)), answers('It links again now. '.repeat(9))))
    const answer = await call(searchSessions, { q: 'linker' })
    const lines = searchSessions.text(answer, { style: { ...PLAIN, width: 40 }, now: Date.now() }).split('\n')
    expect(lines.filter((line) => line.length > 41)).toEqual([])
  })

  it('prints a hit with its speaker, its outcome and what it lacks', async () => {
    const { append, call } = localHistory()
    const log = transcript(asks('Fix the build'), runs('make', 'linker \x1b[2Jfailed'), answers('Added \x07libssl.'))
    await append('build', log, { ended: true })
    const answer = await call(searchSessions, { q: 'linker on arm64' })
    const text = searchSessions.text(answer, { style: PLAIN, now: Date.parse(answer.hits[0].created_at) })
    expect(text).toMatchInlineSnapshot(`
      "Fix the build  just now · claude
        tool result: linker failed
        outcome: Added libssl.
        missing: arm64
        ondeck session show build --around 30"
    `)
  })
})
