import * as z from 'zod/mini'
import en from 'zod/v4/locales/en.js'
import type { Caller, Scope } from '../access/scopes.ts'
import { OndeckError } from '../errors.ts'
import type { Style } from '../text/terminal.ts'
import type { Route } from './route.ts'

z.config(en())

/** The two databases. Each runs apart from the other, so that indexing never delays a brief. */
export type EngineName = 'store' | 'history'

/**
 * One thing that ondeck can do. Its REST route, OpenAPI entry, MCP tool and CLI command all come from this.
 * Input and output are plain JSON: they cross process and Durable Object boundaries.
 */
export interface Operation<Services = never, Input extends z.ZodMiniObject = z.ZodMiniObject, Output = unknown> {
  name: string
  /** When to use it. Shown in help, OpenAPI and the MCP tool list. */
  description: string
  scope: Scope
  engine: EngineName
  /**
   * The handler keeps to `caller.projects` by itself, with `maySee` or `requireProject`. Without this, a token for
   * some projects can call the operation only with one of them as the input's `project`.
   */
  checksProjects?: true
  /**
   * It writes many rows and can wait. Where rows are metered, it is the first to be refused with `quota`.
   * A function tells that for each call, from an input that is not yet validated.
   */
  bulk?: true | ((input: Record<string, unknown>) => boolean)
  /** Absent for what only the function itself calls. */
  route?: Route
  tool?: {
    name: string
    defaults?: Partial<z.input<Input>>
    idempotent?: boolean
    /** Fields that a model has no use for. */
    omit?: string[]
    /** What the model reads, where that differs from the operation's `text`. */
    text?(output: Output, view: { style: Style; now: number }): string
  }
  /** A command whose flags are the input's fields (`tail_bytes` is `--tail-bytes`, a boolean also has `--no-…`). */
  command?: {
    name: string
    /** The field that takes the arguments, joined by spaces, and its name in the usage line. */
    argument?: { field: string; label: string }
    defaults?: Partial<z.input<Input>>
  }
  input: Input
  output: z.ZodMiniType<Output>
  handler(input: z.output<Input>, services: Services, caller: Caller): Output | Promise<Output>
  /** Adds what the other engine knows to the handler's answer. `call` acts as the same caller. */
  complete?(output: Output, call: Call): Promise<Output>
  /** The answer for a terminal or a pipe. Anyone's text in it must be made inert here. */
  text?(output: Output, view: { style: Style; now: number }): string
  /** The answer when the engine or server cannot be reached, in place of an error. The CLI then exits 3. */
  unreachable?(cause: string): Output
}

/** Its schemas are functions, because a command runs one operation and must not wait for all the others' to be built. */
interface Declaration<Services, Input extends z.ZodMiniObject, Output>
  extends Omit<Operation<Services, Input, Output>, 'engine' | 'input' | 'output'> {
  input(): Input
  output(): z.ZodMiniType<Output>
}

/**
 * Gives a function that declares the operations of one engine.
 *
 * @example
 * const historyOperation = operationsOf<History>('history')
 */
export const operationsOf =
  <Services>(engine: EngineName) =>
  <Input extends z.ZodMiniObject, Output>({
    input,
    output,
    ...declared
  }: Declaration<Services, Input, Output>): Operation<Services, Input, Output> => {
    let builtInput: Input | undefined
    let builtOutput: z.ZodMiniType<Output> | undefined
    return {
      ...declared,
      engine,
      get input() {
        builtInput ??= input()
        return builtInput
      },
      get output() {
        builtOutput ??= output()
        return builtOutput
      },
    }
  }

/** Runs an operation wherever its engine is: in this process, in another, in a Durable Object or over HTTP. */
export type Call = <Input extends z.ZodMiniObject, Output>(
  operation: Operation<never, Input, Output>,
  input: z.input<Input>,
) => Promise<Output>

/** A schema with a description for help, OpenAPI and MCP. */
export function described<Schema extends z.ZodMiniType>(description: string, schema: Schema): Schema {
  return schema.check(z.describe(description))
}

/** Checks a value, and names the fields that are wrong. */
export function validate<Schema extends z.ZodMiniType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = z.safeParse(schema, value)
  if (result.success) return result.data
  const faults = result.error.issues.map(({ path, message }) =>
    path.length ? `${path.join('.').replace(/^settings\./, '.ondeck.json: ')}: ${message}` : message,
  )
  const tooLarge = result.error.issues.some((issue) => issue.code === 'too_big' && issue.origin !== 'number')
  throw new OndeckError(tooLarge ? 'too_large' : 'invalid', faults.slice(0, 5).join('; '))
}
