import { crc32 } from 'node:zlib'
import { expect, it } from 'vitest'
import {
  expireSessions,
  forgetSession,
  listSessions,
  sessionLog,
  sessionTurns,
  upgradeSessions,
  uploadSessions,
} from '../../src/api/operations/history.ts'
import { LIMITS } from '../../src/history/limits.ts'
import { RULES_VERSION } from '../../src/redaction/version.ts'
import { type OldSession, writeFormat1 } from './format-1.ts'
import { historyOnDisk, localHistory, runAll } from './local.ts'
import { claudeRecord, filler, GITHUB_TOKEN, jsonLines, SECRET_PART } from './logs.ts'

const opened = (...sessions: OldSession[]) => historyOnDisk((home) => writeFormat1(home, sessions))
const numbered = (count: number) => Array.from({ length: count }, (_, place) => `${filler(2000)}marker${place}x\n`)

it('finds what format 1 stored at once, halfway through the upgrade, and after it', async () => {
  const passages = numbered(2.5 * LIMITS.upgradePassages)
  const { call, found, text } = await opened({ id: 'long', passages }, { id: 'long~agent-1', passages: ['resetTimer'] })
  async function expectWhole() {
    for (const place of [0, 198, 199, 200, 499]) expect(await found(`marker${place}x`)).toEqual(['long'])
    expect(await text('long')).toBe(passages.join(''))
  }
  await expectWhole()
  const { more, bytes_left } = await call(upgradeSessions, { measure: true })
  expect(more).toBe(true)
  expect(bytes_left).toBe(passages.slice(LIMITS.upgradePassages - 1).join('').length + 'resetTimer'.length)
  await expectWhole()
  expect(await runAll(call, upgradeSessions)).toBe(2)
  await expectWhole()
  expect(await found('timer')).toHaveLength(1)
  expect((await call(listSessions, {})).sessions).toMatchObject([{ session_id: 'long', subagents: 1 }])
})

it('takes appends and erasures before the upgrade has run', async () => {
  const record = jsonLines(claudeRecord('user', 'finished later'))
  const reader = { seen: '', nameRank: 1, dated: true, skipped: 0, source: 'claude', probed: 0 }
  const end = { offset: 50, checksum: crc32(record.slice(0, 50)) }
  const bookmark = { reader, before: { offset: 0, checksum: 0 }, end, record: record.slice(0, 50), character: [] }
  const { append, call, found, isOnDisk } = await opened(
    { id: 'held', passages: ['> earlier\n\n'], bookmarks: { append: bookmark } },
    { id: 'private', passages: ['quixotic'] },
  )
  await append('held', record, { offset: 0 })
  await call(forgetSession, { id: 'private' })
  expect(isOnDisk('uixot')).toBe(false)
  await runAll(call, upgradeSessions)
  expect(await found('earlier')).toEqual(['held'])
  expect((await call(sessionTurns, { id: 'held' })).turns).toMatchObject([
    { role: null, text: '> earlier\n\n' },
    { role: 'user', text: 'finished later' },
  ])
})

it('redacts what older rules missed, across any cut, and leaves no trace of it', async () => {
  const passages = numbered(2 * LIMITS.upgradePassages)
  for (const place of [3, LIMITS.upgradePassages - 2, LIMITS.upgradePassages - 1, 398]) {
    passages[place] += GITHUB_TOKEN.slice(0, 12)
    passages[place + 1] = `${GITHUB_TOKEN.slice(12)}\n${passages[place + 1]}`
  }
  const { call, text, search, isOnDisk } = await opened({ id: 'leaky', name: `With ${GITHUB_TOKEN}`, passages })
  await runAll(call, upgradeSessions)
  await runAll(call, expireSessions)
  const log = await text('leaky')
  expect(log).toBe(passages.join('').replaceAll(GITHUB_TOKEN, 'ghp_[REDACTED]'))
  for (const place of [0, 199, 250, 399]) {
    const [hit] = await search(`marker${place}x`)
    expect(log.slice(hit?.offset, (hit?.offset ?? 0) + 300)).toContain(`marker${place}x`)
  }
  expect(isOnDisk(SECRET_PART)).toBe(false)
  expect(isOnDisk(SECRET_PART.toLowerCase().repeat(2))).toBe(false)
})

it('redacts turns again when the rules have risen, and keeps them apart', async () => {
  const { call, sql } = localHistory()
  const text = `* Bash\necho ${GITHUB_TOKEN}\n\n`
  const turns = [
    { role: 'tool_call', text, tool: 'Bash', command: `echo ${GITHUB_TOKEN.slice(0, 12)}` },
    { role: 'assistant', text: `Printed ${GITHUB_TOKEN}\n\n` },
  ]
  await call(uploadSessions, { pieces: [{ id: 'old', after: null, mark: 'a', turns, rules: RULES_VERSION }] })
  const before = await call(sessionTurns, { id: 'old' })
  sql.run('UPDATE sessions SET rules = ?', RULES_VERSION - 0.5)

  await runAll(call, upgradeSessions)
  const after = await call(sessionTurns, { id: 'old' })
  expect(JSON.stringify(after)).not.toContain(SECRET_PART)
  expect(after.turns).toMatchObject([{ text: 'echo ghp_[REDACTED]' }, { text: 'Printed ghp_[REDACTED]' }])
  expect(after.edition).not.toBe(before.edition)
})

it('upgrades a long session in a few calls, and keeps every offset true between them', async () => {
  const passages = Array.from({ length: 3000 }, (_, place) => `${filler(12_000)}${place % 90 ? place : GITHUB_TOKEN}\n`)
  const { call } = await opened({ id: 'long', passages })
  async function wholeLog(): Promise<string> {
    let log = ''
    for (let more = true; more; ) {
      const { text } = await call(sessionLog, { id: 'long', offset: log.length, tail_bytes: LIMITS.windowBytes })
      log += text
      more = text !== ''
    }
    return log
  }
  const redacted = (log: string) => log.replaceAll(GITHUB_TOKEN, 'ghp_[REDACTED]')
  const expected = crc32(redacted(passages.join('')))

  await call(upgradeSessions, {})
  expect(crc32(redacted(await wholeLog()))).toBe(expected)
  expect(await runAll(call, upgradeSessions)).toBeLessThan(10)
  expect(crc32(await wholeLog())).toBe(expected)
}, 120_000)
