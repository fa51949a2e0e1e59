import { fieldsOf, fromStrings, inputSchema } from '../api/fields.ts'
import { type Operation, validate } from '../api/operation.ts'
import { callStore } from '../client/calls.ts'
import { placeOf } from '../client/client.ts'
import { messageOf } from '../errors.ts'
import { type Command, type Flag, type Invocation, UsageError } from './command.ts'

/** The checkout gives these, so they are no options. */
const PLACE_FIELDS = ['branch', 'checkout']

const dashed = (field: string): string => field.replaceAll('_', '-')

/** A list belongs to this folder's project and checkout. History spans all projects unless one is named. */
const isOfList = (operation: Operation): boolean =>
  operation.engine === 'store' && fieldsOf(operation).project?.type === 'string'

function flagsOf(operation: Operation): Record<string, Flag> {
  const { argument, defaults = {} } = operation.command ?? {}
  const flags = Object.entries(fieldsOf(operation))
    .filter(([field]) => field !== argument?.field && !(isOfList(operation) && PLACE_FIELDS.includes(field)))
    .map(([field, schema]): [string, Flag] => {
      const usual = defaults[field] ?? schema.default
      const about = (schema.description ?? `One of ${schema.enum?.join(', ')}`).replace(/\.$/, '')
      const name = dashed(field)
      if (schema.type === 'boolean')
        return usual
          ? [`no-${name}`, { description: `Do not ${about.toLowerCase()}.` }]
          : [name, { description: `${about}.` }]
      const value = schema.type === 'integer' ? 'N' : field.toUpperCase()
      return [name, { value, description: `${about}${usual === undefined ? '' : ` (${usual} by default)`}.` }]
    })
  return Object.fromEntries(flags)
}

/** The working folder's project, which wins a tie in a search. A folder with faulty settings can still search. */
function projectHere(invocation: Invocation): string | undefined {
  try {
    return invocation.project()
  } catch {
    return undefined
  }
}

function inputOf(operation: Operation, invocation: Invocation): Record<string, unknown> {
  const { args, rest, flags } = invocation
  const { argument, defaults } = operation.command ?? {}
  const given: Record<string, string> = {}
  for (const field of Object.keys(fieldsOf(operation))) {
    const value = flags[`no-${dashed(field)}`] ? false : flags[dashed(field)]
    if (value !== undefined) given[field] = String(value)
  }
  if (argument && args.length + rest.length) given[argument.field] = [...args, ...rest].join(' ')
  if (isOfList(operation)) given.project = invocation.project()
  const here = 'current_project' in fieldsOf(operation) && projectHere(invocation)
  if (here) given.current_project ??= here

  const missing = inputSchema(operation).required?.find((field) => !(field in given))
  if (missing)
    throw new UsageError(`${missing === argument?.field ? argument.label : `--${dashed(missing)}`} is missing.`)
  const input = {
    ...defaults,
    ...fromStrings(operation, given),
    ...('checkout' in fieldsOf(operation) && placeOf(invocation)),
  }
  try {
    validate(operation.input, input)
  } catch (error) {
    throw new UsageError(`${messageOf(error)}.`)
  }
  return input
}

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
    return operation.unreachable && (output as { engine: string | null }).engine ? 3 : 0
  },
})

/** The commands that are one operation each. */
export const operationCommands = (operations: Operation[]): [name: string, command: Command][] =>
  operations.flatMap((operation) => (operation.command ? [[operation.command.name, commandOf(operation)]] : []))

/** History's operations are tried first, so that a search does not wait for the lists' code to load. */
export async function findOperationCommand(words: string[]): Promise<[name: string, command: Command] | undefined> {
  const among = (operations: Operation[]): [string, Command] | undefined =>
    operationCommands(operations).find(([name]) => `${words.join(' ')} `.startsWith(`${name} `))
  return (
    among((await import('../api/operations/history.ts')).historyOperations) ??
    among((await import('../api/registry.ts')).registry)
  )
}
