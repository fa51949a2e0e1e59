import { readable } from '../../text/escapes.ts'
import { characterStart, decode } from '../../text/utf8.ts'
import type { Database } from '../database.ts'
import { type Passage, passagesFrom } from '../passages.ts'
import type { ReadPassage } from './reading.ts'

const OUTCOME_CHARS = 300
/** How far from a hit the end of its request is looked for. */
const SOUGHT_BYTES = 512 * 1024

/** A turn, by its index among those of a passage. */
interface Answer {
  passage: Passage
  turn: number
}

function* fromHere(database: Database, first: Passage): Generator<Passage> {
  yield first
  yield* passagesFrom(database, first.id + 1, 'on')
}

/** Goes by the turns' marks alone, so that no text is decoded on the way. */
function lastAnswer(database: Database, first: Passage, at: number): Answer | undefined {
  const own = first.turns.findLastIndex((turn) => turn.at <= at)
  const role = first.turns[own]?.role
  if (!role) return undefined
  let answer = role === 'assistant' ? { passage: first, turn: own } : undefined
  for (const passage of fromHere(database, first)) {
    // An answer from the middle of so long a request is not how it ended.
    if (passage.start > first.start + SOUGHT_BYTES) return undefined
    for (const [index, turn] of passage.turns.entries()) {
      if (turn.continued || (passage === first && index <= own)) continue
      if (turn.role === 'user') return answer
      if (turn.role === 'assistant') answer = { passage, turn: index }
    }
  }
  return answer
}

/**
 * How the request at a place ended: the start of the agent's last answer before the user spoke again.
 *
 * @param place An index in the text that a person saw.
 */
export function outcomeOf(database: Database, reading: ReadPassage, place: number): string | null {
  const { passage, ownLength } = reading
  const at = reading.storedIndex(place)
  const [next] = at < ownLength ? [] : passagesFrom(database, passage.id + 1, 'on')
  const answer = next ? lastAnswer(database, next, at - ownLength) : lastAnswer(database, passage, at)
  if (!answer) return null
  const { withOverlap, turns } = answer.passage
  const said = decode(withOverlap).slice(turns[answer.turn]?.at, turns[answer.turn + 1]?.at)
  const text = readable(said).replace(/\s+/g, ' ').trim()
  return text.length > OUTCOME_CHARS ? `${text.slice(0, characterStart(text, OUTCOME_CHARS)).trimEnd()}…` : text
}
