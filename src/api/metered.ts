import { toOndeckError } from '../errors.ts'
import type { CallKind, Meter } from '../storage/quota.ts'
import type { Engine } from './engine.ts'
import type { Operation } from './operation.ts'

function kindOf({ bulk, route }: Partial<Operation>, input: unknown): CallKind {
  if (bulk === true || bulk?.(Object(input))) return 'bulk'
  return route?.method === 'GET' ? 'read' : 'write'
}

/** An engine that refuses calls once the meter says that their share of the day is spent. */
export const metered =
  (engine: Engine, operations: readonly Operation[], meter: Meter): Engine =>
  async (request) => {
    try {
      meter.admit(kindOf(operations.find(({ name }) => name === request.operation) ?? {}, request.input))
    } catch (error) {
      return { error: toOndeckError(error).toJSON() }
    }
    const reply = await engine(request)
    try {
      meter.save()
    } catch {
      // The call is done, and its answer must say so. The count is saved with a later one.
    }
    return reply
  }
