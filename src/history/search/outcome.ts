import { readable } from '../../text/escapes.ts'
import { characterStart, decode } from '../../text/utf8.ts'
import type { Database } from '../database.ts'
import { firstIdOf, type Passage, passageById, passagesFrom } from '../passages.ts'
import { logOf } from './postings.ts'
import type { ReadPassage } from './reading.ts'

const OUTCOME_CHARS = 300
/** How far from a hit the end of its request is looked for. */
const SOUGHT_BYTES = 512 * 1024

/** A turn, by its passage's id and its index among the turns of that. */
interface TurnPlace {
  passage: number
  turn: number
}

/** `roles` has a letter for each turn: `u` where the user starts to speak, and `a` where the agent starts an answer. */
interface RolesRow {
  id: number
  start: number
  roles: string
}

/** The roles of a log's passages from this one on, which are known without decompressing them. */
function* rolesFrom({ sql }: Database, first: number): Generator<RolesRow> {
  const query = 'SELECT id, start, roles FROM passages WHERE id >= ? AND id < ? ORDER BY id LIMIT 1'
  const end = firstIdOf(logOf(first) + 1)
  for (let row = sql.get<RolesRow>(query, first, end); row; row = sql.get<RolesRow>(query, row.id + 1, end)) yield row
}

/** The agent's last answer from the place `at` on, before the user spoke again. */
function lastAnswer(database: Database, first: Passage, at: number): TurnPlace | undefined {
  const own = first.turns.findLastIndex((turn) => turn.at <= at)
  const role = first.turns[own]?.role
  if (!role) return undefined
  let answer = role === 'assistant' ? { passage: first.id, turn: own } : undefined
  for (const { id, start, roles } of rolesFrom(database, first.id)) {
    // An answer from the middle of so long a request is not how it ended.
    if (start > first.start + SOUGHT_BYTES) return undefined
    for (let turn = id === first.id ? own + 1 : 0; turn < roles.length; turn++) {
      if (roles[turn] === 'u') return answer
      if (roles[turn] === 'a') answer = { passage: id, turn }
    }
  }
  return answer
}

function startOfTurn({ withOverlap, turns }: Passage, turn: number): string {
  const said = decode(withOverlap).slice(turns[turn]?.at, turns[turn + 1]?.at)
  const text = readable(said).replace(/\s+/g, ' ').trim()
  return text.length > OUTCOME_CHARS ? `${text.slice(0, characterStart(text, OUTCOME_CHARS)).trimEnd()}…` : text
}

/**
 * How the request at a place ended: the start of the agent's last answer before the user spoke again.
 *
 * @param place An index in the text that a person saw.
 */
export function outcomeOf(database: Database, reading: ReadPassage, place: number): string | null {
  const { passage, ownLength } = reading
  const at = reading.storedIndex(place)
  // A place in the overlap belongs to the next passage.
  const [next] = at < ownLength ? [] : passagesFrom(database, passage.id + 1, 'on')
  const answer = next ? lastAnswer(database, next, at - ownLength) : lastAnswer(database, passage, at)
  if (!answer) return null
  const holder = answer.passage === passage.id ? passage : passageById(database, answer.passage)
  return holder ? startOfTurn(holder, answer.turn) : null
}
