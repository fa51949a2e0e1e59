import type { Sql } from '../../storage/sql.ts'
import { spelledPath } from './paths.ts'
import { createWordWriter } from './words.ts'

/**
 * A column of the index for each role of a turn. The first, which takes the least room, also has the text that has no
 * turns, such as a terminal's log.
 */
const TEXT_COLUMNS = ['tool_result', 'tool_call', 'assistant', 'thinking', 'user', 'summary'] as const
const COLUMNS = [...TEXT_COLUMNS, 'changed', 'read'] as const

export type Column = (typeof COLUMNS)[number]

/** A word of no language, held by each passage whose first column has text without turns. */
export const NO_TURNS = 'qzqplain'

/** The part of a passage that lies in one turn. */
export interface Stretch {
  /** Null in a log that has no turns. */
  role: (typeof TEXT_COLUMNS)[number] | null
  text: string
  /** The files that a tool call names, and whether it changes them. */
  files?: string[]
  changes?: boolean
}

/** The index has one row for each passage, under the passage's id. It keeps words and their places, but no text. */
export const INDEX_TABLES = `
  CREATE VIRTUAL TABLE terms USING fts5(
    ${COLUMNS.join(', ')},
    content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
  );
  -- Wide merges rewrite the index half as often as the default does, and the hash holds a whole batch.
  -- The retention sweep decides when removed passages are merged away.
  -- A Durable Object counts each page as a row written, so pages are large.
  INSERT INTO terms (terms, rank) VALUES
    ('automerge', 16), ('usermerge', 16), ('crisismerge', 32), ('hashsize', 8000000), ('deletemerge', 0),
    ('pgsz', 16000);`

const INSERT = `INSERT INTO terms (rowid, ${COLUMNS.join(', ')}) VALUES (CAST(? AS INTEGER)${', ?'.repeat(COLUMNS.length)})`

/** One statement takes the words of all columns, so each has its own writer. */
const WRITERS = TEXT_COLUMNS.map((column) => ({ column, writeWords: createWordWriter() }))

export function addToIndex(sql: Sql, passage: number, stretches: Stretch[]): void {
  const texts = WRITERS.map(({ column, writeWords }) => {
    const own = stretches.filter(({ role }) => (role ?? 'tool_result') === column)
    if (!own.length) return null
    const parts = own.map(({ text }) => text)
    if (!own.some(({ role }) => role)) parts.push(NO_TURNS)
    return writeWords(parts)
  })
  const paths = [true, false].map((changed) => {
    const files = stretches.flatMap(({ files = [], changes = false }) => (changes === changed ? files : []))
    return [...new Set(files)].map(spelledPath).join(' ')
  })
  sql.run(INSERT, passage, ...texts, ...paths)
}

export function removeFromIndex(sql: Sql, passage: number): void {
  sql.run('DELETE FROM terms WHERE rowid = CAST(? AS INTEGER)', passage)
}
