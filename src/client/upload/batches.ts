import { setImmediate } from 'node:timers/promises'
import { uploadSessions } from '../../api/operations/history.ts'
import { LIMITS } from '../../history/limits.ts'
import { lengthOf } from '../../history/turn-text.ts'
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

const weightOf = ({ turns = [], bookmark = '' }: Piece): number =>
  lengthOf(turns) + bookmark.length + OVERHEAD_CHARS.piece + turns.length * OVERHEAD_CHARS.turn

/** Sends pieces in order, many to a call. The next batch is read while the store works. */
export function createBatches(backend: Backend): Batches {
  // Requests could overtake each other. The embedded store answers in order, so its next batches can wait for it.
  const mostInFlight = backend.url ? 1 : 3
  let pieces: Piece[] = []
  let listeners: OnAnswer[] = []
  let chars = 0
  const inFlight: Promise<void>[] = []

  async function send(): Promise<void> {
    if (inFlight.length === mostInFlight) await inFlight.shift()
    const waiting = listeners
    const answered = backend.call(uploadSessions, { pieces }).then(({ outcomes }) => {
      for (const [index, outcome] of outcomes.entries()) waiting[index]?.(outcome)
    })
    // A failure is thrown by whichever call waits for it.
    answered.catch(() => {})
    inFlight.push(answered)
    pieces = []
    listeners = []
    chars = 0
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
      await Promise.all(inFlight)
    },
  }
}
