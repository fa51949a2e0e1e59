import { registry } from '../api/registry.ts'
import { say } from '../system/streams.ts'
import { PLAIN } from '../text/terminal.ts'
import { wrap } from '../text/wrap.ts'
import { COMMON_FLAGS, type Command, UsageError } from './command.ts'
import { COMMANDS } from './commands.ts'
import { COMPLETIONS } from './completions.ts'
import { operationCommands } from './operation-commands.ts'

const wrapped = (lead: string, text: string): string => wrap(lead, [{ text }], { ...PLAIN, width: 80 })

/** By first word. A command that is in none of these is ondeck's own business. */
const GROUPS: Record<string, string[]> = {
  'The list': ['wrapup', 'refresh', 'projects', 'handoffs', 'section', 'dismiss'],
  Editing: ['done', 'undo', 'add', 'note', 'snooze', 'top', 'keep'],
  Judgment: ['judge', 'revise', 'timings'],
  History: ['session'],
  Agents: ['init', 'hook', 'mcp'],
  'A server': ['serve', 'login', 'logout', 'token', 'pair'],
  Upkeep: ['doctor', 'trust', 'forget', 'export', 'import', 'completions'],
}

const CLOSING =
  '`ondeck COMMAND --help` tells more. Exit codes: 0 done, 1 failed, 2 wrong call, 3 not ready or unreachable.'

function table(rows: [string, string][]): string {
  const width = Math.max(16, ...rows.map(([name]) => name.length))
  return rows.map(([name, text]) => wrapped(`  ${name.padEnd(width)}  `, text)).join('\n')
}

async function allCommands(): Promise<[string, Command][]> {
  const loading = Object.entries(COMMANDS).map(
    async ([name, load]): Promise<[string, Command]> => [name, (await load()).command],
  )
  return [...(await Promise.all(loading)), ...operationCommands(registry), ['completions', completions]]
}

/** It lives here because, like help, it is made from all the other commands. */
export const completions: Command = {
  usage: Object.keys(COMPLETIONS).join('|'),
  description:
    'Print a script that completes commands and options. In your shell\'s start-up file: eval "$(ondeck completions bash)"',
  async run({ args: [shell = ''] }) {
    const script = Object.hasOwn(COMPLETIONS, shell) ? COMPLETIONS[shell] : undefined
    if (!script) throw new UsageError(`Name a shell: ${Object.keys(COMPLETIONS).join(', ')}.`)
    const listed = ['', ...Object.values(GROUPS).flat()]
    const commands = (await allCommands()).filter(([name]) => listed.includes(name.split(' ')[0] ?? ''))
    return void say(script(commands.map(([name, { flags }]) => [name, Object.keys({ ...flags, ...COMMON_FLAGS })])))
  },
}

async function commandRows(firstWords: string[]): Promise<[string, string][]> {
  const all = await allCommands()
  return firstWords.flatMap((word) =>
    all
      .filter(([name]) => name.split(' ')[0] === word)
      .map(([name, { description }]): [string, string] => [name, description.split(/(?<=\.) /)[0] ?? '']),
  )
}

export async function helpText(name: string, command: Command): Promise<string> {
  const flags = Object.entries({ ...command.flags, ...COMMON_FLAGS, ...command.flags })
  const groups = name
    ? []
    : await Promise.all(
        Object.entries(GROUPS).map(async ([title, words]) => `${title}:\n${table(await commandRows(words))}`),
      )
  return [
    ['Usage: ondeck', name || '[COMMAND]', '[OPTIONS]', command.usage].filter(Boolean).join(' '),
    wrapped('', command.description),
    `Options:\n${table(flags.map(([flag, { value, description }]) => [`--${flag}${value ? ` ${value}` : ''}`, description]))}`,
    ...groups,
    ...(name ? [] : [wrapped('', CLOSING)]),
  ].join('\n\n')
}

/** Offers the commands that end in this word: `search` is most likely meant as `session search`. */
async function unknownCommand(word: string | undefined): Promise<UsageError> {
  const rows = await commandRows(Object.values(GROUPS).flat())
  const likely = rows.filter(([name]) => name.split(' ')[1] === word).map(([name]) => `\`ondeck ${name}\``)
  const offer = likely.length ? ` Did you mean ${likely.join(' or ')}?` : ''
  return new UsageError(`There is no command "${word}".${offer}`)
}

/** Answers words that are no command: perhaps the first half of one, like `session`. */
export async function explainGroup(words: string[], asked: boolean): Promise<number> {
  const rows = await commandRows(words.slice(0, 1))
  if (!rows.length) throw await unknownCommand(words[0])
  if (!asked)
    throw new UsageError(`"${words.join(' ')}" is not a command; these are: ${rows.map(([name]) => name).join(', ')}.`)
  say(`Usage: ondeck ${words[0]} COMMAND [OPTIONS]\n\n${table(rows)}`)
  return 0
}
