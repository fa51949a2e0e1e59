import { authorize } from '../access/authorize.ts'
import type { Caller } from '../access/scopes.ts'
import { type ErrorBody, OndeckError, toOndeckError } from '../errors.ts'
import { type Call, type EngineName, type Operation, validate } from './operation.ts'

export interface Job {
  operation: string
  input: unknown
  caller: Caller
}

/** An error's class and code survive neither a Durable Object call nor a pipe, so it travels as data. */
export type Outcome = { output: unknown } | { error: ErrorBody }

/** Runs the operations of one database. It refuses what the caller's token does not allow. */
export type Engine = (job: Job) => Promise<Outcome>

export type Engines = Record<EngineName, Engine>

/** `open` is called for the first job, and again after it has failed. */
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

  return async (job) => {
    try {
      const operation = operations.find(({ name }) => name === job.operation)
      if (!operation) throw new OndeckError('not_found', `There is no operation "${job.operation}".`)
      const input = validate(operation.input, job.input)
      authorize(job.caller, operation, input)
      return { output: await operation.handler(input, await services(), job.caller) }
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

/** Calls operations on these engines as this caller. */
export const connect =
  (engines: Engines, caller: Caller): Call =>
  async (operation, input) => {
    try {
      const outcome = await engines[operation.engine]({ operation: operation.name, input, caller })
      if ('error' in outcome) throw OndeckError.fromJSON(outcome.error)
      return outcome.output as never
    } catch (error) {
      return orUnreachable(operation, error)
    }
  }
