import { expect, it, vi } from 'vitest'
import type { LogFile } from '../../src/client/upload/log-file.ts'
import { piecesOf } from '../../src/client/upload/pieces.ts'
import { newBookmark } from '../../src/history/ingest/bookmark.ts'
import { LIMITS } from '../../src/history/limits.ts'
import { joinedText } from '../../src/history/turn-text.ts'
import { redact } from '../../src/redaction/redact.ts'
import { claudeRecord, jsonLines } from './logs.ts'

vi.mock('../../src/history/limits.ts', async (original) => {
  const { LIMITS } = await original<typeof import('../../src/history/limits.ts')>()
  return { LIMITS: { ...LIMITS, recordBytes: 4 * 2 ** 20 } }
})

/** The text of each piece of a transcript that holds this answer, and a prompt behind it. */
function textsOfPieces(answer: string): string[] {
  const bytes = Buffer.from(jsonLines(claudeRecord('assistant', answer), claudeRecord('user', 'x'.repeat(2 ** 20))))
  const file = { path: 'long.jsonl', id: 'long', stamp: '', createdAt: 0 } as LogFile
  const content = { size: bytes.length, read: (from: number, to: number) => bytes.subarray(from, to), close() {} }
  const pieces = piecesOf({ file, content, bookmark: newBookmark(''), given: {}, redact, ended: true })
  return Array.from(pieces, ({ piece }) => joinedText(piece.turns ?? []))
}

it('reads a record of nearly the largest size, and refuses a larger one', () => {
  const answer = 'word'.repeat(LIMITS.recordBytes / 4 - 200)
  expect(textsOfPieces(answer).join('').indexOf('\n\n> x')).toBe(answer.length)
  expect(() => textsOfPieces(answer + 'word'.repeat(200))).toThrow('The record at byte 0 is longer than')
})

it.each(['', 'a'])('parts no character where it cuts a long record that starts with "%s"', (start) => {
  const texts = textsOfPieces(start + '🧪'.repeat(700_000))
  expect(texts.length).toBeGreaterThan(1)
  expect(texts.filter((text) => !text.isWellFormed())).toHaveLength(0)
})
