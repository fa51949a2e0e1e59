import { authorize, mayReadHistory } from '../access/authorize.ts'
import type { Caller } from '../access/scopes.ts'
import type { Brief } from '../brief/types.ts'
import { type ErrorBody, OndeckError, toOndeckError } from '../errors.ts'
import { withoutSessions } from '../lists/snapshot.ts'
import { type Call, type EngineName, type Operation, validate } from './operation.ts'

export interface EngineRequest {
  operation: string
  input: unknown
  caller: Caller
}

/** An error's class and code survive neither a Durable Object call nor a message between threads, so it travels as data. */
export type EngineReply = { output: unknown } | { error: ErrorBody }

/** Runs the operations of one database. It refuses what the caller's token does not allow. */
export type Engine = (request: EngineRequest) => Promise<EngineReply>

export type Engines = Record<EngineName, Engine>

/** Takes what comes from sessions out of an answer that is a brief, or that holds one as `brief`. */
function withoutHistory(output: unknown): unknown {
  const { freshness, brief } = (output ?? {}) as Partial<Brief> & { brief?: Brief }
  if (freshness) return withoutSessions(output as Brief)
  return brief ? { ...(output as object), brief: withoutSessions(brief) } : output
}

/** `open` is called for the first request, and again after it has failed. */
export function createEngine<Services>(
  operations: readonly Operation<Services>[],
  open: () => Services | Promise<Services>,
): Engine {
  let opening: Promise<Services> | undefined
  const services = (): Promise<Services> => {
    opening ??= (async () => open())().catch((error) => {
      opening = undefined
      throw error
    })
    return opening
  }

  return async (request) => {
    try {
      const operation = operations.find(({ name }) => name === request.operation)
      if (!operation) throw new OndeckError('not_found', `There is no operation "${request.operation}".`)
      const input = validate(operation.input, request.input)
      authorize(request.caller, operation, input)
      const output = await operation.handler(input, await services(), request.caller)
      return { output: mayReadHistory(request.caller) ? output : withoutHistory(output) }
    } catch (error) {
      return { error: toOndeckError(error).toJSON() }
    }
  }
}

/** Gives an operation's empty view in place of a failure that is not the caller's, where it has one. */
export function orUnreachable<Output>(
  operation: Pick<Operation<never, never, Output>, 'unreachable'>,
  error: unknown,
): Output {
  const failure = toOndeckError(error)
  if (operation.unreachable && failure.status >= 500) return operation.unreachable(failure.message)
  throw failure
}

async function outputOf<Output>(
  operation: Pick<Operation<never, never, Output>, 'complete' | 'unreachable'>,
  replying: Promise<EngineReply>,
  call: Call,
): Promise<Output> {
  try {
    const reply = await replying
    if ('error' in reply) throw OndeckError.fromJSON(reply.error)
    const output = reply.output as Output
    return (await operation.complete?.(output, call)) ?? output
  } catch (error) {
    return orUnreachable(operation, error)
  }
}

/** Calls operations on these engines as this caller. */
export function connect(engines: Engines, caller: Caller): Call {
  const ask = async (engine: EngineName, request: EngineRequest): Promise<EngineReply> => engines[engine](request)
  // A function that awaited the reply would keep its input in memory meanwhile, and an upload's is large.
  const call: Call = (operation, input) =>
    outputOf(operation, ask(operation.engine, { operation: operation.name, input, caller }), call)
  return call
}
