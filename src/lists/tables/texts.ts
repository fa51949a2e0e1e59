/** The long parts of a hand-off. Each is a list, kept as lines of JSON arrays and cut into rows that any runtime takes. */
import type { StoredItem, StoredRevision } from '../../brief/stored.ts'
import type { Brief } from '../../brief/types.ts'
import type { Source } from '../../handoff/types.ts'
import type { Sql } from '../../storage/sql.ts'
import { readState, writeState } from '../../storage/state.ts'

/** At three bytes a character, and twice that as JSON in an export, this is well below a Durable Object's 2 MB. */
const ROW_CHARACTERS = 200_000

interface Texts {
  sources: Source[]
  items: StoredItem[]
  inherited: StoredRevision[]
  left_out: Brief['left_out']
  previous_refs: string[]
}

export function readText<Kind extends keyof Texts>(sql: Sql, handoff: string, kind: Kind): Texts[Kind] {
  const query = 'SELECT text FROM texts WHERE handoff = ? AND kind = ? ORDER BY part'
  const rows = sql.all<{ text: string }>(query, handoff, kind)
  const whole = rows.map(({ text }) => text).join('')
  return whole.split('\n').flatMap((line) => (line ? JSON.parse(line) : []))
}

/** Cuts between characters, never inside one. */
export function cutIntoRows(text: string): string[] {
  const parts: string[] = []
  for (let from = 0; from < text.length; ) {
    const splitsCharacter = (text.codePointAt(from + ROW_CHARACTERS - 1) ?? 0) > 0xffff
    const to = from + ROW_CHARACTERS + Number(splitsCharacter)
    parts.push(text.slice(from, to))
    from = to
  }
  return parts
}

export function writeTexts(sql: Sql, handoff: string, texts: Partial<Texts>): void {
  for (const [kind, values] of Object.entries(texts)) {
    sql.run('DELETE FROM texts WHERE handoff = ? AND kind = ?', handoff, kind)
    const parts = values.length ? cutIntoRows(JSON.stringify(values)) : []
    for (const [part, text] of parts.entries())
      sql.run('INSERT INTO texts VALUES (?, ?, ?, ?)', handoff, kind, part, text)
  }
}

/** How often stored rows were changed or erased, which is rare. An export that sees this rise starts again. */
export const rewrites = (sql: Sql): number => readState<number>(sql, 'rewrites') ?? 0

export function noteRewrite(sql: Sql): void {
  writeState(sql, 'rewrites', rewrites(sql) + 1)
}
