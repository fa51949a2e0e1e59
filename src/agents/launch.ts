/** How an agent starts ondeck: as a hook in a shell, from a plugin, and as an MCP server. */
import { shellLine, shellWord } from '../text/shell.ts'
import type { Fields } from './format.ts'

/** Stands in every file that is all ondeck's. */
export const OWN_FILE_MARK = 'Written by `ondeck init`. Delete this line to keep your own changes.'

/** Seconds. Codex allows SessionEnd three at most. */
const HOOK_TIMEOUTS = { SessionStart: 10, UserPromptSubmit: 5, Stop: 5, SessionEnd: 3 }

/** The variables that choose ondeck's store and its way to GitHub. Hooks and tools must see the same ones. */
export const VARIABLES = [
  'ONDECK_HOME',
  'ONDECK_URL',
  'ONDECK_TOKEN',
  'ONDECK_HISTORY_RETENTION_DAYS',
  'GITHUB_API_URL',
  'GITHUB_TOKEN',
  'GITHUB_ENTERPRISE_TOKEN',
  'GH_TOKEN',
  'GH_ENTERPRISE_TOKEN',
]

/**
 * A hook for each event that ondeck answers.
 *
 * @param names The agent's own names for events, where they differ from the usual; `null` leaves an event out.
 */
export function hooksFor(
  hook: (seconds: number) => Fields,
  names: Record<string, string | null> = {},
): Record<string, Fields> {
  const events = Object.entries(HOOK_TIMEOUTS).filter(([event]) => names[event] !== null)
  return Object.fromEntries(events.map(([event, seconds]) => [names[event] ?? event, hook(seconds)]))
}

// Settings get committed, so each of these lines does nothing on a machine without ondeck.

export function posixHook(launch: string[]): string {
  const [, script] = launch
  const isThere = script ? `test -f ${shellWord(script)}` : 'command -v ondeck >/dev/null'
  return `${isThere} || exit 0; exec ${shellLine(launch)} hook`
}

const powerShellWord = (word: string): string => `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`

export function powerShellHook(launch: string[]): string {
  const [, script] = launch
  if (!script) return 'if (Get-Command ondeck -ErrorAction Ignore) { ondeck hook }'
  return `if (Test-Path -LiteralPath ${powerShellWord(script)}) { & ${launch.map(powerShellWord).join(' ')} hook }`
}

/**
 * For an agent that has one command for all systems. PowerShell takes the POSIX part for a comment, from `<#` to `#>`,
 * and a POSIX shell takes the rest for one.
 */
export function anyShellHook(launch: string[]): string {
  const isForThisPosixMachine = launch[0]?.startsWith('/')
  if (isForThisPosixMachine) return posixHook(launch)
  return `echo \`# <#\` >/dev/null; ${posixHook(launch)} #> >$null; ${powerShellHook(launch)}`
}

/** How each of the lines above starts. */
const WRITTEN_STARTS = ['echo `# <#`', 'command -v ondeck ', 'test -f ', 'if (Get-Command ', 'if (Test-Path ']

/** `ondeck hook`, or Node and ondeck's script by their paths, with no check before it. */
const BARE_HOOK = /^(?:ondeck|(?:'[^']*'|[^\s=']+) (?:'[^']*'|\S+\.cjs)) hook$/

/** Tells a hook that `ondeck init` wrote from one that a user has made their own, with a variable or a wrapper. */
export const isWrittenHook = (command: string): boolean =>
  WRITTEN_STARTS.some((start) => command.startsWith(start)) || BARE_HOOK.test(command)

export const serverStart = ([command, ...args]: string[]): Fields => ({ command, args: [...args, 'mcp'] })

/** The start of a JavaScript plugin. It defines `ondeck(event)`, which runs the hook and resolves to its answer. */
export const pluginHead = (launch: string[]): string => `// ${OWN_FILE_MARK}
import { execFile } from 'node:child_process'

const [program, ...args] = ${JSON.stringify([...launch, 'hook'])}

function ondeck(event) {
  return new Promise((resolve) => {
    // On Windows, only a shell finds a command that npm has installed.
    const options = { timeout: ${HOOK_TIMEOUTS.SessionStart * 1000}, shell: process.platform === 'win32' && program === 'ondeck' }
    const child = execFile(program, args, options, (error, output) => {
      const answer = error || !output.startsWith('{') ? {} : JSON.parse(output)
      resolve({ forUser: answer.systemMessage, forModel: answer.hookSpecificOutput?.additionalContext })
    })
    child.stdin?.on('error', () => {}).end(JSON.stringify(event))
  })
}
`
