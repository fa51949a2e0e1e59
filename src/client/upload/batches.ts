import { setImmediate } from 'node:timers/promises'
import { uploadSessions } from '../../api/operations/history.ts'
import { LIMITS } from '../../history/limits.ts'
import type { Piece, PieceOutcome } from '../../history/types.ts'
import type { Backend } from '../backend/backend.ts'

/** Allowed for a piece's id, name and other short fields, and for the fields of each turn. */
const OVERHEAD_CHARS = { piece: 1500, turn: 100 }

type OnAnswer = (outcome: PieceOutcome) => void

export interface Batches {
  /** Resolves once there is room for more. */
  add(piece: Piece, onAnswer: OnAnswer): Promise<void>
  /** Resolves once everything added has been answered. */
  finish(): Promise<void>
}

const weightOf = ({ text, turns = [], bookmark = '' }: Piece): number =>
  text.length + bookmark.length + OVERHEAD_CHARS.piece + turns.length * OVERHEAD_CHARS.turn

/** Sends pieces in order, many to a call. One call is in flight while the next batch is read. */
export function createBatches(backend: Backend): Batches {
  let pieces: Piece[] = []
  let listeners: OnAnswer[] = []
  let chars = 0
  let inFlight: Promise<void> = Promise.resolve()

  async function send(): Promise<void> {
    await inFlight
    const waiting = listeners
    inFlight = backend.call(uploadSessions, { pieces }).then(({ outcomes }) => {
      for (const [index, outcome] of outcomes.entries()) waiting[index]?.(outcome)
    })
    pieces = []
    listeners = []
    chars = 0
    // A failure is thrown by whichever call waits next.
    inFlight.catch(() => {})
  }

  return {
    async add(piece, onAnswer) {
      const weight = weightOf(piece)
      const isFull = chars + weight > LIMITS.batchChars || pieces.length === LIMITS.batchSessions
      if (pieces.length && isFull) await send()
      pieces.push(piece)
      listeners.push(onAnswer)
      chars += weight
      // Reading blocks this thread. The request in flight, signals and zlib's clean-up all wait for the event loop.
      await setImmediate()
    },
    async finish() {
      if (pieces.length) await send()
      await inFlight
    },
  }
}
