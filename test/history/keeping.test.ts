import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import type { Call } from '../../src/api/operation.ts'
import {
  expireSessions,
  exportHistory,
  forgetSession,
  importHistory,
  listSessions,
} from '../../src/api/operations/history.ts'
import { toOndeckError } from '../../src/errors.ts'
import { LIMITS } from '../../src/history/limits.ts'
import type { ExportRecord } from '../../src/history/types.ts'
import { openHistory } from '../../src/host/history-engine.ts'
import type { Sql } from '../../src/storage/sql.ts'
import { DAY } from '../../src/text/phrases.ts'
import { callOn, localHistory, shorthand } from './local.ts'
import { claudeRecord, filler, jsonLines } from './logs.ts'

const pagesOf = (sql: Sql): number => sql.get<{ page_count: number }>('PRAGMA page_count')?.page_count ?? 0

/** Gives the number of calls that it took. */
async function sweep(call: Call): Promise<number> {
  let calls = 1
  while ((await call(expireSessions, {})).more) calls++
  return calls
}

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
    expect(sql.all("SELECT rowid FROM words WHERE words MATCH 'needle'")).toEqual([])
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

it('refuses an upload to a full store, and evicts nothing', async () => {
  const { append, text, sql } = localHistory()
  await append('first', 'needle')
  sql.script(`PRAGMA max_page_count = ${pagesOf(sql) + 2}`)
  expect(await append('first', filler(1_000_000)).catch(toOndeckError)).toMatchObject({ code: 'storage_full' })
  expect(await text('first')).toBe('needle')
})

it("leaves no word of a forgotten session in the store's files", async () => {
  const home = mkdtempSync(join(tmpdir(), 'ondeck-history-'))
  const history = await openHistory(home, 30)
  onTestFinished(() => {
    history.close()
    rmSync(home, { recursive: true })
  })
  const { append, call } = shorthand(callOn(history))
  const isOnDisk = (): boolean => readdirSync(home).some((name) => readFileSync(join(home, name)).includes('uixotic'))
  await append('other', filler(100_000))
  for (let count = 0; count < 20; count++) await append('private', 'quixotic plan\n', { name: 'Quixotic' })
  expect(isOnDisk()).toBe(true)
  await call(forgetSession, { id: 'private' })
  expect(isOnDisk()).toBe(false)
})

describe('export and import', () => {
  async function exported(call: Call): Promise<ExportRecord[]> {
    const records: ExportRecord[] = []
    for (let cursor: string | null | undefined; cursor !== null; ) {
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
    expect((await to.text('large')) === (await from.text('large'))).toBe(true)
    await expect(to.append('gone', 'needle')).rejects.toMatchObject({ code: 'gone' })
    await to.append('held', record.slice(50), { offset: 50 })
    expect(await to.found('finished later')).toEqual(['held'])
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
