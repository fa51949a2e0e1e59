import { join } from 'node:path'
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { afterAll, expect, test } from 'vitest'
import { toOndeckError } from '../../src/errors.ts'
import { openSqlite } from '../../src/host/sqlite.ts'
import { loadZstd } from '../../src/host/zstd.ts'
import { removeFolder, scratchFolder } from '../support/cli.ts'

// `npm run test:node20` runs these on the libraries that Node 20 gets.
const folder = scratchFolder()
afterAll(() => removeFolder(folder))

function table(path = ':memory:') {
  const sql = openSqlite(path)
  sql.script('CREATE TABLE IF NOT EXISTS things (id INTEGER PRIMARY KEY, value)')
  return sql
}

test.each([null, 2 ** 53 - 1, 0.5, '', '任务 😀', new Uint8Array([9, 0, 255]).subarray(1), new Uint8Array(0)])(
  'gives back %j',
  (value) => {
    expect({ ...table().get('INSERT INTO things VALUES (1, ?) RETURNING value', value) }).toEqual({ value })
  },
)

test('loses no text after a NUL', () => {
  expect(table().get('SELECT ? AS value', 'before\0after').value).toMatch(/^before.after$/)
})

test.each([0, 99, 100, 101, 200])('reads all of %i rows, and inserts each once', (count) => {
  const sql = table()
  const numbers = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT ?) SELECT i FROM n'
  expect(sql.all(`INSERT INTO things (value) ${numbers} RETURNING id`, count)).toHaveLength(count)
  expect(sql.all('SELECT * FROM things')).toHaveLength(count)
})

test('rolls back a nested transaction with the outer one, and can go on', () => {
  const sql = table()
  const insert = () => sql.transaction(() => sql.run('INSERT INTO things VALUES (1, 1)'))
  expect(() => sql.transaction(() => [insert(), insert()])).toThrow('UNIQUE')
  insert()
  expect(sql.all('SELECT * FROM things')).toHaveLength(1)
})

test('a read leaves no lock behind, and a snapshot sees one state', () => {
  const [reader, writer] = [table(join(folder, 'shared.db')), table(join(folder, 'shared.db'))]
  const count = () => reader.all('SELECT * FROM things').length
  writer.run('INSERT INTO things VALUES (1, 1), (2, 2)')
  reader.get('SELECT * FROM things')
  writer.run('INSERT INTO things VALUES (3, 3)')
  reader.snapshot(() => {
    expect(count()).toBe(3)
    writer.run('INSERT INTO things VALUES (4, 4)')
    expect(count()).toBe(3)
  })
  expect(count()).toBe(4)
})

test('a new file gets the size of page that is asked for, and keeps it', () => {
  const pageBytesOf = (asked: number) =>
    openSqlite(join(folder, 'paged.db'), `PRAGMA page_size = ${asked}`).get('PRAGMA page_size').page_size
  expect(pageBytesOf(32_768)).toBe(32_768)
  expect(pageBytesOf(4096)).toBe(32_768)
})

test('a file in the way is named, and no other error is taken for the store', () => {
  table(join(folder, 'file'))
  expect(() => openSqlite(join(folder, 'file', 'store.db'))).toThrow(/store\.db cannot be written.*is a file/)
  expect(toOndeckError(new Error('The judge said: disk is full, ENOSPC')).code).toBe('internal')
})

test("Zstandard reads what Node's own writes, and the other way round", async () => {
  const zstd = await loadZstd()
  const bytes = Buffer.from('a passage of a log '.repeat(700))
  expect(Buffer.from(zstd.zstdDecompressSync(zstdCompressSync(bytes)))).toEqual(bytes)
  expect(zstdDecompressSync(zstd.zstdCompressSync(bytes, { params: {} }))).toEqual(bytes)
})
