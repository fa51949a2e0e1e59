import type { Agent, FoundSession, HooksFile, Machine, Obstacle, SettingsFile, SetupTarget } from '../agent.ts'
import { fieldsOf, parseJson, textOf, UUID } from '../format.ts'
import { anyShellHook, hooksFor, serverStart } from '../launch.ts'
import { WRAP_UP_NAME, wrapUpMarkdown } from '../wrap-up.ts'
import { claudeFolder } from './hooks.ts'
import { claudeFormat } from './transcript.ts'

const SUBAGENT = /^(.+)[\\/]subagents[\\/](?:.+[\\/])?([^\\/]+)\.jsonl$/
/** Where a tool's output goes that is too large for the transcript. */
const TOOL_RESULT = new RegExp(String.raw`^(.+[\\/]${UUID})[\\/]tool-results[\\/](.+)\.(\w+)$`)
const TEXT_EXTENSIONS = new Set(['txt', 'json', 'jsonl', 'md', 'log', 'csv', 'html', 'xml'])
const OWN_RESULT = /^mcp[-_]+(?:plugin_ondeck_)?ondeck[-_]/

function partsOfSession(path: string, machine: Machine): FoundSession[] {
  const [, parent, subagent] = SUBAGENT.exec(path) ?? []
  if (parent) return [{ id: subagent, parentPath: `${parent}.jsonl` }]

  const [, session, name = '', extension = ''] = TOOL_RESULT.exec(path) ?? []
  if (!TEXT_EXTENSIONS.has(extension) || OWN_RESULT.test(name)) return []
  // Left as JSON, an escaped line end would join the word behind it, which a search then misses.
  function plainText(): string {
    const json = machine.read(path) ?? ''
    return textOf(parseJson(json) ?? json)
  }
  return [
    { id: `result-${name}`, parentPath: `${session}.jsonl`, content: extension === 'json' ? plainText : undefined },
  ]
}

/** The wrap-up may use these without asking. A plugin's tools have the longer names. */
const WRAP_UP_TOOLS = ['mcp__ondeck__', 'mcp__plugin_ondeck_ondeck__'].flatMap((prefix) => [
  `${prefix}draft`,
  `${prefix}wrapup`,
])

/** The root, and that of each submodule that is checked out. */
function repositoriesIn(root: string, machine: Machine): string[] {
  const listed = (machine.read(`${root}/.gitmodules`) ?? '').matchAll(/^[ \t]*path[ \t]*=(.+)$/gm)
  const paths = Array.from(listed, ([, path = '']) => path.trim()).filter((path) => !path.split(/[\\/]/).includes('..'))
  return [root, ...paths.map((path) => `${root}/${path}`).filter((folder) => machine.exists(`${folder}/.git`))]
}

function files({ machine, root, launch }: SetupTarget): SettingsFile[] {
  const folder = root ? `${root}/.claude` : claudeFolder(machine)
  const hooks = hooksFor((timeout) => ({ type: 'command', command: anyShellHook(launch), timeout }))
  const shared: HooksFile = { kind: 'hooks', path: `${folder}/settings.json`, hooks, grouped: true }
  // Started anywhere but at the root, Claude Code reads only the personal file of the nearest repository.
  // It runs a hook that is in both files once.
  const repositories = root ? repositoriesIn(root, machine) : []
  const personal = repositories.map((repository) => ({
    ...shared,
    path: `${repository}/.claude/settings.local.json`,
    personal: true,
  }))
  const servers = root ? `${root}/.mcp.json` : `${machine.env.CLAUDE_CONFIG_DIR || machine.home}/.claude.json`
  const prompt = wrapUpMarkdown(launch, [
    `allowed-tools: ${WRAP_UP_TOOLS.join(', ')}`,
    'disable-model-invocation: true',
  ])
  return [
    shared,
    ...personal,
    { kind: 'servers', path: servers, table: 'mcpServers', start: { type: 'stdio', ...serverStart(launch) } },
    { kind: 'prompt', path: `${folder}/commands/${WRAP_UP_NAME}.md`, text: prompt },
  ]
}

const settingsOf = (target: SetupTarget) =>
  files(target)
    .filter(({ kind }) => kind === 'hooks')
    .map(({ path }) => ({ path, settings: target.machine.settings(path) }))

function obstacle(target: SetupTarget): Obstacle | undefined {
  const found = settingsOf(target)
  const off = found.find(({ settings }) => settings.disableAllHooks === true)
  if (off) return { detail: 'all hooks are turned off', fix: `Remove "disableAllHooks" from ${off.path}.` }
  // Declining is the default answer to Claude Code's question, and it never asks again.
  const declined = found.find(({ settings }) => [settings.disabledMcpjsonServers].flat().includes('ondeck'))
  if (!declined) return undefined
  return {
    detail: "the hooks run, but ondeck's MCP server was declined, so the model lacks its tools",
    fix: `Remove "ondeck" from "disabledMcpjsonServers" in ${declined.path}.`,
  }
}

export const claude: Agent = {
  title: 'Claude Code',
  format: claudeFormat,
  logs: {
    places: (machine) => [`${claudeFolder(machine)}/projects`],
    jsonLines: true,
    pattern: new RegExp(`${SUBAGENT.source}|${TOOL_RESULT.source}`),
    sessions: partsOfSession,
    companions: (path) => ['subagents', 'tool-results'].map((name) => `${path.replace(/\.jsonl$/, '')}/${name}`),
  },
  setup: {
    program: 'claude',
    folder: claudeFolder,
    files,
    next: `opens with your list. If it asks about the MCP server "ondeck", choose to use it. End a session with /${WRAP_UP_NAME}.`,
    obstacle,
    hasPlugin: (target) =>
      settingsOf(target).some(({ settings }) => fieldsOf(settings.enabledPlugins)['ondeck@ondeck'] === true),
  },
  judge: () => ({
    command: ['claude', '-p', '--no-session-persistence', '--strict-mcp-config', '--tools='],
    // Or a stranger's `@~/.ssh/id_rsa` would put that file before the model, tools or not.
    env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' },
  }),
}
