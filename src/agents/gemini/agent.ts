import { digest } from '../../text/digest.ts'
import type { Agent, JudgeCommand, Machine, SettingsFile, SetupTarget } from '../agent.ts'
import { anyShellHook, hooksFor, OWN_FILE_MARK, serverStart, VARIABLES } from '../launch.ts'
import { WRAP_UP_DESCRIPTION, WRAP_UP_NAME, wrapUpPrompt } from '../wrap-up.ts'
import { geminiFormat } from './transcript.ts'

const geminiFolder = ({ env, home }: Machine): string => `${env.GEMINI_CLI_HOME || home}/.gemini`

/** A project's store, that store's name, and a chat in it. */
const CHAT = /^(.*[\\/]([^\\/]+))[\\/]chats[\\/](?:.*\.jsonl|session-[^\\/]*\.json)$/

const projectRootOf = (store: string, machine: Machine): string | undefined =>
  machine.read(`${store}/.project_root`)?.trim()

/** Older versions leave no path in a project's store, and name it by the path's digest. */
function folderOf(path: string, machine: Machine): string | undefined {
  const [, store = '', name] = CHAT.exec(path) ?? []
  return projectRootOf(store, machine) ?? machine.checkouts.find((folder) => digest(folder) === name)
}

function files({ machine, root, launch }: SetupTarget): SettingsFile[] {
  const folder = root ? `${root}/.gemini` : geminiFolder(machine)
  const path = `${folder}/settings.json`
  const hook = (seconds: number) => ({ type: 'command', command: anyShellHook(launch), timeout: seconds * 1000 })
  const hooks = hooksFor(hook, { UserPromptSubmit: 'BeforeAgent', Stop: 'AfterAgent' })
  // Gemini withholds a variable that looks like a secret unless it is named.
  const secrets = VARIABLES.filter((name) => name.endsWith('_TOKEN'))
  const env = Object.fromEntries(secrets.map((name) => [name, `$${name}`]))
  const command = [
    `# ${OWN_FILE_MARK}`,
    `description = "${WRAP_UP_DESCRIPTION}"`,
    `prompt = """\n${wrapUpPrompt(launch).replaceAll('\\', '\\\\')}"""\n`,
  ]
  return [
    { kind: 'hooks', path, hooks, grouped: true },
    // Without `trust` it asks before each tool, even one that only reads.
    { kind: 'servers', path, table: 'mcpServers', start: serverStart(launch), defaults: { env, trust: true } },
    { kind: 'prompt', path: `${folder}/commands/${WRAP_UP_NAME}.toml`, text: command.join('\n') },
  ]
}

const DENY_ALL_TOOLS = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n'

/** Gemini always saves its chat, in a store for the folder that it ran in. */
function judge(folder: string, machine: Machine): JudgeCommand {
  const policy = `${folder}/no-tools.toml`
  const nothingMore = ['--extensions', 'none', '--allowed-mcp-server-names', 'none']
  const storesIn = (parent: string): string[] => machine.list(parent).map((name) => `${parent}/${name}`)
  return {
    // It ignores an administrator's policy on the command line where the machine has one of its own.
    command: ['gemini', '--skip-trust', '--admin-policy', policy, '--policy', policy, ...nothingMore],
    files: { [policy]: DENY_ALL_TOOLS },
    leftovers: () =>
      ['tmp', 'history']
        .flatMap((name) => storesIn(`${geminiFolder(machine)}/${name}`))
        .filter((store) => projectRootOf(store, machine)?.toLowerCase() === folder.toLowerCase()),
  }
}

export const gemini: Agent = {
  title: 'Gemini CLI',
  format: geminiFormat,
  logs: {
    places: (machine) => {
      const stores = `${geminiFolder(machine)}/tmp`
      return machine.list(stores).map((name) => `${stores}/${name}/chats`)
    },
    pattern: CHAT,
    sessions: (path, machine) => [{ folder: () => folderOf(path, machine) }],
  },
  setup: {
    program: 'gemini',
    folder: geminiFolder,
    files,
    next: `opens with your list in a folder that you trust. End a session with /${WRAP_UP_NAME}.`,
  },
  judge,
}
