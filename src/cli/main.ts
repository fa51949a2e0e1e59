import { parseArgs } from 'node:util'
import { messageOf, toOndeckError } from '../errors.ts'
import { complain, say } from '../system/streams.ts'
import { inertJson } from '../text/terminal.ts'
import { COMMON_FLAGS, type Command, type Invocation, type NamedCommand, UsageError } from './command.ts'
import { COMMANDS } from './commands.ts'
import { createInvocation } from './invocation.ts'

/** A command line, taken apart around the words that may name a command. The first paint has no such words. */
interface CommandLine {
  /** `--json` and `--project`, which may stand before the name. */
  before: string[]
  /** The words from there up to the next option: a name, and perhaps arguments. */
  words: string[]
  after: string[]
}

const isOption = (word: string): boolean => word.startsWith('-')

function split(argv: string[]): CommandLine {
  let start = 0
  while (/^--(json|project(=.*)?)$/.test(argv[start] ?? '')) start += argv[start] === '--project' ? 2 : 1
  let end = start
  while (end < argv.length && !isOption(argv[end] ?? '')) end++
  return { before: argv.slice(0, start), words: argv.slice(start, end), after: argv.slice(end) }
}

/** A name has two words, one, or for the first paint none. */
async function findCommand(words: string[]): Promise<NamedCommand | undefined> {
  for (const name of [words.slice(0, 2).join(' '), words[0] ?? '']) {
    const isKnown = Object.hasOwn(COMMANDS, name) && (name !== '' || words.length === 0)
    const load = isKnown ? COMMANDS[name] : undefined
    if (load) return [name, (await load()).command]
  }
  if (words[0] === 'completions') return ['completions', (await import('./help.ts')).completions]
  return (await import('./operation-commands.ts')).findOperationCommand(words)
}

function parseOptions(words: string[], command: Command): Pick<Invocation, 'args' | 'flags'> {
  const flags = Object.entries({ ...COMMON_FLAGS, ...command.flags })
  const options = Object.fromEntries(
    flags.map(([name, { value }]) => [
      name,
      { type: value ? 'string' : 'boolean', multiple: name === 'project' } as const,
    ]),
  )
  try {
    const args = words.map((word) => (word === '-h' ? '--help' : word))
    const { positionals, values } = parseArgs({ args, options, allowPositionals: true })
    // A token can be for several projects. Elsewhere the list is refused, as no project's name.
    const project = values.project && { project: [values.project].flat().join(',') }
    return { args: positionals, flags: { ...(values as Invocation['flags']), ...project } }
  } catch (error) {
    const [firstSentence] = messageOf(error).split(/\.\s/)
    const mayBeText = command.usage?.includes('TEXT') && messageOf(error).startsWith('Unknown option')
    const hint = mayBeText ? ' Text that starts with "-" goes after "--".' : ''
    throw new UsageError(`${firstSentence}.${hint}`)
  }
}

/** Parses what follows a command's name. */
function parse(argv: string[], command: Command): Pick<Invocation, 'args' | 'rest' | 'flags'> {
  const dashes = argv.includes('--') ? argv.indexOf('--') : argv.length
  const words = argv.slice(0, dashes)
  // An operation's options are worked out from its schema, which a line without options need not wait for.
  const { args, flags } = words.some(isOption) ? parseOptions(words, command) : { args: words, flags: {} }
  if (args.length > 0 && !command.usage) throw new UsageError(`Unexpected argument '${args[0]}'.`)
  return { args, flags, rest: argv.slice(dashes + 1) }
}

/** Runs one command line, and gives the exit code: 0 done, 1 failed, 2 wrong call, 3 not ready or unreachable. */
export async function main(argv: string[]): Promise<number> {
  const { before, words, after } = split(argv[0] === 'help' ? [...argv.slice(1), '--help'] : argv)
  let helpLine = 'ondeck --help'
  let invocation: Invocation | undefined
  try {
    const found = await findCommand(words)
    if (!found) {
      const asksForHelp = after.includes('--help') || after.includes('-h')
      return await (await import('./help.ts')).explainGroup(words, asksForHelp)
    }
    const [name, command] = found
    const nameWords = name ? name.split(' ') : []
    helpLine = ['ondeck', ...nameWords, '--help'].join(' ')
    const parsed = parse([...before, ...words.slice(nameWords.length), ...after], command)
    if (parsed.flags.help) {
      say(await (await import('./help.ts')).helpText(name, command))
      return 0
    }
    invocation = createInvocation(parsed)
    return await command.run(invocation)
  } catch (error) {
    if (error instanceof UsageError) {
      complain(`${error.message} See \`${helpLine}\`.`)
      return 2
    }
    const failure = toOndeckError(error)
    if (invocation?.flags.json) say(inertJson({ error: failure }))
    complain(failure.message)
    return failure.code === 'unavailable' ? 3 : 1
  } finally {
    await invocation?.close()
  }
}
