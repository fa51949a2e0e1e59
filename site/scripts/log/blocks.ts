/** Groups a window's turns into the blocks that are drawn. */
import type { Turn, TurnsWindow } from '../../../src/history/types.ts'
import { encode } from '../../../src/text/utf8.ts'

/** Terminal output is drawn in pieces of so many lines, so that a growing log redraws only its last one. */
const PIECE = /(?:[^\n]*\n){1,200}|[^\n]+/g

/** What is drawn as one: a turn, a piece of terminal output, or a tool call with its results. */
export type TurnBlock = [Turn, ...Turn[]]

export const holdsByte = (block: TurnBlock, byte: number): boolean =>
  block.some(({ offset, bytes }) => byte >= offset && byte < offset + bytes)

/** Makes one of a turn that was read in parts, so that a line which was redrawn in a later part is drawn once. */
function joinedTurns(parts: Turn[]): Turn[] {
  const turns: Turn[] = []
  for (const part of parts) {
    const last = turns.at(-1)
    const goesOn = last?.role === part.role && (part.continued || part.role === null)
    if (last && goesOn) turns.splice(-1, 1, { ...last, text: last.text + part.text, bytes: last.bytes + part.bytes })
    else turns.push(part)
  }
  return turns
}

/** One window of two that follow each other. `latest` is the one that knows the session's present state. */
export function joinedWindows(first: TurnsWindow, second: TurnsWindow, latest: TurnsWindow): TurnsWindow {
  return { ...latest, from: first.from, to: second.to, turns: [...first.turns, ...second.turns] }
}

function piecesOf(turn: Turn): TurnBlock[] {
  let offset = turn.offset
  return Array.from(turn.text.matchAll(PIECE), ([text]): TurnBlock => {
    const piece = { ...turn, text, offset, bytes: encode(text).length }
    offset += piece.bytes
    return [piece]
  })
}

export function turnBlocksOf({ turns }: TurnsWindow): TurnBlock[] {
  const calls = new Map<string | undefined, TurnBlock>()
  return joinedTurns(turns).flatMap((turn): TurnBlock[] => {
    if (!turn.role) return piecesOf(turn)
    const call = turn.role === 'tool_result' && turn.call ? calls.get(turn.call) : undefined
    if (call) {
      call.push(turn)
      return []
    }
    const block: TurnBlock = [turn]
    if (turn.role === 'tool_call') calls.set(turn.call, block)
    return [block]
  })
}
