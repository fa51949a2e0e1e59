import leven, { closestMatch } from 'leven'
import { registry } from '../api/registry.ts'
import { say } from '../system/streams.ts'
import { PLAIN } from '../text/terminal.ts'
import { wrap } from '../text/wrap.ts'
import { COMMON_FLAGS, type Command, type NamedCommand, UsageError } from './command.ts'
import { COMMANDS } from './commands.ts'
import { COMPLETIONS } from './completions.ts'
import { operationCommands } from './operation-commands.ts'

const wrapped = (lead: string, text: string): string => wrap(lead, [{ text }], { ...PLAIN, width: 80 })

/** By first word. A command that is in none of these is one that only ondeck runs, and is not listed. */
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

type Row = [name: string, text: string]

function table(rows: Row[]): string {
  const width = Math.max(16, ...rows.map(([name]) => name.length))
  return rows.map(([name, text]) => wrapped(`  ${name.padEnd(width)}  `, text)).join('\n')
}

async function allCommands(): Promise<NamedCommand[]> {
  const loading = Object.entries(COMMANDS).map(
    async ([name, load]): Promise<NamedCommand> => [name, (await load()).command],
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
    say(script(commands.map(([name, { flags }]) => [name, Object.keys({ ...flags, ...COMMON_FLAGS })])))
    return 0
  },
}

const firstSentence = (text: string): string => text.split(/(?<=\.) /)[0] ?? ''

async function commandRows(firstWords: string[]): Promise<Row[]> {
  const all = await allCommands()
  return firstWords.flatMap((word) =>
    all
      .filter(([name]) => name.split(' ')[0] === word)
      .map(([name, { description }]): Row => [name, firstSentence(description)]),
  )
}

export async function helpText(name: string, command: Command): Promise<string> {
  // The command's own options come first, and its wording of a common one wins.
  const flags = Object.entries({ ...command.flags, ...COMMON_FLAGS, ...command.flags })
  const options = flags.map(
    ([flag, { value, description }]): Row => [value ? `--${flag} ${value}` : `--${flag}`, description],
  )
  const groups = name
    ? []
    : await Promise.all(
        Object.entries(GROUPS).map(async ([title, words]) => `${title}:\n${table(await commandRows(words))}`),
      )
  return [
    ['Usage: ondeck', name || '[COMMAND]', '[OPTIONS]', command.usage].filter(Boolean).join(' '),
    wrapped('', command.description),
    `Options:\n${table(options)}`,
    ...groups,
    ...(name ? [] : [wrapped('', CLOSING)]),
  ].join('\n\n')
}

/** Whether a word may be meant as this one. Two swapped letters are two slips. */
const isNear = (word: string, known: string): boolean => leven(word, known) <= (word.length < 4 ? 1 : 2)

/** Offers the commands that have this word, as `session search` has `search`; else those with the nearest spelling. */
async function unknownCommand(word = ''): Promise<UsageError> {
  const names = (await commandRows(Object.values(GROUPS).flat())).map(([name]) => name)
  const nearest =
    closestMatch(
      word,
      names.flatMap((name) => name.split(' ')),
    ) ?? ''
  const meant = names.flatMap((name) => {
    const words = name.split(' ')
    return words.includes(nearest) ? `\`ondeck ${words.slice(0, words.indexOf(nearest) + 1).join(' ')}\`` : []
  })
  const offer = isNear(word, nearest) ? ` Did you mean ${[...new Set(meant)].join(' or ')}?` : ''
  return new UsageError(`There is no command "${word}". \`ondeck\` alone shows the list.${offer}`)
}

/** Answers words that are no command: perhaps the first half of one, like `session`. */
export async function explainGroup(words: string[], asksForHelp: boolean): Promise<number> {
  const rows = await commandRows(words.slice(0, 1))
  if (!rows.length) throw await unknownCommand(words[0])
  if (!asksForHelp) {
    throw new UsageError(`"${words.join(' ')}" is not a command; these are: ${rows.map(([name]) => name).join(', ')}.`)
  }
  say(`Usage: ondeck ${words[0]} COMMAND [OPTIONS]\n\n${table(rows)}`)
  return 0
}
