import { fromStrings, inputFields, inputSchema, type JsonSchema } from '../api/fields.ts'
import { type Operation, validate } from '../api/operation.ts'
import { callStore } from '../client/calls.ts'
import { placeOf } from '../client/client.ts'
import { messageOf } from '../errors.ts'
import { type Command, type Flag, type Invocation, type NamedCommand, UsageError } from './command.ts'

/** The checkout gives these, so they are no options. */
const PLACE_FIELDS = ['branch', 'checkout']

const dashed = (field: string): string => field.replaceAll('_', '-')

const hasField = ({ input }: Operation, field: string): boolean => field in input.shape

/** A list belongs to this folder's project and checkout. History spans all projects unless one is named. */
const isOfList = (operation: Operation): boolean =>
  operation.engine === 'store' && inputFields(operation).project?.type === 'string'

/** A switch that is on by default becomes `--no-…`. */
function flagOf(field: string, schema: JsonSchema, usual: unknown): [name: string, flag: Flag] {
  const name = dashed(field)
  const about = (schema.description ?? `One of ${schema.enum?.join(', ')}`).replace(/\.$/, '')
  if (schema.type === 'boolean' && usual) return [`no-${name}`, { description: `Do not ${about.toLowerCase()}.` }]
  if (schema.type === 'boolean') return [name, { description: `${about}.` }]
  const value = schema.type === 'integer' ? 'N' : field.toUpperCase()
  const byDefault = usual === undefined ? '' : ` (${usual} by default)`
  return [name, { value, description: `${about}${byDefault}.` }]
}

function flagsOf(operation: Operation): Record<string, Flag> {
  const { argument, defaults = {} } = operation.command ?? {}
  const notOptions = [argument?.field, ...(isOfList(operation) ? PLACE_FIELDS : [])]
  const options = Object.entries(inputFields(operation)).filter(([field]) => !notOptions.includes(field))
  return Object.fromEntries(options.map(([field, schema]) => flagOf(field, schema, defaults[field] ?? schema.default)))
}

/** The working folder's project, which wins a tie in a search. A folder with faulty settings can still search. */
function projectHere(invocation: Invocation): string | undefined {
  try {
    return invocation.project()
  } catch {
    return undefined
  }
}

/** The fields that options gave, with their types. */
function optionsGiven(operation: Operation, flags: Invocation['flags']): Record<string, unknown> {
  const given = Object.keys(operation.input.shape).flatMap((field) => {
    const value = flags[`no-${dashed(field)}`] ? false : flags[dashed(field)]
    return value === undefined ? [] : [[field, String(value)]]
  })
  // Finding the fields' types takes a thirtieth of a search's time.
  return given.length > 0 ? fromStrings(operation, Object.fromEntries(given)) : {}
}

function inputOf(operation: Operation, invocation: Invocation): Record<string, unknown> {
  const { argument, defaults } = operation.command ?? {}
  const input = { ...defaults, ...optionsGiven(operation, invocation.flags) }
  const words = [...invocation.args, ...invocation.rest]
  if (argument && words.length > 0) input[argument.field] = words.join(' ')
  if (isOfList(operation)) input.project = invocation.project()
  if (hasField(operation, 'current_project')) input.current_project ??= projectHere(invocation)
  if (hasField(operation, 'checkout')) Object.assign(input, placeOf(invocation))

  try {
    validate(operation.input, input)
  } catch (error) {
    const missing = inputSchema(operation).required?.find((field) => !(field in input))
    if (missing && missing === argument?.field) throw new UsageError(`${argument.label} is missing.`)
    if (missing) throw new UsageError(`--${dashed(missing)} is missing.`)
    throw new UsageError(`${messageOf(error)}.`)
  }
  return input
}

/** The fields in which an answer lists what was found. Its other lists are often empty all the same. */
const RESULT_FIELDS = ['hits', 'sessions', 'handoffs', 'overview', 'tokens']

const foundNothing = (output: unknown): boolean =>
  RESULT_FIELDS.some((field) => (output as Record<string, unknown[] | undefined> | undefined)?.[field]?.length === 0)

const commandOf = (operation: Operation): Command => ({
  usage: operation.command?.argument?.label,
  description: operation.description,
  get flags() {
    return flagsOf(operation)
  },
  async run(invocation) {
    const input = inputOf(operation, invocation)
    const output = await (isOfList(operation)
      ? callStore(invocation, operation, input)
      : invocation.backend.call(operation, input))
    invocation.print(output, operation.text?.(output, { style: invocation.style, now: invocation.now() }) ?? '')
    const isUnreachable = operation.unreachable && (output as { engine: string | null }).engine
    if (isUnreachable) return 3
    if (invocation.flags.project && foundNothing(output)) {
      await (await import('./no-list.ts')).warnOfUnknownProject(invocation)
    }
    return 0
  },
})

/** The commands that are one operation each. */
export const operationCommands = (operations: Operation[]): NamedCommand[] =>
  operations.flatMap((operation) => (operation.command ? [[operation.command.name, commandOf(operation)]] : []))

/** History's operations are tried first, so that a search does not wait for the lists' code to load. */
export async function findOperationCommand(words: string[]): Promise<NamedCommand | undefined> {
  const among = (operations: Operation[]): NamedCommand | undefined =>
    operationCommands(operations).find(([name]) => `${words.join(' ')} `.startsWith(`${name} `))
  return (
    among((await import('../api/operations/history.ts')).historyOperations) ??
    among((await import('../api/registry.ts')).registry)
  )
}
