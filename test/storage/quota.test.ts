import * as zlib from 'node:zlib'
import { expect, test } from 'vitest'
import { OWNER } from '../../src/access/scopes.ts'
import { connect, createEngine } from '../../src/api/engine.ts'
import { metered } from '../../src/api/metered.ts'
import { appendSession, forgetSession, historyOperations, listSessions } from '../../src/api/operations/history.ts'
import { createHistory } from '../../src/history/history.ts'
import { openSqlite } from '../../src/host/sqlite.ts'
import { durableSql } from '../../src/storage/durable-sql.ts'
import { createMeter, type Usage } from '../../src/storage/quota.ts'

function meteredHistory() {
  const clock = { now: Date.parse('2027-01-01T12:00:00Z') }
  const now = () => clock.now
  let usage: Usage | undefined
  const kept = { read: () => usage, write: (used) => (usage = structuredClone(used)) }
  const engine = createEngine(historyOperations, () =>
    createHistory({ sql: openSqlite(':memory:'), now, retentionDays: 30, zlib }),
  )
  /** As a Durable Object that was evicted starts again. */
  function wake() {
    const meter = createMeter(kept, now)
    const call = connect({ history: metered(engine, historyOperations, meter) }, OWNER)
    return { meter, call, append: (id) => call(appendSession, { id, data: btoa('text\n') }) }
  }
  return { clock, wake }
}

test('uploads pause first, stay paused after an eviction, and go on the next day', async () => {
  const { clock, wake } = meteredHistory()
  const first = wake()
  await first.append('early')
  first.meter.count(0, 55_000)
  first.meter.save()

  const { append, call } = wake()
  await expect(append('late')).rejects.toMatchObject({
    code: 'quota',
    message: expect.stringContaining('rows written'),
    details: { retry_at: '2027-01-02T00:00:00.000Z' },
  })
  expect((await call(listSessions, {})).sessions).toHaveLength(1)
  expect(await call(forgetSession, { id: 'early' })).toEqual({ forgotten: ['early'] })
  clock.now = Date.parse('2027-01-02T00:00:01Z')
  await expect(append('late')).resolves.toMatchObject({ session_id: 'late' })
})

test("reading history stops before the lists' rows are touched", () => {
  const { meter } = meteredHistory().wake()
  meter.count(3_500_000, 0)
  expect(() => meter.admit('read')).toThrow('rows read')
})

test.each([
  ['Exceeded allowed rows written in Durable Objects free tier.', 'quota', /quota of rows written.*00:00 UTC/],
  ['Exceeded allowed rows read in Durable Objects free tier.', 'quota', /quota of rows read/],
  ['database or disk is full: SQLITE_FULL', 'storage_full', /size that its plan allows/],
])('"%s" is named as what it is', (message, code, words) => {
  const exec = () => {
    throw new Error(message)
  }
  expect(() => durableSql({ sql: { exec } }).run('SELECT 1')).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(words) }),
  )
})
