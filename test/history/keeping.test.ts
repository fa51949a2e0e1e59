import { statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, vi } from 'vitest'
import type { Call } from '../../src/api/operation.ts'
import {
  expireSessions,
  exportHistory,
  forgetProjectSessions,
  forgetSession,
  importHistory,
  listSessions,
  sessionTurns,
  uploadSessions,
} from '../../src/api/operations/history.ts'
import { toOndeckError } from '../../src/errors.ts'
import { LIMITS } from '../../src/history/limits.ts'
import type { ExportRecord } from '../../src/history/types.ts'
import type { Sql } from '../../src/storage/sql.ts'
import { DAY } from '../../src/text/phrases.ts'
import { historyOnDisk, localHistory, runAll } from './local.ts'
import { claudeRecord, conversation, filler, jsonLines } from './logs.ts'

const pagesOf = (sql: Sql): number => sql.get<{ page_count: number }>('PRAGMA page_count')?.page_count ?? 0

const sweep = (call: Call) => runAll(call, expireSessions)

it('gives the room of a forgotten session back to the disk at the next sweep', async () => {
  const { append, call, found, home } = await historyOnDisk()
  await append('large', filler(3_000_000))
  await append('kept', 'needle')
  await call(forgetSession, { id: 'large' })
  const before = statSync(join(home, 'history.db')).size
  await sweep(call)
  expect(statSync(join(home, 'history.db')).size).toBeLessThan(before / 2)
  expect(await found('needle')).toEqual(['kept'])
})

describe('retention', () => {
  it('counts from the last data received, and hides what has expired before any sweep', async () => {
    const { append, found, text, call, clock } = localHistory(30)
    await append('idle', 'needle')
    await append('busy', 'needle')
    clock.now += 20 * DAY
    await append('busy', ' again')
    await append('idle', '', { ended: true })
    clock.now += 11 * DAY
    expect(await found('needle')).toEqual(['busy'])
    expect((await call(listSessions, {})).sessions).toHaveLength(1)
    await expect(text('idle')).rejects.toMatchObject({ code: 'not_found' })
    await append('idle', 'fresh')
    expect(await text('idle')).toBe('fresh')
  })

  it('keeps everything at 0 days', async () => {
    const { append, found, call, clock } = localHistory(0)
    await append('kept', 'needle')
    clock.now += 9999 * DAY
    await sweep(call)
    expect(await found('needle')).toEqual(['kept'])
  })

  it('sweeps text and index in bounded batches', async () => {
    const { append, call, clock, sql } = localHistory(1)
    for (let count = 0; count <= LIMITS.batchSessions; count++) await append(`old${count}`, 'needle')
    clock.now += 2 * DAY
    await call(expireSessions, {})
    expect(sql.all('SELECT id FROM passages')).toHaveLength(1)
    await sweep(call)
    expect(sql.all('SELECT id FROM passages')).toEqual([])
    expect(sql.all("SELECT rowid FROM terms WHERE terms MATCH 'needle'")).toEqual([])
  })

  it('reuses the space', async () => {
    const { append, call, clock, sql } = localHistory(1)
    const pages: number[] = []
    for (let day = 0; day < 6; day++) {
      await append(`day${day}`, filler(1_000_000))
      pages.push(pagesOf(sql))
      clock.now += 2 * DAY
      await sweep(call)
    }
    expect(pages.at(-1)).toBeLessThan((pages[0] ?? 0) * 1.2)
  })
})

it('forgets at once where rows are metered, and leaves to the sweep what is too much for one call', async () => {
  const { append, call, found, sql } = localHistory(30, true)
  for (let count = 0; count < LIMITS.sweepPassages + 5; count++) {
    await append(`log${count}`, 'needle', { project: 'acme/web' })
  }
  await call(forgetProjectSessions, { project: 'acme/web' })
  expect(await found('needle')).toEqual([])
  expect(sql.all('SELECT id FROM passages')).toHaveLength(5)
  await sweep(call)
  expect(sql.all('SELECT id FROM passages')).toEqual([])
  await expect(append(`log${LIMITS.sweepPassages + 4}`, 'again')).rejects.toMatchObject({ code: 'gone' })
})

it('refuses an upload to a full store, and evicts nothing', async () => {
  const { append, text, sql } = localHistory()
  await append('first', 'needle')
  sql.script(`PRAGMA max_page_count = ${pagesOf(sql) + 2}`)
  expect(await append('first', filler(1_000_000)).catch(toOndeckError)).toMatchObject({ code: 'storage_full' })
  expect(await text('first')).toBe('needle')
})

describe("what is removed leaves the store's files", () => {
  const piece = { id: 'private', after: null, mark: 'a', text: 'quixotic plan\n' }

  it('at once when a session is forgotten', async () => {
    const { append, call, isOnDisk } = await historyOnDisk()
    await append('other', filler(100_000))
    for (let count = 0; count < 20; count++) await append('private', 'quixotic plan\n', { name: 'Quixotic' })
    expect(isOnDisk('uixot')).toBe(true)
    await call(forgetSession, { id: 'private' })
    expect(isOnDisk('uixot')).toBe(false)
  })

  it('at once when a project is forgotten, with its folders, answers and plans', async () => {
    const { append, call, found, isOnDisk } = await historyOnDisk()
    const plan = { type: 'tool_use', name: 'TodoWrite', input: { todos: [{ content: 'quixotic step' }] } }
    const record = claudeRecord('assistant', ['quixotic answer', plan], { cwd: '/quixotic', gitBranch: 'quixotic' })
    await append('private', jsonLines(record), { project: 'acme/quixotic' })
    await append('other', 'needle', { project: 'acme/web' })
    expect(await call(forgetProjectSessions, { project: 'Acme/Quixotic' })).toEqual({ forgotten: 1 })
    expect(isOnDisk('uixot')).toBe(false)
    expect(await found('needle')).toEqual(['other'])
    await expect(append('private', 'again')).rejects.toMatchObject({ code: 'gone' })
  })

  it.each([
    ['beside other sessions', 500_000],
    ['as the only one', 0],
  ])('by the next sweep when a log is rewritten %s', async (_name, otherBytes) => {
    const { append, call, isOnDisk } = await historyOnDisk()
    await call(uploadSessions, { pieces: [piece] })
    await append('other', filler(otherBytes))
    // This leaves an index of one segment, which has no neighbour to be merged with.
    await append('forgotten', 'word')
    await call(forgetSession, { id: 'forgotten' })
    await call(uploadSessions, { pieces: [{ ...piece, after: 'a', restart: true, text: '' }] })
    expect(isOnDisk('uixot')).toBe(true)
    await sweep(call)
    expect(isOnDisk('uixot')).toBe(false)
  })

  it('by the next sweep when a small session expires beside a large one', async () => {
    const { append, call, isOnDisk } = await historyOnDisk()
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 31 * DAY })
    await call(uploadSessions, { pieces: [piece] }).finally(vi.useRealTimers)
    await append('other', filler(2_000_000))
    await sweep(call)
    expect(isOnDisk('uixot')).toBe(false)
  })

  it('by the next sweep when the start of a secret was stored before it could be recognised', async () => {
    const { append, call, text, isOnDisk } = await historyOnDisk()
    await append('typing', 'postgres://app:quixot')
    expect(isOnDisk('uixot')).toBe(true)
    await append('typing', 'ic9@db/app\n')
    expect(await text('typing')).toBe('postgres://app:[REDACTED]@db/app\n')
    await sweep(call)
    expect(isOnDisk('uixot')).toBe(false)
  })
})

describe('export and import', () => {
  async function exported(call: Call, start?: string | null): Promise<ExportRecord[]> {
    const records: ExportRecord[] = []
    for (let cursor = start; cursor !== null; ) {
      const page = await call(exportHistory, { cursor })
      records.push(...page.records)
      cursor = page.next
    }
    return records
  }

  it('moves text, times, tombstones and unfinished records, in any batches and any number of times', async () => {
    const [from, to] = [localHistory(), localHistory()]
    const record = jsonLines(claudeRecord('user', 'finished later'))
    await from.append('large', filler(1_500_000), { project: 'acme/web', ended: true })
    await from.append('held', record.slice(0, 50))
    await from.append('gone', 'needle')
    await from.call(forgetSession, { id: 'gone' })
    const records = await exported(from.call)

    to.clock.now = from.clock.now += DAY
    await to.call(importHistory, { records: records.slice(0, 2) })
    for (const record of records) await to.call(importHistory, { records: [record] })
    expect(await to.call(importHistory, { records })).toEqual({ imported: 0, skipped: records.length })

    expect(await to.call(listSessions, {})).toEqual(await from.call(listSessions, {}))
    expect(await to.text('large')).toBe(await from.text('large'))
    await expect(to.append('gone', 'needle')).rejects.toMatchObject({ code: 'gone' })
    await to.append('held', record.slice(50), { offset: 50 })
    expect(await to.found('finished later')).toEqual(['held'])
  })

  it('moves turns, plans and all that is known of a session', async () => {
    const [from, to] = [localHistory(), localHistory()]
    await from.append('talk', conversation(filler(700_000)))
    await to.call(importHistory, { records: await exported(from.call) })
    const request = { id: 'talk', max_bytes: 1e6 }
    expect(await to.call(sessionTurns, request)).toEqual(await from.call(sessionTurns, request))
  })

  it.each([
    ['grows', { text: 'more\n' }],
    ['has its end replaced', { text: 'other\n', retract: 'end\n' }],
    ['is rewritten', { text: 'anew\n', restart: true }],
  ])('gives a whole session although it %s during the export', async (_name, change) => {
    const [from, to] = [localHistory(), localHistory()]
    await from.call(uploadSessions, { pieces: [{ id: 'busy', after: null, mark: 'a', text: `${filler(2e6)}end\n` }] })
    const first = await from.call(exportHistory, {})
    await from.call(uploadSessions, { pieces: [{ id: 'busy', after: 'a', mark: 'b', ...change }] })
    await to.call(importHistory, { records: [...first.records, ...(await exported(from.call, first.next))] })
    expect(await to.text('busy')).toBe(await from.text('busy'))
  })

  it('refuses an export that lacks part of a session', async () => {
    const [from, to] = [localHistory(), localHistory()]
    await from.append('large', filler(1_000_000))
    const records = await exported(from.call)
    for (const missing of [0, 1]) {
      await expect(to.call(importHistory, { records: records.toSpliced(missing, 1) })).rejects.toThrow(
        'The export lacks',
      )
    }
  })

  it('writes nothing to export, list or read', async () => {
    const { append, call, sql, found, text } = localHistory()
    await append('kept', 'needle')
    sql.script('PRAGMA query_only = ON')
    expect(await exported(call)).toMatchObject([{ text: 'needle' }])
    expect(await found('needle')).toEqual(['kept'])
    expect(await text('kept')).toBe('needle')
    expect(await call(sessionTurns, { id: 'kept' })).toMatchObject({ turns: [{ text: 'needle' }] })
  })

  it('destroys nothing that is there, and brings back nothing that was forgotten', async () => {
    const [from, to] = [localHistory(), localHistory()]
    for (const id of ['both', 'forgotten-here', 'forgotten-there']) {
      await from.append(id, 'theirs')
      await to.append(id, 'ours')
    }
    await from.call(forgetSession, { id: 'forgotten-there' })
    await to.call(forgetSession, { id: 'forgotten-here' })
    await to.call(importHistory, { records: await exported(from.call) })
    expect(await to.found('theirs')).toEqual([])
    expect(await to.found('ours')).toEqual(['forgotten-there', 'both'])
  })
})
