/** Scripts that complete ondeck's commands and options in a shell. */

/** A command's name, such as `session search`, and its options. The first paint's name is empty. */
export type Completable = [name: string, flags: string[]]

/** By the words typed so far, the words that can follow. */
function choicesOf(commands: Completable[]): Map<string, string[]> {
  const choices = new Map<string, string[]>()
  function offer(after: string, words: string[]): void {
    choices.set(after, [...new Set([...(choices.get(after) ?? []), ...words])])
  }
  for (const [name, flags] of commands) {
    const words = name.split(' ').filter(Boolean)
    for (const [index, word] of words.entries()) offer(words.slice(0, index).join(' '), [word])
    offer(
      name,
      flags.map((flag) => `--${flag}`),
    )
  }
  return choices
}

/** The arms of a `case`, with the longest names first so that `session search` comes before `session`. */
function armsOf(commands: Completable[], arm: (pattern: string, words: string) => string): string {
  const longestFirst = [...choicesOf(commands)].sort(([a], [b]) => b.length - a.length)
  return longestFirst.map(([typed, words]) => arm(typed && `${typed} `, words.join(' '))).join('\n')
}

const posixArms = (commands: Completable[]): string =>
  armsOf(commands, (pattern, words) => `    "${pattern}"*) choices="${words}" ;;`)

const bash = (commands: Completable[]): string => `_ondeck() {
  local choices
  case "\${COMP_WORDS[*]:1:COMP_CWORD-1} " in
${posixArms(commands)}
  esac
  COMPREPLY=($(compgen -W "$choices" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _ondeck ondeck`

const zsh = (commands: Completable[]): string => `_ondeck() {
  local choices
  case "\${words[2,CURRENT-1]} " in
${posixArms(commands)}
  esac
  compadd -- \${=choices} || _files
}
compdef _ondeck ondeck`

const fish = (commands: Completable[]): string => `function __ondeck_choices
  set -l typed (commandline -opc)
  switch "$typed[2..-1] "
${armsOf(commands, (pattern, words) => `    case "${pattern}*"\n      printf '%s\\n' ${words}`)}
  end
end
complete -c ondeck -a '(__ondeck_choices)'`

export const COMPLETIONS: Record<string, (commands: Completable[]) => string> = { bash, zsh, fish }
