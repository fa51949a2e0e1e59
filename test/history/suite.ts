import { beforeAll, describe, expect, it } from 'vitest'
import type { Call } from '../../src/api/operation.ts'
import {
  exportHistory,
  forgetSession,
  importHistory,
  listSessions,
  sessionLog,
  sessionStatuses,
  sessionTurns,
  uploadSessions,
} from '../../src/api/operations/history.ts'
import { LIMITS } from '../../src/history/limits.ts'
import { shorthand } from './local.ts'
import { claudeRecord, conversation, filler, GITHUB_TOKEN, jsonLines, SECRET_PART, STARTED } from './logs.ts'

const MIB = 2 ** 20

/** What history does on every runtime. The tests share one store, so each has words and ids of its own. */
export function historySuite(call: Call): void {
  const { append, search, found, text } = shorthand(call)

  describe('awkward queries', () => {
    const lines: [query: string, line: string][] = [
      ['#123', 'closes #123 today'],
      ['src/main.py', 'error in src/main.py here'],
      ["don't", "we don't retry"],
      ['50%', 'stuck at 50% again'],
      ['POL-358', 'ticket POL-358 moved'],
      ['C++', 'written in C++ mostly'],
      ['a:b', 'ratio a:b holds'],
      ['AND', 'this AND that'],
      ['"unbalanced', 'an "unbalanced quote'],
      ['会议', '项目评审会议讨论'],
      ['itgc', '重跑gen-itgc后'],
      ['cafe', 'met at the café'],
      ['ÜBERPRÜFUNG', 'die Überprüfung'],
      ['connections', 'it was connecting'],
      ['shipped', '🧪shipped🥳'],
    ]
    beforeAll(async () => {
      await append('awkward', lines.map(([, line]) => `${line}\n${filler(300)}`).join(''))
      await append('lookalike', 'line 123 of c has 50 items\n')
    })

    it.each(lines)('%s finds its line', async (query, line) => {
      const [hit, ...others] = await search(query)
      expect(others).toEqual([])
      expect(hit?.match_snippet).toContain(line)
      expect(hit?.highlights).toHaveLength(1)
      const window = await call(sessionLog, { id: 'awkward', offset: hit?.offset, tail_bytes: 100 })
      expect(window.text.split('\n')[0]).toBe(line)
    })

    it('says that a query is empty', async () => {
      await expect(search(' ')).rejects.toMatchObject({ code: 'invalid', message: expect.stringContaining('empty') })
    })

    it('finds nothing for punctuation alone', async () => expect(await search('" * (')).toEqual([]))

    it('takes any one term when asked to', async () => {
      expect(await found('#123 acme/api#7 pull/41', { match: 'all' })).toEqual([])
      expect(await found('#123 acme/api#7 pull/41', { any: true })).toEqual(['awkward'])
    })
  })

  it('finds an identifier that only a tool result holds', async () => {
    const result = claudeRecord('user', [{ type: 'tool_result', content: 'E_QUOKKA_4711 at line 3' }])
    await append('result', jsonLines(claudeRecord('user', 'Why does it fail?'), result), { project: 'Acme/Web' })
    expect(await search('E_QUOKKA_4711')).toMatchObject([
      {
        session_id: 'result',
        session_name: 'Why does it fail?',
        created_at: STARTED,
        project: 'acme/web',
        source: 'claude',
        live: true,
        match_snippet: 'E_QUOKKA_4711 at line 3',
        highlights: [[0, 13]],
        offset: 21,
      },
    ])
  })

  it('finds the first kilobyte of a live session of 30 MB, and two words 5 MB apart', async () => {
    await append('long', 'aardvark\n')
    const block = filler(5 * MIB)
    for (let count = 0; count < 6; count++) await append('long', count === 1 ? `zebra\n${block}` : block)
    expect(await search('aardvark')).toMatchObject([{ session_id: 'long', live: true, offset: 0 }])
    expect(await found('zebra aardvark')).toEqual(['long'])
    expect(await found('"aardvark zebra"')).toEqual([])
    expect(await found('aardvark', { include_live: false })).toEqual([])
    await call(forgetSession, { id: 'long' })
  })

  it('stores and searches one line of 3 MB', async () => {
    const line = `${'lorem,ipsum;'.repeat(MIB / 8)} narwhal ${'x'.repeat(1.5 * MIB)}`
    await append('line', line)
    const [hit] = await search('narwhal')
    expect((await call(sessionLog, { id: 'line', offset: hit?.offset, tail_bytes: 100 })).text).toContain('narwhal')
    expect(await text('line')).toBe(line)
  })

  it('holds an unfinished record of nearly the largest size until its end arrives', async () => {
    const record = jsonLines(claudeRecord('assistant', `${'café '.repeat(LIMITS.heldBytes / 7)}okapi`))
    await append('held', jsonLines(claudeRecord('user', 'Go')) + record.slice(0, -20))
    await append('held', record.slice(-20))
    expect(await found('okapi')).toEqual(['held'])
    const escapes = jsonLines(claudeRecord('assistant', '"\n'.repeat(1e6))).slice(0, -20)
    await expect(append('held', escapes)).rejects.toMatchObject({ code: 'too_large' })
    await call(forgetSession, { id: 'held' })
  })

  it('finds a word, a phrase and a character across appends', async () => {
    const bytes = Buffer.from('the purple hippopotamus 犀牛')
    for (const [from, to] of [
      [0, 16],
      [16, 25],
      [25, 99],
    ])
      await append('split', bytes.subarray(from, to))
    expect(await found('"purple hippopotamus" 犀牛')).toEqual(['split'])
    expect(await found('"purple hippo"')).toEqual([])
  })

  it('redacts a secret across appends, and in the name', async () => {
    await append('secret', `use ${GITHUB_TOKEN.slice(0, 10)}`, { name: `with ${GITHUB_TOKEN}` })
    await append('secret', GITHUB_TOKEN.slice(10, 30))
    await append('secret', `${GITHUB_TOKEN.slice(30)} for okapi`)
    expect(await text('secret')).toBe('use ghp_[REDACTED] for okapi')
    expect(JSON.stringify(await search('okapi'))).not.toContain(SECRET_PART)
  })

  it('doubles nothing when an append is retried, and refuses a gap or other bytes', async () => {
    await append('retry', 'one\n', { offset: 0 })
    await append('retry', 'two\n', { offset: 4 })
    await append('retry', 'two\n', { offset: 4 })
    expect(await append('retry', 'one\ntwo\nthree\n', { offset: 0 })).toMatchObject({ offset: 14 })
    await expect(append('retry', 'five\n', { offset: 19 })).rejects.toMatchObject({
      code: 'conflict',
      details: { offset: 14 },
    })
    await expect(append('retry', 'a different file\n', { offset: 0 })).rejects.toMatchObject({ code: 'conflict' })
    expect(await text('retry')).toBe('one\ntwo\nthree\n')
  })

  it('stores an uploaded piece once, and redacts it too', async () => {
    const piece = { id: 'piece', after: null, mark: 'a', text: `${GITHUB_TOKEN}\n` }
    expect(await call(uploadSessions, { pieces: [piece, piece] })).toEqual({ outcomes: ['stored', 'conflict'] })
    const { sessions } = await call(sessionStatuses, { ids: ['piece'], resume: true })
    expect(sessions).toMatchObject([{ mark: 'a', tail: 'ghp_[REDACTED]\n', live: false }])
  })

  it('counts the stored window whether or not it strips escape codes', async () => {
    await append('colour', 'first\n\x1b[1;31mred\x1b[0m\n', { ended: true })
    const counters = { offset: 9, bytes: 12, total_bytes: 21, truncated: true, live: false }
    expect(await call(sessionLog, { id: 'colour', tail_bytes: 12 })).toMatchObject({
      ...counters,
      text: ';31mred\x1b[0m\n',
    })
    expect(await call(sessionLog, { id: 'colour', tail_bytes: 12, strip_ansi: true })).toMatchObject({
      ...counters,
      text: 'red\n',
    })
  })

  it('gives a transcript as turns, by the start of its id', async () => {
    await append('conversation', conversation())
    const { session, turns } = await call(sessionTurns, { id: 'convers' })
    expect(session).toMatchObject({ branch: 'fix-quota', open_todos: ['Tag the release'] })
    expect(turns[2]).toMatchObject({ role: 'tool_call', tool: 'Bash', command: 'npm test' })
  })

  it('lists sessions page by page, the newest first', async () => {
    for (const id of ['page1', 'page2', 'page3']) await append(id, 'paged', { project: 'acme/paged' })
    const first = await call(listSessions, { project: 'acme/paged', limit: 2 })
    const second = await call(listSessions, { project: 'acme/paged', limit: 2, offset: first.next_offset ?? 0 })
    expect([...first.sessions, ...second.sessions].map(({ session_id }) => session_id)).toEqual([
      'page3',
      'page2',
      'page1',
    ])
    expect(second.next_offset).toBeNull()
  })

  it('forgets a session with its subagents, until it is asked back', async () => {
    await append('regret', 'wombat')
    await append('regret~agent-1', 'wombat')
    expect(await call(forgetSession, { id: 'regret' })).toEqual({ forgotten: ['regret', 'regret~agent-1'] })
    expect(await found('wombat')).toEqual([])
    await expect(text('regret')).rejects.toMatchObject({ code: 'not_found' })
    await expect(append('regret', 'wombat')).rejects.toMatchObject({ code: 'gone' })
    await append('regret', 'wombat', { force: true })
    expect(await found('wombat')).toEqual(['regret'])
  })

  it('imports what it exports', async () => {
    await append('original', `${filler(600_000)}axolotl`)
    const records = []
    for (let cursor: string | null | undefined; cursor !== null; ) {
      const page = await call(exportHistory, { cursor })
      records.push(...page.records.filter(({ id }) => id === 'original').map((record) => ({ ...record, id: 'copy' })))
      cursor = page.next
    }
    await call(importHistory, { records })
    expect(await found('axolotl')).toEqual(['copy', 'original'])
    expect(await text('copy')).toBe(await text('original'))
  })
}
