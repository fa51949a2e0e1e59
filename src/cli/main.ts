import { parseArgs } from 'node:util'
import { messageOf, toOndeckError } from '../errors.ts'
import { complain, say } from '../system/streams.ts'
import { inertJson } from '../text/terminal.ts'
import { COMMON_FLAGS, type Command, type Invocation, UsageError } from './command.ts'
import { COMMANDS } from './commands.ts'
import { createInvocation } from './invocation.ts'

/** Finds the command's name, which `--json` and `--project` may stand before. The first paint has none. */
function split(argv: string[]): { words: string[]; without(count: number): string[] } {
  let start = 0
  while (/^--(json|project(=.*)?)$/.test(argv[start] ?? '')) start += argv[start] === '--project' ? 2 : 1
  const end = argv.findIndex((word, index) => index >= start && word.startsWith('-'))
  return { words: argv.slice(start, end < 0 ? undefined : end), without: (count) => argv.toSpliced(start, count) }
}

async function findCommand(words: string[]): Promise<[name: string, command: Command] | undefined> {
  const name = words.length
    ? [words.slice(0, 2).join(' '), words[0]].find((name) => name && Object.hasOwn(COMMANDS, name))
    : ''
  const load = name === undefined ? undefined : COMMANDS[name]
  if (load) return [name as string, (await load()).command]
  if (words[0] === 'completions') return ['completions', (await import('./help.ts')).completions]
  return (await import('./operation-commands.ts')).findOperationCommand(words)
}

function parse(argv: string[], command: Command): Pick<Invocation, 'args' | 'rest' | 'flags'> {
  const dashes = argv.includes('--') ? argv.indexOf('--') : argv.length
  const rest = argv.slice(dashes + 1)
  if (!dashes) return { args: [], rest, flags: {} }
  const flags = Object.entries({ ...COMMON_FLAGS, ...command.flags })
  const options = Object.fromEntries(
    flags.map(([name, { value }]) => [
      name,
      { type: value ? 'string' : 'boolean', multiple: name === 'project' } as const,
    ]),
  )
  try {
    const args = argv.slice(0, dashes).map((word) => (word === '-h' ? '--help' : word))
    const { positionals, values } = parseArgs({ args, options, allowPositionals: true })
    if (positionals.length && !command.usage) throw new Error(`Unexpected argument '${positionals[0]}'`)
    // A token can be for several projects. Elsewhere the list is refused, as no project's name.
    const project = values.project && { project: [values.project].flat().join(',') }
    return { args: positionals, rest, flags: { ...(values as Invocation['flags']), ...project } }
  } catch (error) {
    const mayBeText = command.usage?.includes('TEXT') && messageOf(error).startsWith('Unknown option')
    const hint = mayBeText ? ' Text that starts with "-" goes after "--".' : ''
    throw new UsageError(`${messageOf(error).split(/\.\s/)[0]}.${hint}`)
  }
}

/** Runs one command line, and gives the exit code: 0 done, 1 failed, 2 wrong call, 3 not ready or unreachable. */
export async function main(argv: string[]): Promise<number> {
  const { words, without } = split(argv[0] === 'help' ? [...argv.slice(1), '--help'] : argv)
  let name = ''
  let invocation: Invocation | undefined
  try {
    const found = await findCommand(words)
    if (!found)
      return await (await import('./help.ts')).explainGroup(
        words,
        without(0).some((word) => word === '--help' || word === '-h'),
      )
    const command = found[1]
    name = found[0]
    const parsed = parse(without(name ? name.split(' ').length : 0), command)
    if (parsed.flags.help) {
      say(await (await import('./help.ts')).helpText(name, command))
      return 0
    }
    invocation = createInvocation(parsed)
    return (await command.run(invocation)) ?? 0
  } catch (error) {
    if (error instanceof UsageError) {
      complain(`${error.message} See \`${['ondeck', name, '--help'].filter(Boolean).join(' ')}\`.`)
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
