import { setImmediate, setTimeout } from 'node:timers/promises'
import { uploadSessions } from '../../api/operations/history.ts'
import { LIMITS } from '../../history/limits.ts'
import type { Outcome, Piece } from '../../history/types.ts'
import type { Backend } from '../backend/backend.ts'

/** Allowed for a piece's id, name and other short fields. */
const OVERHEAD_CHARS = 1500
/** About what a batch takes to cross a pipe, and far shorter than it takes to index. */
const DEPARTURE_MS = 8

export interface Sender {
  /** Resolves once there is room for more. `settle` is called when the store has answered. */
  add(piece: Piece, settle: (outcome: Outcome) => void): Promise<void>
  /** Resolves once everything added has been answered. */
  finish(): Promise<void>
}

/** Sends pieces in order, many to a call. One call is in flight while the next batch is read. */
export function createSender(backend: Backend): Sender {
  let batch: { piece: Piece; settle(outcome: Outcome): void }[] = []
  let chars = 0
  let inFlight: Promise<void> = Promise.resolve()

  async function send(): Promise<void> {
    await inFlight
    const sent = batch
    batch = []
    chars = 0
    inFlight = backend.call(uploadSessions, { pieces: sent.map(({ piece }) => piece) }).then(({ outcomes }) => {
      for (const [index, outcome] of outcomes.entries()) sent[index]?.settle(outcome)
    })
    // Reading blocks this process, so the request is given time to leave it first. A failure is thrown here, or by
    // whichever call waits next.
    await Promise.race([inFlight, setTimeout(DEPARTURE_MS)])
    // A store in this process answers without a turn of the event loop, which signals and zlib's clean-up wait for.
    await setImmediate()
  }

  return {
    async add(piece, settle) {
      const weight = piece.text.length + (piece.bookmark?.length ?? 0) + OVERHEAD_CHARS
      if (batch.length && (chars + weight > backend.uploadChars || batch.length === LIMITS.batchSessions)) await send()
      batch.push({ piece, settle })
      chars += weight
    },
    async finish() {
      if (batch.length) await send()
      await inFlight
    },
  }
}
