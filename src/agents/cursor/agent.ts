import type { Agent, FoundSession, Machine, SettingsFile, SetupTarget } from '../agent.ts'
import { fieldsOf, jsonLines, parseJson, stringOf } from '../format.ts'
import { anyShellHook, hooksFor, serverStart, VARIABLES } from '../launch.ts'
import { WRAP_UP_NAME, wrapUpMarkdown } from '../wrap-up.ts'
import { CURSOR_HEADER, cursorFormat } from './transcript.ts'

const cursorFolder = ({ env, home }: Machine): string => env.CURSOR_CONFIG_DIR || `${home}/.cursor`

/** A project's store, that store's name, and the id of a chat in it. A subagent's chat lies deeper. */
const CHAT = /^(.*[\\/]([^\\/]+))[\\/]agent-transcripts[\\/]([^\\/]+?)(?:[\\/]\3)?\.jsonl$/

/** The name of a folder's store. The path cannot be read back from it. */
const storeNameOf = (folder: string): string => (folder.match(/[a-z\d]+/gi) ?? []).join('-').toLowerCase()

function sessions(path: string, machine: Machine): FoundSession[] {
  const [, store, name = '', id] = CHAT.exec(path) ?? []
  function folder(): string | undefined {
    const trusted = stringOf(fieldsOf(parseJson(machine.read(`${store}/.workspace-trusted`) ?? '')).workspacePath)
    return [trusted, ...machine.checkouts].find((candidate) => storeNameOf(candidate) === name.toLowerCase())
  }
  // The file's own records say neither which chat they are of nor where it ran.
  const content = (): string => jsonLines([{ type: CURSOR_HEADER, id, cwd: folder() }]) + (machine.read(path) ?? '')
  return [{ folder, content }]
}

function files({ machine, root, launch }: SetupTarget): SettingsFile[] {
  const folder = root ? `${root}/.cursor` : cursorFolder(machine)
  const names = { SessionStart: 'sessionStart', UserPromptSubmit: null, Stop: 'stop', SessionEnd: 'sessionEnd' }
  // Cursor also loads Claude Code's hooks, and runs a command that it finds twice once.
  const hooks = hooksFor((timeout) => ({ command: anyShellHook(launch), timeout }), names)
  // It gives a server few variables besides those that are named.
  const inUse = VARIABLES.filter((name) => machine.env[name])
  const env = Object.fromEntries(inUse.map((name) => [name, `\${env:${name}}`]))
  const start = { type: 'stdio', ...serverStart(launch) }
  return [
    { kind: 'hooks', path: `${folder}/hooks.json`, hooks, frame: { version: 1 } },
    { kind: 'servers', path: `${folder}/mcp.json`, table: 'mcpServers', start, defaults: { env } },
    { kind: 'prompt', path: `${folder}/commands/${WRAP_UP_NAME}.md`, text: wrapUpMarkdown(launch) },
  ]
}

export const cursor: Agent = {
  title: 'Cursor',
  format: cursorFormat,
  logs: {
    places: (machine) => {
      const stores = `${cursorFolder(machine)}/projects`
      return machine.list(stores).map((name) => `${stores}/${name}/agent-transcripts`)
    },
    pattern: CHAT,
    sessions,
  },
  setup: {
    program: 'cursor-agent',
    folder: cursorFolder,
    files,
    next: `gives your list to its model. End a session with /${WRAP_UP_NAME}.`,
  },
}
